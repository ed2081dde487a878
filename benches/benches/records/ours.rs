//! This workspace's schemes, through their public interfaces.

use gf2n_simd::Backend;
use glp_signature::signature::{Keypair, RandomizedSigner, Verifier};

use crate::implementation::{Check, Fixture, Implementation, Random};

pub(crate) fn glp(_: &str, backend: Backend) -> Box<dyn Implementation> {
    Box::new(Glp(
        glp_signature::Parameters::default().with_backend(backend)
    ))
}

struct Glp(glp_signature::Parameters);

impl Glp {
    fn key(&self, fixture: &Fixture) -> glp_signature::VerifyingKey {
        let key = glp_signature::VerifyingKey::from_bytes(&fixture.public_key);
        key.expect("a generated key")
            .with_parameters(self.0.clone())
    }

    fn verify(
        key: &glp_signature::VerifyingKey,
        (message, signature): &(Vec<u8>, Vec<u8>),
    ) -> bool {
        glp_signature::Signature::from_bytes(signature)
            .is_ok_and(|signature| key.verify(message, &signature).is_ok())
    }
}

impl Implementation for Glp {
    fn keygen(&self, random: &mut Random, sink: &mut dyn FnMut(&[u8], &[u8])) {
        let key = glp_signature::SigningKey::generate(random).with_parameters(self.0.clone());
        sink(key.verifying_key().as_bytes(), key.as_bytes());
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Vec<u8> {
        let key = glp_signature::SigningKey::from_bytes(secret_key).expect("a generated key");
        let key = key.with_parameters(self.0.clone());
        key.sign_with_rng(random, message).as_bytes().to_vec()
    }

    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a> {
        Box::new(|index| Self::verify(&self.key(fixture), &fixture.signed[index]))
    }

    fn prepared_verifier<'a>(&'a self, fixture: &'a Fixture) -> Option<Check<'a>> {
        let key = self.key(fixture);
        Some(Box::new(move |index| {
            Self::verify(&key, &fixture.signed[index])
        }))
    }
}
