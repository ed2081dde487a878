//! The large steps of the bulk kernels: inlined where the multiplier is fast enough for a call to
//! matter, and elsewhere compiled once for all kernels, which halves the build time.

use gf2n_simd::Wide;

use super::Reducer;
use super::karatsuba::{self, Unreduced};

/// Whether the backend has the registers to make inlining pay.
pub(super) const fn inlines<S: Wide>() -> bool {
    S::ACCUMULATORS >= 4
}

#[inline(always)]
pub(super) fn step<S: Wide, R>(simd: S, body: impl FnOnce() -> R) -> R {
    if const { inlines::<S>() } {
        body()
    } else {
        simd.outline(body)
    }
}

#[inline(always)]
pub(super) fn multiply<S: Wide, const W: usize>(
    simd: S,
    a: &[S::Words; W],
    b: &[S::Words; W],
) -> Unreduced<S, W> {
    step(
        simd,
        #[inline(always)]
        move || karatsuba::multiply(simd, *a, *b),
    )
}

#[inline(always)]
pub(super) fn reduce<S: Wide, const W: usize>(
    simd: S,
    reducer: &Reducer,
    product: &Unreduced<S, W>,
) -> [S::Words; W] {
    step(
        simd,
        #[inline(always)]
        move || reducer.reduce(simd, *product),
    )
}
