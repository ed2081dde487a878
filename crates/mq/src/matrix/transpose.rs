//! Transposition, in squares of 64 bits, four side by side.

use gf2n_simd::{Kernel, LANES, Simd};

use super::{BitMatrix, CHUNK_BITS, Chunk};
use crate::secret::wipe;

impl BitMatrix {
    /// The transpose.
    #[must_use]
    pub fn transpose(&self) -> Self {
        let mut result = Self::zero(self.columns, self.rows).with_backend(self.backend);
        let (stride, result_words) = (self.stride(), result.stride() * LANES);
        let mut squares = [[0; LANES]; 64];
        for (word, rows) in self.chunks.chunks(64 * stride).enumerate() {
            let targets = result.chunks.as_flattened_mut();
            for (index, targets) in targets.chunks_mut(CHUNK_BITS * result_words).enumerate() {
                // What a short block leaves over would land beyond the last column.
                squares[rows.len() / stride..].fill([0; LANES]);
                for (square, row) in squares.iter_mut().zip(rows.chunks_exact(stride)) {
                    *square = row[index];
                }
                self.backend.run(TransposeSquares(&mut squares));
                for (i, target) in targets.chunks_exact_mut(result_words).enumerate() {
                    target[word] = squares[i % 64][i / 64 % LANES];
                }
            }
        }
        wipe(&mut squares);
        result
    }
}

/// Transposes the 64 × 64 matrix in each lane.
struct TransposeSquares<'a>(&'a mut [Chunk; 64]);

impl Kernel for TransposeSquares<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for (width, low) in [32, 16, 8, 4, 2, 1].map(|width| (width, u64::MAX / ((1 << width) + 1)))
        {
            let (count, low) = (simd.splat(width as u64), simd.splat(low));
            for pair in 0..32 {
                let top = (pair + (pair & !(width - 1))) % 64;
                let bottom = (top + width) % 64;
                let (a, b) = (simd.load(&self.0[top]), simd.load(&self.0[bottom]));
                let difference = (simd.shr(a, count) ^ b) & low;
                self.0[top] = simd.to_array(a ^ simd.shl(difference, count));
                self.0[bottom] = simd.to_array(b ^ difference);
            }
        }
    }
}
