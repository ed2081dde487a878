//! This workspace's schemes, through their public interfaces.

use gemss::runtime;
use gf2n_simd::Backend;
use glp_signature::signature::{Keypair, RandomizedSigner, Verifier};
use rand::Rng;

use crate::implementation::{BATCH, Check, Fixture, Implementation, Random, Signed};

/// Any set of `gemss::Parameters`.
pub(crate) fn hfe(name: &str, backend: Backend) -> Box<dyn Implementation> {
    let parameters = name.parse().expect("the name of a set");
    Box::new(Hfe {
        parameters,
        backend,
    })
}

struct Hfe {
    parameters: gemss::Parameters,
    backend: Backend,
}

impl Hfe {
    fn signing_key(&self, seed: &[u8]) -> runtime::SigningKey {
        runtime::SigningKey::from_bytes_with_backend(self.parameters, seed, self.backend)
            .expect("a seed")
    }

    fn key<'a>(&self, fixture: &'a Fixture) -> runtime::VerifyingKeyRef<'a> {
        let key = runtime::VerifyingKeyRef::new(self.parameters, &fixture.public_key);
        key.expect("a generated key").with_backend(self.backend)
    }
}

impl Implementation for Hfe {
    fn keygen(&self, random: &mut Random, sink: &mut dyn FnMut(&[u8], &[u8])) {
        let mut seed = vec![0; self.parameters.secret_key_len()];
        random.fill_bytes(&mut seed);
        sink(self.signing_key(&seed).verifying_key().as_bytes(), &seed);
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Signed {
        let signed = self
            .signing_key(secret_key)
            .sign_counting_attempts(random, message);
        let (signature, attempts) = signed.expect("a preimage");
        (
            signature.to_vec(),
            attempts as f64 / self.parameters.expected_attempts(),
        )
    }

    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a> {
        Box::new(|index| {
            let (message, signature) = &fixture.signed[index];
            self.key(fixture).verify(message, signature).is_ok()
        })
    }

    fn prepared_verifier<'a>(&'a self, fixture: &'a Fixture) -> Option<Check<'a>> {
        let key = self.key(fixture).prepare();
        Some(Box::new(move |index| {
            let (message, signature) = &fixture.signed[index];
            key.verify(message, signature).is_ok()
        }))
    }

    fn batch_verifier<'a>(&'a self, fixture: &'a Fixture) -> Option<Check<'a>> {
        let pairs = fixture
            .signed
            .iter()
            .map(|(message, signature)| (&message[..], &signature[..]));
        let pairs: Vec<_> = pairs.cycle().take(BATCH + fixture.signed.len()).collect();
        Some(Box::new(move |index| {
            let results = self.key(fixture).verify_batch(&pairs[index..][..BATCH]);
            results.iter().all(Result::is_ok)
        }))
    }
}

pub(crate) fn glp(_: &str, backend: Backend) -> Box<dyn Implementation> {
    Box::new(Glp(
        glp_signature::Parameters::default().with_backend(backend)
    ))
}

struct Glp(glp_signature::Parameters);

impl Implementation for Glp {
    fn keygen(&self, random: &mut Random, sink: &mut dyn FnMut(&[u8], &[u8])) {
        let key = glp_signature::SigningKey::generate(random).with_parameters(self.0.clone());
        sink(key.verifying_key().as_bytes(), key.as_bytes());
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Signed {
        let key = glp_signature::SigningKey::from_bytes(secret_key).expect("a generated key");
        let key = key.with_parameters(self.0.clone());
        (key.sign_with_rng(random, message).as_bytes().to_vec(), 1.0)
    }

    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a> {
        Box::new(|index| {
            let (message, signature) = &fixture.signed[index];
            let key = glp_signature::VerifyingKey::from_bytes(&fixture.public_key);
            let key = key
                .expect("a generated key")
                .with_parameters(self.0.clone());
            glp_signature::Signature::from_bytes(signature)
                .is_ok_and(|signature| key.verify(message, &signature).is_ok())
        })
    }
}
