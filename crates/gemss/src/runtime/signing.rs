//! A seed and the trapdoor that it expands to.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use ctutils::{Choice, CtEq};
use hfe::trapdoor::Trapdoor;
use rand_core::{CryptoRng, TryCryptoRng};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{Signature, VerifyingKey};
use crate::expand::expand;
use crate::randomness::{Randomness, derive};
use crate::sign::sign;
use crate::stack::wiped;
use crate::{Backend, Error, Item, MessageDigest, Parameters};

/// A secret key, expanded once. It is wiped on drop, and can serve many threads at a time.
#[derive(Clone)]
pub struct SigningKey {
    parameters: Parameters,
    seed: Zeroizing<Vec<u8>>,
    trapdoor: Trapdoor,
}

impl SigningKey {
    /// Draws a key, in one request.
    pub fn generate<R: CryptoRng + ?Sized>(parameters: Parameters, rng: &mut R) -> Self {
        let Ok(key) = Self::try_generate(parameters, rng);
        key
    }

    /// Draws a key from a generator that can fail.
    ///
    /// # Errors
    ///
    /// That of the generator.
    pub fn try_generate<R: TryCryptoRng + ?Sized>(
        parameters: Parameters,
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        let mut seed = Zeroizing::new(vec![0; parameters.secret_key_len()]);
        wiped(|| rng.try_fill_bytes(&mut seed))?;
        Ok(Self::expand(parameters, &seed, Backend::current()))
    }

    /// Reads a key. Every seed of the right length is one.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_bytes(parameters: Parameters, seed: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with_backend(parameters, seed, Backend::current())
    }

    /// [`SigningKey::from_bytes`] and [`SigningKey::with_backend`] in one expansion.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_bytes_with_backend(
        parameters: Parameters,
        seed: &[u8],
        backend: Backend,
    ) -> Result<Self, Error> {
        Item::SecretKey.check_len(seed, parameters.secret_key_len())?;
        Ok(Self::expand(parameters, seed, backend))
    }

    fn expand(parameters: Parameters, seed: &[u8], backend: Backend) -> Self {
        wiped(|| Self {
            parameters,
            seed: Zeroizing::new(seed.to_vec()),
            trapdoor: expand(&parameters, seed, backend),
        })
    }

    /// The same key, computing with `backend`. Its verifying key inherits the backend.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        if backend == self.backend() {
            return self;
        }
        Self::expand(self.parameters, &self.seed, backend)
    }

    /// The instructions that this key computes with.
    pub fn backend(&self) -> Backend {
        self.trapdoor.backend()
    }

    /// The parameter set.
    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// The seed.
    pub fn as_bytes(&self) -> &[u8] {
        &self.seed
    }

    /// The secret maps S, F and T.
    pub fn trapdoor(&self) -> &Trapdoor {
        &self.trapdoor
    }

    /// Computes the public key.
    pub fn verifying_key(&self) -> VerifyingKey {
        wiped(|| VerifyingKey::trusted(self.parameters, self.trapdoor.public_key(), self.backend()))
    }

    /// Computes the public key and writes it a few kilobytes at a time, never holding all of it.
    ///
    /// # Errors
    ///
    /// That of the writer.
    #[cfg(feature = "std")]
    pub fn write_verifying_key(&self, mut writer: impl std::io::Write) -> std::io::Result<()> {
        wiped(|| {
            self.trapdoor
                .write_public_key(|bytes| writer.write_all(bytes))?;
            writer.flush()
        })
    }

    /// Signs deterministically: the randomness comes from the seed, the set and the message.
    ///
    /// # Errors
    ///
    /// [`Error::NoPreimage`], at toy sizes only.
    pub fn sign(&self, message: &[u8]) -> Result<Signature, Error> {
        self.sign_digest(&self.parameters.hash_function().digest(&[message]))
    }

    /// Signs with exactly the random requests of the reference implementation.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`] or [`Error::NoPreimage`].
    pub fn sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature, Error> {
        Ok(self.sign_counting_attempts(rng, message)?.0)
    }

    /// [`SigningKey::sign`] for a message that went through [`Parameters::hasher`].
    ///
    /// # Errors
    ///
    /// [`Error::WrongHash`], or [`Error::NoPreimage`] at toy sizes.
    pub fn sign_digest(&self, digest: &MessageDigest) -> Result<Signature, Error> {
        wiped(|| {
            let stream = &mut derive(&self.parameters, &self.seed, digest);
            Ok(sign(
                &self.parameters,
                &self.trapdoor,
                Randomness::Derived(stream),
                digest,
            )?
            .0)
        })
    }

    /// [`SigningKey::sign_with_rng`] for a message that went through [`Parameters::hasher`].
    ///
    /// # Errors
    ///
    /// [`Error::WrongHash`], [`Error::RandomSource`] or [`Error::NoPreimage`].
    pub fn sign_digest_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        mut rng: &mut R,
        digest: &MessageDigest,
    ) -> Result<Signature, Error> {
        Ok(sign(
            &self.parameters,
            &self.trapdoor,
            Randomness::Caller(&mut rng),
            digest,
        )?
        .0)
    }

    /// [`SigningKey::sign_with_rng`], with the number of root findings that it took. Their mean is
    /// [`Parameters::expected_attempts`], so a benchmark can take luck out of its times.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`] or [`Error::NoPreimage`].
    pub fn sign_counting_attempts<R: TryCryptoRng + ?Sized>(
        &self,
        mut rng: &mut R,
        message: &[u8],
    ) -> Result<(Signature, usize), Error> {
        let digest = self.parameters.hash_function().digest(&[message]);
        sign(
            &self.parameters,
            &self.trapdoor,
            Randomness::Caller(&mut rng),
            &digest,
        )
    }
}

impl CtEq for SigningKey {
    fn ct_eq(&self, other: &Self) -> Choice {
        if self.parameters != other.parameters {
            return Choice::FALSE;
        }
        self.as_bytes().ct_eq(other.as_bytes())
    }
}

/// Takes constant time.
impl PartialEq for SigningKey {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).to_bool()
    }
}

impl Eq for SigningKey {}

impl ZeroizeOnDrop for SigningKey {}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SigningKey({}, ..)", self.parameters)
    }
}
