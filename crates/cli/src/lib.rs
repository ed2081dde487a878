#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod message;
pub mod pem;
mod schemes;
mod set;
mod wiped;

pub use message::Message;
pub use schemes::{KeyPair, Scheme, Signer, Verifier};
pub use set::{Kind, Set};
pub use wiped::Wiped;
