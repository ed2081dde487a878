//! Typed secret keys.

use core::fmt;
use core::marker::PhantomData;

use ctutils::{Choice, CtEq};
use hfe::trapdoor::Trapdoor;
use rand_core::{CryptoRng, TryCryptoRng};
use signature::{
    DigestSigner, Keypair, MultipartSigner, RandomizedDigestSigner, RandomizedMultipartSigner,
    RandomizedSigner, Signer,
};
use zeroize::ZeroizeOnDrop;

use super::{Signature, VerifyingKey, digest_by, digest_of};
use crate::{Backend, Error, MessageHasher, ParameterSet, runtime};

/// A secret key of the set `P`, expanded once. It is wiped on drop, and compared in constant time.
///
/// [`Signer`] is deterministic, and [`RandomizedSigner`] makes exactly the random requests of the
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

/// Each call computes the public key anew.
impl<P: ParameterSet> Keypair for SigningKey<P> {
    type VerifyingKey = VerifyingKey<P>;

    fn verifying_key(&self) -> VerifyingKey<P> {
        VerifyingKey::wrap(self.0.verifying_key())
    }
}

impl<P: ParameterSet> Signer<Signature<P>> for SigningKey<P> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature<P>> {
        self.try_multipart_sign(&[message])
    }
}

impl<P: ParameterSet> MultipartSigner<Signature<P>> for SigningKey<P> {
    fn try_multipart_sign(&self, pieces: &[&[u8]]) -> signature::Result<Signature<P>> {
        Ok(Signature::wrap(
            self.0.sign_digest(&digest_of::<P>(pieces))?,
        ))
    }
}

impl<P: ParameterSet> DigestSigner<MessageHasher, Signature<P>> for SigningKey<P> {
    fn try_sign_digest<F: Fn(&mut MessageHasher) -> signature::Result<()>>(
        &self,
        feed: F,
    ) -> signature::Result<Signature<P>> {
        Ok(Signature::wrap(self.0.sign_digest(&digest_by::<P>(feed)?)?))
    }
}

impl<P: ParameterSet> RandomizedSigner<Signature<P>> for SigningKey<P> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> signature::Result<Signature<P>> {
        self.try_multipart_sign_with_rng(rng, &[message])
    }
}

impl<P: ParameterSet> RandomizedMultipartSigner<Signature<P>> for SigningKey<P> {
    fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        pieces: &[&[u8]],
    ) -> signature::Result<Signature<P>> {
        Ok(Signature::wrap(
            self.0.sign_digest_with_rng(rng, &digest_of::<P>(pieces))?,
        ))
    }
}

impl<P: ParameterSet> RandomizedDigestSigner<MessageHasher, Signature<P>> for SigningKey<P> {
    fn try_sign_digest_with_rng<
        R: TryCryptoRng + ?Sized,
        F: Fn(&mut MessageHasher) -> signature::Result<()>,
    >(
        &self,
        rng: &mut R,
        feed: F,
    ) -> signature::Result<Signature<P>> {
        Ok(Signature::wrap(
            self.0.sign_digest_with_rng(rng, &digest_by::<P>(feed)?)?,
        ))
    }
}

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
