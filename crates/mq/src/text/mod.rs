//! The text formats of solvers and algebra systems.

mod challenge;
mod polynomials;
mod xor_cnf;

use core::fmt;
use core::str::FromStr;
use std::io::{self, BufWriter, Write};

use crate::System;
pub use challenge::ChallengeError;

/// The bytes that are gathered for each call to the caller's writer.
const BUFFER: usize = 1 << 16;

/// A text format for the equations P(x) = 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// The Fukuoka MQ challenge: a header, and a line of coefficients for each equation.
    Challenge,
    /// The input of msolve, with the field equations added.
    Msolve,
    /// A Sage or Python script that defines a Boolean ring `R`, a list `F` and an ideal `I`.
    Sage,
    /// A Magma script that defines a Boolean ring `R` and an ideal `I`.
    Magma,
    /// Algebraic normal form, as Bosphorus reads it: a polynomial on each line.
    Anf,
    /// DIMACS CNF with XOR clauses, as CryptoMiniSat reads it. x<sub>i</sub> is variable i + 1.
    XorCnf,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] = [
        Self::Challenge,
        Self::Msolve,
        Self::Sage,
        Self::Magma,
        Self::Anf,
        Self::XorCnf,
    ];

    /// The name that [`str::parse`] accepts, in any letter case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Challenge => "challenge",
            Self::Msolve => "msolve",
            Self::Sage => "sage",
            Self::Magma => "magma",
            Self::Anf => "anf",
            Self::XorCnf => "xor-cnf",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let is_named = |format: &Self| format.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or(UnknownFormat)
    }
}

/// No [`Format`] has the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownFormat;

impl fmt::Display for UnknownFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unknown format; the formats are:")?;
        Format::ALL
            .iter()
            .try_for_each(|format| write!(f, " {format}"))
    }
}

impl core::error::Error for UnknownFormat {}

impl System {
    /// Writes the equations P(x) = 0 as text, and flushes `writer`, which needs no buffer. The text
    /// is streamed: the memory used is about that of the system. Timing depends on the coefficients.
    ///
    /// # Errors
    ///
    /// Those of `writer`. Also [`InvalidInput`](io::ErrorKind::InvalidInput), with nothing written,
    /// for a system with no variables in msolve, Sage or Magma, whose rings need one.
    pub fn write_text(&self, format: Format, mut writer: impl Write) -> io::Result<()> {
        write(self, format, &mut writer)
    }
}

type Output<'a> = BufWriter<&'a mut dyn Write>;

fn write(system: &System, format: Format, writer: &mut dyn Write) -> io::Result<()> {
    let has_ring = matches!(format, Format::Msolve | Format::Sage | Format::Magma);
    if has_ring && system.shape().variables() == 0 {
        let message = std::format!("the {format} format needs at least one variable");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let out = &mut BufWriter::with_capacity(BUFFER, writer);
    match format {
        Format::Challenge => challenge::write(system, out),
        Format::Msolve => polynomials::write_msolve(system, out),
        Format::Sage => polynomials::write_sage(system, out),
        Format::Magma => polynomials::write_magma(system, out),
        Format::Anf => polynomials::write_anf(system, out),
        Format::XorCnf => xor_cnf::write(system, out),
    }?;
    out.flush()
}

fn is_zero(equation: &[u64]) -> bool {
    equation.iter().all(|&word| word == 0)
}
