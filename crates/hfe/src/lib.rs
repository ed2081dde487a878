//! Polynomials over GF(2^n), and the HFEv- trapdoor.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod trapdoor;
