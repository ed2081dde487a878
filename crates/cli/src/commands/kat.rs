use std::convert::Infallible;
use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::Result;
use gemss::kat;
use gemss_cli::Set;

use crate::output::{self, Outputs};
use crate::progress::Progress;

/// Write a NIST known-answer (.rsp) file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss kat --set gemss128 --output PQCsignKAT_16.rsp
  gemss kat --set redgemss128 --count 10 | sha256sum")]
pub(crate) struct Args {
    /// The parameter set, from `gemss list`
    #[arg(long)]
    set: Set,
    /// The number of records
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// Where to write the file
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut output = Outputs::new(self.force, &[]).create(&self.output)?;
        let progress = Progress::steps("records", self.count).shown_unless(output.is_terminal());
        let inputs = progress.wrap_iter(kat::inputs().take(self.count));
        let mut answered = Ok(());
        let records = inputs
            .map_while(|input| {
                self.set
                    .answer(input)
                    .map_err(|error| answered = Err(error))
                    .ok()
            })
            .map(Ok::<_, Infallible>);
        output.write_with(|writer| {
            kat::write_response(BufWriter::new(writer), self.set.algorithm_name(), records)
        })?;
        answered?;
        output::commit([output])
    }
}
