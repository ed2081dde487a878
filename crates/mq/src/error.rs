//! Why a size, an encoding or an index is refused.

use core::fmt;

use crate::{Shape, System};

/// Why a size, an encoding or an index is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The system is beyond the limits of [`Shape`].
    TooLarge {
        /// The equations asked for.
        equations: usize,
        /// The variables asked for.
        variables: usize,
    },
    /// The encoding has the wrong number of bytes.
    Length {
        /// The length that the shape and the layout give.
        expected: usize,
        /// The length of the input.
        actual: usize,
    },
    /// A bit that holds no coefficient is set.
    SpareBits,
    /// An index names no variable of the system.
    NoSuchVariable {
        /// The index.
        index: usize,
        /// The variables that the system has.
        variables: usize,
    },
    /// A variable is given a value twice.
    RepeatedVariable {
        /// Its index.
        index: usize,
    },
    /// The system has more variables than [`System::MAX_SEARCH_VARIABLES`].
    TooLargeToSearch {
        /// The variables that the system has.
        variables: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge {
                equations,
                variables,
            } => write!(
                f,
                "{equations} equations in {variables} variables are too many: the limits are {} \
                 equations, {} variables and {} MiB of coefficients",
                Shape::MAX_EQUATIONS,
                Shape::MAX_VARIABLES,
                Shape::MAX_BYTES >> 20,
            ),
            Self::Length { expected, actual } => {
                write!(f, "the system has {actual} bytes instead of {expected}")
            }
            Self::SpareBits => f.write_str("a spare bit of the system's encoding is set"),
            Self::NoSuchVariable { index, variables } => write!(
                f,
                "there is no x{index}: the system has {variables} variables, counted from 0"
            ),
            Self::RepeatedVariable { index } => write!(f, "x{index} is given a value twice"),
            Self::TooLargeToSearch { variables } => write!(
                f,
                "{variables} variables are too many for exhaustive search: the limit is {}",
                System::MAX_SEARCH_VARIABLES
            ),
        }
    }
}

impl core::error::Error for Error {}
