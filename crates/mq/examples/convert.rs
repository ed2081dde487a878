//! Converts an MQ challenge on standard input to another format.
//!
//! `cargo run -p mq-gf2 --example convert -- xor-cnf < challenge.txt`

use std::error::Error;
use std::process::ExitCode;
use std::{env, io};

use mq_gf2::{Format, System};

fn convert() -> Result<(), Box<dyn Error>> {
    let format: Format = env::args().nth(1).unwrap_or_default().parse()?;
    let system = System::read_challenge(io::stdin())?;
    Ok(system.write_text(format, io::stdout())?)
}

fn main() -> ExitCode {
    convert().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
