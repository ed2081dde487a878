//! Products, division, gcds and the Frobenius map, on both sides of every crossover.

use gf2n::Limbs;
use hfe::runtime::{Poly, SparsePoly};
use hfe::{Method, hfe_exponents};
use rand::RngExt;

use crate::model::{Case, horner, product};

const METHODS: [Method; 3] = [Method::Automatic, Method::Classical, Method::Subquadratic];

#[test]
fn evaluation_matches_horners_rule() {
    for mut case in Case::on_every_backend(&[2, 64, 174, 576]) {
        for (len, count) in [(0, 3), (1, 0), (8, 1), (9, 130), (16, 5), (17, 5), (300, 2)] {
            let (f, points) = (case.random(len), case.elements(count));
            let values: Vec<Limbs> = points.iter().map(|x| horner(&f, x)).collect();
            assert_eq!(f.evaluate_many(&points).unwrap(), values);
            for (&x, value) in points.iter().zip(values) {
                assert_eq!(f.evaluate(x), Ok(value));
                assert_eq!(SparsePoly::from(&f).evaluate(x), Ok(value));
            }
        }
    }
}

#[test]
fn products_match_the_schoolbook() {
    for mut case in Case::on_every_backend(&[3, 65, 265]) {
        for round in 0..40 {
            let [f, g] = [(); 2].map(|()| case.rng.random_range(0..2 + round * round / 7));
            let (f, g) = (case.random(f), case.random(g));
            let expected = product(&f, &g);
            for method in METHODS {
                assert_eq!(f.mul_by(&g, method).unwrap(), expected, "{method:?}");
            }
            assert_eq!(f.square(), (&f * &f).unwrap());
        }
    }
}

#[test]
fn long_products_match_long_multiplication() {
    // GF(2^8) has too few points for the FFT, and GF(2^12) has just enough for the first size.
    for mut case in [8, 12, 64, 130].map(Case::new) {
        for (a, b) in [(2048, 2049), (2049, 2049), (1600, 3000), (7000, 1700)] {
            let (f, g) = (case.random(a), case.random(b));
            assert_eq!(&f * &g, f.mul_by(&g, Method::Classical), "{a} by {b}");
        }
    }
}

#[test]
fn division_undoes_multiplication() {
    let lens = [0, 1, 2, 9, 30, 97, 260];
    for mut case in Case::on_every_backend(&[2, 63, 128]) {
        for (quotient_len, &divisor_len) in lens
            .iter()
            .flat_map(|&a| lens[1..].iter().map(move |b| (a, b)))
        {
            let (quotient, divisor) = (case.random(quotient_len), case.random(divisor_len));
            let remainder_len = case.rng.random_range(0..divisor_len);
            let remainder = case.random(remainder_len);
            let dividend = ((&quotient * &divisor).unwrap() + &remainder).unwrap();
            for method in METHODS {
                let (q, r) = dividend.div_rem_by(&divisor, method).unwrap();
                assert_eq!((&q, &r), (&quotient, &remainder), "{method:?}");
            }
        }
    }
}

fn gcd_by_remainders(mut a: Poly, mut b: Poly) -> Poly {
    while !b.is_zero() {
        (b, a) = ((a % &b).unwrap(), b);
    }
    a.monic()
}

#[test]
fn gcds_match_repeated_division() {
    // In the small fields, degrees often fall by more than one.
    for mut case in Case::on_every_backend(&[2, 5, 70]) {
        for round in 0..12 {
            let [common, a, b] = [(); 3].map(|()| {
                let len = case.rng.random_range(0..2 + 4 * round * round);
                case.random(len)
            });
            let [a, b] = [a, b].map(|cofactor| (cofactor * &common).unwrap());
            let expected = gcd_by_remainders(a.clone(), b.clone());
            for method in METHODS {
                assert_eq!(a.gcd_by(&b, method).unwrap(), expected, "{method:?}");
            }
        }
    }
}

#[test]
fn the_half_gcd_survives_long_quotients() {
    let mut case = Case::new(32);
    let common = case.random(40).monic();
    let (mut a, mut b) = (common.clone(), case.random(0));
    while a.degree() < Some(9000) {
        let longest = [3, 3, 3, 20, 700][case.rng.random_range(0..5)];
        let len = case.rng.random_range(2..longest);
        (a, b) = (((case.random(len) * &a).unwrap() + b).unwrap(), a);
        if a.degree() < Some(1500) {
            assert_eq!(a.gcd_by(&b, Method::Subquadratic).unwrap(), common);
        }
    }
    assert_eq!(a.gcd(&b).unwrap(), common);
}

fn check_frobenius(case: &Case, modulus: &Poly) {
    let x = case.poly(&[Limbs::ZERO, Limbs::ONE]);
    let expected = (0..case.field.degree()).try_fold(x, |x, _| x.square_mod(modulus));
    assert_eq!(modulus.frobenius(), expected, "{:?}", modulus.degree());
}

#[test]
fn frobenius_matches_repeated_squaring() {
    for mut case in Case::on_every_backend(&[8]).chain([2, 7, 9, 67].map(Case::new)) {
        let dense = [
            0, 1, 2, 3, 17, 41, 64, 65, 127, 128, 129, 255, 256, 257, 400,
        ];
        let mut moduli = Vec::from(dense.map(|degree| case.random(degree + 1)));
        for degree in [65, 130, 513] {
            let terms: Vec<_> = hfe_exponents(degree).map(|e| (e, case.unit())).collect();
            let sparse = SparsePoly::from_terms(&case.field, terms).unwrap();
            moduli.push(sparse.to_dense().unwrap());
        }
        moduli.push(case.random(100).square());
        moduli
            .iter()
            .for_each(|modulus| check_frobenius(&case, modulus));
    }
}

#[test]
fn frobenius_by_giant_steps_matches_repeated_squaring() {
    for mut case in [200, 355].map(Case::new) {
        for degree in [41, 48, 63, 64, 81] {
            let modulus = case.random(degree + 1);
            check_frobenius(&case, &modulus);
        }
    }
}
