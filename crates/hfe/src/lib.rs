#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod roots;
pub mod trapdoor;

pub use roots::RootFinder;
