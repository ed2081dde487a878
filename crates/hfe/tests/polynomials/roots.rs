//! Every way to ask for roots, on the inputs that break root finders.

use gf2n::Limbs;
use hfe::runtime::{Poly, SecretPoly, SparsePoly};
use hfe::{Error, hfe_exponents};
use rand::RngExt;

use crate::model::{Case, brute_force, sorted_set};

#[track_caller]
fn check(f: &Poly, expected: &[(Limbs, usize)]) {
    let roots: Vec<Limbs> = expected.iter().map(|root| root.0).collect();
    let degree = f.degree().unwrap();
    let context = format!("degree {degree} over {:?}", f.field());
    assert_eq!(f.roots().unwrap(), roots, "{context}");
    assert_eq!(f.count_roots(), Ok(roots.len()), "{context}");
    assert_eq!(
        f.roots_with_multiplicities().unwrap(),
        expected,
        "{context}"
    );
    let split = match roots.len() {
        count if count == degree => Ok(roots.clone()),
        roots => Err(Error::DoesNotSplit { degree, roots }),
    };
    assert_eq!(SparsePoly::from(f).split(), split, "{context}");

    let (exponents, coefficients): (Vec<_>, Vec<_>) = SparsePoly::from(f).terms().unzip();
    let mut secret = SecretPoly::new(f.field(), &exponents, &coefficients).unwrap();
    assert_eq!(*secret.roots(), roots, "{context}");
}

/// Checks `cofactor`, which has no roots, times the product of X - r over `roots`.
#[track_caller]
fn check_planted(case: &Case, roots: &[Limbs], cofactor: &Poly) {
    let count = |root: Limbs| (root, roots.iter().filter(|&&other| other == root).count());
    let expected: Vec<_> = sorted_set(roots).into_iter().map(count).collect();
    check(&(case.with_roots(roots) * cofactor).unwrap(), &expected);
}

fn sparse(case: &Case, terms: impl IntoIterator<Item = (usize, Limbs)>) -> Poly {
    let sparse = SparsePoly::from_terms(&case.field, terms);
    sparse.unwrap().to_dense().unwrap()
}

#[test]
fn small_fields_match_brute_force() {
    for mut case in Case::on_every_backend(&[5]).chain([2, 3, 8, 9].map(Case::new)) {
        for round in 0..30 {
            let [a, b, c] = [(); 3].map(|()| {
                let len = case.rng.random_range(1..3 + round * round / 12);
                case.random(len)
            });
            let repeated = ((&a * b.square()).unwrap() * (&c * c.square()).unwrap()).unwrap();
            let terms: Vec<_> = hfe_exponents(10 * round)
                .map(|e| (e, case.unit()))
                .collect();
            for f in [a, repeated, sparse(&case, terms)] {
                check(&f, &brute_force(&f));
            }
        }
    }
}

#[test]
fn every_quartic_over_gf4_matches_brute_force() {
    let case = Case::new(2);
    for digits in 1..1 << 10 {
        let f =
            case.poly(&[0, 2, 4, 6, 8].map(|shift| case.field.truncate_words(&[digits >> shift])));
        check(&f, &brute_force(&f));
    }
}

#[test]
fn every_element_is_a_root_of_the_field_equation() {
    for case in Case::on_every_backend(&[2, 8]).chain([4, 11].map(Case::new)) {
        let size = 1 << case.field.degree();
        let f = sparse(&case, [(1, Limbs::ONE), (size, Limbs::ONE)]);
        let elements = case.integers(0..size as u64);
        check(&f, &Vec::from_iter(elements.iter().map(|&x| (x, 1))));
        check(
            &f.square(),
            &Vec::from_iter(elements.iter().map(|&x| (x, 2))),
        );
    }
}

#[test]
fn planted_roots_are_found_at_limb_boundaries() {
    for mut case in [63, 64, 65, 128, 576].map(Case::new) {
        for (count, quadratics) in [(0, 3), (1, 0), (2, 0), (3, 30), (13, 1), (45, 0), (120, 4)] {
            let (mut roots, unit) = (case.elements(count), case.unit());
            let cofactor = (case.rootless(quadratics) * unit).unwrap();
            check_planted(&case, &roots, &cofactor);
            if count < 20 {
                roots.extend_from_within(..count / 2);
                roots.extend([Limbs::ZERO; 5]);
                check_planted(&case, &roots, &cofactor.square());
            }
        }
    }
}

#[test]
fn roots_that_look_alike_are_told_apart() {
    for mut case in [63, 64, 174].map(Case::new) {
        let one = case.poly(&[Limbs::ONE]);
        for count in [1, 2, 5, 40] {
            let roots = case.elements(count);
            let neighbours = roots.iter().flat_map(|&x| [x, x + Limbs::ONE]);
            check_planted(&case, &neighbours.collect::<Vec<_>>(), &one);
            let traceless = roots.iter().map(|&x| case.field.square(&x) + x);
            check_planted(&case, &traceless.collect::<Vec<_>>(), &one);
            // Conjugates share their trace, and that of every power.
            let conjugates = (0..count).map(|times| case.field.square_times(&roots[0], times));
            check_planted(&case, &conjugates.collect::<Vec<_>>(), &one);
            check_planted(&case, &case.integers(0..3 * count as u64), &one);
        }
    }
}

#[test]
fn huge_repeated_parts_are_no_obstacle() {
    // X^4096 + X² is the square of the polynomial of GF(2^11).
    for (n, count) in [(64, 2), (33, 2048)] {
        let case = Case::new(n);
        let f = sparse(&case, [(2, Limbs::ONE), (4096, Limbs::ONE)]);
        let roots = f.roots().unwrap();
        assert_eq!(sorted_set(&roots).len(), count);
        assert!(roots.iter().all(|x| case.field.square_times(x, 11) == *x));
        check(&f, &Vec::from_iter(roots.iter().map(|&x| (x, 2))));
    }
    let mut case = Case::new(64);
    check(&sparse(&case, [(5000, Limbs::ONE)]), &[(Limbs::ZERO, 5000)]);
    let (root, cofactor) = (case.element(), case.rootless(2));
    check_planted(&case, &[root; 1023], &cofactor);
}

#[test]
fn a_linearised_polynomial_gives_its_whole_kernel() {
    let mut case = Case::new(64);
    let mut kernel = vec![case.element()];
    for generator in case.elements(10) {
        kernel.extend(kernel.clone().iter().map(|&x| x + generator));
    }
    assert_eq!(
        SparsePoly::from(&case.with_roots(&kernel)).terms().count(),
        12
    );
    check_planted(&case, &kernel, &case.poly(&[Limbs::ONE]));
}

#[test]
fn constants_have_no_roots_and_zero_is_refused() {
    let mut case = Case::new(65);
    check(&case.random(1), &[]);
    let zero = case.poly(&[Limbs::ZERO; 3]);
    assert_eq!(zero.roots(), Err(Error::ZeroPolynomial));
    assert_eq!(zero.count_roots(), Err(Error::ZeroPolynomial));
    assert_eq!(zero.split(), Err(Error::ZeroPolynomial));
    assert_eq!(zero.roots_with_multiplicities(), Err(Error::ZeroPolynomial));
}

#[test]
fn degree_16384_splits() {
    let mut case = Case::new(32);
    let roots = sorted_set(&case.elements(16_384));
    assert_eq!(roots.len(), 16_384);
    assert_eq!(case.with_roots(&roots).split().unwrap(), roots);
}

#[test]
#[ignore = "takes seconds"]
fn degree_16384_in_large_fields() {
    for (n, count) in [(174, 16_384), (576, 10)] {
        let mut case = Case::new(n);
        let (roots, cofactor) = (case.elements(count), case.rootless(8192 - count / 2));
        let f = (case.with_roots(&roots) * cofactor).unwrap();
        assert_eq!(f.degree(), Some(16_384));
        assert_eq!(f.roots().unwrap(), sorted_set(&roots));
    }
}
