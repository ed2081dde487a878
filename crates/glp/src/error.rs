//! Why bytes or a signature are refused.

use core::fmt;

/// Why bytes or a signature are refused. A [`signature::Error`] from this crate has it as its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A key or signature has the wrong size.
    Length {
        /// What was being read.
        what: &'static str,
        /// Its size in bytes.
        expected: usize,
        /// The size that was given.
        actual: usize,
    },
    /// A two-bit field of a secret key is 3.
    SecretKeyRange,
    /// A coefficient of a public key is the modulus or more.
    PublicKeyRange,
    /// A coefficient of a signature is beyond ±16352.
    ResponseRange,
    /// A signature has more than six escapes.
    TooManyEscapes,
    /// A signature is not in the one encoding that the strict verifier accepts.
    NotCanonical,
    /// A signature is not of this message under this key.
    Mismatch,
    /// The random source failed.
    Randomness,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length {
                what,
                expected,
                actual,
            } => return write!(f, "a GLP {what} has {expected} bytes, not {actual}"),
            Self::SecretKeyRange => "the secret key has a coefficient other than -1, 0 and 1",
            Self::PublicKeyRange => "the public key has a coefficient of 8383489 or more",
            Self::ResponseRange => "the signature has a coefficient outside -16352 to 16352",
            Self::TooManyEscapes => "the signature has more than six escapes",
            Self::NotCanonical => "the signature is not canonically encoded",
            Self::Mismatch => "the signature does not match the message and the key",
            Self::Randomness => "the random source failed",
        })
    }
}

impl core::error::Error for Error {}

impl From<Error> for signature::Error {
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }
}
