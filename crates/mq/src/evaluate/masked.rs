//! Evaluation in constant time.
//!
//! The rows are masked and added as plain byte strings, whatever the size of a cell, so no part of
//! a vector is wasted. That leaves one cell for each column, and those are masked and added last.

use gf2n_simd::{Kernel, LANES, Simd};

use super::{VECTOR, vector_at};
use crate::aligned::AlignedBytes;
use crate::secret::{Masks, wipe};
use crate::{Shape, bits};

/// The rows in a pass.
const ROWS: usize = 4;

/// The vector at `[VECTOR - a..]` has all but its first a bytes set.
static SUFFIXES: [[u8; VECTOR]; 2] = [[0; VECTOR], [u8::MAX; VECTOR]];

/// Writes the value of `cells`, which are laid out by monomial and padded, to `value`.
pub(crate) struct EvaluateMasked<'a> {
    pub(crate) shape: Shape,
    pub(crate) cells: &'a [u8],
    pub(crate) point: &'a [u64],
    pub(crate) value: &'a mut [u64],
}

impl Kernel for EvaluateMasked<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            shape,
            cells,
            point,
            value,
        } = self;
        let (variables, size, masks) = (shape.variables(), shape.cell_bytes(), Masks::new());
        let mask_of = |i: usize| masks.of_low_bit(point[i / 64] >> (i % 64));
        let vectors = (variables * size).div_ceil(VECTOR);
        let mut column_sums = AlignedBytes::zeroed((vectors + 1) * VECTOR);

        for first in (0..variables).step_by(ROWS) {
            let skipped = first * size / VECTOR;
            let sums = &mut column_sums.as_chunks_mut::<VECTOR>().0[skipped..vectors];
            let mut rows: [&[[u8; VECTOR]]; ROWS] = [&[]; ROWS];
            let mut row_masks = [simd.zero(); ROWS];
            for r in 0..ROWS {
                let i = (first + r).min(variables - 1);
                let row = &cells[shape.by_rows(i, 0) * size + skipped * VECTOR..];
                rows[r] = &row.as_chunks().0[..sums.len()];
                row_masks[r] = simd.splat(if i == first + r { mask_of(i) } else { 0 });
            }
            // Left of its diagonal, a row's place holds the end of the row before.
            let diagonal = |r: usize| (first + r) * size - skipped * VECTOR;
            let corner = diagonal(ROWS - 1).div_ceil(VECTOR).min(sums.len());
            for v in 0..corner {
                let mut sum = simd.load_bytes(&sums[v]);
                for r in 0..ROWS {
                    let foreign = diagonal(r).saturating_sub(v * VECTOR).min(VECTOR);
                    let own = vector_at(simd, SUFFIXES.as_flattened(), VECTOR - foreign);
                    sum = sum ^ (simd.load_bytes(&rows[r][v]) & row_masks[r] & own);
                }
                sums[v] = simd.to_bytes(sum);
            }
            for v in corner..sums.len() {
                let mut sum = simd.load_bytes(&sums[v]);
                for r in 0..ROWS {
                    sum = sum ^ (simd.load_bytes(&rows[r][v]) & row_masks[r]);
                }
                sums[v] = simd.to_bytes(sum);
            }
        }

        for (index, words) in value[..shape.value_words()].chunks_mut(LANES).enumerate() {
            let mut sum = vector_at(simd, cells, index * VECTOR);
            for j in 0..variables {
                let cell = vector_at(simd, &column_sums, j * size + index * VECTOR);
                sum = sum ^ (cell & simd.splat(mask_of(j)));
            }
            words.copy_from_slice(&simd.to_array(sum)[..words.len()]);
        }
        bits::truncate(value, shape.equations());
        wipe(&mut column_sums);
    }
}
