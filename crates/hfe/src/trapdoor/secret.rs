//! Buffers and masks for secrets.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::{Deref, DerefMut};

/// A buffer that is wiped on drop, at the speed of `memset`.
#[derive(Clone)]
pub(super) struct Secret<T: Copy + Default>(Vec<T>);

pub(super) type SecretWords = Secret<u64>;
pub(super) type SecretBytes = Secret<u8>;

impl<T: Copy + Default> Secret<T> {
    pub(super) fn zeroed(len: usize) -> Self {
        Self(vec![T::default(); len])
    }
}

impl<T: Copy + Default> Deref for Secret<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy + Default> DerefMut for Secret<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Copy + Default> Drop for Secret<T> {
    fn drop(&mut self) {
        self.0.fill(T::default());
        zeroize::optimization_barrier(self.0.as_slice());
    }
}

/// Bit `index` of `words` in all 64 positions, hidden from the optimiser.
#[inline]
pub(super) fn mask_of(words: &[u64], index: usize) -> u64 {
    black_box((words[index / 64] >> (index % 64) & 1).wrapping_neg())
}
