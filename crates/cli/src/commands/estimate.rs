use std::num::NonZero;

use anyhow::Result;
use gemss::{AttackEstimate, Numbers};
use gemss_cli::Set;
use serde_json::json;

use super::numbers::NumberArgs;
use crate::report;

const FOOTER: &str = "
These are our estimates, from formulas fitted to the MinRank attacks of 2021 and 2022. They count
field operations, ignore memory, and mean little at toy sizes. They are no claim of security.
";

/// Estimate the cost of breaking a set, or any HFEv- parameters
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss estimate --set gemss128
  gemss estimate --set gemss128 --projection 14 --json
  gemss estimate -n 200 --degree 4097 --minus 10 --vinegar 10 --iterations 3")]
pub(crate) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    numbers: NumberArgs,
    /// The inversions chained in a signature [default: 1]
    #[arg(long, value_name = "COUNT")]
    iterations: Option<NonZero<usize>>,
    /// Assume a projection of this corank, which makes signing 2^CORANK times slower
    #[arg(long, value_name = "CORANK", default_value_t = 0)]
    projection: u8,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let is_changed =
            self.numbers.has_changes() || self.iterations.is_some() || self.projection > 0;
        let set = self.numbers.set.as_ref().filter(|_| !is_changed);
        if let Some(set) = set.filter(|set| set.numbers().is_none()) {
            return self.print_published(set);
        }
        let mut numbers = self.numbers.numbers()?;
        numbers.iterations = self.iterations.map_or(numbers.iterations, NonZero::get);
        let estimate = AttackEstimate::with_projection(numbers, self.projection);
        if self.json {
            return report::print_json(&json!({
                "set": set.map(Set::to_string),
                "attack_estimate": estimate.to_string(),
                "numbers": report::numbers_json(numbers),
                "projection": self.projection,
                "rank": estimate.rank,
                "log2_costs": report::costs_json(estimate),
            }));
        }
        let Numbers {
            n,
            degree,
            minus,
            vinegar,
            iterations,
            ..
        } = numbers;
        let headline = set.map_or_else(
            || format!("Our attack estimate: {estimate}."),
            report::warning,
        );
        report::print(format!(
            "{headline}\nn = {n}, D = {degree}, minus {minus}, vinegar {vinegar}, \
             iterations {iterations}, projection {}: rank {}\n\n",
            self.projection, estimate.rank
        ))?;
        let costs = [
            ("key recovery by minors", estimate.minors),
            (
                "by support minors, Strassen",
                estimate.support_minors_strassen,
            ),
            (
                "by support minors, Wiedemann",
                estimate.support_minors_wiedemann,
            ),
            ("generic forgery", estimate.generic_forgery),
        ];
        report::print_table(costs.map(|(attack, cost)| format!("{attack}\t2^{cost:.1}")))?;
        report::print(FOOTER)
    }

    /// For a set that our formulas do not cover.
    fn print_published(&self, set: &Set) -> Result<()> {
        if self.json {
            let value = json!({ "set": set.name(), "attack_estimate": set.attack_estimate() });
            return report::print_json(&value);
        }
        report::print(report::warning(set) + "\n")
    }
}
