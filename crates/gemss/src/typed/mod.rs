//! The keys of [`runtime`](crate::runtime) with their set in their type, on the `signature` traits.

mod signature;
mod signing;
pub(crate) mod traits;
mod verifying;

pub use self::signature::Signature;
pub use signing::SigningKey;
pub use verifying::{PreparedVerifyingKey, VerifyingKey, VerifyingKeyRef};
