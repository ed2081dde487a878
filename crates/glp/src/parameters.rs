//! The public polynomial `a`, which all keys of a system share.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use gf2n_simd::Backend;
use once_cell::race::OnceBox;
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

use crate::PUBLIC_KEY_BYTES;
use crate::encoding::pack_public;
use crate::ring::{DEGREE, MODULUS, Polynomial, Prepared, Ring};

struct Shared {
    a: Polynomial,
    prepared: Prepared,
    digest: [u8; 32],
}

/// The public polynomial `a`, and the backend to compute on. Clones share their tables.
///
/// Keys do not record `a`: the signer and the verifier have to agree on it. The default is
/// `Parameters::from_seed(b"glp512")`. Equality compares `a` alone.
#[derive(Clone)]
pub struct Parameters {
    shared: Arc<Shared>,
    ring: Ring,
}

impl Parameters {
    /// Uses the given `a`, such as that of lattisigns512. It must be uniformly random: whoever
    /// picks a special one can recover keys.
    pub fn new(a: Polynomial) -> Self {
        let ring = Ring::default();
        let mut bytes = [0; PUBLIC_KEY_BYTES];
        pack_public(ring.backend, a.coefficients(), &mut bytes);
        let shared = Arc::new(Shared {
            prepared: ring.prepare(&a),
            digest: Sha256::digest(bytes).into(),
            a,
        });
        Self { shared, ring }
    }

    /// Derives `a` from SHAKE128 of `seed`. Each coefficient in turn is the low 23 bits of the next
    /// three bytes, little-endian; values of p and more are skipped.
    pub fn from_seed(seed: &[u8]) -> Self {
        let mut stream = Shake128::default().chain(seed).finalize_xof();
        Self::new(Polynomial::from_fn(|_| {
            loop {
                let mut bytes = [0; 4];
                stream.read(&mut bytes[..3]);
                let candidate = i32::from_le_bytes(bytes) & 0x7f_ffff;
                if candidate < MODULUS {
                    return candidate;
                }
            }
        }))
    }

    /// The same `a` on another backend. AES and SHA-2 choose their own instructions regardless.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.ring = Ring::new(backend);
        self
    }

    /// The polynomial `a`.
    pub fn a(&self) -> &Polynomial {
        &self.shared.a
    }

    /// The backend of the keys that are made with these parameters.
    pub fn backend(&self) -> Backend {
        self.ring.backend
    }

    pub(crate) fn ring(&self) -> Ring {
        self.ring
    }

    /// SHA-256 of `a`, encoded like a public key.
    pub(crate) fn digest(&self) -> &[u8; 32] {
        &self.shared.digest
    }

    /// Multiplies coefficients below p in size by `a`, leaving them below 48p.
    pub(crate) fn multiply(&self, coefficients: &mut [i32; DEGREE]) {
        self.ring.mul_unreduced(coefficients, &self.shared.prepared);
    }
}

impl Default for Parameters {
    fn default() -> Self {
        static DEFAULT: OnceBox<Parameters> = OnceBox::new();
        let derive = || Box::new(Self::from_seed(crate::NAME.as_bytes()));
        DEFAULT.get_or_init(derive).clone()
    }
}

impl PartialEq for Parameters {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl Eq for Parameters {}

impl fmt::Debug for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = &self.a().coefficients()[..3];
        write!(f, "Parameters(a = {start:?}.., {})", self.backend())
    }
}
