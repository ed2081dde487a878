//! The arithmetic itself, written once over lanes. All `unsafe` of this crate is here.
//!
//! A kernel is compiled for each limb count and backend, and takes the modulus as a value.

#![expect(
    clippy::needless_range_loop,
    reason = "constant ranges unroll, and iterators may not inline"
)]

/// Evaluates `$body` with the constant `$limbs` set to the limb count of `$field`.
macro_rules! with_limb_count {
    ($field:expr, $limbs:ident => $body:expr) => {
        with_limb_count!($field, $limbs => $body, 1 2 3 4 5 6 7 8)
    };
    ($field:expr, $limbs:ident => $body:expr, $($count:literal)+) => {
        match $field.limb_count() {
            $($count => {
                const $limbs: usize = $count;
                $body
            })+
            _ => {
                const $limbs: usize = $crate::MAX_LIMBS;
                $body
            }
        }
    };
}

pub(crate) mod combine;
pub(crate) mod invert;
mod karatsuba;
pub(crate) mod lone;
pub(crate) mod moves;
pub(crate) mod planes;
mod reduce;
mod slices;
mod steps;
pub(crate) mod vectors;
mod words;

use gf2n_simd::{Wide, WideKernel};
pub(crate) use karatsuba::plane_count;
pub(crate) use reduce::Reducer;
pub use words::WordArray;
pub(crate) use words::{Arithmetic, as_words, as_words_mut};

use crate::Field;

/// An algorithm for elements of `W` limbs.
pub(crate) trait FieldKernel {
    type Output;

    fn run<S: Wide, const W: usize>(self, simd: S, reducer: &Reducer) -> Self::Output;
}

struct WithLimbs<'a, K, const W: usize>(K, &'a Reducer);

impl<K: FieldKernel, const W: usize> WideKernel for WithLimbs<'_, K, W> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Wide>(self, simd: S) -> K::Output {
        self.0.run::<S, W>(simd, self.1)
    }
}

/// Runs the copy of `kernel` that suits `field`. `W` is then the field's limb count.
#[inline(always)]
fn run<K: FieldKernel>(field: &Field, kernel: K) -> K::Output {
    let (backend, reducer) = (field.backend(), field.reducer());
    with_limb_count!(field, W => backend.run_wide(WithLimbs::<K, W>(kernel, reducer)))
}
