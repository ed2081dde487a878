//! NEON and PMULL, on 128-bit registers.

use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

use crate::register::Registers;

// Rust's `aes` feature covers both the AES and the PMULL instructions.
cpufeatures::new!(has_pmull, "aes");

/// Proves that the CPU has NEON and PMULL.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pmull(());

impl Pmull {
    pub(crate) fn is_supported() -> bool {
        has_pmull::get()
    }

    /// # Safety
    ///
    /// [`Pmull::is_supported`] must hold.
    #[inline(always)]
    pub(crate) const unsafe fn new_unchecked() -> Self {
        Self(())
    }
}

/// A 128-bit register. Only a [`Pmull`] makes one, so it proves NEON too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(uint64x2_t);

impl Neon {
    #[inline(always)]
    fn from_bytes(bytes: uint8x16_t) -> Self {
        // SAFETY: both types are 16 bytes of plain data.
        Self(unsafe { transmute::<uint8x16_t, uint64x2_t>(bytes) })
    }

    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        // SAFETY: both types are 16 bytes of plain data.
        unsafe { transmute(self.0) }
    }

    /// The low word in both lanes, as a shift count.
    #[inline(always)]
    fn count(self) -> int64x2_t {
        // SAFETY: `self` proves NEON.
        unsafe { vreinterpretq_s64_u64(vdupq_laneq_u64::<0>(self.0)) }
    }
}

impl BitXor for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { veorq_u64(self.0, other.0) })
    }
}

impl BitAnd for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vandq_u64(self.0, other.0) })
    }
}

impl Registers for Pmull {
    type Register = Neon;

    const ACCUMULATORS: usize = 4;

    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "neon,aes")]
        fn with_pmull<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` proves both features.
        unsafe { with_pmull(body) }
    }

    #[inline(always)]
    fn load(self, words: [u64; 2]) -> Neon {
        // SAFETY: both types are 16 bytes of plain data.
        Neon(unsafe { transmute::<[u64; 2], uint64x2_t>(words) })
    }

    #[inline(always)]
    fn words(self, a: Neon) -> [u64; 2] {
        // SAFETY: both types are 16 bytes of plain data.
        unsafe { transmute(a.0) }
    }

    #[inline(always)]
    fn shl(self, a: Neon, count: Neon) -> Neon {
        // SAFETY: `self` proves NEON.
        Neon(unsafe { vshlq_u64(a.0, count.count()) })
    }

    #[inline(always)]
    fn shr(self, a: Neon, count: Neon) -> Neon {
        // SAFETY: `self` proves NEON.
        Neon(unsafe { vshlq_u64(a.0, vnegq_s64(count.count())) })
    }

    #[inline(always)]
    fn clmul(self, Neon(a): Neon, Neon(b): Neon) -> [Neon; 2] {
        // SAFETY: `self` proves PMULL.
        unsafe {
            let low = vmull_p64(vgetq_lane_u64::<0>(a), vgetq_lane_u64::<0>(b));
            let high = vmull_high_p64(vreinterpretq_p64_u64(a), vreinterpretq_p64_u64(b));
            [
                Neon(vreinterpretq_u64_p128(low)),
                Neon(vreinterpretq_u64_p128(high)),
            ]
        }
    }

    #[inline(always)]
    fn negate(self, a: Neon) -> Neon {
        // SAFETY: `self` proves NEON.
        Neon(unsafe { vsubq_u64(vdupq_n_u64(0), a.0) })
    }

    #[inline(always)]
    fn zip_words(self, Neon(a): Neon, Neon(b): Neon) -> [Neon; 2] {
        // SAFETY: `self` proves NEON.
        unsafe { [Neon(vzip1q_u64(a, b)), Neon(vzip2q_u64(a, b))] }
    }

    #[inline(always)]
    fn zip_bytes(self, a: Neon, b: Neon) -> [Neon; 2] {
        // SAFETY: `self` proves NEON.
        let zipped = unsafe { vzipq_u8(a.bytes(), b.bytes()) };
        [Neon::from_bytes(zipped.0), Neon::from_bytes(zipped.1)]
    }

    #[inline(always)]
    fn shuffle_bytes(self, bytes: Neon, indices: Neon) -> Neon {
        // SAFETY: `self` proves NEON.
        Neon::from_bytes(unsafe { vqtbl1q_u8(bytes.bytes(), indices.bytes()) })
    }
}
