#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod bits;
mod error;
mod matrix;
mod packed;
mod secret;
mod shape;
mod sliced;

pub use error::Error;
pub use gf2n_simd::Backend;
pub use matrix::{BitMatrix, TriangleProduct};
pub use packed::{HybridPacker, Layout, PreparedSystem, SystemRef};
pub use shape::Shape;
pub use sliced::SlicedMap;
