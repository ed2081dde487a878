//! Operations on single elements.

use gf2n::{Field, Limbs, MAX_DEGREE};

use crate::model::{self, Random, SOME_DEGREES, fields};

#[test]
fn products_match_the_model_in_every_degree() {
    let mut random = Random(1);
    for field in fields(2..=MAX_DEGREE) {
        let ones = field.truncate_words(&[u64::MAX; 9]);
        for (a, b) in [
            (random.element(&field), random.element(&field)),
            (ones, ones),
        ] {
            assert_eq!(field.mul(&a, &b), model::mul(&field, &a, &b), "{field:?}");
            assert_eq!(field.square(&a), model::mul(&field, &a, &a), "{field:?}");
        }
    }
}

#[test]
fn inverses_traces_and_roots_meet_their_definitions() {
    let mut random = Random(2);
    for field in fields(SOME_DEGREES) {
        assert!(field.invert(&Limbs::ZERO).is_none().to_bool());
        for a in random.elements(&field, 4) {
            if a != Limbs::ZERO {
                assert_eq!(
                    field.mul(&a, &field.invert(&a).unwrap()),
                    Limbs::ONE,
                    "{field:?}"
                );
            }
            let conjugates = std::iter::successors(Some(a), |a| Some(field.square(a)));
            let trace = conjugates
                .take(field.degree())
                .fold(Limbs::ZERO, |sum, a| sum + a);
            assert_eq!(field.trace(&a).to_bool(), trace == Limbs::ONE, "{field:?}");
            let half_trace = field.half_trace(&a).map(|x| field.square(&x) + x);
            assert_eq!(half_trace, (field.degree() % 2 == 1).then_some(a + trace));
            let solved = field
                .solve_quadratic(&a)
                .into_option()
                .map(|x| field.square(&x) + x);
            assert_eq!(solved, (trace == Limbs::ZERO).then_some(a), "{field:?}");
            assert_eq!(field.square(&field.sqrt(&a)), a);
            assert_eq!(
                field.pow(&a, &[5, 1]),
                field.mul(
                    &field.mul(&a, &field.square_times(&a, 2)),
                    &field.square_times(&a, 64)
                )
            );
        }
    }
}

#[test]
fn inverses_are_right_in_every_degree() {
    let mut random = Random(5);
    for field in fields(2..=MAX_DEGREE) {
        // The extremes give Euclid's algorithm its longest runs without a swap.
        let extremes = [0, 1, field.degree() - 1].map(Limbs::monomial);
        let nonzero = Some(random.element(&field)).filter(|a| *a != Limbs::ZERO);
        for a in extremes.into_iter().chain(nonzero) {
            let inverse = field.invert_or_zero(&a);
            assert_eq!(inverse, field.truncate_words(&inverse.0), "{field:?}");
            assert_eq!(field.mul(&a, &inverse), Limbs::ONE, "{field:?}");
        }
        assert_eq!(field.invert_or_zero(&Limbs::ZERO), Limbs::ZERO);
    }
}

#[test]
fn every_element_of_a_small_field_divides_and_solves() {
    for field in fields(2..=10) {
        let mut solvable = 0;
        for a in (0..1 << field.degree()).map(|word| field.truncate_words(&[word])) {
            let quotient = field.div(&field.square(&a), &a).into_option();
            assert_eq!(quotient, (a != Limbs::ZERO).then_some(a), "{field:?}");
            if let Some(x) = field.solve_quadratic(&a).into_option() {
                assert_eq!((field.square(&x) + x, x.0[0] & 1), (a, 0));
                solvable += 1;
            }
        }
        assert_eq!(solvable, 1 << (field.degree() - 1), "{field:?}");
    }
}

#[test]
fn powers_match_repeated_products() {
    let field = Field::with_degree(100).unwrap();
    let a = Random(6).element(&field);
    let mut power = Limbs::ONE;
    for exponent in 0..70 {
        assert_eq!(field.pow(&a, &[exponent]), power);
        assert_eq!(field.pow_vartime(&a, &[exponent, 0]), power);
        power = field.mul(&power, &a);
    }
    assert_eq!(field.pow(&Limbs::ZERO, &[]), Limbs::ONE);
    let order_minus_one = [u64::MAX - 1, (1 << 36) - 1];
    assert_eq!(field.pow(&a, &order_minus_one), field.invert_or_zero(&a));
    assert_eq!(
        field.pow_vartime(&a, &order_minus_one),
        field.invert_or_zero(&a)
    );
}
