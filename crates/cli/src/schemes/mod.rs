//! What the commands need of a signature scheme.

mod glp;
mod hfev;

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, bail, ensure};
use gemss::mq_gf2::System;
use gemss::{Numbers, Parameters, kat};

pub(crate) use self::glp::Glp;
use crate::{Kind, Wiped};

/// The longest message of a scheme that must hold it in memory.
const MAX_HELD_MESSAGE: u64 = 1 << 31;

/// The bytes of a new key pair.
#[derive(Debug)]
pub struct KeyPair {
    /// The secret key.
    pub secret: Wiped,
    /// The public key.
    pub public: Vec<u8>,
}

/// Signs a message.
pub type Signer = Box<dyn Fn(&mut dyn BufRead) -> Result<Vec<u8>>>;

/// Tells whether a signature is one of a message.
pub type Verifier<'a> = Box<dyn Fn(&mut dyn BufRead, &[u8]) -> Result<bool> + 'a>;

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

    /// The key pair of a seed.
    ///
    /// # Errors
    ///
    /// The seed has the wrong length.
    fn generate(&self, seed: &[u8]) -> Result<KeyPair>;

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

/// Passes a message to a hasher, in constant memory.
fn absorb(message: &mut dyn BufRead, mut update: impl FnMut(&[u8])) -> Result<()> {
    loop {
        let len = match message.fill_buf() {
            Ok([]) => return Ok(()),
            Ok(piece) => {
                update(piece);
                piece.len()
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error).context("cannot read the message"),
        };
        message.consume(len);
    }
}

/// The whole message, for a scheme that hashes it more than once.
fn hold(message: &mut dyn BufRead) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let len = message.take(MAX_HELD_MESSAGE + 1).read_to_end(&mut bytes);
    ensure!(
        len.context("cannot read the message")? as u64 <= MAX_HELD_MESSAGE,
        "this scheme holds the message in memory, and takes at most {} GiB",
        MAX_HELD_MESSAGE >> 30
    );
    Ok(bytes)
}
