#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod pem;
mod schemes;
mod set;
mod wiped;

pub use schemes::{KeyPair, Scheme, Signer, Verifier};
pub use set::{Kind, Set};
pub use wiped::Wiped;
