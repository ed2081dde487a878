//! Fields, roots, matrices and evaluation.

use std::hint::black_box;

use gemss::gf2n::{Builtin, Element, Field, Limbs, Modulus, StaticModulus};
use gemss::hfe::runtime::SecretPoly;
use gemss::mq_gf2::{BitMatrix, Shape, System};
use gemss::rand_core::Rng;
use gemss_tests::model;

use crate::{SecretRng, assert_no_leak, secret_rng};

fn element(field: &Field, rng: &mut SecretRng) -> Limbs {
    let Ok(element) = field.try_random(rng);
    element
}

#[test]
#[ignore = "needs valgrind"]
fn fields_of_every_width() {
    for degree in [8, 64, 103, 174, 256, 266, 312, 354, 448, 500, 537, 576] {
        assert_no_leak(format!("GF(2^{degree})"), |backend| {
            let field = Field::with_backend(Modulus::builtin(degree).unwrap(), backend);
            let rng = &mut secret_rng(1);
            let [a, b] = [(); 2].map(|()| element(&field, rng));
            black_box((
                field.mul(&a, &b),
                field.square(&a),
                field.sqrt(&a),
                field.invert(&a),
            ));
            black_box((
                field.trace(&a),
                field.half_trace(&a),
                field.solve_quadratic(&a),
            ));
            black_box((field.pow(&a, &[rng.next_u64()]), a.is_less_than(&b)));
            field.decode(&a.to_le_bytes()[..degree.div_ceil(8)])
        });
    }
}

/// The operators of a typed element have a path of their own, on the default backend.
#[test]
#[ignore = "needs valgrind"]
fn typed_elements() {
    fn operate<M: StaticModulus>() {
        let a = Element::<M>::truncate(&element(&Element::<M>::field(), &mut secret_rng(1)));
        black_box(((a * a.square() + a).invert(), a.to_le_bytes(), a.is_zero()));
    }
    let operations = [
        operate::<Builtin<64>>,
        operate::<Builtin<174>>,
        operate::<Builtin<544>>,
    ];
    assert_eq!(crate::leaks(|| operations.map(|operate| operate())), 0);
}

#[test]
#[ignore = "needs valgrind"]
fn roots_in_any_number() {
    for (degree, count) in [(103, 2), (104, 2), (103, 3), (104, 3), (177, 9), (65, 50)] {
        let modulus = Modulus::builtin(degree).unwrap();
        let (field, model) = (Field::new(modulus), model::Field::new(modulus));
        let public = &mut gemss_tests::seeded_rng(1);
        let mut factor = || [field.try_random(public).unwrap(), Limbs::ONE];
        let mut f = (0..count).fold(vec![Limbs::ONE], |f, _| model.product(&f, &factor()));
        // Adding a secret twice changes no value, and marks every bit.
        for coefficient in &mut f[..count] {
            let secret = element(&field, &mut secret_rng(1));
            *coefficient = black_box(*coefficient + secret) + secret;
        }
        assert_no_leak(format!("{count} roots in GF(2^{degree})"), |backend| {
            let field = Field::with_backend(modulus, backend);
            let mut secret = SecretPoly::new(&field, &Vec::from_iter(0..=count), &f).unwrap();
            black_box(secret.evaluate(f[0]).unwrap());
            assert_eq!(black_box(secret.roots()).len(), count);
        });
    }
}

#[test]
#[ignore = "needs valgrind"]
fn bit_matrices() {
    assert_no_leak("bit matrices", |backend| {
        let rng = &mut secret_rng(1);
        let matrix = BitMatrix::random(190, 190, rng).with_backend(backend);
        let (x, mut image) = ([(); 3].map(|()| rng.next_u64() >> 2), [0; 3]);
        matrix.vector_times(&x, &mut image);
        matrix.times_vector(&black_box(image), &mut image);
        (image, matrix.product(&matrix), matrix.inverse())
    });
}

#[test]
#[ignore = "needs valgrind"]
fn evaluation_of_a_secret_system_at_a_secret_point() {
    for (equations, variables) in [(5, 9), (64, 64), (162, 186), (333, 70), (600, 33)] {
        let (shape, rng) = (
            Shape::new(equations, variables).unwrap(),
            &mut secret_rng(1),
        );
        let system = System::random(shape, rng);
        let mut point: Vec<_> = (0..shape.point_words()).map(|_| rng.next_u64()).collect();
        gemss::mq_gf2::bits::truncate(&mut point, variables);
        assert_no_leak(format!("{shape:?}"), |backend| {
            let mut value = vec![0; shape.value_words()];
            system
                .clone()
                .with_backend(backend)
                .evaluate(&point, &mut value);
            value
        });
    }
}
