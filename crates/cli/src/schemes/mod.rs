//! What the commands need of a signature scheme.

mod dual_mode;
mod glp;
mod gui;
mod hfev;

use anyhow::{Result, bail};
use gemss::mq_gf2::System;
use gemss::{Numbers, Parameters, kat};

pub(crate) use self::glp::Glp;
use crate::{Kind, Message, Wiped};

/// The bytes of a new key pair.
#[derive(Debug)]
pub struct KeyPair {
    /// The secret key.
    pub secret: Wiped,
    /// The public key.
    pub public: Vec<u8>,
}

impl KeyPair {
    fn new(secret: &[u8], public: impl Into<Vec<u8>>) -> Self {
        let (secret, public) = (secret.to_vec().into(), public.into());
        Self { secret, public }
    }

    fn record(self, input: kat::Input, signed_message: Vec<u8>) -> kat::Record {
        kat::Record {
            input,
            public_key: self.public,
            secret_key: self.secret.to_vec(),
            signed_message,
        }
    }
}

/// Signs a message.
pub type Signer = Box<dyn Fn(Message<'_>) -> Result<Vec<u8>>>;

/// Tells whether a signature is one of a message.
pub type Verifier<'a> = Box<dyn Fn(Message<'_>, &[u8]) -> Result<bool> + 'a>;

/// One parameter set of one scheme, with keys and signatures as plain bytes.
pub trait Scheme: Send + Sync {
    /// The name, in lower case.
    fn name(&self) -> String;

    /// The set as a relative of GeMSS, if it is one.
    fn parameters(&self) -> Option<Parameters> {
        None
    }

    /// The numbers of the HFEv- trapdoor, if there is one.
    fn numbers(&self) -> Option<Numbers>;

    /// The estimated cost of breaking the set, in words.
    fn attack_estimate(&self) -> String;

    /// The bytes in a key or signature.
    fn len_of(&self, kind: Kind) -> usize;

    /// The bytes in a seed.
    fn seed_len(&self) -> usize;

    /// The key pair of a seed. Slow schemes tell `progress` the steps done and their total.
    ///
    /// # Errors
    ///
    /// The seed has the wrong length.
    fn generate(&self, seed: &[u8], progress: &mut dyn FnMut(usize, usize)) -> Result<KeyPair>;

    /// Reads a secret key, for deterministic signing.
    ///
    /// # Errors
    ///
    /// The key is malformed.
    fn signer(&self, secret_key: &[u8]) -> Result<Signer>;

    /// Reads a public key.
    ///
    /// # Errors
    ///
    /// The key is malformed.
    fn verifier<'a>(&self, public_key: &'a [u8]) -> Result<Verifier<'a>>;

    /// What a user should know besides the attack estimate.
    fn caveat(&self) -> Option<&'static str> {
        None
    }

    /// The name in the first line of a known-answer file.
    fn algorithm_name(&self) -> &'static str;

    /// One record of a known-answer file.
    ///
    /// # Errors
    ///
    /// The set is so small that the message has no signature.
    fn answer(&self, input: kat::Input) -> Result<kat::Record>;

    /// The equations of a public key.
    ///
    /// # Errors
    ///
    /// The key is malformed, or holds no equations.
    fn system(&self, _public_key: &[u8]) -> Result<System> {
        bail!("a {} public key is not a quadratic system", self.name())
    }
}

/// The methods that every HFEv- `Parameters` type answers with its own of the same name.
macro_rules! describe_by_parameters {
    () => {
        fn name(&self) -> String {
            self.to_string()
        }

        fn numbers(&self) -> Option<gemss::Numbers> {
            Some(self.numbers())
        }

        fn attack_estimate(&self) -> String {
            self.attack_estimate().to_string()
        }

        fn len_of(&self, kind: $crate::Kind) -> usize {
            match kind {
                $crate::Kind::SecretKey => self.secret_key_len(),
                $crate::Kind::PublicKey => self.public_key_len(),
                $crate::Kind::Signature => self.signature_len(),
            }
        }
    };
}
use describe_by_parameters;
