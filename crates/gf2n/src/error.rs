//! What can be wrong with a modulus or an encoded element.

use core::fmt;

/// Why a list of exponents defines no field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModulusError {
    /// The degree is below 2 or above [`MAX_DEGREE`](crate::MAX_DEGREE).
    Degree,
    /// There are neither three nor five terms.
    TermCount,
    /// The exponents do not fall strictly to 0.
    Order,
    /// The polynomial has a factor.
    Reducible,
}

impl ModulusError {
    /// The text of the error, for use in constants.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Degree => "the degree of a field must be from 2 to 576",
            Self::TermCount => "a modulus must have three or five terms",
            Self::Order => "the exponents of a modulus must fall strictly and end with 0",
            Self::Reducible => "the modulus is reducible, so it defines no field",
        }
    }
}

impl fmt::Display for ModulusError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for ModulusError {}

/// Why bytes encode no field element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// There are too few or too many bytes.
    Length {
        /// The length of an element.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// A bit at or above the field's degree is set.
    SpareBits,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, found } => {
                write!(f, "a field element takes {expected} bytes, not {found}")
            }
            Self::SpareBits => f.write_str("a spare bit of the field element is set"),
        }
    }
}

impl core::error::Error for DecodeError {}
