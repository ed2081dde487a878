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
        let vectors = (variables * size).div_ceil(VECTOR);
        let corner = (ROWS - 1) * size + VECTOR;
        let mut scratch = AlignedBytes::zeroed((vectors + 1) * VECTOR + 2 * corner - 1);
        let (column_sums, edge) = scratch.split_at_mut((vectors + 1) * VECTOR);
        edge[corner..].fill(u8::MAX);
        assert!((shape.monomials() - variables) * size + vectors * VECTOR <= cells.len());

        // Where the row's column 0 would be.
        let mut row_start = size;
        for first in (0..variables).step_by(ROWS) {
            let skipped = first * size / VECTOR;
            let sums = &mut column_sums.as_chunks_mut().0[skipped..vectors];
            // Rows beyond the last repeat it, with a mask of zero.
            let selectors = point[first / 64] >> (first % 64) & bits::low_mask(variables - first);
            let mut masks = masks.of_bits(simd, selectors);
            let mut rows = [(cells.as_ptr(), simd.zero()); ROWS];
            for (r, (row, mask)) in rows.iter_mut().enumerate() {
                *row = row.wrapping_add(row_start + skipped * VECTOR);
                *mask = masks.take();
                row_start += (variables - first).saturating_sub(r + 1) * size;
            }
            // SAFETY: no row starts after the last, whose vectors the assertion covers.
            unsafe {
                add_rows(
                    simd,
                    sums,
                    &rows,
                    &edge[VECTOR - first * size % VECTOR..],
                    size,
                )
            };
        }

        for (index, words) in value[..shape.value_words()].chunks_mut(LANES).enumerate() {
            let mut sum = vector_at(simd, cells, index * VECTOR);
            let mut columns = column_sums
                .get(index * VECTOR..)
                .unwrap_or(&[])
                .windows(VECTOR)
                .step_by(size);
            for (first, selectors) in (0..variables).step_by(64).zip(point.iter().copied()) {
                let mut masks = masks.of_bits(simd, selectors);
                for cell in columns.by_ref().take((variables - first).min(64)) {
                    sum = sum ^ (vector_at(simd, cell, 0) & masks.take());
                }
            }
            words.copy_from_slice(&simd.to_array(sum)[..words.len()]);
        }
        bits::truncate(value, shape.equations());
        wipe(column_sums);
    }
}

/// Adds masked rows to `sums`.
///
/// Left of its diagonal, a row's place holds the end of the row before, which is masked out by
/// `edge`: zeros up to the last row's diagonal, and then ones. Each row's diagonal is `size` bytes
/// before that of the next.
///
/// # Safety
///
/// Each row must be as long as `sums`.
#[inline(always)]
unsafe fn add_rows<S: Simd>(
    simd: S,
    sums: &mut [[u8; VECTOR]],
    rows: &[(*const u8, S::Words); ROWS],
    edge: &[u8],
    size: usize,
) {
    let span = (ROWS - 1) * size + VECTOR;
    let mut done = 0;
    for (target, edge) in sums.iter_mut().zip(edge.windows(span).step_by(VECTOR)) {
        let mut sum = simd.load_bytes(target);
        for (r, &(row, mask)) in rows.iter().enumerate() {
            // SAFETY: the caller vouches for the row, and `span` covers the last vector of `edge`.
            let [cells, own] = unsafe {
                [
                    &*row.add(done).cast(),
                    &*edge.as_ptr().add((ROWS - 1 - r) * size).cast(),
                ]
            };
            sum = sum ^ (simd.load_bytes(cells) & mask & simd.load_bytes(own));
        }
        *target = simd.to_bytes(sum);
        done += VECTOR;
    }
    for target in &mut sums[done / VECTOR..] {
        let mut sum = simd.load_bytes(target);
        for &(row, mask) in rows {
            // SAFETY: the caller vouches for the row.
            sum = sum ^ (simd.load_bytes(unsafe { &*row.add(done).cast() }) & mask);
        }
        *target = simd.to_bytes(sum);
        done += VECTOR;
    }
}
