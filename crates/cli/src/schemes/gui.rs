//! Gui, as submitted to NIST.

use anyhow::Result;
use gemss::gui::Parameters;
use gemss::gui::runtime::{SigningKey, VerifyingKeyRef};
use gemss::kat;
use gemss::mq_gf2::System;

use super::{KeyPair, Scheme, Signer, Verifier, describe_by_parameters};

impl Scheme for Parameters {
    describe_by_parameters!();

    fn seed_len(&self) -> usize {
        self.seed_len()
    }

    fn generate(&self, seed: &[u8], _: &mut dyn FnMut(usize, usize)) -> Result<KeyPair> {
        let key = SigningKey::from_seed(*self, seed)?;
        Ok(KeyPair::new(
            key.as_bytes(),
            key.verifying_key().into_bytes(),
        ))
    }

    fn signer(&self, secret_key: &[u8]) -> Result<Signer> {
        let key = SigningKey::from_bytes(*self, secret_key)?;
        Ok(Box::new(move |message| {
            Ok(key.sign_digest(&message.digest(key.parameters().hasher())?)?)
        }))
    }

    fn verifier<'a>(&self, public_key: &'a [u8]) -> Result<Verifier<'a>> {
        let (key, hasher) = (VerifyingKeyRef::new(*self, public_key)?, self.hasher());
        Ok(Box::new(move |message, signature| {
            Ok(key
                .verify_digest(&message.digest(hasher.clone())?, signature)
                .is_ok())
        }))
    }

    fn algorithm_name(&self) -> &'static str {
        "Gui"
    }

    fn answer(&self, input: kat::Input) -> Result<kat::Record> {
        let mut drbg = kat::Drbg::new(&input.seed);
        let key = SigningKey::try_generate(*self, &mut drbg)?;
        let signed = self.attach(
            &key.sign_with_rng(&mut drbg, &input.message)?,
            &input.message,
        );
        Ok(KeyPair::new(key.as_bytes(), key.verifying_key().into_bytes()).record(input, signed))
    }

    fn system(&self, public_key: &[u8]) -> Result<System> {
        Ok(VerifyingKeyRef::new(*self, public_key)?
            .system()
            .to_system())
    }
}
