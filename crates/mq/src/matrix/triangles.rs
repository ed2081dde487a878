//! Invertible matrices given as the product of two triangles.

use gf2n_simd::{Backend, LANES};

use super::{BitMatrix, CHUNK_BITS, Rows, kernels};
use crate::bits::check_lengths;
use crate::secret::wipe;

/// The invertible matrix L·Rᵗ, kept as its unit lower-triangular factors L and R.
///
/// Like [`BitMatrix`], it works in constant time and is wiped on drop.
#[derive(Clone, Debug)]
pub struct TriangleProduct {
    left: BitMatrix,
    right: BitMatrix,
}

impl TriangleProduct {
    /// The words that [`TriangleProduct::from_words`] reads, for both triangles together.
    pub const fn words_for(dimension: usize) -> usize {
        let (blocks, rest) = (dimension / 64, dimension % 64);
        (blocks + 1) * (64 * blocks + 2 * rest)
    }

    /// Reads L and then R, row by row. Row i takes ⌊i/64⌋ + 1 words, whose first i bits are its
    /// entries left of the diagonal; the other bits are ignored.
    ///
    /// # Panics
    ///
    /// The length of `words` is not [`TriangleProduct::words_for`] the dimension.
    pub fn from_words(dimension: usize, mut words: &[u64]) -> Self {
        assert_eq!(
            words.len(),
            Self::words_for(dimension),
            "wrong number of words"
        );
        let mut triangle = || {
            let mut matrix = BitMatrix::zero(dimension, dimension);
            let row_words = matrix.stride() * LANES;
            // The rows of a block are equally long, and are copied a word of each at a time.
            let blocks = matrix.chunks.as_flattened_mut().chunks_mut(64 * row_words);
            for (last, rows) in blocks.enumerate() {
                let source;
                (source, words) = words.split_at(rows.len() / row_words * (last + 1));
                for word in 0..=last {
                    let pairs = rows
                        .chunks_exact_mut(row_words)
                        .zip(source.chunks_exact(last + 1));
                    for (i, (row, source)) in pairs.enumerate() {
                        let diagonal = u64::from(word == last) << i;
                        row[word] = source[word] & diagonal.wrapping_sub(1) | diagonal;
                    }
                }
            }
            matrix
        };
        Self {
            left: triangle(),
            right: triangle(),
        }
    }

    /// The same matrix, computing with `backend`. Results inherit it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self {
            left: self.left.with_backend(backend),
            right: self.right.with_backend(backend),
        }
    }

    /// The number of rows, and of columns.
    pub fn dimension(&self) -> usize {
        self.left.rows
    }

    /// The transpose, R·Lᵗ.
    #[must_use]
    pub fn transpose(self) -> Self {
        Self {
            left: self.right,
            right: self.left,
        }
    }

    /// Writes x·L·Rᵗ to `image`, padded with zeros.
    ///
    /// # Panics
    ///
    /// `x` or `image` has fewer bits than the dimension.
    pub fn vector_times(&self, x: &[u64], image: &mut [u64]) {
        let (Self { left, right }, dimension) = (self, self.dimension());
        check_lengths(x, dimension, image, dimension);
        image.fill(0);
        // The middle vector is made in pieces, so that it needs no heap.
        const PIECE: usize = 3;
        let stride = left.stride();
        for first in (0..stride).step_by(PIECE) {
            let mut middle = [0; PIECE * LANES];
            let piece = &mut middle[..PIECE.min(stride - first) * LANES];
            let rows = first * CHUNK_BITS..dimension;
            kernels::add_rows(left.backend, left.skipping(first), rows, x, piece);
            kernels::add_dot_products(left.backend, right.skipping(first), piece, image);
            wipe(&mut middle);
        }
    }

    /// The product, multiplied out.
    pub fn to_matrix(&self) -> BitMatrix {
        self.left.product(&self.right.transpose())
    }

    /// The inverse of the product, by substitution: first through L, then through Rᵗ.
    pub fn inverse(&self) -> BitMatrix {
        let (dimension, backend) = (self.dimension(), self.left.backend);
        let mut inverse = BitMatrix::identity(dimension).with_backend(backend);
        let stride = inverse.stride();
        for i in 1..dimension {
            let (solved, rest) = inverse.chunks.split_at_mut(i * stride);
            let row = rest[..i.div_ceil(CHUNK_BITS)].as_flattened_mut();
            let solved = Rows {
                chunks: solved,
                stride,
                skip: 0,
            };
            kernels::add_rows(backend, solved, 0..i, self.left.row(i), row);
        }
        let upper = self.right.transpose();
        let mut sum = BitMatrix::zero(1, dimension);
        for i in (0..dimension).rev() {
            // The diagonal entry brings in row i itself.
            let (rows, sum) = (i..dimension, sum.chunks.as_flattened_mut());
            sum.fill(0);
            kernels::add_rows(backend, inverse.skipping(0), rows, upper.row(i), sum);
            inverse.chunks[i * stride..][..stride]
                .as_flattened_mut()
                .copy_from_slice(sum);
        }
        inverse
    }
}
