//! The root finder against brute force in small fields, and planted roots in large ones.

use alloc::vec;
use alloc::vec::Vec;

use gf2n::bulk::Column;
use gf2n::{Backend, Field, Limbs, Modulus};

use super::{RootFinder, sort};

fn random(field: &Field, state: &mut u64) -> Limbs {
    field.truncate_words(&[(); 9].map(|()| {
        *state = state
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
            .wrapping_add(1);
        *state
    }))
}

fn evaluate(field: &Field, exponents: &[usize], coefficients: &[Limbs], x: &Limbs) -> Limbs {
    let mut terms = exponents.iter().zip(coefficients).rev().peekable();
    (0..=exponents[exponents.len() - 1])
        .rev()
        .fold(Limbs::ZERO, |value, exponent| {
            field.mul(&value, x)
                + terms
                    .next_if(|term| *term.0 == exponent)
                    .map_or(Limbs::ZERO, |term| *term.1)
        })
}

fn hfe_exponents(degree: usize) -> Vec<usize> {
    (0..=degree)
        .filter(|exponent| exponent.count_ones() <= 2)
        .collect()
}

fn random_monic(field: &Field, terms: usize, state: &mut u64) -> Vec<Limbs> {
    (1..terms)
        .map(|_| random(field, state))
        .chain([Limbs::ONE])
        .collect()
}

fn find(finder: &mut RootFinder, field: &Field, coefficients: &[Limbs]) -> Vec<Limbs> {
    let count =
        finder.count_roots(Column::from_elements(field, coefficients.iter().copied()).span(..));
    let roots = finder.roots().to_vec();
    assert_eq!(roots.len(), count);
    assert_eq!(finder.roots_by_formula(), roots);
    roots
}

fn fields(degree: usize) -> impl Iterator<Item = Field> {
    Backend::available()
        .map(move |backend| Field::with_backend(Modulus::builtin(degree).unwrap(), backend))
}

#[test]
fn roots_match_brute_force_in_small_fields() {
    let mut state = 1;
    let sparse = [1, 2, 3, 4, 5, 16, 17, 18, 33, 64, 65, 66, 129, 130, 160].map(hfe_exponents);
    let others = [
        (0..=7).collect(),
        (0..=45).collect(),
        (0..=50).collect(),
        vec![0, 2, 4, 64],
        vec![1, 64],
    ];
    for field in [2, 3, 6, 7].into_iter().flat_map(fields) {
        for exponents in sparse.iter().chain(&others) {
            let mut finder = RootFinder::new(&field, exponents);
            for _ in 0..12 {
                let coefficients = random_monic(&field, exponents.len(), &mut state);
                let elements = (0..1 << field.degree()).map(|x| field.truncate_words(&[x]));
                let expected: Vec<Limbs> = elements
                    .filter(|x| evaluate(&field, exponents, &coefficients, x) == Limbs::ZERO)
                    .collect();
                assert_eq!(
                    find(&mut finder, &field, &coefficients),
                    expected,
                    "{field:?} {exponents:?} {coefficients:?}"
                );
            }
        }
    }
}

#[test]
fn planted_roots_are_found_in_large_fields() {
    let mut state = 2;
    for (n, degree) in [
        (64, 513),
        (174, 129),
        (177, 17),
        (266, 17),
        (354, 65),
        (402, 33),
        (544, 18),
    ] {
        for field in fields(n) {
            let exponents = hfe_exponents(degree);
            let mut finder = RootFinder::new(&field, &exponents);
            for _ in 0..4 {
                let (mut coefficients, root) = (
                    random_monic(&field, exponents.len(), &mut state),
                    random(&field, &mut state),
                );
                let value = evaluate(&field, &exponents, &coefficients, &root);
                coefficients[0] += value;
                let roots = find(&mut finder, &field, &coefficients);
                assert!(roots.contains(&root), "{field:?}, degree {degree}");
                assert!(
                    roots
                        .iter()
                        .all(|x| evaluate(&field, &exponents, &coefficients, x) == Limbs::ZERO)
                );
            }
        }
    }
}

#[test]
fn the_network_sorts_every_length() {
    let (field, mut state) = (Field::with_degree(70).unwrap(), 3);
    for len in 0..70 {
        let mut elements: Vec<Limbs> = (0..len).map(|_| random(&field, &mut state)).collect();
        let mut expected = elements.clone();
        expected.sort_by_key(|element| (element.0[1], element.0[0]));
        sort(&mut elements);
        assert_eq!(elements, expected);
    }
}
