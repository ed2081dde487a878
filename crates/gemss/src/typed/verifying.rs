//! Typed public keys.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use signature::{DigestVerifier, MultipartVerifier, Verifier};

use super::Signature;
use crate::runtime::{self, Prepared, Storage};
use crate::{Backend, Error, MessageHasher, ParameterSet};

/// A public key of the set `P`. Verifying is public work: it takes variable time, and allocates
/// nothing.
#[derive(Clone)]
pub struct VerifyingKey<P, S = Vec<u8>>(runtime::VerifyingKey<S>, PhantomData<P>);

/// A public key that is read straight from borrowed bytes, at any alignment.
pub type VerifyingKeyRef<'a, P> = VerifyingKey<P, &'a [u8]>;

/// A public key with tables that make it several times larger, and faster.
pub type PreparedVerifyingKey<P> = VerifyingKey<P, Prepared>;

impl<P, S> VerifyingKey<P, S> {
    pub(super) fn wrap(key: runtime::VerifyingKey<S>) -> Self {
        Self(key, PhantomData)
    }

    /// The same key with its set as a value.
    pub fn as_runtime(&self) -> &runtime::VerifyingKey<S> {
        &self.0
    }
}

impl<P: ParameterSet> VerifyingKey<P> {
    /// Reads a key into memory of its own.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        runtime::VerifyingKey::from_bytes(P::PARAMETERS, bytes).map(Self::wrap)
    }

    /// Reads a key without copying it.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn from_vec(bytes: Vec<u8>) -> Result<Self, Error> {
        runtime::VerifyingKey::from_vec(P::PARAMETERS, bytes).map(Self::wrap)
    }

    /// The bytes, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_bytes()
    }
}

impl<'a, P: ParameterSet> VerifyingKeyRef<'a, P> {
    /// Views `bytes` as a key, in a time that does not grow with it.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        runtime::VerifyingKeyRef::new(P::PARAMETERS, bytes).map(Self::wrap)
    }
}

impl<P: ParameterSet, S: AsRef<[u8]>> VerifyingKey<P, S> {
    /// The same key, computing with `backend`. A key prepared from it inherits the backend.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self::wrap(self.0.with_backend(backend))
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Builds the tables of a faster key.
    pub fn prepare(&self) -> PreparedVerifyingKey<P> {
        VerifyingKey::wrap(self.0.prepare())
    }
}

impl<P: ParameterSet, S: Storage> VerifyingKey<P, S> {
    /// What [`Verifier::verify`] gives for each message and signature, faster if they are many.
    pub fn verify_batch(&self, pairs: &[(&[u8], &Signature<P>)]) -> Vec<signature::Result<()>> {
        let bytes = pairs
            .iter()
            .map(|&(message, signature)| (message, signature.as_ref()));
        let results = self.0.verify_batch(&bytes.collect::<Vec<_>>());
        results.into_iter().map(|result| Ok(result?)).collect()
    }

    /// Checks a signed message of the NIST interface, signature first, and returns the message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`], [`Error::SpareBits`] or [`Error::ShortSignedMessage`].
    pub fn open<'m>(&self, signed_message: &'m [u8]) -> Result<&'m [u8], Error> {
        self.0.open(signed_message)
    }
}

impl<P: ParameterSet, S: Storage> Verifier<Signature<P>> for VerifyingKey<P, S> {
    fn verify(&self, message: &[u8], signature: &Signature<P>) -> signature::Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<P: ParameterSet, S: Storage> MultipartVerifier<Signature<P>> for VerifyingKey<P, S> {
    fn multipart_verify(
        &self,
        pieces: &[&[u8]],
        signature: &Signature<P>,
    ) -> signature::Result<()> {
        Ok(self
            .0
            .verify_digest(&P::PARAMETERS.digest(pieces), signature.as_ref())?)
    }
}

impl<P: ParameterSet, S: Storage> DigestVerifier<MessageHasher, Signature<P>>
    for VerifyingKey<P, S>
{
    fn verify_digest<F: Fn(&mut MessageHasher) -> signature::Result<()>>(
        &self,
        feed: F,
        signature: &Signature<P>,
    ) -> signature::Result<()> {
        Ok(self
            .0
            .verify_digest(&P::PARAMETERS.hasher().fed_by(feed)?, signature.as_ref())?)
    }
}

impl<P, S: AsRef<[u8]>> PartialEq for VerifyingKey<P, S> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<P, S: AsRef<[u8]>> Eq for VerifyingKey<P, S> {}

impl<P, S: AsRef<[u8]>> Hash for VerifyingKey<P, S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<P, S> fmt::Debug for VerifyingKey<P, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
