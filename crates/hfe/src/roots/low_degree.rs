//! Constant-time solvers for monic polynomials with two or three distinct roots in the field.

use alloc::vec::Vec;

use ctutils::{Choice, CtSelect};
use gf2n::Limbs;
use gf2n::bulk::{Column, Span};
use zeroize::Zeroizing;

/// X = a·Y turns X² + aX + b into Y² + Y + b/a².
pub(super) fn solve_quadratic(polynomial: Span<'_>) -> [Limbs; 2] {
    let (field, a) = (polynomial.field(), polynomial.get(1));
    let constant = field.mul(&polynomial.get(0), &field.square(&field.invert_or_zero(&a)));
    let root = field.mul(&a, field.solve_quadratic(&constant).as_inner_unchecked());
    [root, root + a]
}

/// X = Y + a turns X³ + aX² + bX + c into Y³ + pY + q. Its roots and zero are the kernel of
/// Y⁴ + pY² + qY, which is linear over GF(2).
pub(super) fn solve_cubic(polynomial: Span<'_>) -> [Limbs; 3] {
    let field = polynomial.field();
    let [c, b, a] = [0, 1, 2].map(|exponent| polynomial.get(exponent));
    let (p, q) = (field.square(&a) + b, field.mul(&a, &b) + c);

    let mut inputs = Column::from_elements(field, (0..field.degree()).map(Limbs::monomial));
    let mut squares = inputs.clone();
    squares.span_mut(..).square_times(1);
    let mut images = squares.clone();
    images.span_mut(..).square_times(1);
    images.span_mut(..).add_scaled(squares.span(..), &p);
    images.span_mut(..).add_scaled(inputs.span(..), &q);

    // Each pivot row is added to itself too, so only a basis of the kernel is left.
    let mut masks = Zeroizing::new([
        Vec::with_capacity(field.degree()),
        Vec::with_capacity(field.degree()),
    ]);
    for bit in 0..field.degree() {
        let [has_bit, is_pivot] = &mut *masks;
        has_bit.clear();
        has_bit.extend(
            images
                .plane(bit / 64)
                .iter()
                .map(|word| (word >> (bit % 64) & 1).wrapping_neg()),
        );
        // Hides from the optimiser that these are only 0 and all ones, so that it cannot branch.
        zeroize::optimization_barrier(has_bit.as_slice());
        let mut is_seen = 0;
        is_pivot.clear();
        is_pivot.extend(has_bit.iter().map(|mask| {
            let is_first = mask & !is_seen;
            is_seen |= mask;
            is_first
        }));
        for column in [&mut images, &mut inputs] {
            let pivot = column.span(..).masked_sum(is_pivot);
            column.span_mut(..).add_masked(&pivot, has_bit);
        }
    }
    let [mut first, mut second] = [Limbs::ZERO; 2];
    for row in inputs.span(..).iter() {
        let is_kept: Choice = !row.is_zero();
        second = second.ct_select(&first, is_kept);
        first = first.ct_select(&row, is_kept);
    }
    [first + a, second + a, first + second + a]
}
