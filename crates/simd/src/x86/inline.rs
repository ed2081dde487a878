//! PCLMULQDQ as inline assembly, which needs no target feature and so inlines into any caller.
//! Everything else that one lane does is SSE2, which every x86-64 caller has.

use core::arch::asm;

use super::pclmul::{Pclmul, Xmm};
use crate::register::{OneLane, Registers};
use crate::{Lanes, Lone};

/// One lane, for code that is compiled without PCLMULQDQ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InlinePclmul(pub(crate) OneLane<Pclmul>);

impl InlinePclmul {
    /// The product of the words that `SELECT` picks. The assembly is not marked `pure`, so that it
    /// stays behind the check of the CPU.
    #[inline(always)]
    fn multiply<const SELECT: u8>(self, Xmm(mut a): Xmm, Xmm(b): Xmm) -> Xmm {
        // SAFETY: `self` proves PCLMULQDQ, and the VEX form is used only in builds for AVX.
        unsafe {
            #[cfg(not(target_feature = "avx"))]
            asm!(
                "pclmulqdq {a}, {b}, {select}",
                a = inout(xmm_reg) a, b = in(xmm_reg) b, select = const SELECT,
                options(nomem, nostack, preserves_flags),
            );
            #[cfg(target_feature = "avx")]
            asm!(
                "vpclmulqdq {product}, {a}, {b}, {select}",
                product = lateout(xmm_reg) a,
                a = in(xmm_reg) a, b = in(xmm_reg) b, select = const SELECT,
                options(nomem, nostack, preserves_flags),
            );
        }
        Xmm(a)
    }
}

/// Keeps the optimiser from moving the last steps of a result to integer registers and back.
#[inline(always)]
fn pinned(Xmm(mut value): Xmm) -> Xmm {
    // SAFETY: the template is a comment.
    unsafe {
        asm!("/* {0} */", inout(xmm_reg) value, options(pure, nomem, nostack, preserves_flags))
    };
    Xmm(value)
}

impl Lanes for InlinePclmul {
    type Words = Xmm;
    type Products = Xmm;

    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.outline(body)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Xmm {
        self.0.splat(word)
    }

    #[inline(always)]
    fn shl(self, words: Xmm, count: Xmm) -> Xmm {
        self.0.shl(words, count)
    }

    #[inline(always)]
    fn shr(self, words: Xmm, count: Xmm) -> Xmm {
        self.0.shr(words, count)
    }

    #[inline(always)]
    fn clmul(self, a: Xmm, b: Xmm) -> Xmm {
        self.multiply::<0x00>(a, b)
    }

    #[inline(always)]
    fn halves(self, product: Xmm) -> [Xmm; 2] {
        self.0.halves(product)
    }

    #[inline(always)]
    fn zero_products(self) -> Xmm {
        self.zero()
    }
}

impl Lone for InlinePclmul {
    #[inline(always)]
    fn word(self, words: Xmm) -> u64 {
        self.0.word(pinned(words))
    }

    #[inline(always)]
    fn two_words(self, a: Xmm, b: Xmm) -> [u64; 2] {
        let registers = self.0.0;
        registers.words(pinned(registers.zip_words(a, b)[0]))
    }

    #[inline(always)]
    fn pair(self, a: u64, b: u64) -> Xmm {
        self.0.pair(a, b)
    }

    #[inline(always)]
    fn clmul_pair(self, pair: Xmm) -> Xmm {
        self.multiply::<0x01>(pair, pair)
    }
}
