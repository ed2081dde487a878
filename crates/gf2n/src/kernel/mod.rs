//! The arithmetic itself, written once over lanes. All `unsafe` of this crate is here.
//!
//! A kernel is compiled for each limb count and backend, and takes the modulus as a value.

#![expect(
    clippy::needless_range_loop,
    reason = "constant ranges unroll, and iterators may not inline"
)]

pub(crate) mod combine;
mod karatsuba;
pub(crate) mod lone;
pub(crate) mod moves;
pub(crate) mod planes;
mod reduce;
mod steps;
pub(crate) mod vectors;

use gf2n_simd::{Kernel, Simd};
pub(crate) use karatsuba::plane_count;
pub use lone::WordArray;
pub(crate) use reduce::Reducer;

use crate::Field;

/// An algorithm for elements of `W` limbs.
pub(crate) trait FieldKernel {
    type Output;

    fn run<S: Simd, const W: usize>(self, simd: S, reducer: &Reducer) -> Self::Output;
}

struct WithLimbs<'a, K, const W: usize>(K, &'a Reducer);

impl<K: FieldKernel, const W: usize> Kernel for WithLimbs<'_, K, W> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        self.0.run::<S, W>(simd, self.1)
    }
}

/// Runs the copy of `kernel` that suits `field`. `W` is then the field's limb count.
#[inline(always)]
fn run<K: FieldKernel>(field: &Field, kernel: K) -> K::Output {
    let (backend, reducer) = (field.backend(), field.reducer());
    match field.limb_count() {
        1 => backend.run(WithLimbs::<K, 1>(kernel, reducer)),
        2 => backend.run(WithLimbs::<K, 2>(kernel, reducer)),
        3 => backend.run(WithLimbs::<K, 3>(kernel, reducer)),
        4 => backend.run(WithLimbs::<K, 4>(kernel, reducer)),
        5 => backend.run(WithLimbs::<K, 5>(kernel, reducer)),
        6 => backend.run(WithLimbs::<K, 6>(kernel, reducer)),
        7 => backend.run(WithLimbs::<K, 7>(kernel, reducer)),
        8 => backend.run(WithLimbs::<K, 8>(kernel, reducer)),
        _ => backend.run(WithLimbs::<K, 9>(kernel, reducer)),
    }
}
