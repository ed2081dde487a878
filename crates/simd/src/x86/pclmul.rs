//! SSSE3 and PCLMULQDQ, on 128-bit registers.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

use crate::register::Registers;

cpufeatures::new!(has_pclmul, "ssse3", "pclmulqdq");

/// Proves that the CPU has SSSE3 and PCLMULQDQ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pclmul(());

impl Pclmul {
    pub(crate) fn is_supported() -> bool {
        has_pclmul::get()
    }

    /// # Safety
    ///
    /// [`Pclmul::is_supported`] must hold.
    #[inline(always)]
    pub(crate) const unsafe fn new_unchecked() -> Self {
        Self(())
    }
}

/// A 128-bit register.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Xmm(pub(super) __m128i);

impl BitXor for Xmm {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: every x86-64 CPU has SSE2.
        Self(unsafe { _mm_xor_si128(self.0, other.0) })
    }
}

impl BitAnd for Xmm {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: every x86-64 CPU has SSE2.
        Self(unsafe { _mm_and_si128(self.0, other.0) })
    }
}

impl Registers for Pclmul {
    type Register = Xmm;

    const ACCUMULATORS: usize = 2;

    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "ssse3,pclmulqdq")]
        fn with_pclmul<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` proves both features.
        unsafe { with_pclmul(body) }
    }

    #[inline(always)]
    fn load(self, words: [u64; 2]) -> Xmm {
        // SAFETY: both types are 16 bytes of plain data.
        Xmm(unsafe { transmute::<[u64; 2], __m128i>(words) })
    }

    #[inline(always)]
    fn words(self, a: Xmm) -> [u64; 2] {
        // SAFETY: both types are 16 bytes of plain data.
        unsafe { transmute(a.0) }
    }

    #[inline(always)]
    fn shl(self, a: Xmm, count: Xmm) -> Xmm {
        // SAFETY: every x86-64 CPU has SSE2.
        Xmm(unsafe { _mm_sll_epi64(a.0, count.0) })
    }

    #[inline(always)]
    fn shr(self, a: Xmm, count: Xmm) -> Xmm {
        // SAFETY: every x86-64 CPU has SSE2.
        Xmm(unsafe { _mm_srl_epi64(a.0, count.0) })
    }

    #[inline(always)]
    fn clmul(self, Xmm(a): Xmm, Xmm(b): Xmm) -> [Xmm; 2] {
        // SAFETY: `self` proves PCLMULQDQ.
        unsafe {
            [
                Xmm(_mm_clmulepi64_si128::<0x00>(a, b)),
                Xmm(_mm_clmulepi64_si128::<0x11>(a, b)),
            ]
        }
    }

    #[inline(always)]
    fn negate(self, a: Xmm) -> Xmm {
        // SAFETY: every x86-64 CPU has SSE2.
        Xmm(unsafe { _mm_sub_epi64(_mm_setzero_si128(), a.0) })
    }

    #[inline(always)]
    fn zip_words(self, Xmm(a): Xmm, Xmm(b): Xmm) -> [Xmm; 2] {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { [Xmm(_mm_unpacklo_epi64(a, b)), Xmm(_mm_unpackhi_epi64(a, b))] }
    }

    #[inline(always)]
    fn zip_bytes(self, Xmm(a): Xmm, Xmm(b): Xmm) -> [Xmm; 2] {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { [Xmm(_mm_unpacklo_epi8(a, b)), Xmm(_mm_unpackhi_epi8(a, b))] }
    }

    #[inline(always)]
    fn shuffle_bytes(self, bytes: Xmm, indices: Xmm) -> Xmm {
        // SAFETY: `self` proves SSSE3.
        Xmm(unsafe { _mm_shuffle_epi8(bytes.0, indices.0) })
    }
}
