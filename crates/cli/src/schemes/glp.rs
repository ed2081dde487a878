//! The GLP lattice signature.

use anyhow::Result;
use gemss::{Numbers, kat};
use glp_signature::signature::{Keypair, RandomizedSigner, Signer as _, Verifier as _};
use glp_signature::{Signature, SigningKey, VerifyingKey};

use super::{KeyPair, Scheme, Signer, Verifier, hold};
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

    fn generate(&self, seed: &[u8]) -> Result<KeyPair> {
        let key = SigningKey::from_seed(seed.try_into()?);
        Ok(KeyPair {
            secret: key.as_bytes().to_vec().into(),
            public: key.verifying_key().as_bytes().to_vec(),
        })
    }

    fn signer(&self, secret_key: &[u8]) -> Result<Signer> {
        let key = SigningKey::from_bytes(secret_key)?;
        Ok(Box::new(move |message| {
            Ok(key.try_sign(&hold(message)?)?.as_bytes().to_vec())
        }))
    }

    fn verifier<'a>(&self, public_key: &'a [u8]) -> Result<Verifier<'a>> {
        let key = VerifyingKey::from_bytes(public_key)?;
        Ok(Box::new(move |message, signature| {
            let message = hold(message)?;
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
        Ok(kat::Record {
            public_key: key.verifying_key().as_bytes().to_vec(),
            secret_key: key.as_bytes().to_vec(),
            signed_message: [signature.as_bytes(), &input.message[..]].concat(),
            input,
        })
    }
}
