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
const ROWS: usize = 8;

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
        let vectors = (variables * size).div_ceil(VECTOR);
        let mut column_sums = AlignedBytes::zeroed((vectors + 1) * VECTOR);

        assert!((shape.monomials() - variables) * size + vectors * VECTOR <= cells.len());

        // Where the row's column 0 would be.
        let mut row_start = size;
        for first in (0..variables).step_by(ROWS) {
            let skipped = first * size / VECTOR;
            let sums = &mut column_sums.as_chunks_mut().0[skipped..vectors];
            // Rows beyond the last repeat it, with a mask of zero.
            let selectors = point[first / 64] >> (first % 64) & bits::low_mask(variables - first);
            let mut rows = [(cells.as_ptr(), simd.zero()); ROWS];
            for (r, (row, mask)) in rows.iter_mut().enumerate() {
                *row = row.wrapping_add(row_start + skipped * VECTOR);
                *mask = simd.splat(masks.of_low_bit(selectors >> r));
                row_start += (variables - first).saturating_sub(r + 1) * size;
            }
            // SAFETY: no row starts after the last, whose vectors the assertion covers.
            unsafe { add_rows(simd, sums, &rows, first * size % VECTOR, size) };
        }

        for (index, words) in value[..shape.value_words()].chunks_mut(LANES).enumerate() {
            let mut sum = vector_at(simd, cells, index * VECTOR);
            let mut columns = column_sums
                .get(index * VECTOR..)
                .unwrap_or(&[])
                .windows(VECTOR)
                .step_by(size);
            for (first, mut selectors) in (0..variables).step_by(64).zip(point.iter().copied()) {
                for cell in columns.by_ref().take((variables - first).min(64)) {
                    sum =
                        sum ^ (vector_at(simd, cell, 0) & simd.splat(masks.of_low_bit(selectors)));
                    selectors >>= 1;
                }
            }
            words.copy_from_slice(&simd.to_array(sum)[..words.len()]);
        }
        bits::truncate(value, shape.equations());
        wipe(&mut column_sums);
    }
}

/// Adds masked rows to `sums`. The first row's diagonal is at byte `diagonal`, and that of each
/// other row `size` bytes later. What lies left of it belongs to the row before, and is left out.
///
/// # Safety
///
/// Each row must be as long as `sums`.
#[inline(always)]
unsafe fn add_rows<S: Simd>(
    simd: S,
    sums: &mut [[u8; VECTOR]],
    rows: &[(*const u8, S::Words); ROWS],
    diagonal: usize,
    size: usize,
) {
    let corner = (diagonal + (ROWS - 1) * size).div_ceil(VECTOR);
    for (v, target) in sums.iter_mut().enumerate() {
        let mut terms = [simd.zero(); ROWS];
        for (term, &(row, mask)) in terms.iter_mut().zip(rows) {
            // SAFETY: the caller vouches for as many vectors as `sums` has.
            *term = simd.load_bytes(unsafe { &*row.add(v * VECTOR).cast() }) & mask;
        }
        if v < corner {
            for (r, term) in terms.iter_mut().enumerate() {
                let foreign = (diagonal + r * size).saturating_sub(v * VECTOR).min(VECTOR);
                *term = *term & vector_at(simd, SUFFIXES.as_flattened(), VECTOR - foreign);
            }
        }
        let mut sum = simd.load_bytes(target);
        for term in terms {
            sum = sum ^ term;
        }
        *target = simd.to_bytes(sum);
    }
}
