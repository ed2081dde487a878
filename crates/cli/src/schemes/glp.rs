//! The GLP lattice signature.

use anyhow::Result;
use gemss::{Numbers, kat};
use glp_signature::signature::{Keypair, RandomizedSigner, Signer as _, Verifier as _};
use glp_signature::{Signature, SigningKey, VerifyingKey};

use super::{KeyPair, Scheme, Signer, Verifier};
use crate::Kind;

pub(crate) struct Glp;

impl Scheme for Glp {
    fn name(&self) -> String {
        glp_signature::NAME.into()
    }

    fn numbers(&self) -> Option<Numbers> {
        None
    }

    fn attack_estimate(&self) -> String {
        glp_signature::ATTACK_ESTIMATE.into()
    }

    fn len_of(&self, kind: Kind) -> usize {
        match kind {
            Kind::SecretKey => glp_signature::SECRET_KEY_BYTES,
            Kind::PublicKey => glp_signature::PUBLIC_KEY_BYTES,
            Kind::Signature => glp_signature::SIGNATURE_BYTES,
        }
    }

    fn seed_len(&self) -> usize {
        32
    }

    fn generate(&self, seed: &[u8], _: &mut dyn FnMut(usize, usize)) -> Result<KeyPair> {
        let key = SigningKey::from_seed(seed.try_into()?);
        Ok(KeyPair::new(key.as_bytes(), key.verifying_key().as_bytes()))
    }

    fn signer(&self, secret_key: &[u8]) -> Result<Signer> {
        let key = SigningKey::from_bytes(secret_key)?;
        Ok(Box::new(move |message| {
            Ok(key.try_sign(&message.hold()?)?.as_bytes().to_vec())
        }))
    }

    fn verifier<'a>(&self, public_key: &'a [u8]) -> Result<Verifier<'a>> {
        let key = VerifyingKey::from_bytes(public_key)?;
        Ok(Box::new(move |message, signature| {
            let message = message.hold()?;
            let signature = Signature::from_bytes(signature);
            Ok(signature.is_ok_and(|signature| key.verify(&message, &signature).is_ok()))
        }))
    }

    fn algorithm_name(&self) -> &'static str {
        "GLP"
    }

    fn answer(&self, input: kat::Input) -> Result<kat::Record> {
        let mut drbg = kat::Drbg::new(&input.seed);
        let key = SigningKey::generate(&mut drbg);
        let signature = key.try_sign_with_rng(&mut drbg, &input.message)?;
        let signed = [signature.as_bytes(), &input.message[..]].concat();
        Ok(KeyPair::new(key.as_bytes(), key.verifying_key().as_bytes()).record(input, signed))
    }
}
