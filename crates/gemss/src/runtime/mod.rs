//! Keys whose parameter set is a value.
//!
//! The typed keys at the root of the crate wrap these, so both give the same bytes at the same
//! speed. Here a signature is read from plain bytes.
//!
//! ```
//! use gemss::runtime::{SigningKey, VerifyingKeyRef};
//!
//! let set = "hfev128-n40-d17-minus3-v4-ite2-s0".parse()?;
//! let key = SigningKey::from_bytes(set, &[7; 16])?;
//! let public = key.verifying_key().into_bytes();
//!
//! let signed = key.sign(b"message")?.attach(b"message");
//! assert_eq!(VerifyingKeyRef::new(set, &public)?.open(&signed)?, b"message");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod signature;
mod signing;
mod verifying;

pub use self::signature::Signature;
pub use signing::SigningKey;
pub use verifying::{Prepared, PreparedVerifyingKey, Storage, VerifyingKey, VerifyingKeyRef};
