//! Lets the compiler use a backend's vectors for plain loops over coefficients.

use gf2n_simd::{IntegerKernel, Integers};

pub(crate) struct Loops<F>(pub(crate) F);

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
        $backend.run_integers($crate::vectorize::Loops(
            #[inline(always)]
            || $body,
        ))
    };
}

pub(crate) use vectorize;
