//! Elementwise kernels, four elements at a time.
//!
//! Each safe function checks the shapes of its windows. Its kernel relies on that.

use gf2n_simd::{Kernel, LANES, Simd};

use super::karatsuba::{self, PlaneSink, plane_count};
use super::planes::{Source, Target, Window, first_lanes};
use super::reduce::add;
use super::{FieldKernel, Reducer};
use crate::{Field, Limbs, MAX_LIMBS};

/// The start of each vector in `len` elements.
#[inline(always)]
pub(super) fn positions(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(LANES)).map(|vector| vector * LANES)
}

#[inline]
#[track_caller]
fn check(window: &Window, planes: usize, len: usize) {
    assert!(
        window.count == planes && window.len == len,
        "columns differ in field or length"
    );
}

/// The second factor of an elementwise product.
pub(crate) enum Factor<'a> {
    Each(Source<'a>),
    Same(&'a Limbs),
}

struct Multiply<'a> {
    target: &'a Window,
    a: &'a Window,
    b: &'a Window,
    /// All ones to walk through `b`, or zero to stay at its start.
    b_advance: usize,
    accumulate: bool,
}

impl FieldKernel for &Multiply<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const W: usize>(self, simd: S, reducer: &Reducer) {
        let (target, a, b) = (*self.target, *self.a, *self.b);
        for position in positions(target.len) {
            // SAFETY: `multiply` checked the shapes.
            unsafe {
                let (a, b) = (
                    a.load_limbs::<S, W>(simd, position),
                    b.load_limbs(simd, position & self.b_advance),
                );
                let mut product = reducer.reduce(simd, karatsuba::multiply(simd, a, b));
                if self.accumulate {
                    product = add(product, target.load_limbs(simd, position));
                }
                target.store_limbs(simd, 0, position, product);
            }
        }
    }
}

/// Writes or adds the products of `a` and `b`. Without `a`, the target is the first factor.
pub(crate) fn multiply(
    field: &Field,
    target: Target<'_>,
    a: Option<Source<'_>>,
    b: Factor<'_>,
    accumulate: bool,
) {
    let (target, limbs) = (&target.0, field.limb_count());
    let a = a.as_ref().map_or(target, |a| &a.0);
    check(target, limbs, a.len);
    check(a, limbs, target.len);
    let mut copies: [[u64; LANES]; MAX_LIMBS];
    let (b, b_advance) = match b {
        Factor::Each(b) => {
            check(&b.0, limbs, target.len);
            (b.0, usize::MAX)
        }
        Factor::Same(b) => {
            copies = b.0.map(|limb| [limb; LANES]);
            (
                Window {
                    start: copies.as_mut_ptr().cast(),
                    stride: LANES,
                    count: limbs,
                    len: 0,
                },
                0,
            )
        }
    };
    super::run(
        field,
        &Multiply {
            target,
            a,
            b: &b,
            b_advance,
            accumulate,
        },
    );
}

struct Square<'a>(&'a Window, usize);

impl FieldKernel for Square<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const W: usize>(self, simd: S, reducer: &Reducer) {
        let target = *self.0;
        // Passes over all the vectors hide the latency of each squaring.
        for _ in 0..self.1 {
            for position in positions(target.len) {
                // SAFETY: `square_times` checked the shape.
                unsafe {
                    let square = karatsuba::square(simd, target.load_limbs::<S, W>(simd, position));
                    target.store_limbs(simd, 0, position, reducer.reduce(simd, square));
                }
            }
        }
    }
}

pub(crate) fn square_times(field: &Field, target: Target<'_>, times: usize) {
    check(&target.0, field.limb_count(), target.len());
    super::run(field, Square(&target.0, times));
}

struct Dot<'a>(&'a Window, &'a Window);

impl FieldKernel for Dot<'_> {
    type Output = Limbs;

    #[inline(always)]
    fn run<S: Simd, const W: usize>(self, simd: S, reducer: &Reducer) -> Limbs {
        let (a, b) = (*self.0, *self.1);
        let mut sum = [[simd.zero(); W]; 2];
        for position in positions(a.len) {
            // SAFETY: `dot` checked the shapes.
            let (mut x, y) =
                unsafe { (a.load_limbs(simd, position), b.load_limbs(simd, position)) };
            let inside = first_lanes(simd, a.len - position);
            for i in 0..W {
                x[i] = x[i] & inside;
            }
            let [low, high] = karatsuba::multiply(simd, x, y);
            sum = [add(sum[0], low), add(sum[1], high)];
        }
        let (sums, mut total) = (reducer.reduce(simd, sum), Limbs::ZERO);
        for i in 0..W {
            let [a, b, c, d] = simd.to_array(sums[i]);
            total.0[i] = a ^ b ^ c ^ d;
        }
        total
    }
}

pub(crate) fn dot(field: &Field, a: Source<'_>, b: Source<'_>) -> Limbs {
    check(&a.0, field.limb_count(), b.len());
    check(&b.0, field.limb_count(), a.len());
    super::run(field, Dot(&a.0, &b.0))
}

struct Spread<'a>(&'a Window, &'a Window);

/// The planes of one vector of a window that [`spread`] has checked.
struct SpreadSink<S>(S, Window, usize);

impl<S: Simd> PlaneSink<S::Words> for SpreadSink<S> {
    #[inline(always)]
    fn put(&mut self, plane: usize, value: S::Words) {
        // SAFETY: `spread` checked that the window has every plane.
        unsafe { self.1.store(self.0, plane, self.2, value) }
    }
}

impl FieldKernel for Spread<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const W: usize>(self, simd: S, _: &Reducer) {
        let (target, source) = (*self.0, *self.1);
        for position in positions(source.len) {
            // SAFETY: `spread` checked the shapes.
            let mut limbs = unsafe { source.load_limbs::<S, W>(simd, position) };
            if source.len - position < LANES {
                let inside = first_lanes(simd, source.len - position);
                for i in 0..W {
                    limbs[i] = limbs[i] & inside;
                }
            }
            karatsuba::spread(simd, limbs, &mut SpreadSink(simd, target, position));
        }
    }
}

/// Writes the Karatsuba planes of `source`, and zeros up to the end of the last vector.
pub(crate) fn spread(field: &Field, target: Target<'_>, source: Source<'_>) {
    check(&source.0, field.limb_count(), source.len());
    check(
        &target.0,
        plane_count(field.limb_count()),
        source.len().next_multiple_of(LANES),
    );
    super::run(field, Spread(&target.0, &source.0));
}

/// A way to move elements that treats every limb alike.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// `target[i] = source[i]`
    Copy,
    /// `target[i] += source[i]`
    Add,
    /// `target[i] = source[2 i]`
    Gather,
    /// `target[2 i] += source[i]`
    AddSpaced,
}

struct MoveKernel<'a>(&'a Window, &'a Window, Move);

impl Kernel for MoveKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (target, source) = (*self.0, *self.1);
        for plane in 0..target.count {
            for position in positions(target.len) {
                // SAFETY: `apply` checked the shapes, and `min` bounds the one read that they don't.
                unsafe {
                    let words = match self.2 {
                        Move::Copy => source.load(simd, plane, position),
                        Move::Add => {
                            source.load(simd, plane, position) ^ target.load(simd, plane, position)
                        }
                        Move::Gather => {
                            let second =
                                source.load(simd, plane, source.len.min(2 * position + LANES));
                            simd.unzip_words(source.load(simd, plane, 2 * position), second)[0]
                        }
                        Move::AddSpaced => {
                            let [even, odd] =
                                simd.zip_words(source.load(simd, plane, position / 2), simd.zero());
                            simd.zip_halves(even, odd)[0] ^ target.load(simd, plane, position)
                        }
                    };
                    target.store_limbs(simd, plane, position, [words]);
                }
            }
        }
    }
}

impl Move {
    pub(crate) fn apply(self, field: &Field, target: Target<'_>, source: Source<'_>) {
        let limbs = field.limb_count();
        let (source_len, target_len) = match self {
            Self::Copy | Self::Add => (target.len(), source.len()),
            Self::Gather => (source.len(), source.len().div_ceil(2)),
            Self::AddSpaced => (target.len().div_ceil(2), target.len()),
        };
        check(&source.0, limbs, source_len);
        check(&target.0, limbs, target_len);
        field.backend().run(MoveKernel(&target.0, &source.0, self));
    }
}
