#![doc = include_str!("../README.md")]
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod algorithms;
pub mod bulk;
mod element;
mod error;
mod field;
#[allow(unsafe_code)]
mod kernel;
mod limbs;
mod modulus;
pub mod standard;

pub use element::{Element, GF2n};
pub use error::{DecodeError, LengthError, ModulusError};
pub use field::Field;
pub use gf2n_simd::{Backend, BackendError};
pub use kernel::WordArray;
pub use limbs::{Limbs, MAX_LIMBS};
pub use modulus::{Builtin, MAX_DEGREE, Modulus, StaticModulus};
pub use {ctutils, rand_core, zeroize};

/// The backend that arithmetic runs on by default. See [`Backend::current`].
pub fn backend() -> Backend {
    Backend::current()
}
