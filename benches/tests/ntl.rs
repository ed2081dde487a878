//! Checks `hfe` against NTL, in fields too large for brute force.

use gemss_benches::ntl;
use gf2n::{Field, Limbs};
use hfe::runtime::{Poly, SparsePoly};
use hfe::{Method, hfe_exponents};
use rand::SeedableRng;
use rand::rngs::StdRng;

struct Pair {
    ours: Field,
    theirs: ntl::Field,
    rng: StdRng,
}

impl Pair {
    fn new(n: usize) -> Self {
        let ours = Field::with_degree(n).unwrap();
        Self {
            ours,
            theirs: ntl::Field::new(ours.modulus()),
            rng: StdRng::seed_from_u64(n as u64),
        }
    }

    fn element(&mut self) -> Limbs {
        let Ok(element) = self.ours.try_random(&mut self.rng);
        element
    }

    fn random(&mut self, exponents: impl Iterator<Item = usize>) -> Poly {
        let terms: Vec<_> = exponents.map(|e| (e, self.element())).collect();
        let sparse = SparsePoly::from_terms(&self.ours, terms).unwrap();
        sparse.to_dense().unwrap()
    }

    fn split(&mut self, degree: usize) -> Poly {
        let roots: Vec<Limbs> = (0..degree).map(|_| self.element()).collect();
        Poly::from_roots(&self.ours, roots).unwrap()
    }

    fn check(&self, f: &Poly) {
        let context = format!("degree {:?} over {:?}", f.degree(), self.ours);
        let theirs = self.theirs.poly(f.coefficients());
        let frobenius = theirs.frobenius();
        let ours: Vec<Limbs> = f.frobenius().unwrap().coefficients().collect();
        assert_eq!(ours, frobenius.coefficients(), "{context}");

        let mut roots = theirs.gcd(&frobenius.add_x()).split();
        roots.sort_by(|a, b| a.0.iter().rev().cmp(b.0.iter().rev()));
        assert_eq!(f.roots().unwrap(), roots, "{context}");
    }
}

#[test]
fn frobenius_and_roots_match() {
    for mut pair in [63, 64, 65, 128, 174, 576].map(Pair::new) {
        for degree in [2, 3, 17, 33, 64, 129, 200] {
            let (dense, hfe) = (pair.random(0..=degree), pair.random(hfe_exponents(degree)));
            let repeated = (pair.split(5) * pair.random(0..=degree / 2))
                .unwrap()
                .square();
            let many = (pair.split(degree / 2) * pair.random(0..=degree / 2)).unwrap();
            for f in [dense, hfe, repeated, many] {
                pair.check(&f);
            }
        }
    }
}

#[test]
fn high_degrees_match() {
    let mut pair = Pair::new(64);
    let (dense, hfe) = (pair.random(0..=4500), pair.random(hfe_exponents(4097)));
    for f in [(dense * pair.split(100)).unwrap(), hfe, pair.split(1000)] {
        pair.check(&f);
    }
}

#[test]
fn gcds_match() {
    for mut pair in [65, 576].map(Pair::new) {
        for [common, a, b] in [[0, 30, 29], [7, 300, 40], [200, 500, 500]] {
            let common = pair.random(0..=common);
            let [f, g] = [a, b].map(|degree| (pair.random(0..=degree) * &common).unwrap());
            let [a, b] = [&f, &g].map(|f| pair.theirs.poly(f.coefficients()));
            let expected = a.gcd(&b).coefficients();
            for method in [Method::Classical, Method::Subquadratic] {
                let gcd = f.gcd_by(&g, method).unwrap();
                assert_eq!(Vec::from_iter(gcd.coefficients()), expected);
            }
        }
    }
}
