//! The dimensions of a system, and the order of its monomials.

use core::iter;

use crate::{Error, bits};

/// A monomial of degree at most 2. Variables count from 0.
#[derive(Clone, Copy, Debug)]
pub enum Monomial {
    /// The constant 1.
    One,
    /// x<sub>i</sub>.
    Variable(usize),
    /// x<sub>i</sub>x<sub>j</sub>, in either order. `Product(i, i)` equals `Variable(i)`.
    Product(usize, usize),
}

impl Monomial {
    /// The indices i ≤ j for which this is x<sub>i</sub>x<sub>j</sub>, or `None` for the constant.
    #[inline]
    pub fn factors(self) -> Option<(usize, usize)> {
        match self {
            Self::One => None,
            Self::Variable(i) => Some((i, i)),
            Self::Product(i, j) => Some((i.min(j), i.max(j))),
        }
    }
}

impl PartialEq for Monomial {
    fn eq(&self, other: &Self) -> bool {
        self.factors() == other.factors()
    }
}

impl Eq for Monomial {}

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

    /// Every monomial, *by rows*: 1, x₀, x₀x₁, x₀x₂, …, x₁, x₁x₂, …
    pub fn monomials_by_rows(self) -> impl Iterator<Item = Monomial> {
        let row = move |i| {
            let products = (i + 1..self.variables).map(move |j| Monomial::Product(i, j));
            iter::once(Monomial::Variable(i)).chain(products)
        };
        iter::once(Monomial::One).chain((0..self.variables).flat_map(row))
    }

    /// The position of a monomial in [`Shape::monomials_by_rows`].
    ///
    /// # Panics
    ///
    /// There is no such variable.
    #[inline]
    pub fn index_of(self, monomial: Monomial) -> usize {
        monomial.factors().map_or(0, |(i, j)| {
            assert!(j < self.variables, "no such variable");
            self.by_rows(i, j)
        })
    }

    #[track_caller]
    #[inline]
    pub(crate) fn check_lengths(self, point: &[u64], value: &[u64]) {
        bits::check_lengths(point, self.variables, value, self.equations);
    }

    /// The position of x<sub>i</sub>x<sub>j</sub>, i ≤ j, *by rows*: 1, x₀x₀, x₀x₁, …, x₁x₁, …
    #[inline]
    pub(crate) const fn by_rows(self, i: usize, j: usize) -> usize {
        row_start(self.variables as u32, i as u32) as usize + j
    }
}

/// The position of x₀x<sub>j</sub> *by columns*: 1, x₀x₀, x₀x₁, x₁x₁, x₀x₂, …
#[inline]
pub(crate) const fn column_start(j: usize) -> usize {
    1 + j * (j + 1) / 2
}

/// The position by rows that x<sub>i</sub>x₀ would have, if rows reached left of the diagonal.
#[inline]
pub(crate) const fn row_start(variables: u32, i: u32) -> u32 {
    1 + i * (2 * variables - 1 - i) / 2
}
