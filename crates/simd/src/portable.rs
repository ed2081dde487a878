//! Plain integer code for any CPU. It uses no tables, and is constant-time wherever integer
//! multiplication is.

use crate::register::{Pair, Registers};

/// Needs nothing of the CPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

/// The bits whose position is a multiple of 4.
const COMB: u64 = 0x1111_1111_1111_1111;
const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Integer products of every fourth bit leave three bits of room for the carries of each column.
/// That holds a sum of 15 terms, so the top four bits of `a` are multiplied on their own.
#[inline(never)]
fn clmul(a: u64, b: u64) -> Pair<u64> {
    const LOW_60: u64 = u64::MAX >> 4;
    let wide = |x: u64, y: u64| u128::from(x) * u128::from(y);
    let comb = u128::from(COMB) << 64 | u128::from(COMB);
    let mut product = 0;
    for column in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= wide(a & LOW_60 & COMB << i, b & COMB << ((4 + column - i) % 4));
        }
        product ^= sum & comb << column;
        product ^= wide(a & !LOW_60, b & COMB << column);
    }
    Pair(product as u64, (product >> 64) as u64)
}

/// Moves each `group`-bit field of the low 32 bits to twice its position.
#[inline(always)]
fn spread(word: u64, group: u32) -> u64 {
    let mut spread = word & 0xffff_ffff;
    for width in [16, 8, 4, 2, 1] {
        if width >= group {
            spread = (spread | spread << width) & (u64::MAX / ((1 << width) + 1));
        }
    }
    spread
}

#[inline(always)]
fn spread_word(word: u64, group: u32) -> Pair<u64> {
    Pair(spread(word, group), spread(word >> 32, group))
}

#[inline(never)]
fn clsquare(a: u64) -> Pair<u64> {
    spread_word(a, 1)
}

#[inline(always)]
fn bytes(register: Pair<u64>) -> [u8; 16] {
    (u128::from(register.1) << 64 | u128::from(register.0)).to_le_bytes()
}

impl Registers for Portable {
    type Register = Pair<u64>;

    const ACCUMULATORS: usize = 1;

    #[inline(never)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn load(self, words: [u64; 2]) -> Pair<u64> {
        words.into()
    }

    #[inline(always)]
    fn words(self, a: Pair<u64>) -> [u64; 2] {
        [a.0, a.1]
    }

    #[inline(always)]
    fn shl(self, a: Pair<u64>, count: Pair<u64>) -> Pair<u64> {
        let count = count.0 as u32;
        Pair(a.0.unbounded_shl(count), a.1.unbounded_shl(count))
    }

    #[inline(always)]
    fn shr(self, a: Pair<u64>, count: Pair<u64>) -> Pair<u64> {
        let count = count.0 as u32;
        Pair(a.0.unbounded_shr(count), a.1.unbounded_shr(count))
    }

    #[inline(always)]
    fn clmul(self, a: Pair<u64>, b: Pair<u64>) -> [Pair<u64>; 2] {
        [clmul(a.0, b.0), clmul(a.1, b.1)]
    }

    #[inline(always)]
    fn clmul_low(self, a: Pair<u64>, b: Pair<u64>) -> Pair<u64> {
        clmul(a.0, b.0)
    }

    #[inline(always)]
    fn clsquare(self, a: Pair<u64>) -> [Pair<u64>; 2] {
        [clsquare(a.0), clsquare(a.1)]
    }

    #[inline(always)]
    fn negate(self, a: Pair<u64>) -> Pair<u64> {
        Pair(a.0.wrapping_neg(), a.1.wrapping_neg())
    }

    #[inline(always)]
    fn zip_words(self, a: Pair<u64>, b: Pair<u64>) -> [Pair<u64>; 2] {
        [Pair(a.0, b.0), Pair(a.1, b.1)]
    }

    #[inline(never)]
    fn zip_bytes(self, a: Pair<u64>, b: Pair<u64>) -> [Pair<u64>; 2] {
        let zip = |a, b| spread_word(a, 8) ^ self.shl(spread_word(b, 8), Pair(8, 8));
        [zip(a.0, b.0), zip(a.1, b.1)]
    }

    #[inline(never)]
    fn shuffle_bytes(self, source: Pair<u64>, indices: Pair<u64>) -> Pair<u64> {
        let source = bytes(source);
        let picked = bytes(indices).map(|index| *source.get(usize::from(index)).unwrap_or(&0));
        let value = u128::from_le_bytes(picked);
        Pair(value as u64, (value >> 64) as u64)
    }

    /// A linear table is fixed by its entries 1, 2, 4 and 8.
    #[inline(always)]
    fn map_nibbles(self, table: Pair<u64>, nibbles: Pair<u64>) -> Pair<u64> {
        let table = bytes(table);
        let mut image = Pair(0, 0);
        for bit in 0..4 {
            let entry = u64::from(table[1 << bit]);
            image.0 ^= (nibbles.0 >> bit & LOW_BIT_OF_EACH_BYTE).wrapping_mul(entry);
            image.1 ^= (nibbles.1 >> bit & LOW_BIT_OF_EACH_BYTE).wrapping_mul(entry);
        }
        image
    }
}
