//! Secret keys, and Gui's way of drawing the free bits of a signature.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::convert::Infallible;

use gf2n_simd::disclose_slice;
use hfe::trapdoor::Trapdoor;
use mq_gf2::{Layout, bits};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::runtime::VerifyingKey;
use super::{Parameters, secret};
use crate::chain::SignatureWords;
use crate::hash::Stream;
use crate::own_format::{KeyBytes, key_manners};
use crate::parameters::SALT_LEN;
use crate::randomness::Randomness;
use crate::sign::{Search, run_chain};
use crate::stack::wiped;
use crate::{Backend, Error, Item, MessageDigest};

/// A secret key. It is wiped on drop, and can serve many threads at a time.
#[derive(Clone)]
pub struct SigningKey {
    parameters: Parameters,
    bytes: KeyBytes,
    trapdoor: Trapdoor,
}

key_manners!(secret SigningKey);

impl SigningKey {
    /// Draws a key with exactly the random requests of the reference implementation.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`] or [`Error::NoKey`].
    pub fn try_generate<R: TryCryptoRng + ?Sized>(
        parameters: Parameters,
        mut rng: &mut R,
    ) -> Result<Self, Error> {
        Self::draw(parameters, Randomness::Caller(&mut rng), Backend::current())
    }

    /// The key that a seed of [`Parameters::seed_len`] bytes expands to. The expansion is this
    /// project's own, and is the same with and without a salt.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_seed(parameters: Parameters, seed: &[u8]) -> Result<Self, Error> {
        Self::from_seed_with_backend(parameters, seed, Backend::current())
    }

    /// [`SigningKey::from_seed`], computed with `backend`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_seed_with_backend(
        parameters: Parameters,
        seed: &[u8],
        backend: Backend,
    ) -> Result<Self, Error> {
        wiped(|| {
            Item::Seed.check_len(seed, parameters.seed_len())?;
            let stream = &mut Stream::new(parameters.numbers().level, &[b"gui key", seed]);
            Self::draw(parameters, Randomness::Derived(stream), backend)
        })
    }

    fn draw(
        parameters: Parameters,
        randomness: Randomness<'_>,
        backend: Backend,
    ) -> Result<Self, Error> {
        wiped(|| {
            let bytes = secret::draw(parameters.numbers(), randomness, backend)?;
            Self::from_bytes_with_backend(parameters, &bytes.0, backend).map_err(|_| Error::NoKey)
        })
    }

    /// Reads a key. The format has almost no redundancy, so most changes just give another key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::DamagedKey`].
    pub fn from_bytes(parameters: Parameters, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with_backend(parameters, bytes, Backend::current())
    }

    /// [`SigningKey::from_bytes`] and [`SigningKey::with_backend`] in one step.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::DamagedKey`].
    pub fn from_bytes_with_backend(
        parameters: Parameters,
        bytes: &[u8],
        backend: Backend,
    ) -> Result<Self, Error> {
        wiped(|| {
            Ok(Self {
                parameters,
                trapdoor: secret::trapdoor(parameters.numbers(), bytes, backend)?,
                bytes: KeyBytes(bytes.to_vec()),
            })
        })
    }

    /// The same key, computing with `backend`. Its verifying key inherits the backend.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "the bytes have been read before")]
    pub fn with_backend(self, backend: Backend) -> Self {
        if backend == self.backend() {
            return self;
        }
        Self::from_bytes_with_backend(self.parameters, self.as_bytes(), backend).expect("a key")
    }

    /// The instructions that this key computes with.
    pub fn backend(&self) -> Backend {
        self.trapdoor.backend()
    }

    /// The parameter set.
    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// The key in the format of the reference implementation.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes.0
    }

    /// The secret maps, moved from Gui's tower field to the polynomial basis of `GF2n`.
    pub fn trapdoor(&self) -> &Trapdoor {
        &self.trapdoor
    }

    /// Computes the public key.
    pub fn verifying_key(&self) -> VerifyingKey {
        wiped(|| {
            let shape = self.trapdoor.shape();
            let (size, len) = (shape.cell_bytes(), self.parameters.public_key_len());
            let mut key = vec![0; len];
            key[len - 1] = SALT_LEN as u8;
            let mut row = None;
            let Ok(()) = self.trapdoor.write_public_rows(|cells| {
                for (offset, cell) in cells.chunks_exact(size).enumerate() {
                    let position = match row {
                        None => Layout::Gui.constant_cell(shape),
                        Some(i) => Layout::Gui.cell(shape, i, i + offset),
                    };
                    key[position * size..][..size].copy_from_slice(cell);
                }
                row = Some(row.map_or(0, |i| i + 1));
                Ok::<(), Infallible>(())
            });
            VerifyingKey::trusted(self.parameters, key, self.backend())
        })
    }

    /// Signs deterministically: the randomness comes from the key, the set and the message.
    ///
    /// # Errors
    ///
    /// [`Error::NoPreimage`], with negligible probability.
    pub fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        self.sign_digest(&self.parameters.digest(&[message]))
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
    ) -> Result<Vec<u8>, Error> {
        Ok(self.sign_counting_attempts(rng, message)?.0)
    }

    /// [`SigningKey::sign`] for a message that went through [`Parameters::hasher`].
    ///
    /// # Errors
    ///
    /// [`Error::WrongHash`], or that of [`SigningKey::sign`].
    pub fn sign_digest(&self, digest: &MessageDigest) -> Result<Vec<u8>, Error> {
        wiped(|| {
            let name = self.parameters.to_string();
            let pieces = [
                name.as_bytes(),
                b" signature",
                self.as_bytes(),
                digest.as_bytes(),
            ];
            let stream = &mut Stream::new(self.parameters.numbers().level, &pieces);
            Ok(self.search(Randomness::Derived(stream), digest)?.0)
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
    ) -> Result<Vec<u8>, Error> {
        Ok(self.search(Randomness::Caller(&mut rng), digest)?.0)
    }

    /// [`SigningKey::sign_with_rng`], with the number of root findings that it took. Their mean is
    /// [`Parameters::expected_attempts`].
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`] or [`Error::NoPreimage`].
    pub fn sign_counting_attempts<R: TryCryptoRng + ?Sized>(
        &self,
        mut rng: &mut R,
        message: &[u8],
    ) -> Result<(Vec<u8>, usize), Error> {
        self.search(
            Randomness::Caller(&mut rng),
            &self.parameters.digest(&[message]),
        )
    }

    fn search(
        &self,
        randomness: Randomness<'_>,
        digest: &MessageDigest,
    ) -> Result<(Vec<u8>, usize), Error> {
        wiped(|| {
            let (parameters, chain) = (&self.parameters, &self.parameters.chain);
            digest.check_function(chain.hash_function())?;
            let mut search = Search::new(chain, &self.trapdoor, randomness);
            let mut words = Zeroizing::<SignatureWords>::new([0; _]);
            let mut signature = vec![0; parameters.signature_len()];
            let (links, salt) = signature.split_at_mut(chain.signature_len());
            if parameters.is_salted() {
                // The specification draws these for each round, but the reference code only once.
                let free = search.draw_free_bits()?;
                salt.copy_from_slice(&search.find_salt(|search, salt| {
                    let digests = parameters.round_digests(digest.salted(salt));
                    run_chain(chain, &digests, &mut words, |_, link| {
                        search.attempt(&free, link)
                    })
                })?);
            } else {
                run_chain(
                    chain,
                    &parameters.round_digests(*digest),
                    &mut words,
                    |_, link| {
                        let free = search.draw_minus()?;
                        search.find_preimage(link, |search| search.draw_vinegar(free.clone()))?;
                        Ok(true)
                    },
                )?;
            }
            bits::to_le_bytes(links, &*words);
            disclose_slice(links);
            Ok((signature, search.attempts))
        })
    }
}
