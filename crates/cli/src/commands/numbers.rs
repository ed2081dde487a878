//! The numbers of an HFEv- trapdoor, from a named set, from options, or from both.

use anyhow::{Context, Result, ensure};
use gemss::Numbers;
use gemss_cli::Set;

#[derive(clap::Args)]
#[command(next_help_heading = "Parameters")]
pub(super) struct NumberArgs {
    /// Start from the numbers of this set
    #[arg(long)]
    pub(super) set: Option<Set>,
    /// The degree of the field GF(2^n)
    #[arg(short, long, required_unless_present = "set")]
    n: Option<u16>,
    /// The degree of the secret polynomial
    #[arg(short, long, value_name = "D", required_unless_present = "set")]
    degree: Option<usize>,
    /// The equations left out [default: 0]
    #[arg(long, value_name = "COUNT")]
    minus: Option<u16>,
    /// The vinegar variables [default: 0]
    #[arg(long, value_name = "COUNT")]
    vinegar: Option<u16>,
}

impl NumberArgs {
    /// Whether an option departs from the named set.
    pub(super) fn has_changes(&self) -> bool {
        self.n.or(self.minus).or(self.vinegar).is_some() || self.degree.is_some()
    }

    pub(super) fn numbers(&self) -> Result<Numbers> {
        let base = match &self.set {
            Some(set) => (set.numbers()).with_context(|| format!("{set} is not an HFEv- set"))?,
            None => Numbers {
                level: 128,
                n: 0,
                degree: 0,
                minus: 0,
                vinegar: 0,
                iterations: 1,
                sparsity: 0,
            },
        };
        let numbers = Numbers {
            n: self.n.map_or(base.n, usize::from),
            degree: self.degree.unwrap_or(base.degree),
            minus: self.minus.map_or(base.minus, usize::from),
            vinegar: self.vinegar.map_or(base.vinegar, usize::from),
            ..base
        };
        ensure!(numbers.n >= 2, "n must be at least 2");
        ensure!(numbers.minus < numbers.n, "minus must be less than n");
        ensure!(
            numbers.degree >= 3 && (numbers.degree.ilog2() as usize) < numbers.n,
            "the degree D must be at least 3 and below 2^n"
        );
        Ok(numbers)
    }
}
