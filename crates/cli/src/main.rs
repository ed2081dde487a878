//! The `gemss` command.

#![forbid(unsafe_code)]

mod commands;
mod input;
mod output;
mod planted;
mod progress;
mod report;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Error, Result};
use clap::{Parser, Subcommand};
use commands::{completions, estimate, export, instance, kat, keygen, list, sign, speed, verify};
use gemss::Backend;

const AFTER_HELP: &str = "\
Examples:
  gemss list
  gemss keygen --set redgemss128 --secret-key key.pem --public-key key.pub
  gemss sign --secret-key key.pem --signature report.sig report.pdf
  gemss verify --public-key key.pub --signature report.sig report.pdf

Exit status: 0 done or valid, 1 invalid signature, 2 anything else.
GF2N_BACKEND=portable (or pclmulqdq, avx2, vpclmulqdq, avx512, pmull) picks the instructions.";

/// GeMSS, Gui, QUARTZ, DualModeMS and GLP signatures, for research and benchmarks.
/// The HFEv- schemes are broken and GLP is weak: protect nothing with them.
#[derive(Parser)]
#[command(name = "gemss", version, after_help = AFTER_HELP, verbatim_doc_comment)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::Args),
    Keygen(keygen::Args),
    Sign(sign::Args),
    Verify(verify::Args),
    Kat(kat::Args),
    Speed(speed::Args),
    Estimate(estimate::Args),
    Instance(instance::Args),
    Export(export::Args),
    Completions(completions::Args),
}

fn run(command: Command) -> Result<()> {
    Backend::requested().context("cannot use GF2N_BACKEND")?;
    match command {
        Command::List(args) => args.run(),
        Command::Keygen(args) => args.run(),
        Command::Sign(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Kat(args) => args.run(),
        Command::Speed(args) => args.run(),
        Command::Estimate(args) => args.run(),
        Command::Instance(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Completions(args) => args.run(),
    }
}

/// Whether the reader of our output has had enough, as `head` does.
fn is_closed_pipe(error: &Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn remark(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<verify::Invalid>() => {
            remark(error);
            ExitCode::from(1)
        }
        Err(error) => {
            remark(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
