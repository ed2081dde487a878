//! A file for each command, and the arguments that several share.

pub(crate) mod completions;
pub(crate) mod estimate;
pub(crate) mod export;
pub(crate) mod instance;
pub(crate) mod kat;
pub(crate) mod keygen;
pub(crate) mod list;
mod numbers;
pub(crate) mod sign;
pub(crate) mod speed;
pub(crate) mod verify;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gemss::mq_gf2::{Format, System};

use crate::output::Output;
use crate::progress::Progress;

/// Lets the help and the completions list the formats.
fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(|name| name.parse::<Format>())
}

fn write_system(system: &System, format: Format, output: &mut Output) -> Result<()> {
    let progress = Progress::bytes("writing", None).shown_unless(output.is_terminal());
    output.write_with(|writer| system.write_text(format, progress.wrap_write(writer)))
}
