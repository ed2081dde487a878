//! The format of the Fukuoka MQ challenge.
//!
//! A polynomial lists x<sub>i</sub>x<sub>j</sub> by columns, squares included, then the variables,
//! then the constant.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};

use super::{BUFFER, Output};
use crate::{BitMatrix, Error, Shape, System, bits};

/// The longest header, which keeps a file of another kind from being read to its end.
const MOST_HEADER_BYTES: u64 = 1 << 14;

/// The coefficients in a polynomial.
fn slots(shape: Shape) -> usize {
    shape.monomials() + shape.variables()
}

/// Visits the position by rows of each slot in turn, and whether it is that of a square.
fn for_each_slot(shape: Shape, mut visit: impl FnMut(usize, bool)) {
    for j in 0..shape.variables() {
        (0..j).for_each(|i| visit(shape.by_rows(i, j), false));
        visit(shape.by_rows(j, j), true);
    }
    (0..shape.variables()).for_each(|i| visit(shape.by_rows(i, i), false));
    visit(0, false);
}

pub(super) fn write(system: &System, out: &mut Output<'_>) -> io::Result<()> {
    let (shape, equations) = (system.shape(), system.to_equations());
    writeln!(out, "Galois Field : GF(2)")?;
    writeln!(out, "Number of variables (n) : {}", shape.variables())?;
    writeln!(out, "Number of polynomials (m) : {}", shape.equations())?;
    writeln!(
        out,
        "Seed : 0\nOrder : graded reverse lex order\n\n{:*<21}",
        ""
    )?;
    let mut line = Vec::new();
    for equation in (0..shape.equations()).map(|index| equations.row(index)) {
        line.clear();
        for_each_slot(shape, |index, is_square| {
            line.push([
                b'0' + u8::from(bits::get(equation, index) & !is_square),
                b' ',
            ]);
        });
        line.push(*b";\n");
        out.write_all(line.as_flattened())?;
    }
    Ok(())
}

impl System {
    /// Reads the format of the Fukuoka MQ challenge, over GF(2). `reader` needs no buffer.
    ///
    /// Squares are added to the linear terms. Line ends, spacing and letter case do not matter.
    /// Memory grows with the data read, not with what the header claims.
    ///
    /// # Errors
    ///
    /// Reading fails, the text is malformed, or the header is beyond the limits of [`Shape`].
    pub fn read_challenge(mut reader: impl Read) -> Result<Self, ChallengeError> {
        read(&mut reader)
    }
}

fn read(reader: &mut dyn Read) -> Result<System, ChallengeError> {
    let mut input = BufReader::with_capacity(BUFFER, reader);
    let (shape, lines) = read_header(&mut input)?;
    let mut body = Body {
        shape,
        line: lines + 1,
        words: Vec::new(),
        polynomials: 0,
        coefficients: 0,
        after_digit: false,
    };
    for byte in input.bytes() {
        body.take(byte?)?;
    }
    let words = body.finish()?;

    let per_polynomial = bits::words_for(slots(shape));
    let equations = BitMatrix::from_rows(shape.equations(), shape.monomials(), |equation, row| {
        let (given, mut slot) = (&words[equation * per_polynomial..], 0);
        for_each_slot(shape, |index, _| {
            row[index / 64] ^= u64::from(bits::get(given, slot)) << (index % 64);
            slot += 1;
        });
    });
    Ok(System::from_equations(shape.variables(), &equations)?)
}

/// Reads up to the line of asterisks. Returns the shape and the number of line feeds.
fn read_header(input: impl BufRead) -> Result<(Shape, usize), ChallengeError> {
    let (mut variables, mut equations, mut has_field) = (None, None, false);
    let (mut bytes, mut newlines) = (Vec::new(), 0);
    for byte in input.take(MOST_HEADER_BYTES).bytes() {
        let (byte, line) = (byte?, newlines + 1);
        newlines += usize::from(byte == b'\n');
        if !matches!(byte, b'\n' | b'\r') {
            bytes.push(byte);
            continue;
        }
        let malformed = |problem: &str| ChallengeError::Malformed {
            line,
            problem: problem.to_string(),
        };
        let text = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        bytes.clear();
        let text = text.replace(|c: char| c.is_whitespace() || c == '\u{feff}', "");
        if text.starts_with('*') && (has_field || variables.is_some() || equations.is_some()) {
            let missing = |name| malformed(&std::format!("the header has no line \"{name}\""));
            has_field
                .then_some(())
                .ok_or_else(|| missing("Galois Field"))?;
            let variables = variables.ok_or_else(|| missing("Number of variables (n)"))?;
            let equations = equations.ok_or_else(|| missing("Number of polynomials (m)"))?;
            return Ok((Shape::new(equations, variables)?, newlines));
        }
        let Some((key, value)) = text.split_once(':') else {
            continue;
        };
        let count = match key {
            "galoisfield" if value == "gf(2)" => {
                has_field = true;
                continue;
            }
            "galoisfield" => return Err(malformed("the field is not GF(2)")),
            "order" if !value.starts_with("gradedreverselex") => {
                return Err(malformed("the order is not graded reverse lex order"));
            }
            _ if key.starts_with("numberofvariables") => &mut variables,
            _ if key.starts_with("numberofpolynomials") => &mut equations,
            _ => continue,
        };
        let number = value
            .parse()
            .map_err(|error| malformed(&std::format!("bad count: {error}")))?;
        if count.replace(number).is_some() {
            return Err(malformed("the count is given twice"));
        }
    }
    Err(ChallengeError::NoHeader)
}

/// The polynomials read so far.
struct Body {
    shape: Shape,
    line: usize,
    /// The coefficients as they come, each polynomial starting a new word.
    words: Vec<u64>,
    polynomials: usize,
    /// In the polynomial being read.
    coefficients: usize,
    after_digit: bool,
}

impl Body {
    #[inline]
    fn take(&mut self, byte: u8) -> Result<(), ChallengeError> {
        let after_digit = core::mem::replace(&mut self.after_digit, byte.is_ascii_digit());
        match byte {
            b'\n' => self.line += 1,
            _ if byte.is_ascii_whitespace() => {}
            _ if self.polynomials == self.shape.equations() => {
                return Err(self.malformed(format_args!(
                    "there is more than the header's {} polynomials",
                    self.polynomials
                )));
            }
            b'0' | b'1' if !after_digit => {
                if self.coefficients == slots(self.shape) {
                    return Err(self.wrong_count("more"));
                }
                if self.coefficients.is_multiple_of(64) {
                    self.words.push(0);
                }
                if let Some(word) = self.words.last_mut() {
                    *word |= u64::from(byte - b'0') << (self.coefficients % 64);
                }
                self.coefficients += 1;
            }
            b';' => self.end_polynomial()?,
            b'0'..=b'9' => return Err(self.malformed(format_args!("a coefficient is not 0 or 1"))),
            _ => {
                return Err(self.malformed(format_args!(
                    "expected 0, 1 or ; but found '{}'",
                    byte.escape_ascii()
                )));
            }
        }
        Ok(())
    }

    fn end_polynomial(&mut self) -> Result<(), ChallengeError> {
        if self.coefficients != slots(self.shape) {
            return Err(self.wrong_count(self.coefficients));
        }
        (self.polynomials, self.coefficients) = (self.polynomials + 1, 0);
        Ok(())
    }

    fn finish(self) -> Result<Vec<u64>, ChallengeError> {
        let (found, expected) = (self.polynomials, self.shape.equations());
        if found < expected {
            return Err(self.malformed(format_args!(
                "the text ends after {found} of {expected} polynomials"
            )));
        }
        Ok(self.words)
    }

    #[cold]
    fn wrong_count(&self, found: impl fmt::Display) -> ChallengeError {
        let (variables, expected) = (self.shape.variables(), slots(self.shape));
        self.malformed(format_args!("a polynomial in {variables} variables has {expected} coefficients before its ';', not {found}"))
    }

    #[cold]
    fn malformed(&self, problem: fmt::Arguments<'_>) -> ChallengeError {
        ChallengeError::Malformed {
            line: self.line,
            problem: problem.to_string(),
        }
    }
}

/// Why [`System::read_challenge`] failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum ChallengeError {
    /// The reader failed.
    Io(io::Error),
    /// The text does not start with a header that ends in a line of asterisks.
    NoHeader,
    /// The header asks for a system beyond the limits of [`Shape`].
    TooLarge(Error),
    /// The text breaks the format.
    Malformed {
        /// Where, counted from 1.
        line: usize,
        /// What is wrong.
        problem: String,
    },
}

impl From<io::Error> for ChallengeError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Error> for ChallengeError {
    fn from(error: Error) -> Self {
        Self::TooLarge(error)
    }
}

impl fmt::Display for ChallengeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::NoHeader => f.write_str("not an MQ challenge: expected ASCII or UTF-8 text with a header from \"Galois Field\" to a line of asterisks"),
            Self::TooLarge(error) => error.fmt(f),
            Self::Malformed { line, problem } => write!(f, "line {line}: {problem}"),
        }
    }
}

impl core::error::Error for ChallengeError {}
