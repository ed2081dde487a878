use std::path::PathBuf;

use anyhow::{Context, Result};
use gemss_cli::Kind;

use crate::input::{self, Encoding};
use crate::output::{self, Outputs};
use crate::progress::Progress;

/// Write a detached signature of a message
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss sign --secret-key key.pem --signature report.sig report.pdf
  tar c docs | gemss sign --raw --set gemss128 --secret-key sk.bin --signature docs.sig")]
pub(crate) struct Args {
    /// The secret key
    #[arg(long, value_name = "FILE")]
    secret_key: PathBuf,
    /// Where to write the signature, or - for standard output
    #[arg(long, value_name = "FILE")]
    signature: PathBuf,
    #[command(flatten)]
    encoding: Encoding,
    /// Replace an existing signature file
    #[arg(long)]
    force: bool,
    /// The message, or - for standard input
    #[arg(value_name = "MESSAGE_FILE", default_value = "-")]
    message: PathBuf,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let inputs = [&*self.secret_key, &*self.message];
        input::check_one_standard_input(&inputs)?;
        let key = self.encoding.read(&self.secret_key, Kind::SecretKey)?;
        let mut output = Outputs::new(self.force, &inputs).create(&self.signature)?;

        let progress = Progress::waiting("expanding the key").shown();
        let sign = (key.set.signer(&key.bytes)).with_context(|| input::name(&self.secret_key))?;
        drop(progress);

        let signature = input::stream(&self.message, "signing", sign)?;
        output.write_item(&key.set, Kind::Signature, &signature, self.encoding.raw)?;
        output::commit([output])
    }
}
