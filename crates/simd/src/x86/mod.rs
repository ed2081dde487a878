//! The x86-64 backends.

mod avx2;
mod avx512;
mod inline;
mod integers;
mod pclmul;
mod rows;

pub(crate) use avx2::{Avx2, NarrowMultiplier, WideMultiplier};
pub(crate) use avx512::Avx512;
pub(crate) use inline::InlinePclmul;
pub(crate) use pclmul::Pclmul;

/// Defines a function that multiplies the low words and the high words of each 128 bits.
///
/// AMD's cores decode the instruction from microcode and lose a cycle on each switch to it.
/// Keeping the two together, which intrinsics cannot, is a fifth faster.
macro_rules! back_to_back {
    ($name:ident, $vector:ty, $class:ident, $features:literal) => {
        #[inline]
        #[target_feature(enable = $features)]
        fn $name(a: $vector, b: $vector) -> [$vector; 2] {
            let (low, high);
            // SAFETY: the function's features cover the instruction, which only writes its output.
            unsafe {
                core::arch::asm!(
                    "vpclmulqdq {low}, {a}, {b}, 0x00",
                    "vpclmulqdq {high}, {a}, {b}, 0x11",
                    a = in($class) a,
                    b = in($class) b,
                    low = out($class) low,
                    high = lateout($class) high,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            [low, high]
        }
    };
}
use back_to_back;
