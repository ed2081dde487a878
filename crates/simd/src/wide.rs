//! Vectors as wide as the backend has them, for kernels on long runs of words.

use crate::{LANES, Lanes, Simd};

/// The most lanes that any [`Wide`] vector has.
pub const MAX_LANES: usize = 8;

/// An algorithm and its arguments, written once for every width of vector.
pub trait WideKernel {
    /// What the algorithm returns.
    type Output;

    /// Runs the algorithm. Implementations must be `#[inline(always)]`.
    fn run<V: Wide>(self, vectors: V) -> Self::Output;
}

/// Vectors of [`Wide::LANES`] words. Every [`Simd`] is one.
pub trait Wide: Lanes {
    /// `[u64; Self::LANES]`.
    type Array: Copy + Default + AsRef<[u64]> + AsMut<[u64]>;

    /// The words in a vector: a power of two from [`LANES`] to [`MAX_LANES`].
    const LANES: usize;

    /// See [`Simd::ACCUMULATORS`].
    const ACCUMULATORS: usize;

    /// Reads a vector.
    fn load(self, words: &Self::Array) -> Self::Words;

    /// Reads a vector from the start of `words`.
    ///
    /// # Panics
    ///
    /// There are fewer than [`Wide::LANES`] words.
    #[inline(always)]
    fn load_first(self, words: &[u64]) -> Self::Words {
        let mut array = Self::Array::default();
        array.as_mut().copy_from_slice(&words[..Self::LANES]);
        self.load(&array)
    }

    /// The lanes of a vector.
    fn to_array(self, words: Self::Words) -> Self::Array;

    /// Replaces each byte of `nibbles` by that entry of `table`, as [`Simd::map_nibbles`] does.
    fn look_up(self, table: &[u8; 16], nibbles: Self::Words) -> Self::Words;

    /// The even and the odd lanes of `a` followed by `b`.
    fn unzip_words(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2];

    /// The first half of the lanes, with a zero after each.
    fn space_out(self, words: Self::Words) -> Self::Words;
}

impl<S: Simd> Wide for S {
    type Array = [u64; LANES];

    const LANES: usize = LANES;
    const ACCUMULATORS: usize = <S as Simd>::ACCUMULATORS;

    #[inline(always)]
    fn load(self, words: &[u64; LANES]) -> S::Words {
        Simd::load(self, words)
    }

    #[inline(always)]
    fn to_array(self, words: S::Words) -> [u64; LANES] {
        Simd::to_array(self, words)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], nibbles: S::Words) -> S::Words {
        self.map_nibbles(self.splat_bytes(table), nibbles)
    }

    #[inline(always)]
    fn unzip_words(self, a: S::Words, b: S::Words) -> [S::Words; 2] {
        Simd::unzip_words(self, a, b)
    }

    #[inline(always)]
    fn space_out(self, words: S::Words) -> S::Words {
        let [even, odd] = self.zip_words(words, self.zero());
        self.zip_halves(even, odd)[0]
    }
}
