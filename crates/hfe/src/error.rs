//! What can be wrong with a polynomial.

use core::fmt;

use crate::MAX_DEGREE;

/// Why an operation on polynomials has no result.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// Every element is a root of the zero polynomial.
    ZeroPolynomial,
    /// The divisor or the modulus is zero.
    DivisionByZero,
    /// The polynomial is not a product of distinct linear factors.
    DoesNotSplit {
        /// Its degree.
        degree: usize,
        /// How many distinct roots it has.
        roots: usize,
    },
    /// The degree is above [`MAX_DEGREE`].
    DegreeTooHigh(usize),
    /// The operands are over different fields.
    FieldMismatch,
    /// The element at this position has a bit at or above the degree of the field.
    NotInField(usize),
    /// The exponents are missing or do not rise strictly.
    ExponentOrder,
    /// There is not one coefficient for each exponent.
    CoefficientCount {
        /// The number of exponents.
        expected: usize,
        /// The number of coefficients.
        found: usize,
    },
    /// The coefficient of the last exponent of a secret polynomial is zero.
    ZeroLeadingCoefficient,
}

impl Error {
    pub(crate) fn check_degree(degree: usize) -> Result<(), Self> {
        match degree {
            0..=MAX_DEGREE => Ok(()),
            _ => Err(Self::DegreeTooHigh(degree)),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ZeroPolynomial => f.write_str("every element is a root of the zero polynomial"),
            Self::DivisionByZero => f.write_str("division by the zero polynomial"),
            Self::DoesNotSplit { degree, roots } => write!(
                f,
                "the polynomial has degree {degree}, but its distinct roots number {roots}"
            ),
            Self::DegreeTooHigh(degree) => {
                write!(f, "degree {degree} is above the limit of {MAX_DEGREE}")
            }
            Self::FieldMismatch => f.write_str("the polynomials are over different fields"),
            Self::NotInField(index) => {
                write!(f, "element {index} has more bits than the field's degree")
            }
            Self::ExponentOrder => f.write_str("exponents must be given, and must rise strictly"),
            Self::CoefficientCount { expected, found } => {
                write!(f, "{found} coefficients for {expected} exponents")
            }
            Self::ZeroLeadingCoefficient => f.write_str("the leading coefficient is zero"),
        }
    }
}

impl core::error::Error for Error {}
