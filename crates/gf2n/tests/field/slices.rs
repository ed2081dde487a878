//! Operations on slices of run-time elements, against loops.

use gf2n::Limbs;

use crate::model::{Random, fields};

#[test]
fn slice_operations_match_loops() {
    let mut random = Random(4);
    for field in fields([3, 65, 174, 576]) {
        for len in [0, 1, 2, 3, 11, 12, 131, 513] {
            let [mut a, b] = [(); 2].map(|()| random.elements(&field, len));
            a.iter_mut()
                .skip(2)
                .step_by(5)
                .for_each(|a| *a = Limbs::ZERO);
            let each = |f: &dyn Fn(&Limbs, &Limbs) -> Limbs| -> Vec<Limbs> {
                a.iter().zip(&b).map(|(a, b)| f(a, b)).collect()
            };
            let products = each(&|a, b| field.mul(a, b));
            assert_eq!(field.dot(&a, &b), Ok(products.iter().copied().sum()));

            let mut target = a.clone();
            field.mul_elementwise(&mut target, &b).unwrap();
            assert_eq!(target, products, "{field:?}");

            let (mut target, scalar) = (a.clone(), random.element(&field));
            field.add_scaled(&mut target, &b, &scalar).unwrap();
            assert_eq!(target, each(&|a, b| *a + field.mul(b, &scalar)));

            let mut inverses = a.clone();
            field.invert_batch(&mut inverses);
            for (a, inverse) in a.iter().zip(&inverses) {
                match *a == Limbs::ZERO {
                    true => assert_eq!(*inverse, Limbs::ZERO),
                    false => assert_eq!(field.mul(a, inverse), Limbs::ONE, "{field:?}"),
                }
            }
        }
    }
}
