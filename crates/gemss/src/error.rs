//! What can go wrong with keys and signatures.

use alloc::string::{String, ToString};
use core::fmt;

/// The kind of byte string that an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A secret key.
    SecretKey,
    /// A public key.
    PublicKey,
    /// A signature.
    Signature,
    /// The seed of a key that is stored in full.
    Seed,
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SecretKey => "secret key",
            Self::PublicKey => "public key",
            Self::Signature => "signature",
            Self::Seed => "seed",
        })
    }
}

/// Why an operation on keys or signatures failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A key or signature has the wrong number of bytes.
    Length {
        /// What was read.
        item: Item,
        /// The bytes that the parameter set calls for.
        expected: usize,
        /// The bytes given.
        found: usize,
    },
    /// A bit that only pads a key or signature is not zero.
    SpareBits(Item),
    /// A signed message is shorter than a signature.
    ShortSignedMessage {
        /// The bytes in a signature.
        least: usize,
        /// The bytes given.
        found: usize,
    },
    /// A digest was made with another hash than the key's.
    WrongHash,
    /// The signature is well formed, but not one of this message under this key.
    InvalidSignature,
    /// The random source failed, with this message.
    RandomSource(String),
    /// Signing gave up. Either the parameters are so small that this message has no signature, or
    /// the random source repeats itself.
    NoPreimage,
    /// Key generation gave up, because the random source repeats itself.
    NoKey,
    /// A stored key has the right length, but no key has its contents.
    DamagedKey {
        /// What was read.
        item: Item,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// A message was not as long as had been announced.
    MessageLength {
        /// The bytes announced.
        expected: u64,
        /// The bytes given.
        found: u64,
    },
}

impl Error {
    pub(crate) fn random_source(cause: impl fmt::Display) -> Self {
        Self::RandomSource(cause.to_string())
    }
}

impl Item {
    pub(crate) fn check_len(self, bytes: &[u8], expected: usize) -> Result<(), Error> {
        match bytes.len() {
            found if found == expected => Ok(()),
            found => Err(Error::Length {
                item: self,
                expected,
                found,
            }),
        }
    }

    /// Checks that `bytes` hold exactly `bits` bits, padded with zeros.
    pub(crate) fn check_bits(self, bytes: &[u8], bits: usize) -> Result<(), Error> {
        self.check_len(bytes, bits.div_ceil(8))?;
        match bytes.get(bits / 8) {
            Some(last) if last >> (bits % 8) != 0 => Err(Error::SpareBits(self)),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length {
                item,
                expected,
                found,
            } => {
                write!(
                    f,
                    "the {item} has {found} bytes, but this set needs {expected}"
                )
            }
            Self::SpareBits(item) => write!(f, "the {item} has a spare bit set"),
            Self::ShortSignedMessage { least, found } => {
                write!(
                    f,
                    "the signed message has {found} bytes, but a signature takes {least}"
                )
            }
            Self::NoKey => f.write_str("no key was found: the random source repeats itself"),
            Self::DamagedKey { item, fault } => write!(f, "the {item} is damaged: {fault}"),
            Self::MessageLength { expected, found } => {
                write!(
                    f,
                    "the message has {found} bytes, but {expected} were announced"
                )
            }
            Self::WrongHash => f.write_str("the digest was made with another set's hash"),
            Self::InvalidSignature => f.write_str("the signature is not valid"),
            Self::RandomSource(cause) => write!(f, "the random source failed: {cause}"),
            Self::NoPreimage => f.write_str(
                "no signature was found: the parameters are too small for every message to have \
                 one, or the random source repeats itself",
            ),
        }
    }
}

impl core::error::Error for Error {}

/// The cause is kept as the source, except for a mere invalid signature: verifying never allocates.
impl From<Error> for signature::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::InvalidSignature => Self::new(),
            cause => Self::from_source(cause),
        }
    }
}
