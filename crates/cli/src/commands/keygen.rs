use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gemss_cli::{Kind, Set, Wiped};

use crate::output::{self, Outputs};
use crate::progress::Progress;
use crate::{remark, report};

/// Make a key pair, and print the set's attack estimate
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss keygen --set redgemss128 --secret-key key.pem --public-key key.pub
  gemss keygen --set gemss128 --seed 000102030405060708090a0b0c0d0e0f \\
      --raw --secret-key sk.bin --public-key pk.bin")]
pub(crate) struct Args {
    /// The parameter set, from `gemss list`; there is no default
    #[arg(long)]
    set: Set,
    /// Derive the keys from this seed, which other users can see in the process list
    #[arg(long, value_name = "HEX")]
    seed: Option<String>,
    /// Where to write the secret key, with mode 0600
    #[arg(long, value_name = "FILE")]
    secret_key: PathBuf,
    /// Where to write the public key
    #[arg(long, value_name = "FILE")]
    public_key: PathBuf,
    /// Write bare bytes, not PEM
    #[arg(long)]
    raw: bool,
    /// Replace existing files
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (set, seed) = (&self.set, self.seed()?);
        let mut outputs = Outputs::new(self.force, &[]);
        let mut secret = outputs.create_secret(&self.secret_key)?;
        let mut public = outputs.create(&self.public_key)?;
        let writes_files_only = secret.is_file() && public.is_file();

        let progress = Progress::waiting("generating").shown();
        let pair = set.generate(&seed, &mut |done, total| progress.report(done, total))?;
        drop(progress);

        secret.write_item(set, Kind::SecretKey, &pair.secret, self.raw)?;
        public.write_item(set, Kind::PublicKey, &pair.public, self.raw)?;
        secret.sync()?;
        public.sync()?;
        // An old secret key is the one thing that cannot be made again, so it goes last.
        output::commit([public, secret])?;

        if writes_files_only {
            return report::print(report::warning(set) + "\n");
        }
        remark(report::warning(set));
        Ok(())
    }

    fn seed(&self) -> Result<Wiped> {
        let mut seed = Wiped::from(vec![0; self.set.seed_len()]);
        let Some(digits) = self.seed.as_deref().map(str::trim) else {
            getrandom::fill(&mut seed).context("the system has no randomness to give")?;
            return Ok(seed);
        };
        ensure!(
            digits.len() == 2 * seed.len(),
            "a {} seed has {} bytes, which is {} hexadecimal digits, not {}",
            self.set,
            seed.len(),
            2 * seed.len(),
            digits.chars().count()
        );
        hex::decode_to_slice(digits, &mut seed).context("the seed is not hexadecimal")?;
        Ok(seed)
    }
}
