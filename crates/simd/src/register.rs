//! Builds both lane widths from one 128-bit register type.

use core::ops::{BitAnd, BitXor};

use crate::{LANES, Lanes, Lone, Simd};

/// The instructions of a 128-bit register. A value proves that the CPU has them.
pub(crate) trait Registers: Copy {
    type Register: Copy + BitXor<Output = Self::Register> + BitAnd<Output = Self::Register>;

    /// See [`Simd::ACCUMULATORS`].
    const ACCUMULATORS: usize;

    fn outline<R>(self, body: impl FnOnce() -> R) -> R;
    fn load(self, words: [u64; 2]) -> Self::Register;
    fn words(self, a: Self::Register) -> [u64; 2];
    fn shl(self, a: Self::Register, count: Self::Register) -> Self::Register;
    fn shr(self, a: Self::Register, count: Self::Register) -> Self::Register;
    fn negate(self, a: Self::Register) -> Self::Register;
    /// The products of the low words and of the high words.
    fn clmul(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2];
    fn zip_words(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2];
    fn zip_bytes(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2];
    fn shuffle_bytes(self, bytes: Self::Register, indices: Self::Register) -> Self::Register;

    #[inline(always)]
    fn clsquare(self, a: Self::Register) -> [Self::Register; 2] {
        self.clmul(a, a)
    }

    /// The product of the low words.
    #[inline(always)]
    fn clmul_low(self, a: Self::Register, b: Self::Register) -> Self::Register {
        self.clmul(a, b)[0]
    }

    #[inline(always)]
    fn map_nibbles(self, table: Self::Register, nibbles: Self::Register) -> Self::Register {
        self.shuffle_bytes(table, nibbles)
    }
}

/// Two values that act as one of twice the width.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair<T>(pub(crate) T, pub(crate) T);

impl<T> From<[T; 2]> for Pair<T> {
    #[inline(always)]
    fn from([first, second]: [T; 2]) -> Self {
        Self(first, second)
    }
}

impl<T: BitXor<Output = T>> BitXor for Pair<T> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
}

impl<T: BitAnd<Output = T>> BitAnd for Pair<T> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

/// One lane: the low word of a register. The high word holds anything.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OneLane<R>(pub(crate) R);

impl<R: Registers> Lanes for OneLane<R> {
    type Words = R::Register;
    type Products = R::Register;

    #[inline(always)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.outline(body)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> R::Register {
        self.0.load([word, 0])
    }

    #[inline(always)]
    fn shl(self, words: R::Register, count: R::Register) -> R::Register {
        self.0.shl(words, count)
    }

    #[inline(always)]
    fn shr(self, words: R::Register, count: R::Register) -> R::Register {
        self.0.shr(words, count)
    }

    #[inline(always)]
    fn clmul(self, a: R::Register, b: R::Register) -> R::Register {
        self.0.clmul_low(a, b)
    }

    #[inline(always)]
    fn clsquare(self, a: R::Register) -> R::Register {
        self.0.clsquare(a)[0]
    }

    #[inline(always)]
    fn halves(self, product: R::Register) -> [R::Register; 2] {
        [product, self.0.zip_words(product, product)[1]]
    }

    #[inline(always)]
    fn zero_products(self) -> R::Register {
        self.zero()
    }
}

impl<R: Registers> Lone for OneLane<R> {
    #[inline(always)]
    fn word(self, words: R::Register) -> u64 {
        self.0.words(words)[0]
    }

    #[inline(always)]
    fn pair(self, a: u64, b: u64) -> R::Register {
        self.0.load([a, b])
    }

    #[inline(always)]
    fn clmul_pair(self, pair: R::Register) -> R::Register {
        self.clmul(pair, self.0.zip_words(pair, pair)[1])
    }
}

/// Four lanes in two registers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FourLanes<R>(pub(crate) R);

impl<R: Registers> FourLanes<R> {
    #[inline(always)]
    fn load_half(self, bytes: &[u8; 16]) -> R::Register {
        let value = u128::from_le_bytes(*bytes);
        self.0.load([value as u64, (value >> 64) as u64])
    }
}

impl<R: Registers> Lanes for FourLanes<R> {
    type Words = Pair<R::Register>;
    type Products = Pair<Pair<R::Register>>;

    #[inline(always)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.outline(body)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Words {
        self.load(&[word; LANES])
    }

    #[inline(always)]
    fn shl(self, words: Self::Words, count: Self::Words) -> Self::Words {
        Pair(self.0.shl(words.0, count.0), self.0.shl(words.1, count.0))
    }

    #[inline(always)]
    fn shr(self, words: Self::Words, count: Self::Words) -> Self::Words {
        Pair(self.0.shr(words.0, count.0), self.0.shr(words.1, count.0))
    }

    #[inline(always)]
    fn clmul(self, a: Self::Words, b: Self::Words) -> Self::Products {
        Pair(self.0.clmul(a.0, b.0).into(), self.0.clmul(a.1, b.1).into())
    }

    #[inline(always)]
    fn clsquare(self, a: Self::Words) -> Self::Products {
        Pair(self.0.clsquare(a.0).into(), self.0.clsquare(a.1).into())
    }

    #[inline(always)]
    fn halves(self, Pair(a, b): Self::Products) -> [Self::Words; 2] {
        self.zip_words(Pair(a.0, b.0), Pair(a.1, b.1))
    }

    #[inline(always)]
    fn zero_products(self) -> Self::Products {
        Pair(self.zero(), self.zero())
    }
}

impl<R: Registers> Simd for FourLanes<R> {
    type Lone = OneLane<R>;

    const ACCUMULATORS: usize = R::ACCUMULATORS;

    #[inline(always)]
    fn lone(self) -> OneLane<R> {
        OneLane(self.0)
    }

    #[inline(always)]
    fn load(self, &[a, b, c, d]: &[u64; LANES]) -> Self::Words {
        Pair(self.0.load([a, b]), self.0.load([c, d]))
    }

    #[inline(always)]
    fn to_array(self, words: Self::Words) -> [u64; LANES] {
        let ([a, b], [c, d]) = (self.0.words(words.0), self.0.words(words.1));
        [a, b, c, d]
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8; 32]) -> Self::Words {
        let (halves, _) = bytes.as_chunks();
        Pair(self.load_half(&halves[0]), self.load_half(&halves[1]))
    }

    #[inline(always)]
    fn to_bytes(self, words: Self::Words) -> [u8; 32] {
        let mut bytes = [0; 32];
        for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(self.to_array(words)) {
            *chunk = word.to_le_bytes();
        }
        bytes
    }

    #[inline(always)]
    fn splat_bytes(self, bytes: &[u8; 16]) -> Self::Words {
        let half = self.load_half(bytes);
        Pair(half, half)
    }

    #[inline(always)]
    fn pack_products(self, products: Self::Products) -> [Self::Words; 2] {
        [products.0, products.1]
    }

    #[inline(always)]
    fn unpack_products(self, packed: [Self::Words; 2]) -> Self::Products {
        packed.into()
    }

    #[inline(always)]
    fn negate(self, words: Self::Words) -> Self::Words {
        Pair(self.0.negate(words.0), self.0.negate(words.1))
    }

    #[inline(always)]
    fn zip_words(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2] {
        let (first, second) = (self.0.zip_words(a.0, b.0), self.0.zip_words(a.1, b.1));
        self.zip_halves(first.into(), second.into())
    }

    #[inline(always)]
    fn zip_halves(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2] {
        [Pair(a.0, b.0), Pair(a.1, b.1)]
    }

    #[inline(always)]
    fn zip_bytes(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2] {
        let (first, second) = (self.0.zip_bytes(a.0, b.0), self.0.zip_bytes(a.1, b.1));
        self.zip_halves(first.into(), second.into())
    }

    #[inline(always)]
    fn shuffle_bytes(self, bytes: Self::Words, indices: Self::Words) -> Self::Words {
        let first = self.0.shuffle_bytes(bytes.0, indices.0);
        Pair(first, self.0.shuffle_bytes(bytes.1, indices.1))
    }

    #[inline(always)]
    fn map_nibbles(self, table: Self::Words, nibbles: Self::Words) -> Self::Words {
        let first = self.0.map_nibbles(table.0, nibbles.0);
        Pair(first, self.0.map_nibbles(table.1, nibbles.1))
    }
}
