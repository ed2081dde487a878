//! The memory that bulk kernels work on: planes of words, each read a vector at a time.

use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use gf2n_simd::{MAX_LANES, Wide};

/// `count` planes of `len` words, wiped on drop.
///
/// A vector may start at any position up to `len` of any plane: the allocation has room for it.
pub(crate) struct Planes {
    words: Vec<u64>,
    /// Where plane 0 starts, so that it is aligned for vectors.
    first: usize,
    stride: usize,
    count: usize,
    len: usize,
}

impl Planes {
    pub(crate) fn zeroed(count: usize, len: usize) -> Self {
        // An odd number of vectors keeps the planes of a long column in different cache sets.
        let stride = (len.div_ceil(MAX_LANES) | 1).saturating_mul(MAX_LANES);
        let words = vec![0u64; stride.saturating_mul(count).saturating_add(2 * MAX_LANES)];
        let first = (words.as_ptr().addr() / 8).wrapping_neg() % MAX_LANES;
        Self {
            words,
            first,
            stride,
            count,
            len,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn plane(&self, index: usize) -> &[u64] {
        assert!(index < self.count, "no such plane");
        &self.words[self.first + index * self.stride..][..self.len]
    }

    #[inline]
    pub(crate) fn plane_mut(&mut self, index: usize) -> &mut [u64] {
        assert!(index < self.count, "no such plane");
        &mut self.words[self.first + index * self.stride..][..self.len]
    }

    #[inline]
    pub(crate) fn source(&self) -> Source<'_> {
        let start = self.words[self.first..].as_ptr().cast_mut();
        Source(
            Window {
                start,
                stride: self.stride,
                count: self.count,
                len: self.len,
            },
            PhantomData,
        )
    }

    #[inline]
    pub(crate) fn target(&mut self) -> Target<'_> {
        let start = self.words[self.first..].as_mut_ptr();
        Target(
            Window {
                start,
                stride: self.stride,
                count: self.count,
                len: self.len,
            },
            PhantomData,
        )
    }
}

impl Clone for Planes {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.count, self.len);
        let size = self.count * self.stride;
        copy.words[copy.first..][..size].copy_from_slice(&self.words[self.first..][..size]);
        copy
    }
}

impl Drop for Planes {
    fn drop(&mut self) {
        self.words.fill(0);
        zeroize::optimization_barrier(self.words.as_slice());
    }
}

/// A range of positions in every plane of a [`Planes`].
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) start: *mut u64,
    pub(super) stride: usize,
    pub(super) count: usize,
    pub(super) len: usize,
}

impl Window {
    #[inline]
    fn narrow(self, range: Range<usize>) -> Self {
        assert!(
            range.start <= range.end && range.end <= self.len,
            "range outside the column"
        );
        Self {
            start: self.start.wrapping_add(range.start),
            len: range.end - range.start,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn at(self, plane: usize, position: usize) -> *mut u64 {
        self.start
            .wrapping_add(plane.wrapping_mul(self.stride).wrapping_add(position))
    }

    /// # Safety
    ///
    /// The window must be borrowed, with `plane < self.count` and `position <= self.len`.
    #[inline(always)]
    pub(super) unsafe fn load<S: Wide>(self, simd: S, plane: usize, position: usize) -> S::Words {
        // SAFETY: `Planes` has room for a vector at every such position.
        simd.load(unsafe { &*self.at(plane, position).cast() })
    }

    /// # Safety
    ///
    /// As for [`Window::load`], with `W <= self.count`.
    #[inline(always)]
    pub(super) unsafe fn load_limbs<S: Wide, const W: usize>(
        self,
        simd: S,
        position: usize,
    ) -> [S::Words; W] {
        let mut limbs = [simd.zero(); W];
        for i in 0..W {
            // SAFETY: the caller's promise.
            limbs[i] = unsafe { self.load(simd, i, position) };
        }
        limbs
    }

    /// Writes whole vectors, even past the window's end.
    ///
    /// # Safety
    ///
    /// As for [`Window::load`], with a mutable borrow.
    #[inline(always)]
    pub(super) unsafe fn store<S: Wide>(
        self,
        simd: S,
        plane: usize,
        position: usize,
        words: S::Words,
    ) {
        // SAFETY: `Planes` has room for a vector at every such position.
        unsafe {
            self.at(plane, position)
                .cast::<S::Array>()
                .write(simd.to_array(words))
        }
    }

    /// Writes `W` planes from `first_plane` on, keeping whatever lies past the window's end.
    ///
    /// # Safety
    ///
    /// As for [`Window::store`], with `first_plane + W <= self.count`.
    #[inline(always)]
    pub(super) unsafe fn store_limbs<S: Wide, const W: usize>(
        self,
        simd: S,
        first_plane: usize,
        position: usize,
        limbs: [S::Words; W],
    ) {
        if self.len - position < S::LANES {
            let inside = first_lanes(simd, self.len - position);
            for i in 0..W {
                // SAFETY: the caller's promise.
                let old = unsafe { self.load(simd, first_plane + i, position) };
                // SAFETY: the caller's promise.
                unsafe {
                    self.store(
                        simd,
                        first_plane + i,
                        position,
                        old ^ ((old ^ limbs[i]) & inside),
                    )
                };
            }
        } else {
            for i in 0..W {
                // SAFETY: the caller's promise.
                unsafe { self.store(simd, first_plane + i, position, limbs[i]) };
            }
        }
    }
}

/// All ones in the first `count` lanes, and zero in the rest.
#[inline(always)]
pub(super) fn first_lanes<S: Wide>(simd: S, count: usize) -> S::Words {
    static MASKS: [[u64; MAX_LANES]; 2] = [[u64::MAX; MAX_LANES], [0; MAX_LANES]];
    simd.load_first(&MASKS.as_flattened()[MAX_LANES - count.min(S::LANES)..])
}

/// A window that may be read.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(pub(super) Window, PhantomData<&'a Planes>);

impl<'a> Source<'a> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len
    }

    #[inline]
    pub(crate) fn narrow(self, range: Range<usize>) -> Self {
        Self(self.0.narrow(range), PhantomData)
    }

    #[inline]
    pub(crate) fn plane(self, index: usize) -> &'a [u64] {
        assert!(index < self.0.count, "no such plane");
        // SAFETY: the window lies inside planes that are borrowed for `'a`.
        unsafe { core::slice::from_raw_parts(self.0.at(index, 0), self.0.len) }
    }
}

/// A window that may be written. It borrows all of its [`Planes`].
pub(crate) struct Target<'a>(pub(super) Window, PhantomData<&'a mut Planes>);

impl Target<'_> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len
    }

    #[inline]
    pub(crate) fn narrow(self, range: Range<usize>) -> Self {
        Self(self.0.narrow(range), PhantomData)
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> Target<'_> {
        Target(self.0, PhantomData)
    }

    #[inline]
    pub(crate) fn plane_mut(&mut self, index: usize) -> &mut [u64] {
        assert!(index < self.0.count, "no such plane");
        // SAFETY: the window lies inside planes that `self` borrows mutably.
        unsafe { core::slice::from_raw_parts_mut(self.0.at(index, 0), self.0.len) }
    }
}
