//! Public keys, owned or borrowed.

use alloc::vec::Vec;

use mq_gf2::{Layout, Shape, SystemRef};

use super::Parameters;
use super::secret::check_key;
use crate::chain::first_bits;
use crate::own_format::key_manners;
use crate::verify::{System, check_chain};
use crate::{Backend, Error, Item, MessageDigest};

/// A public key. Verifying is public work: it takes variable time, and allocates nothing.
#[derive(Clone)]
pub struct VerifyingKey<S = Vec<u8>> {
    parameters: Parameters,
    bytes: S,
    backend: Backend,
}

key_manners!(public VerifyingKey<S>);

/// A public key that is read straight from borrowed bytes, at any alignment.
pub type VerifyingKeyRef<'a> = VerifyingKey<&'a [u8]>;

impl VerifyingKey {
    /// Reads a key into memory of its own.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::DamagedKey`].
    pub fn from_bytes(parameters: Parameters, bytes: &[u8]) -> Result<Self, Error> {
        let key = VerifyingKeyRef::new(parameters, bytes)?;
        Ok(Self::trusted(parameters, bytes.to_vec(), key.backend))
    }

    /// The bytes, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl<S: AsRef<[u8]>> VerifyingKey<S> {
    /// Takes or borrows `bytes` as a key, in a time that does not grow with it.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::DamagedKey`].
    pub fn new(parameters: Parameters, bytes: S) -> Result<Self, Error> {
        check_key(Item::PublicKey, bytes.as_ref(), parameters.public_key_len())?;
        Ok(Self::trusted(parameters, bytes, Backend::current()))
    }

    pub(super) fn trusted(parameters: Parameters, bytes: S, backend: Backend) -> Self {
        Self {
            parameters,
            bytes,
            backend,
        }
    }

    /// The same key, computing with `backend`.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The instructions that this key computes with.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The parameter set.
    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// The public equations.
    #[expect(
        clippy::missing_panics_doc,
        reason = "every constructor has checked the bytes"
    )]
    pub fn system(&self) -> SystemRef<'_> {
        let chain = &self.parameters.chain;
        let cells = &self.as_bytes()[..chain.public_key_len()];
        Shape::new(chain.equations(), chain.variables())
            .and_then(|shape| SystemRef::new(shape, Layout::Gui, cells))
            .expect("a key is a well-formed system")
            .with_backend(self.backend)
    }

    /// Checks that `signature` signs `message`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] or [`Error::Length`].
    pub fn verify(&self, message: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verify_digest(&self.parameters.digest(&[message]), signature)
    }

    /// [`VerifyingKey::verify`] for a message that went through [`Parameters::hasher`].
    ///
    /// # Errors
    ///
    /// Those of [`VerifyingKey::verify`], or [`Error::WrongHash`].
    pub fn verify_digest(&self, digest: &MessageDigest, signature: &[u8]) -> Result<(), Error> {
        let chain = &self.parameters.chain;
        digest.check_function(chain.hash_function())?;
        self.parameters.check_signature(signature)?;
        let (links, salt) = signature.split_at(chain.signature_len());
        let digests = self.parameters.round_digests(digest.salted(salt));
        let words = first_bits(links, chain.signature_bits());
        check_chain(chain, System::Packed(self.system()), &digests, &words)
    }

    /// Checks a signed message of the NIST interface, signature last, and returns the message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] or [`Error::ShortSignedMessage`].
    pub fn open<'m>(&self, signed_message: &'m [u8]) -> Result<&'m [u8], Error> {
        let (least, found) = (self.parameters.signature_len(), signed_message.len());
        let message_len = found
            .checked_sub(least)
            .ok_or(Error::ShortSignedMessage { least, found })?;
        let (message, signature) = signed_message.split_at(message_len);
        self.verify(message, signature).map(|()| message)
    }
}
