//! Dense matrices over GF(2).

mod kernels;
mod multiplier;
mod transpose;
mod triangles;

use core::fmt;

use gf2n_simd::{Backend, LANES, disclose};
use rand_core::Rng;
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::aligned::Aligned;
use crate::bits::{self, check_lengths};
use kernels::Rows;
pub use triangles::TriangleProduct;

/// A vector register's worth of one row.
type Chunk = [u64; LANES];
const CHUNK_BITS: usize = 64 * LANES;

/// A matrix over GF(2), stored by rows. It may be secret: every operation takes constant time, the
/// entries are wiped on drop, and `Debug` shows only the size.
///
/// Vectors are [bit vectors](bits). The bits of an input beyond its length are ignored.
///
/// ```
/// use mq_gf2::BitMatrix;
///
/// let shift = BitMatrix::from_fn(3, 3, |row, column| column == (row + 1) % 3);
/// let mut image = [0];
/// shift.vector_times(&[0b011], &mut image);
/// assert_eq!(image, [0b110]);
/// assert_eq!(shift.inverse(), Some(shift.transpose()));
/// ```
#[derive(Clone)]
pub struct BitMatrix {
    rows: usize,
    columns: usize,
    /// Each row is padded with zeros to `stride()` chunks.
    chunks: Aligned<u64>,
    backend: Backend,
}

impl BitMatrix {
    /// The zero matrix.
    ///
    /// # Panics
    ///
    /// The size overflows `usize`.
    pub fn zero(rows: usize, columns: usize) -> Self {
        let len = rows.checked_mul(stride(columns) * LANES);
        Self {
            rows,
            columns,
            chunks: Aligned::zeroed(len.expect("the matrix is too large")),
            backend: Backend::current(),
        }
    }

    /// The identity matrix.
    pub fn identity(dimension: usize) -> Self {
        Self::from_rows(dimension, dimension, |i, row| bits::set(row, i, true))
    }

    /// The matrix whose entries are `entry(row, column)`.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        Self::from_rows(rows, columns, |i, row| {
            (0..columns).for_each(|j| bits::set(row, j, entry(i, j)));
        })
    }

    /// The matrix whose rows `fill(index, words)` writes in turn, over ⌈columns/64⌉ zero words.
    /// Bits beyond the last column are dropped.
    pub fn from_rows(rows: usize, columns: usize, mut fill: impl FnMut(usize, &mut [u64])) -> Self {
        let mut matrix = Self::zero(rows, columns);
        for i in 0..rows {
            let row = matrix.row_mut(i);
            fill(i, row);
            bits::truncate(row, columns);
        }
        matrix
    }

    /// A uniformly random matrix.
    pub fn random<R: Rng + ?Sized>(rows: usize, columns: usize, rng: &mut R) -> Self {
        Self::from_rows(rows, columns, |_, row| row.fill_with(|| rng.next_u64()))
    }

    /// The same matrix, computing with `backend`. Results inherit it.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    pub(crate) fn backend(&self) -> Backend {
        self.backend
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The ⌈columns/64⌉ words of a row. Bits beyond the last column are zero.
    ///
    /// # Panics
    ///
    /// There is no such row.
    #[inline]
    pub fn row(&self, index: usize) -> &[u64] {
        let row = &self.chunks[index * self.stride()..][..self.stride()];
        &row.as_flattened()[..bits::words_for(self.columns)]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, index: usize) -> &mut [u64] {
        let stride = self.stride();
        let row = &mut self.chunks[index * stride..][..stride];
        &mut row.as_flattened_mut()[..bits::words_for(self.columns)]
    }

    #[inline]
    fn stride(&self) -> usize {
        stride(self.columns)
    }

    #[inline]
    fn skipping(&self, skip: usize) -> Rows<'_> {
        Rows {
            chunks: &self.chunks,
            stride: self.stride(),
            skip,
        }
    }

    /// One entry.
    ///
    /// # Panics
    ///
    /// The position is outside the matrix.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        assert!(column < self.columns, "no such column");
        bits::get(self.row(row), column)
    }

    /// Replaces one entry.
    ///
    /// # Panics
    ///
    /// The position is outside the matrix.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, value: bool) {
        assert!(column < self.columns, "no such column");
        bits::set(self.row_mut(row), column, value);
    }

    /// Writes x·A, the sum of the rows that `x` selects, to `image`, padded with zeros.
    ///
    /// # Panics
    ///
    /// `x` has fewer bits than there are rows, or `image` fewer than there are columns.
    pub fn vector_times(&self, x: &[u64], image: &mut [u64]) {
        check_lengths(x, self.rows, image, self.columns);
        image.fill(0);
        kernels::add_rows(self.backend, self.skipping(0), 0..self.rows, x, image);
    }

    /// Writes A·x, the dot product of each row with `x`, to `image`, padded with zeros.
    ///
    /// # Panics
    ///
    /// `x` has fewer bits than there are columns, or `image` fewer than there are rows.
    pub fn times_vector(&self, x: &[u64], image: &mut [u64]) {
        check_lengths(x, self.columns, image, self.rows);
        image.fill(0);
        kernels::add_dot_products(self.backend, self.skipping(0), x, image);
    }

    /// The product of this matrix, on the left, and `right`.
    ///
    /// # Panics
    ///
    /// `right` does not have a row for each column of this matrix.
    #[must_use]
    pub fn product(&self, right: &Self) -> Self {
        assert_eq!(self.columns, right.rows, "the inner dimensions differ");
        // Tables for the right factor are repaid from about so many rows on, given byte shuffles.
        if self.rows >= 64 && self.backend != Backend::PORTABLE {
            return right.multiplier(self.backend).apply(self);
        }
        Self::from_rows(self.rows, right.columns, |i, row| {
            let (rows, x) = (0..right.rows, self.row(i));
            kernels::add_rows(self.backend, right.skipping(0), rows, x, row);
        })
        .with_backend(self.backend)
    }

    /// The inverse, or `None` if the matrix is singular or not square. Timing reveals only which.
    pub fn inverse(&self) -> Option<Self> {
        if self.rows != self.columns {
            return None;
        }
        let (dimension, words) = (self.rows, bits::words_for(self.rows));
        let width = (128 * words.max(1)).next_multiple_of(kernels::STRIP * CHUNK_BITS);
        let mut both = Self::from_rows(dimension, width, |i, row| {
            row[..words].copy_from_slice(self.row(i));
            bits::set(&mut row[words..], i, true);
        });
        let stride = both.stride();
        let regular = kernels::eliminate(self.backend, &mut both.chunks, stride);
        (disclose(regular) == 1).then(|| {
            let right_half =
                |i, row: &mut [u64]| row.copy_from_slice(&both.row(i)[words..2 * words]);
            Self::from_rows(dimension, dimension, right_half).with_backend(self.backend)
        })
    }
}

/// The chunks in a row: never none, so that rows can be counted.
#[inline]
fn stride(columns: usize) -> usize {
    columns.div_ceil(CHUNK_BITS).max(1)
}

/// Takes constant time for matrices of one size.
impl PartialEq for BitMatrix {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.columns) == (other.rows, other.columns)
            && crate::secret::equal(self.chunks.as_flattened(), other.chunks.as_flattened())
    }
}

impl Eq for BitMatrix {}

impl fmt::Debug for BitMatrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BitMatrix")
            .field("rows", &self.rows)
            .field("columns", &self.columns)
            .finish_non_exhaustive()
    }
}

/// Leaves the zero matrix of the same size.
impl Zeroize for BitMatrix {
    fn zeroize(&mut self) {
        crate::secret::wipe(self.chunks.as_flattened_mut());
    }
}

impl Drop for BitMatrix {
    fn drop(&mut self) {
        self.zeroize();
    }
}

impl ZeroizeOnDrop for BitMatrix {}
