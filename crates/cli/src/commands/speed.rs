use std::hint::black_box;
use std::iter;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gemss::Backend;
use gemss_cli::{Message, Set};
use serde_json::{Value, json};

use crate::progress::Progress;
use crate::report;

const OPERATIONS: [&str; 3] = ["keygen", "sign", "verify"];
/// Verifying one signature over and over would train the branch predictor and the cache.
const KEPT_SIGNATURES: usize = 256;

/// Time key generation, signing and verifying on this machine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss speed --set redgemss128,gemss128
  GF2N_BACKEND=portable gemss speed --set glp512 --seconds 0.2 --json")]
pub(crate) struct Args {
    /// The parameter sets, from `gemss list`
    #[arg(long, value_delimiter = ',', required_unless_present = "all")]
    set: Vec<Set>,
    /// Time every named set
    #[arg(long, conflicts_with = "set")]
    all: bool,
    /// How long to repeat each operation
    #[arg(long, default_value = "1", value_parser = parse_seconds)]
    seconds: Duration,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

struct Timing {
    mean: Duration,
    runs: usize,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let sets = if self.all {
            Set::all().collect()
        } else {
            self.set
        };
        let progress = Progress::steps("timing", OPERATIONS.len() * sets.len()).shown();
        let timings = sets
            .iter()
            .map(|set| time_set(set, self.seconds, &progress));
        let timings = timings.collect::<Result<Vec<_>>>()?;
        drop(progress);

        let results = sets.iter().zip(timings);
        if self.json {
            return report::print_json(&results.map(describe).collect());
        }
        let rows = results.map(|(set, timings)| {
            let means = timings.map(|timing| format!("{:.2?}", timing.mean));
            format!("{set}\t{}", means.join("\t"))
        });
        report::print_table(iter::once(format!("set\t{}", OPERATIONS.join("\t"))).chain(rows))?;
        let backend = Backend::current();
        report::print(format!(
            "\nMean times with the {backend} backend. Only DualModeMS uses several threads.\n"
        ))
    }
}

fn describe((set, timings): (&Set, [Timing; 3])) -> Value {
    let mut value = json!({ "set": set.name(), "backend": Backend::current().name() });
    for (operation, Timing { mean, runs }) in OPERATIONS.into_iter().zip(timings) {
        value[operation] = json!({ "mean_seconds": mean.as_secs_f64(), "runs": runs });
    }
    value
}

fn time_set(set: &Set, budget: Duration, progress: &Progress) -> Result<[Timing; 3]> {
    // Each run gets an input of its own: its number, padded with zeros.
    let numbered = |run: usize, bytes: &mut [u8]| {
        bytes[..8].copy_from_slice(&(run as u64).to_le_bytes());
    };
    let (mut seed, mut message) = (vec![0; set.seed_len()], [0; 32]);

    let (keygen, pair) = repeat(budget, progress, |run| {
        numbered(run, &mut seed);
        set.generate(&seed, &mut |_, _| {})
    })?;

    let (signer, mut signatures) = (set.signer(&pair.secret)?, Vec::new());
    let (sign, ()) = repeat(budget, progress, |run| {
        numbered(run, &mut message);
        let signature = signer(Message::of(&mut &message[..]))?;
        if run < KEPT_SIGNATURES {
            signatures.push(signature);
        }
        Ok(())
    })?;

    let verifier = set.verifier(&pair.public)?;
    let (verify, ()) = repeat(budget, progress, |run| {
        let index = run % signatures.len();
        numbered(index, &mut message);
        let is_valid = verifier(Message::of(&mut &message[..]), &signatures[index])?;
        ensure!(is_valid, "a fresh {set} signature does not verify");
        Ok(())
    })?;
    Ok([keygen, sign, verify])
}

/// Runs `operation` at least once and until the time is up, and gives its last result too.
fn repeat<T>(
    budget: Duration,
    progress: &Progress,
    mut operation: impl FnMut(usize) -> Result<T>,
) -> Result<(Timing, T)> {
    let (start, mut runs) = (Instant::now(), 0);
    loop {
        let result = black_box(operation(runs)?);
        runs += 1;
        let elapsed = start.elapsed();
        if elapsed >= budget {
            progress.inc(1);
            let mean = elapsed.div_f64(runs as f64);
            return Ok((Timing { mean, runs }, result));
        }
    }
}
