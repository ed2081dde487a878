//! What can be wrong with a modulus, an encoded element or a pair of slices.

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

/// Why bytes or text encode no field element.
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
    /// The text is not a hexadecimal number.
    NotHex,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, found } => {
                write!(f, "a field element takes {expected} bytes, not {found}")
            }
            Self::SpareBits => f.write_str("a bit at or above the field's degree is set"),
            Self::NotHex => f.write_str("a field element must be a hexadecimal number"),
        }
    }
}

impl core::error::Error for DecodeError {}

/// Two slices that must have one length do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthError {
    /// The length of the first slice.
    pub first: usize,
    /// The length of the second slice.
    pub second: usize,
}

impl LengthError {
    pub(crate) fn check<T>(first: &[T], second: &[T]) -> Result<(), Self> {
        let (first, second) = (first.len(), second.len());
        (first == second)
            .then_some(())
            .ok_or(Self { first, second })
    }
}

impl fmt::Display for LengthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second } = self;
        write!(f, "the slices differ in length: {first} and {second}")
    }
}

impl core::error::Error for LengthError {}
