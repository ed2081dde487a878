//! The record table: every set's key generation, signing and verification, beside the published
//! figures and any peers. Run `cargo bench --bench records -- --help` for its options.

mod chart;
mod implementation;
mod measure;
mod ours;
mod own_formats;
mod sets;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, io};

use clap::{Parser, ValueEnum};
use gemss_benches::{Cell, Format, Report, Table};
use gf2n_simd::Backend;

use crate::measure::{METHOD, Operation, Record, measure};
use crate::sets::{Figures, SETS, SOURCES, Set};

/// Times every set beside the published figures and any peers. Cargo starts it in `benches/`, so
/// relative paths start there.
#[derive(Parser)]
#[command(name = "records", bin_name = "cargo bench --bench records --")]
struct Options {
    /// Only these sets, such as `gemss128`, or those whose name contains this, such as `red`
    #[arg(value_name = "SET", value_delimiter = ',')]
    sets: Vec<String>,
    /// Only these operations
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    operations: Vec<Operation>,
    /// The backends to time side by side, such as `avx512,avx2,portable` [default: the current]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    backends: Vec<Backend>,
    /// A folder of `<set>.so` and `<set>.<variant>.so` with the NIST `crypto_sign` interface
    #[arg(long, value_name = "FOLDER")]
    peers: Option<PathBuf>,
    /// The time for each figure; slow operations take three turns regardless
    #[arg(long, default_value = "0.3", value_parser = parse_seconds)]
    seconds: Duration,
    /// Print JSON instead of Markdown
    #[arg(long)]
    json: bool,
    /// Also draw the ratios into this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, Box<dyn Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// A whole name selects that set alone, since `gemss128` is also part of five others.
fn select(patterns: &[String]) -> Result<Vec<&'static Set>, String> {
    let matches = |set: &Set, pattern: &String| {
        let pattern = pattern.to_ascii_lowercase();
        match SETS.iter().any(|set| set.name == pattern) {
            true => set.name == pattern,
            false => set.name.contains(&pattern),
        }
    };
    if let Some(unknown) = patterns
        .iter()
        .find(|p| !SETS.iter().any(|set| matches(set, p)))
    {
        let names: Vec<&str> = SETS.iter().map(|set| set.name).collect();
        return Err(format!(
            "no set matches {unknown:?}; the sets are {}",
            names.join(", ")
        ));
    }
    let is_chosen = |set: &&Set| patterns.is_empty() || patterns.iter().any(|p| matches(set, p));
    Ok(SETS.iter().filter(is_chosen).collect())
}

fn table(operation: Operation, records: &[Record]) -> Option<Table> {
    let columns = [
        "set",
        "backend",
        "time",
        "cycles",
        "samples",
        "peer",
        "peer cycles",
        "vs peer",
        "vs estimate",
        "vs published",
    ];
    let mut table = None;
    for record in records
        .iter()
        .filter(|record| record.operation == operation)
    {
        let ratio = |cycles: f64| Cell::Ratio(cycles / record.cost.cycles);
        let figure = |figures: Figures| ratio(operation.figure(figures));
        let peer = record.peer.as_ref();
        table
            .get_or_insert_with(|| Table::new(operation.title(), columns))
            .push([
                record.set.name.into(),
                record.backend.name().into(),
                Cell::Seconds(record.cost.seconds),
                Cell::Cycles(record.cost.cycles),
                Cell::Number(record.samples.round()),
                peer.map(|(name, _)| Cell::Text(name.clone())).into(),
                peer.map(|&(_, cycles)| Cell::Cycles(cycles)).into(),
                peer.map(|&(_, cycles)| ratio(cycles)).into(),
                record.set.estimate.map(figure).into(),
                record.set.published.map(figure).into(),
            ]);
    }
    table
}

fn run(mut options: Options) -> Result<(), Box<dyn Error>> {
    Backend::requested().map_err(|error| format!("GF2N_BACKEND: {error}"))?;
    if options.backends.is_empty() {
        options.backends.push(Backend::current());
    }
    if options.operations.is_empty() {
        options.operations = Operation::value_variants().into();
    }
    let mut records = Vec::new();
    for set in select(&options.sets)? {
        eprintln!("timing {}", set.name);
        records.extend(measure(set, &options)?);
    }

    let operations = Operation::value_variants().iter();
    let mut report = Report::new(operations.filter_map(|&operation| table(operation, &records)));
    report.machine.backends = options.backends;
    report.notes = vec![METHOD.into(), SOURCES.into()];
    let format = if options.json {
        Format::Json
    } else {
        Format::Markdown
    };
    io::Write::write_all(&mut io::stdout(), (report.render(format) + "\n").as_bytes())?;

    if let Some(path) = options.chart {
        let written = fs::write(&path, chart::draw(&records)?);
        written.map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let options = Options::parse();
    // `cargo test --all-targets` runs this too, without the flag and unoptimised.
    if !options.bench {
        eprintln!("records: nothing is timed without --bench, which `cargo bench` passes");
        return ExitCode::SUCCESS;
    }
    if let Err(error) = run(options) {
        eprintln!("records: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
