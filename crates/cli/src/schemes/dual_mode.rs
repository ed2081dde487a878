//! DualModeMS, both layers.

use anyhow::{Context, Result};
use gemss::dual_mode::runtime::{SigningKey, VerifyingKey};
use gemss::dual_mode::{MessageDigest, Parameters};
use gemss::kat;

use super::{KeyPair, Scheme, Signer, Verifier, describe_by_parameters};
use crate::Message;

/// The hash starts with the message's length, so a stream must be read to its end first.
fn digest(set: Parameters, message: Message<'_>) -> Result<MessageDigest> {
    let Some(len) = message.len else {
        let bytes = message
            .hold()
            .context("a message that is not in a file has no known length")?;
        return digest(set, Message::of(&mut bytes.as_slice()));
    };
    let mut hasher = set.hasher(len);
    message.absorb(|piece| hasher.update(piece))?;
    hasher
        .finish()
        .context("the message file changed while it was read")
}

fn pair(key: &SigningKey) -> KeyPair {
    KeyPair::new(key.as_bytes(), key.verifying_key().as_bytes())
}

impl Scheme for Parameters {
    describe_by_parameters!();

    fn seed_len(&self) -> usize {
        self.seed_len()
    }

    fn generate(&self, seed: &[u8], progress: &mut dyn FnMut(usize, usize)) -> Result<KeyPair> {
        let key = SigningKey::from_seed_with_progress(*self, seed, &mut |step| {
            progress(step.done, step.total);
        })?;
        Ok(pair(&key))
    }

    fn signer(&self, secret_key: &[u8]) -> Result<Signer> {
        let (set, key) = (*self, SigningKey::from_bytes(*self, secret_key)?);
        Ok(Box::new(move |message| {
            Ok(key.sign_digest(&digest(set, message)?)?)
        }))
    }

    fn verifier<'a>(&self, public_key: &'a [u8]) -> Result<Verifier<'a>> {
        let (set, key) = (*self, VerifyingKey::from_bytes(*self, public_key)?);
        Ok(Box::new(move |message, signature| {
            Ok(key.verify_digest(&digest(set, message)?, signature).is_ok())
        }))
    }

    fn caveat(&self) -> Option<&'static str> {
        self.is_reconstructed().then_some(
            "Its outer parameters are reconstructed, and may match no other implementation.",
        )
    }

    fn algorithm_name(&self) -> &'static str {
        "DualModeMS"
    }

    fn answer(&self, input: kat::Input) -> Result<kat::Record> {
        let mut drbg = kat::Drbg::new(&input.seed);
        let key = SigningKey::try_generate(*self, &mut drbg)?;
        let signed = self.attach(
            &key.sign_with_rng(&mut drbg, &input.message)?,
            &input.message,
        );
        Ok(pair(&key).record(input, signed))
    }
}
