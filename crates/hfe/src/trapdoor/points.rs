//! The points at which key generation evaluates F: the input offset, and then each row of S.

use alloc::vec::Vec;

use gf2n::Field;
use gf2n::bulk::{Column, Matrix};
use mq_gf2::{SlicedMap, bits};

use super::AffineMap;
use super::pairs::Pairs;
use super::secret::{SecretBytes, SecretWords, mask_of};

/// The widths of the limbs of a vector of `len` bits.
pub(super) fn limb_bits(len: usize) -> impl Iterator<Item = usize> {
    (0..len).step_by(64).map(move |start| (len - start).min(64))
}

pub(super) fn planes_of(column: &Column) -> impl Iterator<Item = &[u64]> {
    (0..column.field().limb_count()).map(|limb| column.plane(limb))
}

/// The vinegar bits of every point, one plane for each limb.
pub(super) struct VinegarBits {
    pub(super) bits: usize,
    points: usize,
    words: SecretWords,
}

impl VinegarBits {
    pub(super) fn planes(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.points)
    }

    /// The zero map from vinegar bits to `image_len` bytes.
    pub(super) fn map(&self, field: &Field, image_len: usize) -> SlicedMap {
        SlicedMap::new(
            field.backend(),
            &limb_bits(self.bits).collect::<Vec<_>>(),
            image_len,
        )
    }

    /// The value at each point of the form with the coefficients of [`Pairs::vinegar`], each of
    /// which is given as `len` bytes. It is linear in the products of two bits.
    pub(super) fn quadratic_values(
        &self,
        field: &Field,
        coefficients: &[u8],
        len: usize,
    ) -> SecretBytes {
        let widths: Vec<usize> = (1..=self.bits).flat_map(limb_bits).collect();
        let mut products = SecretWords::zeroed(widths.len() * self.points);
        let mut targets = products.chunks_exact_mut(self.points);
        for a in 0..self.bits {
            let selectors = &self.words[a / 64 * self.points..][..self.points];
            for (plane, target) in self.planes().take(a / 64 + 1).zip(&mut targets) {
                for ((product, word), &selector) in target.iter_mut().zip(plane).zip(selectors) {
                    *product = word & mask_of(&[selector], a % 64);
                }
            }
        }
        let mut map = SlicedMap::new(field.backend(), &widths, len);
        map.set_rows(0, coefficients, len);
        let mut values = SecretBytes::zeroed(self.points * len);
        let planes: Vec<&[u64]> = products.chunks_exact(self.points).collect();
        map.apply(&planes, 0..self.points, &mut values);
        values
    }
}

/// Cuts every point into X and its vinegar bits.
pub(super) fn split_points(field: &Field, input: &AffineMap) -> (Column, VinegarBits) {
    let (matrix, n) = (input.matrix(), field.degree());
    let (points, count) = (1 + matrix.rows(), matrix.rows() - n);
    let mut elements = Column::zeroed(field, points);
    let mut words = SecretWords::zeroed(bits::words_for(count) * points);
    let rows = (0..matrix.rows()).map(|index| matrix.row(index));
    for (index, point) in [input.offset()].into_iter().chain(rows).enumerate() {
        elements.set(index, &field.truncate_words(point));
        for (limb, width) in limb_bits(count).enumerate() {
            bits::copy(
                &mut words[limb * points + index..],
                0,
                point,
                n + 64 * limb,
                width,
            );
        }
    }
    (
        elements,
        VinegarBits {
            bits: count,
            points,
            words,
        },
    )
}

/// The values at every point of each of [`Pairs::forms`], and of all of F but its constant and its
/// quadratic form in the vinegar bits.
pub(super) fn evaluate(pairs: &Pairs, x: Column, vinegar: &VinegarBits) -> (Vec<Column>, Column) {
    let (field, points) = (*x.field(), x.len());
    let mut powers = Vec::from([x]);
    for last in 0..pairs.powers {
        let mut square = powers[last].clone();
        square.span_mut(..).square_times(1);
        powers.push(square);
    }
    let mut total = Column::zeroed(&field, points);
    for (index, power) in powers.iter().enumerate() {
        total
            .span_mut(..)
            .add_scaled(power.span(..), &pairs.linear.get(index));
    }
    let mut matrix = Matrix::from_rows(&field, points, &powers[..pairs.powers]);
    drop(powers);

    let element_len = 8 * field.limb_count();
    let mut map = vinegar.map(&field, element_len);
    let planes: Vec<&[u64]> = vinegar.planes().collect();
    let mut rows = SecretBytes::zeroed(vinegar.bits * element_len);
    let mut images = SecretBytes::zeroed(points * element_len);
    let evaluate_form = |form: &Column| {
        let mut values = Column::zeroed(&field, points);
        matrix.apply(values.span_mut(..), form.span(..pairs.powers), 0);
        for (row, element) in rows
            .chunks_exact_mut(element_len)
            .zip(form.span(pairs.powers..).iter())
        {
            bits::to_le_bytes(row, &element.0);
        }
        map.set_rows(0, &rows, element_len);
        map.apply(&planes, 0..points, &mut images);
        for limb in 0..field.limb_count() {
            let words = images.as_chunks().0[limb..]
                .iter()
                .step_by(field.limb_count());
            for (value, word) in values.plane_mut(limb).iter_mut().zip(words) {
                *value ^= u64::from_le_bytes(*word);
            }
        }
        values
    };
    let values: Vec<Column> = pairs.forms.iter().map(evaluate_form).collect();
    for [p, q] in values.as_chunks().0 {
        total.span_mut(..).add_products(p.span(..), q.span(..));
    }
    (values, total)
}
