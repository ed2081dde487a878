//! GeMSS and the relatives that share its formats.

use std::io::BufRead;

use anyhow::Result;
use gemss::mq_gf2::System;
use gemss::runtime::{SigningKey, VerifyingKeyRef};
use gemss::{Backend, MessageDigest, MessageHasher, Numbers, Parameters, kat};

use super::{KeyPair, Scheme, Signer, Verifier, absorb};
use crate::Kind;

pub(super) fn digest(
    mut hasher: MessageHasher,
    message: &mut dyn BufRead,
) -> Result<MessageDigest> {
    absorb(message, |piece| hasher.update(piece))?;
    Ok(hasher.finish())
}

impl Scheme for Parameters {
    fn name(&self) -> String {
        self.to_string()
    }

    fn parameters(&self) -> Option<Parameters> {
        Some(*self)
    }

    fn numbers(&self) -> Option<Numbers> {
        Some(self.numbers())
    }

    fn attack_estimate(&self) -> String {
        self.attack_estimate().to_string()
    }

    fn len_of(&self, kind: Kind) -> usize {
        match kind {
            Kind::SecretKey => self.secret_key_len(),
            Kind::PublicKey => self.public_key_len(),
            Kind::Signature => self.signature_len(),
        }
    }

    fn seed_len(&self) -> usize {
        self.secret_key_len()
    }

    fn generate(&self, seed: &[u8]) -> Result<KeyPair> {
        let key = SigningKey::from_bytes(*self, seed)?;
        Ok(KeyPair {
            secret: key.as_bytes().to_vec().into(),
            public: key.verifying_key().into_bytes(),
        })
    }

    fn signer(&self, secret_key: &[u8]) -> Result<Signer> {
        let key = SigningKey::from_bytes(*self, secret_key)?;
        Ok(Box::new(move |message| {
            let digest = digest(key.parameters().hasher(), message)?;
            Ok(key.sign_digest(&digest)?.to_vec())
        }))
    }

    fn verifier<'a>(&self, public_key: &'a [u8]) -> Result<Verifier<'a>> {
        let key = VerifyingKeyRef::new(*self, public_key)?;
        Ok(Box::new(move |message, signature| {
            let digest = digest(key.parameters().hasher(), message)?;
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
