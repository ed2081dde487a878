//! The formats that spell polynomials out: msolve, Sage, Magma and ANF.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter;
use std::io::{self, Write};

use super::{Output, is_zero};
use crate::{BitMatrix, Shape, System, bits};

/// The equations of a system, and how to spell them.
struct Polynomials {
    shape: Shape,
    equations: BitMatrix,
    names: Vec<String>,
    plus: &'static str,
}

impl Polynomials {
    fn new(system: &System, plus: &'static str) -> Self {
        let shape = system.shape();
        let names = (0..shape.variables())
            .map(|i| std::format!("x{i}"))
            .collect();
        Self {
            shape,
            equations: system.to_equations(),
            names,
            plus,
        }
    }

    fn all(&self) -> impl Iterator<Item = &[u64]> {
        (0..self.equations.rows()).map(|index| self.equations.row(index))
    }

    fn nonzero(&self) -> impl Iterator<Item = &[u64]> {
        self.all().filter(|equation| !is_zero(equation))
    }

    /// Writes the products, the variables and the constant, or nothing if there are none.
    fn write(&self, equation: &[u64], out: &mut Output<'_>) -> io::Result<()> {
        let mut separators = iter::once("").chain(iter::repeat(self.plus));
        let mut term = |factors: &[&str]| {
            out.write_all(separators.next().unwrap_or_default().as_bytes())?;
            factors
                .iter()
                .try_for_each(|part| out.write_all(part.as_bytes()))
        };
        for (i, name) in self.names.iter().enumerate() {
            let (row, prefix) = (self.shape.by_rows(i, 0), std::format!("{name}*"));
            for index in bits::ones_vartime(equation, row + i + 1..row + self.names.len()) {
                term(&[&prefix, &self.names[index - row]])?;
            }
        }
        for (i, name) in self.names.iter().enumerate() {
            if bits::get(equation, self.shape.by_rows(i, i)) {
                term(&[name])?;
            }
        }
        if bits::get(equation, 0) {
            term(&["1"])
        } else {
            Ok(())
        }
    }
}

/// A zero polynomial makes msolve hang or err, so it is left out.
pub(super) fn write_msolve(system: &System, out: &mut Output<'_>) -> io::Result<()> {
    let polynomials = Polynomials::new(system, "+");
    writeln!(out, "{}\n2", polynomials.names.join(","))?;
    for equation in polynomials.nonzero() {
        polynomials.write(equation, out)?;
        writeln!(out, ",")?;
    }
    let field: Vec<String> = polynomials
        .names
        .iter()
        .map(|x| std::format!("{x}^2+{x}"))
        .collect();
    writeln!(out, "{}", field.join(",\n"))
}

/// The terms are a list, since Python's compiler runs out of stack on a long chain of `+`.
pub(super) fn write_sage(system: &System, out: &mut Output<'_>) -> io::Result<()> {
    let polynomials = Polynomials::new(system, ", ");
    let (count, names) = (polynomials.names.len(), polynomials.names.join(","));
    writeln!(
        out,
        "from sage.rings.polynomial.pbori.pbori import BooleanPolynomialRing"
    )?;
    writeln!(
        out,
        "R = BooleanPolynomialRing({count}, names='{names}', order='deglex')"
    )?;
    writeln!(out, "[{names}] = R.gens()\nF = [")?;
    for equation in polynomials.all() {
        write!(out, "    sum([")?;
        polynomials.write(equation, out)?;
        writeln!(out, "], R(0)),")?;
    }
    writeln!(out, "]\nI = R.ideal(F)")
}

pub(super) fn write_magma(system: &System, out: &mut Output<'_>) -> io::Result<()> {
    let polynomials = Polynomials::new(system, " + ");
    let (count, names) = (polynomials.names.len(), polynomials.names.join(","));
    write!(
        out,
        "R<{names}> := BooleanPolynomialRing({count}, \"grevlex\");\nI := ideal<R |"
    )?;
    for (index, equation) in polynomials.all().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(
            out,
            "{comma}\n    {}",
            if is_zero(equation) { "0" } else { "" }
        )?;
        polynomials.write(equation, out)?;
    }
    writeln!(out, ">;")
}

pub(super) fn write_anf(system: &System, out: &mut Output<'_>) -> io::Result<()> {
    let polynomials = Polynomials::new(system, " + ");
    polynomials.nonzero().try_for_each(|equation| {
        polynomials.write(equation, out)?;
        writeln!(out)
    })
}
