//! Running each kind of kernel on a backend.

use super::{Backend, Kind};
#[cfg(target_arch = "x86_64")]
use crate::Lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use crate::aarch64::Pmull;
use crate::integers::{IntegerArrays, IntegerKernel, Integers};
use crate::portable::Portable;
use crate::register::{FourLanes, OneLane};
#[cfg(target_arch = "x86_64")]
use crate::x86::{Avx2, Avx512, InlinePclmul, NarrowMultiplier, Pclmul, WideMultiplier};
use crate::{LANES, Lone, MAX_LANES, RowKernel, Simd, WideKernel};

/// An algorithm and its arguments, written once for every backend.
pub trait Kernel {
    /// What the algorithm returns.
    type Output;

    /// Runs the algorithm. Implementations must be `#[inline(always)]`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An algorithm on one lane that is too short to pay for a call.
pub trait LoneKernel {
    /// What the algorithm returns.
    type Output: Copy;

    /// Runs the algorithm. Implementations must be `#[inline(always)]`.
    fn run<L: Lone>(self, lanes: L) -> Self::Output;
}

impl Backend {
    /// Runs `kernel` compiled for this backend.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.evex() {
            return enter(simd, kernel);
        }
        self.run_without_avx512(kernel)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn evex(self) -> Option<Avx2<WideMultiplier<true>>> {
        // SAFETY: a `Backend` is only made from a supported kind.
        (self.0 == Kind::Avx512).then(|| unsafe { Avx2::new_unchecked() })
    }

    #[inline(always)]
    fn run_without_avx512<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Vpclmul => {
                // SAFETY: a `Backend` is only made from a supported kind.
                let simd = unsafe { Avx2::<WideMultiplier<false>>::new_unchecked() };
                enter(simd, kernel)
            }
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Backend` is only made from a supported kind.
            Kind::Avx2 => enter(unsafe { Avx2::<NarrowMultiplier>::new_unchecked() }, kernel),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Backend` is only made from a supported kind.
            Kind::Pclmul => enter(FourLanes(unsafe { Pclmul::new_unchecked() }), kernel),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            // SAFETY: a `Backend` is only made from a supported kind.
            Kind::Pmull => enter(FourLanes(unsafe { Pmull::new_unchecked() }), kernel),
            _ => enter(FourLanes(Portable), kernel),
        }
    }

    /// The lanes in the vectors that [`Backend::run_wide`] uses.
    #[inline]
    pub const fn lanes(self) -> usize {
        match self.0 {
            Kind::Avx512 => MAX_LANES,
            _ => LANES,
        }
    }

    /// Runs `kernel` on this backend's widest vectors.
    #[inline(always)]
    pub fn run_wide<K: WideKernel>(self, kernel: K) -> K::Output {
        struct Narrow<K>(K);

        impl<K: WideKernel> Kernel for Narrow<K> {
            type Output = K::Output;

            #[inline(always)]
            fn run<S: Simd>(self, simd: S) -> K::Output {
                self.0.run(simd)
            }
        }

        #[cfg(target_arch = "x86_64")]
        if let Some(vectors) = self.evex().map(Avx512) {
            return vectors.outline(
                #[inline(always)]
                move || kernel.run(vectors),
            );
        }
        self.run_without_avx512(Narrow(kernel))
    }

    /// Runs `kernel` with this backend's multiplier. On x86-64 it is inlined into the caller, so
    /// its operands stay in registers.
    #[inline(always)]
    pub fn run_lone<K: LoneKernel>(self, kernel: K) -> K::Output {
        #[inline(always)]
        fn enter<L: Lone, K: LoneKernel>(lanes: L, kernel: K) -> K::Output {
            lanes.outline(
                #[inline(always)]
                move || kernel.run(lanes),
            )
        }

        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Pclmul | Kind::Avx2 | Kind::Vpclmul | Kind::Avx512 => {
                // SAFETY: a `Backend` is only made from a supported kind, and all include this.
                kernel.run(InlinePclmul(OneLane(unsafe { Pclmul::new_unchecked() })))
            }
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            // SAFETY: a `Backend` is only made from a supported kind.
            Kind::Pmull => enter(OneLane(unsafe { Pmull::new_unchecked() }), kernel),
            _ => {
                let output = enter(OneLane(Portable), kernel);
                // The call returns through memory. Unless this is a place of its own, the inlined
                // arm writes its result there too, and reads it back.
                // SAFETY: the pointer comes from a reference.
                unsafe { core::ptr::read_volatile(&output) }
            }
        }
    }

    /// Runs `kernel` on AVX2 if this backend includes it, or else on plain arrays.
    #[inline(always)]
    pub fn run_integers<K: IntegerKernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.evex() {
            return simd.outline(
                #[inline(always)]
                move || kernel.run(simd),
            );
        }
        self.run_integers_without_avx512(kernel)
    }

    #[inline(always)]
    fn run_integers_without_avx512<K: IntegerKernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 | Kind::Vpclmul => {
                // SAFETY: a `Backend` is only made from a supported kind, and both include this.
                let avx2 = unsafe { Avx2::<NarrowMultiplier>::new_unchecked() };
                avx2.outline(
                    #[inline(always)]
                    move || kernel.run(avx2),
                )
            }
            _ => kernel.run(IntegerArrays),
        }
    }

    /// Like [`Backend::run_integers`], on two rows at a time with AVX-512.
    #[inline(always)]
    pub fn run_rows<K: RowKernel>(self, kernel: K) {
        struct OneRow<K>(K);

        impl<K: RowKernel> IntegerKernel for OneRow<K> {
            type Output = ();

            #[inline(always)]
            fn run<I: Integers>(self, lanes: I) {
                self.0.run(lanes);
            }
        }

        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = self.evex().map(Avx512) {
            return lanes.outline(
                #[inline(always)]
                move || kernel.run(lanes),
            );
        }
        self.run_integers_without_avx512(OneRow(kernel));
    }
}

#[inline(always)]
fn enter<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.outline(
        #[inline(always)]
        move || kernel.run(simd),
    )
}
