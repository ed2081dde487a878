//! Run-time CPU detection and vector lanes for the `gf2n` family of crates.
//!
//! An algorithm is written once, as a [`Kernel`] over the [`Simd`] trait. A [`Backend`] proves that
//! the CPU has a set of instructions, and runs the kernel compiled for them.
//!
//! ```
//! use gf2n_simd::{Backend, Kernel, Simd};
//!
//! struct Square([u64; 4]);
//!
//! impl Kernel for Square {
//!     type Output = [u64; 4];
//!
//!     #[inline(always)]
//!     fn run<S: Simd>(self, simd: S) -> [u64; 4] {
//!         let words = simd.load(&self.0);
//!         let [low, _high] = simd.halves(simd.clmul(words, words));
//!         simd.to_array(low)
//!     }
//! }
//!
//! assert_eq!(Backend::current().run(Square([0, 1, 2, 3])), [0, 1, 4, 5]);
//! ```
//!
//! A [`WideKernel`] gives up most byte operations and the fixed width, and gets 512-bit vectors where
//! the CPU has them.
//!
//! Whatever a kernel calls with vectors must be `#[inline(always)]`, closures included: a function
//! left out of line is compiled without the backend's instructions, and is correct but very slow.
//! [`Lanes::outline`] makes a function boundary that keeps them.

#![no_std]

#[cfg(feature = "std")]
extern crate std;

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod aarch64;
mod backend;
mod disclose;
mod integers;
mod lanes;
mod portable;
mod register;
mod rows;
mod stack;
mod wide;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use backend::{Backend, BackendError, Kernel, LoneKernel};
pub use disclose::{disclose, disclose_slice};
pub use integers::{INTEGER_LANES, IntegerKernel, Integers};
pub use lanes::{LANES, Lanes, Lone, Simd};
pub use rows::{Row, RowKernel, Rows};
pub use stack::wiping_stack;
pub use wide::{MAX_LANES, Wide, WideKernel};
