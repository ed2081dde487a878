use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use gemss::mq_gf2::{Format, Monomial, System, bits};
use gemss_cli::Kind;

use crate::input::{self, Encoding};
use crate::output::{self, Outputs};

/// Write a public key or an instance as equations P(x) = 0 for a solver
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gemss export --public-key key.pub --format magma --output key.magma
  gemss export --instance toy.txt --format xor-cnf | cryptominisat5
  gemss export --instance toy.txt --fix 0=1,5=0 --format msolve")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    encoding: Encoding,
    /// The format to write
    #[arg(long, short, ignore_case = true, value_parser = super::format_parser())]
    format: Format,
    /// Write P(x) = target instead; bit e of these little-endian bytes is for equation e
    #[arg(long, value_name = "HEX")]
    target: Option<String>,
    /// Give variables their values; the others are numbered from 0 again
    #[arg(long, value_name = "INDEX=BIT", value_delimiter = ',', value_parser = parse_value)]
    fix: Vec<(usize, bool)>,
    /// Where to write the equations
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Source {
    /// A public key
    #[arg(long, value_name = "FILE")]
    public_key: Option<PathBuf>,
    /// A system in the MQ challenge format, as `gemss instance` writes it
    #[arg(long, value_name = "FILE", visible_alias = "challenge", conflicts_with_all = ["raw", "set"])]
    instance: Option<PathBuf>,
}

fn parse_value(text: &str) -> Result<(usize, bool)> {
    let (index, value) = match text.trim().split_once('=') {
        Some((index, "0")) => (index, false),
        Some((index, "1")) => (index, true),
        _ => bail!("expected INDEX=0 or INDEX=1"),
    };
    Ok((index.trim_start_matches('x').parse()?, value))
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let Source {
            public_key,
            instance,
        } = &self.source;
        let path = (public_key.as_deref().or(instance.as_deref())).context("no input is named")?;
        let mut output = Outputs::new(self.force, &[path]).create(&self.output)?;

        let mut system = if public_key.is_some() {
            let key = self.encoding.read(path, Kind::PublicKey)?;
            key.set
                .system(&key.bytes)
                .with_context(|| input::name(path))?
        } else {
            input::stream(path, "reading", |text| {
                System::read_challenge(text.reader).with_context(|| input::name(path))
            })?
        };
        if let Some(digits) = &self.target {
            let target = parse_target(digits, system.shape().equations())?;
            system.add_to_cell(Monomial::One, &target);
        }
        if !self.fix.is_empty() {
            system = system.fix_variables(&self.fix)?;
        }
        super::write_system(&system, self.format, &mut output)?;
        output::commit([output])
    }
}

fn parse_target(digits: &str, equations: usize) -> Result<Vec<u64>> {
    let bytes = hex::decode(digits.trim()).context("the target is not hexadecimal bytes")?;
    let (expected, found) = (equations.div_ceil(8), bytes.len());
    ensure!(
        found == expected,
        "the target has {found} bytes, but {equations} equations need {expected}"
    );
    let mut target = vec![0; bits::words_for(equations)];
    bits::from_le_bytes(&mut target, &bytes);
    let spare = bits::ones_vartime(&target, equations..8 * found).next();
    ensure!(
        spare.is_none(),
        "the target has a bit set beyond its {equations} equations"
    );
    Ok(target)
}
