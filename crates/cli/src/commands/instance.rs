use std::path::PathBuf;

use anyhow::Result;
use gemss::mq_gf2::Format;

use super::numbers::NumberArgs;
use crate::output::{self, Outputs};
use crate::planted::Planted;
use crate::progress::Progress;
use crate::remark;

/// Make an HFEv- system P(x) = 0 with a planted solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss instance -n 20 --degree 17 --minus 2 --vinegar 2 --seed 1 --output toy.txt
  gemss instance --set quartz --seed 1 --format sage --output quartz.sage \\
      --solution solution.txt --secret trapdoor.json")]
pub(crate) struct Args {
    /// Any text; the same seed and parameters give the same system
    #[arg(long, value_name = "TEXT")]
    seed: String,
    /// The format to write; `gemss export` can read only a challenge
    #[arg(long, short, ignore_case = true, value_parser = super::format_parser())]
    #[arg(default_value = "challenge")]
    format: Format,
    /// Where to write the equations
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Write the planted solution here, not to standard error
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Write the secret S, F and T here, as JSON
    #[arg(long, value_name = "FILE")]
    secret: Option<PathBuf>,
    /// Replace existing files
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    numbers: NumberArgs,
    /// The highest odd-degree terms below D that are left out [default: 0]
    #[arg(long, value_name = "COUNT")]
    sparsity: Option<usize>,
    /// Make S and T affine, not linear
    #[arg(long)]
    affine: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut numbers = self.numbers.numbers()?;
        numbers.sparsity = self.sparsity.unwrap_or(numbers.sparsity);
        let mut outputs = Outputs::new(self.force, &[]);
        let mut equations = outputs.create(&self.output)?;
        let mut create_secret =
            |path: Option<PathBuf>| path.map(|path| outputs.create_secret(&path)).transpose();
        let mut solution = create_secret(self.solution)?;
        let mut secret = create_secret(self.secret)?;

        let progress = Progress::waiting("generating").shown();
        let planted = Planted::new(numbers, self.affine, self.seed.as_bytes())?;
        drop(progress);

        let answer = format!("{:?}", planted.solution());
        match &mut solution {
            Some(output) => output.write_with(|writer| writeln!(writer, "{answer}"))?,
            None => remark(format_args!("planted solution: {answer}")),
        }
        if let Some(output) = &mut secret {
            output.write_with(|writer| planted.write_secret(writer))?;
        }
        let mut extras: Vec<_> = solution.into_iter().chain(secret).collect();
        if !equations.is_file() {
            // The reader of a pipe may stop early, which counts as success.
            output::commit(extras.drain(..))?;
        }
        super::write_system(planted.system(), self.format, &mut equations)?;
        output::commit(extras.into_iter().chain([equations]))
    }
}
