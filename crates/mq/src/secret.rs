//! Masks and wiping for code that handles secrets.

use core::hint::black_box;
use core::ops::{BitOr, BitXor};

use gf2n_simd::Simd;

/// Turns bits into masks that the optimiser cannot turn back into branches: it does not know that
/// the constant is 1, and so that a mask has only two values.
#[derive(Clone, Copy)]
pub(crate) struct Masks(u64);

impl Masks {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self(black_box(1))
    }

    /// The lowest bit of `word` in all 64 positions.
    #[inline(always)]
    pub(crate) fn of_low_bit(self, word: u64) -> u64 {
        (word & self.0).wrapping_neg()
    }

    /// Bit `index` of `word`, in all the positions of a vector.
    #[inline(always)]
    pub(crate) fn of_bit<S: Simd>(self, simd: S, word: u64, index: usize) -> S::Words {
        let shifted = simd.shr(simd.splat(word), simd.splat(index as u64));
        simd.negate(shifted & simd.splat(self.0))
    }

    /// The bits of `word` from the lowest up, each in all the positions of a vector.
    #[inline(always)]
    pub(crate) fn of_bits<S: Simd>(self, simd: S, word: u64) -> BitMasks<S> {
        BitMasks {
            simd,
            one: simd.splat(self.0),
            rest: simd.splat(word),
        }
    }
}

/// See [`Masks::of_bits`].
pub(crate) struct BitMasks<S: Simd> {
    simd: S,
    one: S::Words,
    rest: S::Words,
}

impl<S: Simd> BitMasks<S> {
    /// The next mask. Those after the 64th are zero.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> S::Words {
        let mask = self.simd.negate(self.rest & self.one);
        self.rest = self.simd.shr(self.rest, self.simd.splat(1));
        mask
    }
}

/// Clears `values` at the speed of `memset`, in a way that is not optimised out.
#[inline]
pub(crate) fn wipe<T: Copy + Default>(values: &mut [T]) {
    values.fill(T::default());
    zeroize::optimization_barrier(values);
}

/// Compares two slices of one length without stopping at the first difference.
pub(crate) fn equal<T>(a: &[T], b: &[T]) -> bool
where
    T: Copy + Default + PartialEq + BitOr<Output = T> + BitXor<Output = T>,
{
    let difference = a
        .iter()
        .zip(b)
        .fold(T::default(), |any, (&a, &b)| any | (a ^ b));
    black_box(difference) == T::default()
}
