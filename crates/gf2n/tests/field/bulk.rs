//! Operations on columns, against the lone operations that the model has checked.

use gf2n::Limbs;
use gf2n::bulk::{Column, Matrix, SpanMut};

use crate::model::{Random, SOME_DEGREES, fields};

#[test]
fn elementwise_operations_touch_only_their_span() {
    let mut random = Random(4);
    for field in fields(SOME_DEGREES) {
        for len in [0, 1, 3, 4, 7, 10] {
            let [old, a, b] = [(); 3].map(|()| random.elements(&field, 2 * len + 2));
            let [x, y] =
                [&a, &b].map(|elements| Column::from_elements(&field, elements.iter().copied()));
            let check = |operation: &dyn Fn(SpanMut<'_>),
                         expected: &dyn Fn(usize, Limbs) -> Limbs| {
                let mut column = Column::from_elements(&field, old.iter().copied());
                operation(column.span_mut(1..=len));
                for (i, found) in column.span(..).iter().enumerate() {
                    let expected = if (1..=len).contains(&i) {
                        expected(i - 1, old[i])
                    } else {
                        old[i]
                    };
                    assert_eq!(found, expected, "{field:?}, element {i} of {len}");
                }
            };
            let (xs, ys) = (x.span(..len), y.span(..len));
            check(&|mut t| t.copy(xs), &|i, _| a[i]);
            check(&|mut t| t.add(xs), &|i, old| old + a[i]);
            check(&|mut t| t.copy_alternate(x.span(..2 * len)), &|i, _| {
                a[2 * i]
            });
            check(
                &|mut t| t.add_spaced(x.span(..len.div_ceil(2))),
                &|i, old| if i % 2 == 0 { old + a[i / 2] } else { old },
            );
            check(&|mut t| t.set_products(xs, ys), &|i, _| {
                field.mul(&a[i], &b[i])
            });
            check(&|mut t| t.add_products(xs, ys), &|i, old| {
                old + field.mul(&a[i], &b[i])
            });
            check(&|mut t| t.add_scaled(xs, &b[0]), &|i, old| {
                old + field.mul(&a[i], &b[0])
            });
            check(&|mut t| t.scale(&b[0]), &|_, old| field.mul(&old, &b[0]));
            check(&|mut t| t.square_times(3), &|_, old| {
                field.square_times(&old, 3)
            });
            assert_eq!(
                xs.dot(ys),
                (0..len).fold(Limbs::ZERO, |sum, i| sum + field.mul(&a[i], &b[i]))
            );
        }
    }
}

#[test]
fn matrix_products_match_sums_of_rows() {
    let mut random = Random(5);
    for field in fields(SOME_DEGREES) {
        for (height, width, start) in [(0, 3, 0), (1, 1, 0), (2, 17, 0), (7, 45, 2), (10, 16, 5)] {
            let rows: Vec<Column> = (0..height)
                .map(|_| Column::from_elements(&field, random.elements(&field, width)))
                .collect();
            let scalars = Column::from_elements(&field, random.elements(&field, height));
            let mut product = Column::zeroed(&field, width - start);
            Matrix::from_rows(&field, width, &rows).apply(
                product.span_mut(..),
                scalars.span(..),
                start,
            );
            for (i, found) in product.span(..).iter().enumerate() {
                let terms = rows.iter().zip(scalars.span(..).iter());
                let expected = terms.fold(Limbs::ZERO, |sum, (row, scalar)| {
                    sum + field.mul(&row.get(start + i), &scalar)
                });
                assert_eq!(found, expected, "{field:?}");
            }
        }
    }
}
