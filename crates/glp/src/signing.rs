//! Secret keys and signing.

use alloc::boxed::Box;

use gf2n_simd::{disclose, disclose_slice, wiping_stack};
use rand_core::{CryptoRng, TryCryptoRng};
use sha2::{Digest, Sha256};
use signature::{Keypair, MultipartSigner, RandomizedMultipartSigner, RandomizedSigner, Signer};

use crate::buffer::{Aligned, Buffer};
use crate::challenge::{self, Challenge, Rotations};
use crate::encoding::{has_threes, sized, unpack_ternary};
use crate::ring::{Coefficients, DEGREE, Sampler};
use crate::rounding::{RESPONSE_BOUND, carry_code, high};
use crate::vectorize::vectorize;
use crate::{Backend, Error, Parameters, SECRET_KEY_BYTES, Signature, VerifyingKey};

type Seed = Buffer<u8, 32>;

/// The secret polynomials s1 and s2. They are wiped on drop, and `Debug` shows none of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SigningKey {
    // Allocators are slow to align for vectors.
    bytes: Box<Buffer<u8, SECRET_KEY_BYTES, u8>>,
    parameters: Parameters,
}

impl SigningKey {
    /// A new key with the default [`Parameters`].
    pub fn generate<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let Ok(key) = Self::try_generate(rng);
        key
    }

    /// Like [`SigningKey::generate`], for a random source that can fail.
    ///
    /// # Errors
    ///
    /// The source's own.
    pub fn try_generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        // Deeper than for a seed, since the generator's frames hold copies too.
        wiping_stack::<{ 16 << 10 }, _>(|| {
            let mut seed = Seed::new();
            rng.try_fill_bytes(&mut *seed)?;
            Ok(Self::expand(&seed))
        })
    }

    /// The key that a secret, uniformly random seed expands to, with the default [`Parameters`].
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        wiping_stack::<{ 8 << 10 }, _>(|| Self::expand(seed))
    }

    fn expand(seed: &[u8; 32]) -> Self {
        let mut key = Self::blank();
        Sampler::new(key.parameters.ring(), seed).fill_packed_ternary(&mut **key.bytes);
        key
    }

    /// Reads a key, with the default [`Parameters`].
    ///
    /// # Errors
    ///
    /// The size is wrong, or a field encodes no coefficient.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = sized::<SECRET_KEY_BYTES>("secret key", bytes)?;
        if has_threes(bytes) {
            return Err(Error::SecretKeyRange);
        }
        let mut key = Self::blank();
        key.bytes.copy_from_slice(bytes);
        Ok(key)
    }

    /// The same secret with another `a` or backend. Another `a` gives another public key, and a
    /// secret is easier to recover from several.
    #[must_use]
    pub fn with_parameters(self, parameters: Parameters) -> Self {
        Self { parameters, ..self }
    }

    /// The wire bytes.
    pub fn as_bytes(&self) -> &[u8; SECRET_KEY_BYTES] {
        &self.bytes
    }

    /// The polynomial `a` and the backend.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    fn blank() -> Self {
        Self {
            bytes: Box::new(Buffer::new()),
            parameters: Parameters::default(),
        }
    }

    /// Unpacks s1 and s2 into the start of a buffer each.
    fn unpack<const LEN: usize>(&self, secrets: &mut [Buffer<i8, LEN>; 2]) {
        for (secret, packed) in secrets.iter_mut().zip(self.bytes.as_chunks().0) {
            unpack_ternary(self.parameters.backend(), packed, &mut secret[..DEGREE]);
        }
    }

    /// Writes a·first + second, below 49p in size.
    fn combine<T: Copy + Into<i32>>(&self, [first, second]: [&[T]; 2], sum: &mut [i32; DEGREE]) {
        let backend = self.parameters.backend();
        vectorize!(backend, {
            for (wide, &small) in sum.iter_mut().zip(first) {
                *wide = small.into();
            }
        });
        self.parameters.multiply(sum);
        vectorize!(backend, {
            for (wide, &small) in sum.iter_mut().zip(second) {
                *wide += small.into();
            }
        });
    }

    /// One mask under two challenges gives the key away, so the masks depend on everything that
    /// the challenge does: `a` and the message. The sampler's counter tells the attempts apart.
    fn masks(&self, randomness: &[u8; 32], message: &[&[u8]]) -> Sampler {
        let mut hasher = Sha256::new_with_prefix(b"glp512 masks");
        let fixed: [&[u8]; 3] = [self.as_bytes(), self.parameters.digest(), randomness];
        fixed
            .iter()
            .chain(message)
            .for_each(|part| hasher.update(part));
        let mut seed = Seed::new();
        hasher.finalize_into((&mut *seed).into());
        Sampler::new(self.parameters.ring(), &seed)
    }

    fn sign_with(&self, randomness: &[u8; 32], message: &[&[u8]]) -> Signature {
        wiping_stack::<{ 20 << 10 }, _>(|| {
            let backend = self.parameters.backend();
            let mut secrets = [Buffer::new(), Buffer::new()];
            self.unpack(&mut secrets);
            let [s1, s2] = &mut secrets;
            challenge::complete(backend, s1);
            challenge::complete(backend, s2);

            let mut masks = self.masks(randomness, message);
            let mut stream = Buffer::<u8, { 4 * DEGREE }>::new();
            let mut z = Buffer::<i16, { 2 * DEGREE }>::new();
            let (mut w, mut buckets) = (Coefficients::new(), Buffer::<u8, DEGREE>::new());
            let (hash, z1, z2) = loop {
                // z1 and z2 start as the masks y1 and y2.
                masks.fill_mask(&mut *stream, &mut *z);
                let (z1, z2) = z.split_at_mut(DEGREE);
                self.combine([z1, z2], &mut w);
                vectorize!(backend, {
                    for (bucket, &w) in buckets.iter_mut().zip(w.iter()) {
                        *bucket = high(w);
                    }
                });
                // The challenge of every attempt shows in addresses. It is a hash of masks that a
                // rejected attempt never uses again.
                let hash = disclose(challenge::hash(&buckets, message));
                let c = Challenge::new(&hash);
                if respond(backend, &c, s1, z1) && respond(backend, &c, s2, z2) {
                    break (hash, z1, z2);
                }
            };

            // The verifier finds w - z2, and needs only the way from its bucket to that of w.
            let mut codes = buckets;
            vectorize!(backend, {
                for ((code, &w), &z2) in codes.iter_mut().zip(w.iter()).zip(z2.iter()) {
                    *code = carry_code(high(w - i32::from(z2)), *code);
                }
            });
            // These two are the signature.
            disclose_slice(z1);
            disclose_slice(&mut *codes);
            Signature::new(&hash, z1, &codes)
        })
    }
}

/// Adds c·s to the mask in `z`, and tells whether the sum may be shown.
///
/// A mask is uniform in 1 - k..=k and c·s is at most 32 in size, so each sum in 1 - L..=L comes from
/// exactly one mask. The answer and an accepted sum are therefore independent of s.
fn respond(backend: Backend, c: &Challenge, s: &Rotations<i8>, z: &mut [i16]) -> bool {
    let mut negated = Buffer::<i8, DEGREE>::new();
    c.subtract_product(backend, s, &mut negated);
    let borrows = vectorize!(backend, {
        let mut borrows = 0;
        for (z, &term) in z.iter_mut().zip(negated.iter()) {
            *z -= i16::from(term);
            borrows |= (RESPONSE_BOUND - *z) | (*z + (RESPONSE_BOUND - 1));
        }
        borrows
    });
    disclose(borrows >> 15) == 0
}

impl Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;

    /// Computes t = a·s1 + s2.
    fn verifying_key(&self) -> VerifyingKey {
        wiping_stack::<{ 6 << 10 }, _>(|| {
            let mut secrets = [Buffer::new(), Buffer::new()];
            self.unpack::<DEGREE>(&mut secrets);
            // It ends as the public key, and so needs no wiping.
            let Aligned(t) = &mut Aligned([0; DEGREE]);
            self.combine([&*secrets[0], &*secrets[1]], t);
            self.parameters.ring().reduce(t);
            disclose_slice(t);
            VerifyingKey::new(t, self.parameters.clone())
        })
    }
}

impl MultipartSigner<Signature> for SigningKey {
    fn try_multipart_sign(&self, message: &[&[u8]]) -> signature::Result<Signature> {
        Ok(self.sign_with(&[0; 32], message))
    }
}

/// Deterministic: the masks come from the key, `a` and the message.
impl Signer<Signature> for SigningKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        self.try_multipart_sign(&[message])
    }
}

impl RandomizedMultipartSigner<Signature> for SigningKey {
    fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[&[u8]],
    ) -> signature::Result<Signature> {
        let mut randomness = Seed::new();
        let drawn = rng.try_fill_bytes(&mut *randomness);
        drawn.map_err(|_| Error::Randomness)?;
        Ok(self.sign_with(&randomness, message))
    }
}

/// Adds 32 random bytes to what the masks come from. A source that repeats does no harm.
impl RandomizedSigner<Signature> for SigningKey {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> signature::Result<Signature> {
        self.try_multipart_sign_with_rng(rng, &[message])
    }
}

impl zeroize::ZeroizeOnDrop for SigningKey {}
