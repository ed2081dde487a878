//! Public keys, and the two verifiers.

use alloc::boxed::Box;
use core::fmt;
use core::hash::{Hash, Hasher};

use signature::{MultipartVerifier, Verifier};

use crate::buffer::Aligned;
use crate::challenge::{self, Challenge};
use crate::encoding::{check_public, pack_public, sized, unpack_public};
use crate::ring::DEGREE;
use crate::rounding::{high, is_idle_vartime};
use crate::vectorize::vectorize;
use crate::{Error, PUBLIC_KEY_BYTES, Parameters, Signature};

/// The public polynomial t = a·s1 + s2.
#[derive(Clone, PartialEq, Eq)]
pub struct VerifyingKey {
    bytes: Box<[u8; PUBLIC_KEY_BYTES]>,

    parameters: Parameters,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    Strict,
    Compatible,
}

impl VerifyingKey {
    /// Reads a key, with the default [`Parameters`].
    ///
    /// # Errors
    ///
    /// The size is wrong, or a coefficient is not below the modulus.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (bytes, parameters) = (sized("public key", bytes)?, Parameters::default());
        check_public(parameters.backend(), bytes)?;
        let bytes = Box::new(*bytes);
        Ok(Self { bytes, parameters })
    }

    pub(crate) fn new(t: &[i32; DEGREE], parameters: Parameters) -> Self {
        let mut bytes = Box::new([0; PUBLIC_KEY_BYTES]);
        pack_public(parameters.backend(), t, &mut bytes);
        Self { bytes, parameters }
    }

    /// The same bytes with another `a` or backend.
    #[must_use]
    pub fn with_parameters(self, parameters: Parameters) -> Self {
        Self { parameters, ..self }
    }

    /// The wire bytes.
    pub fn as_bytes(&self) -> &[u8; PUBLIC_KEY_BYTES] {
        &self.bytes
    }

    /// The polynomial `a` and the backend.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// Verifies as lattisigns512 does, which its signatures need. Anyone can turn a signature that
    /// this accepts into others that it accepts too; [`Verifier::verify`] refuses those.
    ///
    /// # Errors
    ///
    /// The signature is not of this message under this key.
    pub fn verify_compatible(
        &self,
        message: &[u8],
        signature: &Signature,
    ) -> signature::Result<()> {
        Ok(self.check(&[message], signature, Rule::Compatible)?)
    }

    fn check(&self, message: &[&[u8]], signature: &Signature, rule: Rule) -> Result<(), Error> {
        if rule == Rule::Strict && signature.uses_slots() {
            return Err(Error::NotCanonical);
        }
        let (backend, hash) = (self.parameters.backend(), signature.hash());

        let Aligned(u) = &mut Aligned([0; DEGREE]);
        vectorize!(backend, {
            for (wide, z) in u.iter_mut().zip(signature.z1()) {
                *wide = z.into();
            }
        });
        self.parameters.multiply(u);

        let Aligned(t) = &mut Aligned([0; 3 * DEGREE]);
        unpack_public(backend, &self.bytes, t);
        challenge::complete(backend, t);
        // Below 48p + 32p in size.
        Challenge::new(&hash).subtract_product(backend, t, u);

        let (mut z2, mut buckets) = ([0; DEGREE], [0; DEGREE]);
        signature.z2(backend, &mut z2);
        let has_idle_code = vectorize!(backend, {
            let mut idle_codes = 0;
            for ((bucket, &u), &z2) in buckets.iter_mut().zip(u.iter()).zip(&z2) {
                let z2 = i32::from(z2);
                *bucket = high(u + z2);
                idle_codes |= z2 * i32::from(is_idle_vartime(u + z2, z2));
            }
            idle_codes != 0
        });

        if challenge::hash(&buckets, message) != hash {
            Err(Error::Mismatch)
        } else if rule == Rule::Strict && has_idle_code {
            Err(Error::NotCanonical)
        } else {
            Ok(())
        }
    }
}

impl MultipartVerifier<Signature> for VerifyingKey {
    fn multipart_verify(&self, message: &[&[u8]], signature: &Signature) -> signature::Result<()> {
        Ok(self.check(message, signature, Rule::Strict)?)
    }
}

/// The strict verifier. It demands no escapes, empty slots, and no carry that changes nothing,
/// which leaves one encoding for each hash and z1.
impl Verifier<Signature> for VerifyingKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl AsRef<[u8]> for VerifyingKey {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Hash for VerifyingKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl fmt::Debug for VerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "VerifyingKey({:02x?}.., {:?})",
            &self.bytes[..6],
            self.parameters
        )
    }
}
