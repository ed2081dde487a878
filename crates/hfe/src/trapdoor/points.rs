//! The points at which key generation evaluates F: the input offset, and then each row of S.

use alloc::vec;
use alloc::vec::Vec;

use gf2n::Field;
use gf2n::bulk::{Column, Matrix};

use super::AffineMap;
use super::pairs::Pairs;
use super::vinegar::VinegarBits;

/// The points whose Frobenius powers are held at a time.
const TILE: usize = 32;

/// The widths of the limbs of a vector of `len` bits.
pub(super) fn limb_bits(len: usize) -> impl Iterator<Item = usize> {
    (0..len).step_by(64).map(move |start| (len - start).min(64))
}

pub(super) fn planes_of(column: &Column) -> impl Iterator<Item = &[u64]> {
    (0..column.field().limb_count()).map(|limb| column.plane(limb))
}

/// Cuts every point into X and its vinegar bits.
pub(super) fn split_points(field: &Field, input: &AffineMap) -> (Column, VinegarBits) {
    let (matrix, n) = (input.matrix(), field.degree());
    let mut elements = Column::zeroed(field, 1 + matrix.rows());
    let mut vinegar = VinegarBits::zeroed(matrix.rows() - n, elements.len());
    let rows = (0..matrix.rows()).map(|index| matrix.row(index));
    for (index, point) in [input.offset()].into_iter().chain(rows).enumerate() {
        elements.set(index, &field.truncate_words(point));
        vinegar.set(index, point, n);
    }
    (elements, vinegar)
}

/// The values at every point of each of [`Pairs::forms`], and of all of F but its constant and its
/// quadratic form in the vinegar bits.
pub(super) fn evaluate(pairs: &Pairs, x: Column, vinegar: &VinegarBits) -> (Vec<Column>, Column) {
    let mut total = Column::zeroed(x.field(), x.len());
    let mut values = vec![total.clone(); pairs.forms.len()];
    for start in (0..x.len()).step_by(TILE) {
        let tile = start..x.len().min(start + TILE);
        let mut powers = vec![x.span(tile.clone()).to_column()];
        for last in 0..pairs.powers {
            let mut square = powers[last].clone();
            square.span_mut(..).square_times(1);
            powers.push(square);
        }
        for (power, coefficient) in powers.iter().zip(pairs.linear.span(..).iter()) {
            total
                .span_mut(tile.clone())
                .add_scaled(power.span(..), &coefficient);
        }
        let mut matrix = Matrix::from_rows(x.field(), tile.len(), &powers[..pairs.powers]);
        for (form, values) in pairs.forms.iter().zip(&mut values) {
            matrix.apply(values.span_mut(tile.clone()), form.span(..pairs.powers), 0);
        }
    }
    vinegar.add_linear_values(pairs, &mut values);
    for [p, q] in values.as_chunks().0 {
        total.span_mut(..).add_products(p.span(..), q.span(..));
    }
    (values, total)
}
