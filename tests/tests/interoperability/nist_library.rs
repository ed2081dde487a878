//! Any shared library with NIST's `crypto_sign` interface.
//!
//! `NIST_LIBRARIES` lists paths, separated as in `PATH`. Each file is named `<set>.so` or
//! `<set>.<anything>.so`, and follows [`gemss_benches::peer`].

use std::path::{self, Path};

use gemss::Backend;
use gemss::kat::Drbg;
use gemss::rand_core::Rng;
use gemss_benches::peer::{self, Sizes};
use gemss_tests::{Check, Scheme, seeded_rng};
use glp_signature::ring::{MODULUS, Polynomial, Ring, Spectrum};
use glp_signature::{Parameters, Signature, VerifyingKey};

use crate::{Peer, exchange};

struct Library {
    peer: peer::Peer,
    rng: Drbg,
    message_first: bool,
}

impl Peer for Library {
    fn generate(&mut self) -> [Vec<u8>; 2] {
        let keys = self.peer.keypair(&mut |bytes| self.rng.fill_bytes(bytes));
        [keys.secret.to_vec(), keys.public.to_vec()]
    }

    fn sign(&mut self, secret_key: &[u8], message: &[u8]) -> Vec<u8> {
        let source = &mut |bytes: &mut [u8]| self.rng.fill_bytes(bytes);
        let signed = self.peer.sign(&secret_key.into(), message, source);
        let signature = match self.message_first {
            true => signed.strip_prefix(message),
            false => signed.strip_suffix(message),
        };
        signature.expect("the message is attached").to_vec()
    }

    fn verify(&mut self, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
        let signed = match self.message_first {
            true => [message, signature].concat(),
            false => [signature, message].concat(),
        };
        let opened = self.peer.open(&public_key.into(), &signed[..].into());
        opened.is_some_and(|opened| *opened == *message)
    }
}

/// A GLP library has a polynomial `a` of its own, which is (t - s2)/s1 for any of its key pairs.
fn recover_parameters([secret, public]: [Vec<u8>; 2]) -> Parameters {
    let ternary =
        |packed: &[u8]| Polynomial::from_fn(|i| 1 - i32::from(packed[i / 4] >> (2 * (i % 4)) & 3));
    let t = Polynomial::from_fn(|i| {
        public[3 * i..][..3]
            .iter()
            .rfold(0, |t, &byte| t << 8 | i32::from(byte))
    });
    let (ring, (s1, s2)) = (Ring::default(), secret.split_at(secret.len() / 2));
    let s1 = ring.ntt(&ternary(s1));
    let inverse = (0..23).rfold(Spectrum::from_fn(|_| 1), |power, bit| {
        let square = ring.mul_spectra(&power, &power);
        match (MODULUS - 2) >> bit & 1 {
            1 => ring.mul_spectra(&square, &s1),
            _ => square,
        }
    });
    Parameters::new(&(&t - &ternary(s2)) * &ring.inverse_ntt(&inverse))
}

/// The signatures of lattisigns512 are not canonical.
pub(crate) fn compatible_verifier(parameters: Parameters, public_key: &[u8]) -> Check<'_> {
    let key = VerifyingKey::from_bytes(public_key)
        .unwrap()
        .with_parameters(parameters);
    Box::new(move |message, signature| {
        Signature::from_bytes(signature).is_ok_and(|s| key.verify_compatible(message, &s).is_ok())
    })
}

fn exchange_with(path: &Path) {
    println!("{}", path.display());
    let name = path.file_prefix().and_then(|name| name.to_str());
    let mut scheme = Scheme::named(name.expect("a library is named after its set"));
    let key = scheme.generate(&mut seeded_rng(1), Backend::current());
    let sizes = Sizes {
        public_key: key.public().len(),
        secret_key: key.secret().len(),
        signature: key.sign(b"").len(),
    };
    let mut library = Library {
        // SAFETY: whoever names a library vouches for it, and only this thread uses it.
        peer: unsafe { peer::Peer::load(path, sizes) }.unwrap_or_else(|error| panic!("{error}")),
        rng: seeded_rng(2),
        message_first: matches!(scheme, Scheme::Gui(_)),
    };
    if let Scheme::Glp(parameters) = &mut scheme {
        *parameters = recover_parameters(library.generate());
    }
    exchange(&scheme, &mut library);
}

#[test]
#[ignore = "needs the paths of shared libraries in NIST_LIBRARIES"]
fn each_named_library() {
    let paths = std::env::var_os("NIST_LIBRARIES").expect("NIST_LIBRARIES is not set");
    // The loader would look a bare file name up among the system's libraries.
    std::env::split_paths(&paths).for_each(|path| exchange_with(&path::absolute(path).unwrap()));
}
