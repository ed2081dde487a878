use std::iter;

use anyhow::Result;
use gemss::AttackEstimate;
use gemss_cli::{Kind, Set};
use serde_json::{Value, json};

use crate::report;

const HEADER: &str = "set\tsecret key\tpublic key\tsignature\tattack estimate";
const FOOTER: &str = "
Sizes are in bytes. The 128, 192 and 256 in the names are labels, not strengths.
Every HFEv- set is broken; its estimate is our own, and `gemss estimate` has the details.
";

/// Show every named set, with its sizes and attack estimate
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss list | grep red
  gemss list --json | jq -r '.[].name'")]
pub(crate) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        if self.json {
            return report::print_json(&Set::all().map(describe).collect());
        }
        let rows = Set::all().map(|set| {
            let [secret, public, signature] = Kind::ALL.map(|kind| set.len_of(kind));
            let estimate = set.attack_estimate();
            format!("{set}\t{secret:10}\t{public:10}\t{signature:9}\t{estimate}")
        });
        report::print_table(iter::once(HEADER.into()).chain(rows))?;
        report::print(FOOTER)
    }
}

fn describe(set: Set) -> Value {
    json!({
        "name": set.name(),
        "secret_key_bytes": set.len_of(Kind::SecretKey),
        "public_key_bytes": set.len_of(Kind::PublicKey),
        "signature_bytes": set.len_of(Kind::Signature),
        "seed_bytes": set.seed_len(),
        "numbers": set.numbers().map(report::numbers_json),
        "attack_estimate": set.attack_estimate(),
        "caveat": set.caveat(),
        "log2_costs": set.numbers().map(AttackEstimate::new).map(report::costs_json),
    })
}
