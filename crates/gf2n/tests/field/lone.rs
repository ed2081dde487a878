//! Operations on single elements.

use gf2n::{Field, GF2n, Limbs, MAX_DEGREE, Modulus};

use crate::model::{self, Random, SOME_DEGREES, fields};

#[test]
fn builtin_moduli_are_irreducible() {
    for degree in 2..=MAX_DEGREE {
        let modulus = Modulus::builtin(degree).unwrap();
        assert_eq!(modulus.degree(), degree);
        assert_eq!(
            Modulus::new(&modulus.exponents().collect::<Vec<_>>()),
            Ok(modulus)
        );
    }
}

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
fn typed_elements_match_the_run_time_field() {
    let field = Field::with_degree(354).unwrap();
    let [a, b] = Random(3).elements(&field, 2)[..] else {
        unreachable!()
    };
    let (x, y) = (GF2n::<354>::truncate(&a), GF2n::truncate(&b));
    assert_eq!((x * y + x.square()).to_limbs(), field.mul(&a, &(a + b)));
    assert_eq!(GF2n::from_le_bytes(&x.to_le_bytes()), Ok(x));
}
