//! NIST Gui and DualModeMS, whose secret keys are stored in full.

use gemss::{dual_mode, gui};
use gf2n_simd::Backend;
use rand::Rng;

use crate::implementation::{Check, Fixture, Implementation, Random, Signed};

fn seed(len: usize, random: &mut Random) -> Vec<u8> {
    let mut seed = vec![0; len];
    random.fill_bytes(&mut seed);
    seed
}

pub(crate) fn gui(name: &str, backend: Backend) -> Box<dyn Implementation> {
    Box::new(Gui(name.parse().expect("the name of a set"), backend))
}

struct Gui(gui::Parameters, Backend);

impl Implementation for Gui {
    fn keygen(&self, random: &mut Random, sink: &mut dyn FnMut(&[u8], &[u8])) {
        let seed = seed(self.0.seed_len(), random);
        let key = gui::runtime::SigningKey::from_seed_with_backend(self.0, &seed, self.1)
            .expect("a seed");
        sink(key.verifying_key().as_bytes(), key.as_bytes());
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Signed {
        let (signature, attempts) =
            gui::runtime::SigningKey::from_bytes_with_backend(self.0, secret_key, self.1)
                .and_then(|key| key.sign_counting_attempts(random, message))
                .expect("a generated key");
        (signature, attempts as f64 / self.0.expected_attempts())
    }

    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a> {
        Box::new(|index| {
            let (message, signature) = &fixture.signed[index];
            gui::runtime::VerifyingKeyRef::new(self.0, &fixture.public_key)
                .and_then(|key| key.with_backend(self.1).verify(message, signature))
                .is_ok()
        })
    }
}

pub(crate) fn dual_mode(name: &str, backend: Backend) -> Box<dyn Implementation> {
    Box::new(DualMode(name.parse().expect("the name of a set"), backend))
}

struct DualMode(dual_mode::Parameters, Backend);

impl DualMode {
    fn key(&self, fixture: &Fixture) -> dual_mode::runtime::VerifyingKey {
        let key = dual_mode::runtime::VerifyingKey::from_bytes(self.0, &fixture.public_key);
        key.expect("a generated key").with_backend(self.1)
    }
}

impl Implementation for DualMode {
    fn keygen(&self, random: &mut Random, sink: &mut dyn FnMut(&[u8], &[u8])) {
        let seed = seed(self.0.seed_len(), random);
        let key = dual_mode::runtime::SigningKey::from_seed_with_backend(
            self.0,
            &seed,
            self.1,
            &mut |_| (),
        )
        .expect("a seed");
        sink(key.verifying_key().as_bytes(), key.as_bytes());
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Signed {
        let (signature, attempts) = dual_mode::runtime::SigningKey::from_bytes(self.0, secret_key)
            .and_then(|key| {
                key.with_backend(self.1)
                    .sign_counting_attempts(random, message)
            })
            .expect("a generated key");
        (signature, attempts as f64 / self.0.expected_attempts())
    }

    /// Each holds 64 inner signatures or more.
    fn least_signatures(&self) -> usize {
        3
    }

    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a> {
        Box::new(|index| {
            let (message, signature) = &fixture.signed[index];
            self.key(fixture).verify(message, signature).is_ok()
        })
    }

    fn prepared_verifier<'a>(&'a self, fixture: &'a Fixture) -> Option<Check<'a>> {
        let key = self.key(fixture);
        Some(Box::new(move |index| {
            let (message, signature) = &fixture.signed[index];
            key.verify(message, signature).is_ok()
        }))
    }
}
