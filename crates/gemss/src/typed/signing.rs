//! Typed secret keys.

use core::fmt;
use core::marker::PhantomData;

use ctutils::{Choice, CtEq};
use hfe::trapdoor::Trapdoor;
use rand_core::{CryptoRng, TryCryptoRng};
use zeroize::ZeroizeOnDrop;

use super::traits::{digest_signers, signers};
use super::{Signature, VerifyingKey};
use crate::{Backend, Error, ParameterSet, runtime};

/// A secret key of the set `P`, expanded once. It is wiped on drop, and compared in constant time.
///
/// [`Signer`](signature::Signer) is deterministic, and
/// [`RandomizedSigner`](signature::RandomizedSigner) makes exactly the random requests of the
/// reference implementation. Their multipart and digest forms take a message in pieces. At toy
/// sizes a message may have no signature, so use the `try_` methods there.
#[derive(Clone, PartialEq, Eq)]
pub struct SigningKey<P>(runtime::SigningKey, PhantomData<P>);

impl<P: ParameterSet> SigningKey<P> {
    fn wrap(key: runtime::SigningKey) -> Self {
        Self(key, PhantomData)
    }

    /// Draws a key, in one request.
    pub fn generate<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        Self::wrap(runtime::SigningKey::generate(P::PARAMETERS, rng))
    }

    /// Draws a key from a generator that can fail.
    ///
    /// # Errors
    ///
    /// That of the generator.
    pub fn try_generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        runtime::SigningKey::try_generate(P::PARAMETERS, rng).map(Self::wrap)
    }

    /// Reads a key. Every seed of the right length is one.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_bytes(seed: &[u8]) -> Result<Self, Error> {
        runtime::SigningKey::from_bytes(P::PARAMETERS, seed).map(Self::wrap)
    }

    /// The same key, computing with `backend`. Its verifying key inherits the backend.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self::wrap(self.0.with_backend(backend))
    }

    /// The seed.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// The secret maps S, F and T.
    pub fn trapdoor(&self) -> &Trapdoor {
        self.0.trapdoor()
    }

    /// Computes the public key and writes it a few kilobytes at a time, never holding all of it.
    ///
    /// # Errors
    ///
    /// That of the writer.
    #[cfg(feature = "std")]
    pub fn write_verifying_key(&self, writer: impl std::io::Write) -> std::io::Result<()> {
        self.0.write_verifying_key(writer)
    }

    /// The same key with its set as a value.
    pub fn as_runtime(&self) -> &runtime::SigningKey {
        &self.0
    }
}

signers!();
digest_signers!();

impl<P> CtEq for SigningKey<P> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl<P> ZeroizeOnDrop for SigningKey<P> {}

impl<P> fmt::Debug for SigningKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
