//! Tables and JSON on standard output.

use std::io::{self, Write};

use anyhow::{Context, Result};
use gemss::{AttackEstimate, Numbers};
use gemss_cli::Set;
use serde_json::{Value, json};
use tabwriter::TabWriter;

pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.as_ref()).and_then(|()| out.flush());
    written.context("standard output")
}

pub(crate) fn print_json(value: &Value) -> Result<()> {
    print(format!("{value:#}\n"))
}

/// Prints lines whose cells are separated by tabs, in columns.
pub(crate) fn print_table(lines: impl IntoIterator<Item = String>) -> Result<()> {
    let mut table = TabWriter::new(Vec::new());
    for line in lines {
        writeln!(table, "{line}")?;
    }
    print(table.into_inner()?)
}

/// How far a set is from protecting anything.
pub(crate) fn warning(set: &Set) -> String {
    let estimate = set.attack_estimate();
    let verdict = match set.numbers() {
        Some(_) => "broken. Our",
        None => "weak. Published",
    };
    let caveat = set
        .caveat()
        .map(|caveat| format!("\n{caveat}"))
        .unwrap_or_default();
    format!("{set} is {verdict} attack estimate: {estimate}.{caveat}")
}

pub(crate) fn numbers_json(numbers: Numbers) -> Value {
    json!({
        "n": numbers.n,
        "degree": numbers.degree,
        "minus": numbers.minus,
        "vinegar": numbers.vinegar,
        "iterations": numbers.iterations,
        "sparsity": numbers.sparsity,
    })
}

/// Costs as base-2 logarithms, to one decimal.
pub(crate) fn costs_json(estimate: AttackEstimate) -> Value {
    let rounded = |cost: f64| (10.0 * cost).round() / 10.0;
    json!({
        "key_recovery": rounded(estimate.key_recovery()),
        "minors": rounded(estimate.minors),
        "support_minors_strassen": rounded(estimate.support_minors_strassen),
        "support_minors_wiedemann": rounded(estimate.support_minors_wiedemann),
        "generic_forgery": rounded(estimate.generic_forgery),
    })
}
