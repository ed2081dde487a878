//! The keys of [`runtime`](crate::runtime) with their set in their type, on the `signature` traits.

mod signature;
mod signing;
mod verifying;

pub use self::signature::Signature;
pub use signing::SigningKey;
pub use verifying::{PreparedVerifyingKey, VerifyingKey, VerifyingKeyRef};

use crate::{MessageDigest, MessageHasher, ParameterSet};

fn digest_of<P: ParameterSet>(pieces: &[&[u8]]) -> MessageDigest {
    P::PARAMETERS.hash_function().digest(pieces)
}

fn digest_by<P: ParameterSet>(
    feed: impl Fn(&mut MessageHasher) -> ::signature::Result<()>,
) -> ::signature::Result<MessageDigest> {
    let mut hasher = P::PARAMETERS.hasher();
    feed(&mut hasher)?;
    Ok(hasher.finish())
}
