//! The dimensions of a system, and the order of its monomials.

use crate::{Error, bits};

/// How many equations and variables a system has.
///
/// Over GF(2), x² = x, so the monomials are 1 and x<sub>i</sub>x<sub>j</sub> for i ≤ j. The
/// coefficients of one monomial in all the equations make up a *cell*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    equations: usize,
    variables: usize,
}

impl Shape {
    /// The most equations in a system.
    pub const MAX_EQUATIONS: usize = 1 << 20;
    /// The most variables in a system.
    pub const MAX_VARIABLES: usize = 1 << 14;
    /// The most bytes in all the cells of a system.
    pub const MAX_BYTES: usize = 1 << 30;

    /// The shape of `equations` equations in `variables` variables. Either may be zero.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] beyond any of the three limits.
    pub const fn new(equations: usize, variables: usize) -> Result<Self, Error> {
        let shape = Self {
            equations,
            variables,
        };
        if equations <= Self::MAX_EQUATIONS
            && variables <= Self::MAX_VARIABLES
            && shape.monomials().saturating_mul(shape.cell_bytes()) <= Self::MAX_BYTES
        {
            Ok(shape)
        } else {
            Err(Error::TooLarge {
                equations,
                variables,
            })
        }
    }

    /// The number of equations, m.
    #[inline]
    pub const fn equations(self) -> usize {
        self.equations
    }

    /// The number of variables, n.
    #[inline]
    pub const fn variables(self) -> usize {
        self.variables
    }

    /// The coefficients in one equation, the constant included: n(n + 1)/2 + 1.
    #[inline]
    pub const fn monomials(self) -> usize {
        column_start(self.variables)
    }

    /// The bytes in a cell: ⌈m/8⌉.
    #[inline]
    pub const fn cell_bytes(self) -> usize {
        self.equations.div_ceil(8)
    }

    /// The words in a point: ⌈n/64⌉.
    #[inline]
    pub const fn point_words(self) -> usize {
        bits::words_for(self.variables)
    }

    /// The words in a value: ⌈m/64⌉.
    #[inline]
    pub const fn value_words(self) -> usize {
        bits::words_for(self.equations)
    }

    /// The position of x<sub>i</sub>x<sub>j</sub>, i ≤ j, *by rows*: 1, x₀x₀, x₀x₁, …, x₁x₁, …
    #[inline]
    pub(crate) const fn by_rows(self, i: usize, j: usize) -> usize {
        1 + i * self.variables - i * (i + 1) / 2 + j
    }
}

/// The position of x₀x<sub>j</sub> *by columns*: 1, x₀x₀, x₀x₁, x₁x₁, x₀x₂, …
#[inline]
pub(crate) const fn column_start(j: usize) -> usize {
    1 + j * (j + 1) / 2
}
