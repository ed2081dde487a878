//! The x86-64 backends.

mod avx2;
mod inline;
mod integers;
mod pclmul;

pub(crate) use avx2::{Avx2, NarrowMultiplier, WideMultiplier};
pub(crate) use inline::InlinePclmul;
pub(crate) use pclmul::Pclmul;
