//! GeMSS and the relatives that share its formats.

use anyhow::Result;
use gemss::mq_gf2::System;
use gemss::runtime::{SigningKey, VerifyingKeyRef};
use gemss::{Backend, Parameters, kat};

use super::{KeyPair, Scheme, Signer, Verifier, describe_by_parameters};

impl Scheme for Parameters {
    describe_by_parameters!();

    fn parameters(&self) -> Option<Parameters> {
        Some(*self)
    }

    fn seed_len(&self) -> usize {
        self.secret_key_len()
    }

    fn generate(&self, seed: &[u8], _: &mut dyn FnMut(usize, usize)) -> Result<KeyPair> {
        let key = SigningKey::from_bytes(*self, seed)?;
        Ok(KeyPair::new(
            key.as_bytes(),
            key.verifying_key().into_bytes(),
        ))
    }

    fn signer(&self, secret_key: &[u8]) -> Result<Signer> {
        let key = SigningKey::from_bytes(*self, secret_key)?;
        Ok(Box::new(move |message| {
            let digest = message.digest(key.parameters().hasher())?;
            Ok(key.sign_digest(&digest)?.to_vec())
        }))
    }

    fn verifier<'a>(&self, public_key: &'a [u8]) -> Result<Verifier<'a>> {
        let key = VerifyingKeyRef::new(*self, public_key)?;
        Ok(Box::new(move |message, signature| {
            let digest = message.digest(key.parameters().hasher())?;
            Ok(key.verify_digest(&digest, signature).is_ok())
        }))
    }

    fn algorithm_name(&self) -> &'static str {
        kat::algorithm_name(self)
    }

    fn answer(&self, input: kat::Input) -> Result<kat::Record> {
        Ok(input.answer(*self, Backend::current())?)
    }

    fn system(&self, public_key: &[u8]) -> Result<System> {
        Ok(VerifyingKeyRef::new(*self, public_key)?
            .system()
            .to_system())
    }
}
