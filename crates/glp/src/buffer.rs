//! Working arrays, for secrets and for public data.

use core::fmt;
use core::ops::{Deref, DerefMut};

/// An array that is wiped on drop and absent from `Debug`. It is aligned like `Align`.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Buffer<T: Copy + Default, const LEN: usize, Align = Aligned<()>>(
    [T; LEN],
    [Align; 0],
);

/// A value that is aligned for vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub(crate) T);

impl<T: Copy + Default, const LEN: usize, A> Buffer<T, LEN, A> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self([T::default(); LEN], [])
    }
}

impl<T: Copy + Default, const LEN: usize, A> Deref for Buffer<T, LEN, A> {
    type Target = [T; LEN];

    #[inline(always)]
    fn deref(&self) -> &[T; LEN] {
        &self.0
    }
}

impl<T: Copy + Default, const LEN: usize, A> DerefMut for Buffer<T, LEN, A> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; LEN] {
        &mut self.0
    }
}

impl<T: Copy + Default, const LEN: usize, A> Drop for Buffer<T, LEN, A> {
    fn drop(&mut self) {
        // `Zeroize` stores one element at a time, which would take longer than a transform.
        self.0.fill(T::default());
        zeroize::optimization_barrier(&self.0);
    }
}

impl<T: Copy + Default, const LEN: usize, A> fmt::Debug for Buffer<T, LEN, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// Reads every element, wherever the first difference is.
impl<T: Copy + Default + Into<i32>, const LEN: usize, A> PartialEq for Buffer<T, LEN, A> {
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.iter().zip(other.iter());
        let difference = pairs.fold(0, |bits, (&a, &b)| bits | (a.into() ^ b.into()));
        core::hint::black_box(difference) == 0
    }
}

impl<T: Copy + Default + Into<i32>, const LEN: usize, A> Eq for Buffer<T, LEN, A> {}
