#![doc = include_str!("../README.md")]
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

pub mod bulk;
mod element;
mod error;
mod field;
#[allow(unsafe_code)]
mod kernel;
mod limbs;
mod modulus;

pub use ctutils;
pub use element::{Element, GF2n};
pub use error::{DecodeError, ModulusError};
pub use field::Field;
pub use gf2n_simd::{Backend, BackendError};
pub use kernel::WordArray;
pub use limbs::{Limbs, MAX_LIMBS};
pub use modulus::{Builtin, MAX_DEGREE, Modulus, StaticModulus};

/// The backend that arithmetic runs on by default. See [`Backend::current`].
pub fn backend() -> Backend {
    Backend::current()
}
