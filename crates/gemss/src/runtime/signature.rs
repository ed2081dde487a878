//! The bytes of a signature.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use mq_gf2::bits;

use crate::{Error, Item, Parameters};

/// A signature of the right length, with no spare bit set. It dereferences to its bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    len: usize,
    bytes: [u8; Parameters::MAX_SIGNATURE_LEN],
}

impl Signature {
    /// Reads a signature.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn from_bytes(parameters: Parameters, bytes: &[u8]) -> Result<Self, Error> {
        Item::Signature.check_bits(bytes, parameters.signature_bits())?;
        let mut signature = Self::from_words(&[], bytes.len());
        signature.bytes[..bytes.len()].copy_from_slice(bytes);
        Ok(signature)
    }

    pub(crate) fn from_words(words: &[u64], len: usize) -> Self {
        let mut bytes = [0; Parameters::MAX_SIGNATURE_LEN];
        bits::to_le_bytes(&mut bytes[..len], words);
        Self { len, bytes }
    }

    /// The signed message of the NIST interface: this signature, and then `message`.
    pub fn attach(&self, message: &[u8]) -> Vec<u8> {
        [self, message].concat()
    }
}

impl Deref for Signature {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Signature(")?;
        self.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(")")
    }
}
