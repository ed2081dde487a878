//! Eight key pairs and signatures made by lattisigns512, with 0 to 6 escapes.

use glp_signature::ring::{Polynomial, Ring, Spectrum};
use glp_signature::signature::{Keypair, Signer, Verifier};
use glp_signature::{Backend, Error, Parameters, Signature, SigningKey, VerifyingKey};

use crate::cause;
use crate::oracle::{self, P};

/// The secret key, public key, message and signature of each record.
fn records() -> Vec<[Vec<u8>; 4]> {
    let values: Vec<Vec<u8>> = include_str!("lattisigns512.txt")
        .lines()
        .filter_map(|line| Some(hex::decode(line.split_once('=')?.1.trim()).unwrap()))
        .collect();
    assert_eq!(values.len(), 8 * 4);
    values.as_chunks().0.to_vec()
}

/// The original's `a`, as (t - s2)/s1 from the first key pair.
fn original_a() -> Polynomial {
    let [secret_key, public_key, ..] = &records()[0];
    let ring = Ring::default();
    let s1 = ring.ntt(&oracle::secret(secret_key));
    let inverse = Spectrum::from_fn(|i| {
        let step = |power: i64, bit: u32| {
            let factor = i64::from(s1.values()[i]).pow(((P - 2) >> bit & 1) as u32);
            power * power % P * factor % P
        };
        (0..23).rfold(1, step) as i32
    });
    let difference = &oracle::public(public_key) - &oracle::secret(&secret_key[128..]);
    &difference * &ring.inverse_ntt(&inverse)
}

#[test]
fn original_keys_match_and_only_the_compatible_verifier_accepts() {
    for backend in Backend::available() {
        let parameters = Parameters::new(original_a()).with_backend(backend);
        for [secret_key, public_key, message, signature] in records() {
            let signing_key = SigningKey::from_bytes(&secret_key).unwrap();
            let derived = signing_key
                .with_parameters(parameters.clone())
                .verifying_key();
            assert_eq!(derived.as_ref(), public_key);

            let signature = Signature::from_bytes(&signature).unwrap();
            let key = VerifyingKey::from_bytes(&public_key).unwrap();
            assert_eq!(
                cause(key.verify_compatible(&message, &signature)),
                Some(Error::Mismatch)
            );
            let key = key.with_parameters(parameters.clone());
            assert_eq!(key, derived);
            key.verify_compatible(&message, &signature).unwrap();
            assert_eq!(
                cause(key.verify_compatible(b"other", &signature)),
                Some(Error::Mismatch)
            );
            assert_eq!(
                cause(key.verify(&message, &signature)),
                Some(Error::NotCanonical)
            );
        }
    }
}

#[test]
fn the_original_rules_accept_both_signers() {
    let a = original_a();
    for [secret_key, public_key, message, signature] in records() {
        assert!(oracle::accepts(&a, &public_key, &message, &signature));
        assert!(!oracle::accepts(&a, &public_key, b"other", &signature));
        let key = SigningKey::from_bytes(&secret_key).unwrap();
        let ours = key
            .with_parameters(Parameters::new(a.clone()))
            .sign(&message);
        assert!(oracle::accepts(&a, &public_key, &message, ours.as_ref()));
    }
}
