use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gemss_cli::Kind;

use crate::input::{self, Encoding};
use crate::report;

/// Check a detached signature
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss verify --public-key key.pub --signature report.sig report.pdf
  tar c docs | gemss verify --raw --set gemss128 --public-key pk.bin --signature docs.sig

Exit status: 0 valid, 1 invalid, 2 if the check could not be made.")]
pub(crate) struct Args {
    /// The public key
    #[arg(long, value_name = "FILE")]
    public_key: PathBuf,
    /// The signature
    #[arg(long, value_name = "FILE")]
    signature: PathBuf,
    #[command(flatten)]
    encoding: Encoding,
    /// The message, or - for standard input
    #[arg(value_name = "MESSAGE_FILE", default_value = "-")]
    message: PathBuf,
}

/// The one failure whose exit status is 1.
#[derive(Debug)]
pub(crate) struct Invalid;

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("invalid signature: it does not match this message and key")
    }
}

impl std::error::Error for Invalid {}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        input::check_one_standard_input(&[&self.public_key, &self.signature, &self.message])?;
        let key = self.encoding.read(&self.public_key, Kind::PublicKey)?;
        let signature = self.encoding.read(&self.signature, Kind::Signature)?;
        let set = &key.set;
        ensure!(
            signature.set == *set,
            "the public key is of the set {set}, but the signature is of {}",
            signature.set
        );
        let verify = (set.verifier(&key.bytes)).with_context(|| input::name(&self.public_key))?;
        let is_valid = input::stream(&self.message, "verifying", |message| {
            verify(message, &signature.bytes)
        })?;
        ensure!(is_valid, Invalid);
        report::print(format!("valid {set} signature\n"))
    }
}
