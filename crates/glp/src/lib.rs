#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod buffer;
mod challenge;
mod encoding;
mod error;
mod parameters;
pub mod ring;
mod rounding;
mod signing;
mod vectorize;
mod verifying;

pub use encoding::{PUBLIC_KEY_BYTES, SECRET_KEY_BYTES, SIGNATURE_BYTES, Signature};
pub use error::Error;
pub use gf2n_simd::Backend;
pub use parameters::Parameters;
pub use signing::SigningKey;
pub use verifying::VerifyingKey;
pub use {rand_core, signature};

/// The name of the parameter set.
pub const NAME: &str = "glp512";

/// The published estimate of an attack's cost. It is no claim of security.
pub const ATTACK_ESTIMATE: &str =
    "2^75 to 2^80 (Ducas, Durmus, Lepoint and Lyubashevsky, ePrint 2013/383)";
