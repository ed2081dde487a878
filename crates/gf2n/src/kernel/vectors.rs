//! Elementwise kernels, a vector of elements at a time.
//!
//! Each safe function checks the shapes of its windows. Its kernel relies on that.

use gf2n_simd::{MAX_LANES, Wide};

use super::karatsuba::{self, PlaneSink, plane_count};
use super::planes::{Source, Target, Window, first_lanes};
use super::reduce::add;
use super::{FieldKernel, Reducer, steps};
use crate::{Field, Limbs, MAX_LIMBS};

/// The start of each vector in `len` elements.
#[inline(always)]
pub(super) fn positions<S: Wide>(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(S::LANES)).map(|vector| vector * S::LANES)
}

#[inline]
#[track_caller]
pub(super) fn check(window: &Window, planes: usize, len: usize) {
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
    fn run<S: Wide, const W: usize>(self, simd: S, reducer: &Reducer) {
        let (target, a, b) = (*self.target, *self.a, *self.b);
        for position in positions::<S>(target.len) {
            // SAFETY: `multiply` checked the shapes.
            unsafe {
                let (a, b) = (
                    a.load_limbs::<S, W>(simd, position),
                    b.load_limbs(simd, position & self.b_advance),
                );
                let mut product = steps::reduce(simd, reducer, &steps::multiply(simd, &a, &b));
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
    let mut copies: [[u64; MAX_LANES]; MAX_LIMBS];
    let (b, b_advance) = match b {
        Factor::Each(b) => {
            check(&b.0, limbs, target.len);
            (b.0, usize::MAX)
        }
        Factor::Same(b) => {
            copies = b.0.map(|limb| [limb; MAX_LANES]);
            (
                Window {
                    start: copies.as_mut_ptr().cast(),
                    stride: MAX_LANES,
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
    fn run<S: Wide, const W: usize>(self, simd: S, reducer: &Reducer) {
        let target = *self.0;
        // Passes over all the vectors hide the latency of each squaring.
        for _ in 0..self.1 {
            for position in positions::<S>(target.len) {
                // SAFETY: `square_times` checked the shape.
                unsafe {
                    let square = karatsuba::square(simd, target.load_limbs::<S, W>(simd, position));
                    target.store_limbs(simd, 0, position, steps::reduce(simd, reducer, &square));
                }
            }
        }
    }
}

pub(crate) fn square_times(field: &Field, target: Target<'_>, times: usize) {
    check(&target.0, field.limb_count(), target.len());
    super::run(field, Square(&target.0, times));
}

/// Without a second window, the factors are the neighbours 2 i and 2 i + 1 of the first.
struct Dot<'a>(&'a Window, Option<&'a Window>);

impl FieldKernel for Dot<'_> {
    type Output = Limbs;

    #[inline(always)]
    fn run<S: Wide, const W: usize>(self, simd: S, reducer: &Reducer) -> Limbs {
        let a = *self.0;
        let mut sum = [[simd.zero(); W]; 2];
        let len = if self.1.is_some() { a.len } else { a.len / 2 };
        for position in positions::<S>(len) {
            let (mut x, mut y): ([S::Words; W], [S::Words; W]);
            // SAFETY: `dot` checked the shapes, and `min` bounds the one read that it doesn't.
            unsafe {
                if let Some(b) = self.1 {
                    (x, y) = (a.load_limbs(simd, position), b.load_limbs(simd, position));
                } else {
                    (x, y) = (
                        a.load_limbs(simd, 2 * position),
                        a.load_limbs(simd, a.len.min(2 * position + S::LANES)),
                    );
                    for i in 0..W {
                        [x[i], y[i]] = simd.unzip_words(x[i], y[i]);
                    }
                }
            }
            let inside = first_lanes(simd, len - position);
            for i in 0..W {
                x[i] = x[i] & inside;
            }
            let [low, high] = steps::multiply(simd, &x, &y);
            sum = [add(sum[0], low), add(sum[1], high)];
        }
        let (sums, mut total) = (steps::reduce(simd, reducer, &sum), Limbs::ZERO);
        for i in 0..W {
            for word in simd.to_array(sums[i]).as_ref() {
                total.0[i] ^= word;
            }
        }
        total
    }
}

/// The sum of `a[i] * b[i]` or, without `b`, of `a[2 i] * a[2 i + 1]`.
pub(crate) fn dot(field: &Field, a: Source<'_>, b: Option<Source<'_>>) -> Limbs {
    check(&a.0, field.limb_count(), a.len());
    check(&b.unwrap_or(a).0, field.limb_count(), a.len());
    super::run(field, Dot(&a.0, b.as_ref().map(|b| &b.0)))
}

/// The target, the source, and how far the target moves for each element of the source.
struct Spread<'a>(&'a Window, &'a Window, usize);

/// The planes of one vector of a window that [`spread`] has checked.
struct SpreadSink<S>(S, Window, usize);

impl<S: Wide> PlaneSink<S::Words> for SpreadSink<S> {
    #[inline(always)]
    fn put(&mut self, plane: usize, value: S::Words) {
        // SAFETY: `spread` checked that the window has every plane.
        unsafe { self.1.store(self.0, plane, self.2, value) }
    }
}

impl FieldKernel for Spread<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Wide, const W: usize>(self, simd: S, _: &Reducer) {
        let (target, source) = (*self.0, *self.1);
        for position in positions::<S>(source.len) {
            // SAFETY: `spread` checked the shapes.
            let mut limbs = unsafe { source.load_limbs::<S, W>(simd, position) };
            if source.len - position < S::LANES {
                let inside = first_lanes(simd, source.len - position);
                for i in 0..W {
                    limbs[i] = limbs[i] & inside;
                }
            }
            karatsuba::spread(
                simd,
                limbs,
                &mut SpreadSink(simd, target, position * self.2),
            );
        }
    }
}

/// Writes the Karatsuba planes of `source`, and zeros up to the end of the last vector.
pub(crate) fn spread(field: &Field, target: Target<'_>, source: Source<'_>) {
    check(&source.0, field.limb_count(), source.len());
    check(
        &target.0,
        plane_count(field.limb_count()),
        source.len().next_multiple_of(field.lanes()),
    );
    super::run(field, Spread(&target.0, &source.0, 1));
}

/// Like [`spread`], into one plane of tiles that each hold every Karatsuba plane of a vector.
pub(crate) fn spread_tiles(field: &Field, target: Target<'_>, source: Source<'_>) {
    let count = plane_count(field.limb_count());
    check(&source.0, field.limb_count(), source.len());
    check(
        &target.0,
        1,
        source.len().next_multiple_of(field.lanes()) * count,
    );
    let tiles = Window {
        stride: field.lanes(),
        count,
        ..target.0
    };
    super::run(field, Spread(&tiles, &source.0, count));
}
