//! The operations that kernels are written in.

use core::ops::{BitAnd, BitXor};

/// The 64-bit words in a [`Simd`] vector. It is the same on every backend, and so are data layouts.
pub const LANES: usize = 4;

/// Constant-time arithmetic on independent 64-bit lanes.
///
/// A value of this type proves that the CPU has the instructions that its methods use.
pub trait Lanes: Copy {
    /// A 64-bit word in each lane.
    type Words: Copy + BitXor<Output = Self::Words> + BitAnd<Output = Self::Words>;
    /// A 128-bit carry-less product in each lane, in whichever order suits the multiplier.
    type Products: Copy + BitXor<Output = Self::Products>;

    /// Calls `body` in a function of its own that is compiled with this backend's instructions.
    /// Mark the closure `#[inline(always)]`.
    fn outline<R>(self, body: impl FnOnce() -> R) -> R;

    /// `word` in every lane.
    fn splat(self, word: u64) -> Self::Words;

    /// Shifts every lane left. `count` is a [`splat`](Self::splat) of 0 to 64.
    fn shl(self, words: Self::Words, count: Self::Words) -> Self::Words;

    /// Shifts every lane right. `count` is a [`splat`](Self::splat) of 0 to 64.
    fn shr(self, words: Self::Words, count: Self::Words) -> Self::Words;

    /// The carry-less product of each pair of lanes.
    fn clmul(self, a: Self::Words, b: Self::Words) -> Self::Products;

    /// The carry-less square of each lane.
    #[inline(always)]
    fn clsquare(self, a: Self::Words) -> Self::Products {
        self.clmul(a, a)
    }

    /// The low and the high word of each product.
    fn halves(self, products: Self::Products) -> [Self::Words; 2];

    /// The start of a sum of products.
    fn zero_products(self) -> Self::Products;

    /// Zero in every lane.
    #[inline(always)]
    fn zero(self) -> Self::Words {
        self.splat(0)
    }
}

/// A single lane, for arithmetic on one element at a time.
pub trait Lone: Lanes {
    /// The word in the lane.
    fn word(self, words: Self::Words) -> u64;

    /// The words in two lanes, to be stored side by side. One wide store serves later loads of
    /// either width, where two narrow ones would stall a wide load.
    #[inline(always)]
    fn two_words(self, a: Self::Words, b: Self::Words) -> [u64; 2] {
        [self.word(a), self.word(b)]
    }

    /// Two words in one register. XOR acts on both, and [`Lone::clmul_pair`] takes the result.
    fn pair(self, a: u64, b: u64) -> Self::Words;

    /// The carry-less product of the two words of a [`pair`](Lone::pair).
    fn clmul_pair(self, pair: Self::Words) -> Self::Products;
}

/// Vectors of [`LANES`] words, which can also be read as 32 little-endian bytes.
///
/// As on AVX2, the byte and zip operations treat the two 16-byte halves separately.
pub trait Simd: Lanes {
    /// The same instructions, one lane wide.
    type Lone: Lone;

    /// How many [`Products`](Lanes::Products) a loop can accumulate without leaving the registers.
    const ACCUMULATORS: usize;

    /// The same instructions, one lane wide.
    fn lone(self) -> Self::Lone;

    /// Reads a vector.
    fn load(self, words: &[u64; LANES]) -> Self::Words;

    /// The lanes of a vector.
    fn to_array(self, words: Self::Words) -> [u64; LANES];

    /// Reads a vector from two places.
    #[inline(always)]
    fn load_halves(self, low: &[u64; 2], high: &[u64; 2]) -> Self::Words {
        self.load(&[low[0], low[1], high[0], high[1]])
    }

    /// The two halves of a vector.
    #[inline(always)]
    fn to_halves(self, words: Self::Words) -> [[u64; 2]; 2] {
        let [a, b, c, d] = self.to_array(words);
        [[a, b], [c, d]]
    }

    /// Reads a vector from bytes.
    fn load_bytes(self, bytes: &[u8; 32]) -> Self::Words;

    /// The bytes of a vector.
    fn to_bytes(self, words: Self::Words) -> [u8; 32];

    /// Reads 16 bytes into both halves of a vector.
    fn splat_bytes(self, bytes: &[u8; 16]) -> Self::Words;

    /// Products as two vectors, in an order that only [`Simd::unpack_products`] knows.
    fn pack_products(self, products: Self::Products) -> [Self::Words; 2];

    /// Undoes [`Simd::pack_products`].
    fn unpack_products(self, packed: [Self::Words; 2]) -> Self::Products;

    /// The two's complement of each lane: 1 becomes a mask of all ones.
    fn negate(self, words: Self::Words) -> Self::Words;

    /// `[a0, b0, a2, b2]` and `[a1, b1, a3, b3]`.
    fn zip_words(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2];

    /// `[a0, a1, b0, b1]` and `[a2, a3, b2, b3]`.
    fn zip_halves(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2];

    /// In each half: bytes 0 to 7 of `a` and `b` in turn, and then bytes 8 to 15 in turn.
    fn zip_bytes(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2];

    /// In each half, byte `i` becomes byte `indices[i]` of `bytes`, or zero for the index 128.
    /// The indices must be public: the portable backend uses them as addresses.
    fn shuffle_bytes(self, bytes: Self::Words, indices: Self::Words) -> Self::Words;

    /// Like [`Simd::shuffle_bytes`] for secret indices below 16, where each half of `table` is a
    /// GF(2)-linear function of the index.
    #[inline(always)]
    fn map_nibbles(self, table: Self::Words, nibbles: Self::Words) -> Self::Words {
        self.shuffle_bytes(table, nibbles)
    }

    /// `[a0, a2, b0, b2]` and `[a1, a3, b1, b3]`.
    #[inline(always)]
    fn unzip_words(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2] {
        let [first, second] = self.zip_halves(a, b);
        self.zip_words(first, second)
    }
}
