//! The parts of key generation that are linear maps of vinegar bits, and need no field products.

use alloc::vec::Vec;

use gf2n::bulk::Column;
use gf2n::{Backend, Field};
use mq_gf2::{SlicedMap, bits};

use super::pairs::{Pairs, triangle};
use super::points::{limb_bits, planes_of};
use super::secret::{SecretBytes, SecretWords, mask_of};

/// The points that [`VinegarForm`] fixes together. Their images also have room for the rows of a limb.
const GROUP: usize = 64;

/// The vinegar bits of every point, one plane for each limb.
pub(super) struct VinegarBits {
    pub(super) bits: usize,
    points: usize,
    words: SecretWords,
}

impl VinegarBits {
    pub(super) fn zeroed(bits: usize, points: usize) -> Self {
        Self {
            bits,
            points,
            words: SecretWords::zeroed(bits::words_for(bits) * points),
        }
    }

    /// Takes the bits of `point` from bit `start` of `vector` on.
    pub(super) fn set(&mut self, point: usize, vector: &[u64], start: usize) {
        for (limb, width) in limb_bits(self.bits).enumerate() {
            let word = &mut self.words[limb * self.points + point..];
            bits::copy(word, 0, vector, start + 64 * limb, width);
        }
    }

    pub(super) fn planes(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.points)
    }

    /// Adds to each of `values` the vinegar part of its form.
    pub(super) fn add_linear_values(&self, pairs: &Pairs, values: &mut [Column]) {
        let field = pairs.linear.field();
        let (limbs, element_len) = (field.limb_count(), 8 * field.limb_count());
        let widths: Vec<usize> = limb_bits(self.bits).collect();
        let mut map = SlicedMap::new(field.backend(), &widths, element_len);
        let planes: Vec<&[u64]> = self.planes().collect();
        let mut rows = SecretBytes::zeroed(self.bits * element_len);
        let mut images = SecretBytes::zeroed(self.points * element_len);
        for (form, values) in pairs.forms.iter().zip(values) {
            for (limb, plane) in planes_of(form).enumerate() {
                let slots = rows.as_chunks_mut().0.chunks_exact_mut(limbs);
                for (row, word) in slots.zip(&plane[pairs.powers..]) {
                    row[limb] = word.to_le_bytes();
                }
            }
            map.set_rows(0, &rows, element_len);
            map.apply(&planes, 0..self.points, &mut images);
            for limb in 0..limbs {
                let images = images.as_chunks().0.chunks_exact(limbs);
                for (value, image) in values.plane_mut(limb).iter_mut().zip(images) {
                    *value ^= u64::from_le_bytes(image[limb]);
                }
            }
        }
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

/// The part of the polar form in the vinegar bits alone, after T.
pub(super) struct VinegarForm {
    /// Takes wₐ to the cell of wₐ·w_b for each b, which is zero for b = a.
    map: SlicedMap,
    /// The images of a group of points.
    images: SecretBytes,
}

impl VinegarForm {
    /// From the cells of a lower triangle of `count` rows.
    pub(super) fn new(backend: Backend, count: usize, lower: &[u8], cell_len: usize) -> Self {
        let (widths, image_len) = (limb_bits(count).collect::<Vec<_>>(), count * cell_len);
        let mut map = SlicedMap::new(backend, &widths, image_len);
        let mut images = SecretBytes::zeroed(GROUP * image_len);
        for (limb, width) in widths.into_iter().enumerate() {
            let rows = &mut images[..width * image_len];
            for (index, cell) in rows.chunks_exact_mut(cell_len).enumerate() {
                let (a, b) = (64 * limb + index / count, index % count);
                let position = (triangle(a.max(b)) + a.min(b)) * cell_len;
                match a == b {
                    true => cell.fill(0),
                    false => cell.copy_from_slice(&lower[position..][..cell_len]),
                }
            }
            map.set_rows(limb, rows, image_len);
        }
        Self { map, images }
    }

    /// The cell that each vinegar bit of a second point adds, when the first is `point`. Points
    /// must be taken in order.
    pub(super) fn fix_point(&mut self, vinegar: &VinegarBits, point: usize) -> &[u8] {
        let image_len = self.images.len() / GROUP;
        if point.is_multiple_of(GROUP) {
            let points = point..vinegar.points.min(point + GROUP);
            let images = &mut self.images[..points.len() * image_len];
            let planes: Vec<&[u64]> = vinegar.planes().collect();
            self.map.apply(&planes, points, images);
        }
        &self.images[point % GROUP * image_len..][..image_len]
    }
}
