#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod aligned;
pub mod bits;
mod error;
mod evaluate;
mod matrix;
mod packed;
mod secret;
mod shape;
mod sliced;
mod system;
#[cfg(feature = "std")]
mod text;

pub use error::Error;
pub use evaluate::PreparedSystem;
pub use gf2n_simd::Backend;
pub use matrix::{BitMatrix, TriangleProduct};
pub use packed::{HybridPacker, Layout, SystemRef};
pub use shape::{Monomial, Shape};
pub use sliced::SlicedMap;
pub use system::{Solutions, System};
#[cfg(feature = "std")]
pub use text::{ChallengeError, Format, UnknownFormat};
