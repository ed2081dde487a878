//! Public keys, and the two verifiers.

use alloc::boxed::Box;
use core::fmt;
use core::hash::{Hash, Hasher};

use signature::{MultipartVerifier, Verifier};

use crate::challenge::{self, Challenge, Rotations};
use crate::encoding::{pack_public, sized, unpack_public};
use crate::ring::{Coefficients, DEGREE};
use crate::rounding::high;
use crate::vectorize::vectorize;
use crate::{Error, PUBLIC_KEY_BYTES, Parameters, Signature};

/// The public polynomial t = a·s1 + s2.
#[derive(Clone, PartialEq, Eq)]
pub struct VerifyingKey {
    bytes: Box<[u8; PUBLIC_KEY_BYTES]>,
    t: Box<Rotations<i32>>,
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
        let bytes = Box::new(*sized("public key", bytes)?);
        let (mut t, parameters) = (Box::new([0; _]), Parameters::default());
        unpack_public(parameters.backend(), &bytes, &mut t[..DEGREE])?;
        challenge::complete(parameters.backend(), &mut t);
        Ok(Self {
            bytes,
            t,
            parameters,
        })
    }

    pub(crate) fn new(t: &[i32; DEGREE], parameters: Parameters) -> Self {
        let mut bytes = Box::new([0; PUBLIC_KEY_BYTES]);
        pack_public(parameters.backend(), t, &mut bytes);
        let mut table = Box::new([0; _]);
        table[..DEGREE].copy_from_slice(t);
        challenge::complete(parameters.backend(), &mut table);
        Self {
            bytes,
            t: table,
            parameters,
        }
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

        let mut u = Coefficients::new();
        vectorize!(backend, {
            for (wide, z) in u.iter_mut().zip(signature.z1()) {
                *wide = z.into();
            }
        });
        self.parameters.multiply(&mut u);
        // Below 48p + 32p in size.
        Challenge::new(&hash).subtract_product(backend, &self.t, &mut u);

        let (mut z2, mut buckets) = ([0; DEGREE], [0; DEGREE]);
        signature.z2(backend, &mut z2);
        let has_idle_code = vectorize!(backend, {
            let mut has_idle_code = false;
            for ((bucket, &u), &z2) in buckets.iter_mut().zip(u.iter()).zip(&z2) {
                *bucket = high(u + i32::from(z2));
                has_idle_code |= (z2 != 0) & (*bucket == high(u));
            }
            has_idle_code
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
            "VerifyingKey(t = {:?}.., {:?})",
            &self.t[..3],
            self.parameters
        )
    }
}
