//! Lets the compiler use a backend's vectors for plain loops over coefficients.

use gf2n_simd::{IntegerKernel, Integers};

pub(crate) struct Loops<F>(F);

/// The bound makes a closure `FnOnce` alone. Any other is called through a shim, which may stay out
/// of line and so lose the backend's instructions.
#[inline(always)]
pub(crate) fn loops<R, F: FnOnce() -> R>(body: F) -> Loops<F> {
    Loops(body)
}

impl<R, F: FnOnce() -> R> IntegerKernel for Loops<F> {
    type Output = R;

    #[inline(always)]
    fn run<I: Integers>(self, _: I) -> R {
        self.0()
    }
}

/// Evaluates a block compiled for a backend. What it calls must be `#[inline(always)]`.
macro_rules! vectorize {
    ($backend:expr, $body:block) => {
        $backend.run_integers($crate::vectorize::loops(
            #[inline(always)]
            || $body,
        ))
    };
}

pub(crate) use vectorize;
