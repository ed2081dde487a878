#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod chain;
pub mod dual_mode;
mod error;
mod estimate;
mod expand;
pub mod gui;
mod hash;
#[cfg(feature = "kat")]
pub mod kat;
mod own_format;
mod parameters;
mod randomness;
mod root_choice;
pub mod runtime;
mod sets;
mod sign;
mod stack;
mod typed;
mod verify;

pub use error::{Error, Item};
pub use estimate::AttackEstimate;
pub use gf2n_simd::Backend;
pub use hash::{MessageDigest, MessageHasher};
pub use parameters::{
    EXHAUSTIVE_TABLE, HashFamily, Numbers, ParameterError, Parameters, RootRule, Salting, TableRow,
    Variant,
};
pub use sets::*;
pub use typed::{PreparedVerifyingKey, Signature, SigningKey, VerifyingKey, VerifyingKeyRef};
pub use {gf2n, hfe, mq_gf2, rand_core, signature};
