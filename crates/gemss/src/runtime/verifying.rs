//! Public keys: owned, borrowed and prepared.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use mq_gf2::{Layout, PreparedSystem, Shape, SystemRef};

use crate::verify::{System, verify, verify_batch};
use crate::{Backend, Error, Item, MessageDigest, Parameters};

/// A public key. Verifying is public work: it takes variable time, and allocates nothing.
#[derive(Clone)]
pub struct VerifyingKey<S = Vec<u8>> {
    parameters: Parameters,
    storage: S,
    backend: Backend,
}

/// A public key that is read straight from borrowed bytes, at any alignment.
pub type VerifyingKeyRef<'a> = VerifyingKey<&'a [u8]>;

/// A public key with tables that make it several times larger, and faster.
pub type PreparedVerifyingKey = VerifyingKey<Prepared>;

/// The tables of a [`PreparedVerifyingKey`].
#[derive(Clone, Debug)]
pub struct Prepared(PreparedSystem);

/// What a [`VerifyingKey`] is kept in: `Vec<u8>`, `&[u8]` or [`Prepared`].
pub trait Storage: sealed::Storage {}

impl<S: sealed::Storage> Storage for S {}

mod sealed {
    use super::{Prepared, System, Vec, VerifyingKey};

    pub trait Storage: Sized {
        fn view(key: &VerifyingKey<Self>) -> System<'_>;
    }

    impl Storage for Vec<u8> {
        fn view(key: &VerifyingKey<Self>) -> System<'_> {
            System::Packed(key.system())
        }
    }

    impl Storage for &[u8] {
        fn view(key: &VerifyingKey<Self>) -> System<'_> {
            System::Packed(key.system())
        }
    }

    impl Storage for Prepared {
        fn view(key: &VerifyingKey<Self>) -> System<'_> {
            System::Prepared(&key.storage.0)
        }
    }
}

impl VerifyingKey {
    /// Reads a key into memory of its own.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn from_bytes(parameters: Parameters, bytes: &[u8]) -> Result<Self, Error> {
        let key = VerifyingKeyRef::new(parameters, bytes)?;
        Ok(Self::trusted(parameters, bytes.to_vec(), key.backend))
    }

    /// Reads a key without copying it.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn from_vec(parameters: Parameters, bytes: Vec<u8>) -> Result<Self, Error> {
        let backend = VerifyingKeyRef::new(parameters, &bytes)?.backend;
        Ok(Self::trusted(parameters, bytes, backend))
    }

    /// The bytes, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.storage
    }
}

impl<'a> VerifyingKeyRef<'a> {
    /// Views `bytes` as a key, in a time that does not grow with it.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn new(parameters: Parameters, bytes: &'a [u8]) -> Result<Self, Error> {
        Item::PublicKey.check_bits(bytes, parameters.public_key_bits())?;
        Ok(Self::trusted(parameters, bytes, Backend::current()))
    }
}

impl<S: AsRef<[u8]>> VerifyingKey<S> {
    /// `storage` must have the right length and no spare bit set.
    pub(super) fn trusted(parameters: Parameters, storage: S, backend: Backend) -> Self {
        Self {
            parameters,
            storage,
            backend,
        }
    }

    /// The same key, computing with `backend`. A key prepared from it inherits the backend.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.storage.as_ref()
    }

    /// The public equations.
    #[expect(
        clippy::missing_panics_doc,
        reason = "every constructor has checked the bytes"
    )]
    pub fn system(&self) -> SystemRef<'_> {
        Shape::new(self.parameters.equations(), self.parameters.variables())
            .and_then(|shape| SystemRef::new(shape, Layout::Hybrid, self.as_bytes()))
            .expect("a key is a well-formed system")
            .with_backend(self.backend)
    }

    /// Builds the tables of a faster key.
    pub fn prepare(&self) -> PreparedVerifyingKey {
        VerifyingKey {
            parameters: self.parameters,
            storage: Prepared(self.system().prepare()),
            backend: self.backend,
        }
    }
}

impl PreparedVerifyingKey {
    /// The bytes of heap that the key holds.
    pub fn heap_bytes(&self) -> usize {
        self.storage.0.heap_bytes()
    }
}

impl<S: Storage> VerifyingKey<S> {
    /// The parameter set.
    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// The instructions that this key computes with.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Checks that `signature` signs `message`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`], or [`Error::Length`] or [`Error::SpareBits`] if it is malformed.
    pub fn verify(&self, message: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verify_digest(
            &self.parameters.hash_function().digest(&[message]),
            signature,
        )
    }

    /// [`VerifyingKey::verify`] for a message that went through [`Parameters::hasher`].
    ///
    /// # Errors
    ///
    /// Those of [`VerifyingKey::verify`], or [`Error::WrongHash`].
    pub fn verify_digest(&self, digest: &MessageDigest, signature: &[u8]) -> Result<(), Error> {
        verify(&self.parameters, S::view(self), digest, signature)
    }

    /// What [`VerifyingKey::verify`] gives for each message and signature, faster if they are many.
    pub fn verify_batch(&self, pairs: &[(&[u8], &[u8])]) -> Vec<Result<(), Error>> {
        verify_batch(&self.parameters, S::view(self), pairs)
    }

    /// Checks a signed message of the NIST interface, signature first, and returns the message.
    ///
    /// # Errors
    ///
    /// Those of [`VerifyingKey::verify`], or [`Error::ShortSignedMessage`].
    pub fn open<'m>(&self, signed_message: &'m [u8]) -> Result<&'m [u8], Error> {
        let (least, found) = (self.parameters.signature_len(), signed_message.len());
        let (signature, message) = signed_message
            .split_at_checked(least)
            .ok_or(Error::ShortSignedMessage { least, found })?;
        self.verify(message, signature)?;
        Ok(message)
    }
}

impl<S: AsRef<[u8]>> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        (self.parameters, self.as_bytes()) == (other.parameters, other.as_bytes())
    }
}

impl<S: AsRef<[u8]>> Eq for VerifyingKey<S> {}

impl<S: AsRef<[u8]>> Hash for VerifyingKey<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.parameters, self.as_bytes()).hash(state);
    }
}

impl<S> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey({}, ..)", self.parameters)
    }
}
