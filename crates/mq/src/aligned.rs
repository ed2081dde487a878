//! Buffers that start on a cache line.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use gf2n_simd::LANES;

pub(crate) const CACHE_LINE: usize = 64;

/// Integers on the heap that start on a cache line, so that vectors and cells of 32 or 64 bytes
/// straddle none.
pub(crate) struct Aligned<T> {
    storage: Vec<T>,
    start: usize,
}

pub(crate) type AlignedBytes = Aligned<u8>;

impl<T: Copy + Default> Aligned<T> {
    pub(crate) fn zeroed(len: usize) -> Self {
        let mut storage = vec![T::default(); len.saturating_add(CACHE_LINE / size_of::<T>() - 1)];
        let start = storage.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        storage.truncate(start + len);
        Self { storage, start }
    }

    pub(crate) fn copy_of(items: &[T]) -> Self {
        let mut copy = Self::zeroed(items.len());
        copy.storage[copy.start..].copy_from_slice(items);
        copy
    }
}

impl<T: Copy + Default> Clone for Aligned<T> {
    fn clone(&self) -> Self {
        Self::copy_of(&self.storage[self.start..])
    }
}

impl Deref for Aligned<u8> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.storage[self.start..]
    }
}

impl DerefMut for Aligned<u8> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.storage[self.start..]
    }
}

/// Words are seen a vector at a time.
impl Deref for Aligned<u64> {
    type Target = [[u64; LANES]];

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.storage[self.start..].as_chunks().0
    }
}

impl DerefMut for Aligned<u64> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.storage[self.start..].as_chunks_mut().0
    }
}
