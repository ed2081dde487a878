//! Integer vectors as wide as the backend has them: one row of lanes, or two side by side.

use crate::{INTEGER_LANES, Integers};

/// What one [`Integers`] vector holds.
pub type Row = [i32; INTEGER_LANES];

/// An algorithm over [`Rows`] and its arguments, for [`Backend::run_rows`](crate::Backend::run_rows).
pub trait RowKernel {
    /// Runs the algorithm. Implementations must be `#[inline(always)]`.
    fn run<R: Rows>(self, lanes: R);
}

/// The arithmetic of [`Integers`], on [`Rows::COUNT`] independent rows at a time.
pub trait Rows: Copy {
    /// An `i32` in each lane of each row.
    type Vector: Copy;

    /// The rows in a vector.
    const COUNT: usize;

    /// Reads `row(0)`, `row(1)` and so on.
    fn gather<'a>(self, row: impl Fn(usize) -> &'a Row) -> Self::Vector;

    /// Row `index` of a vector.
    fn row(self, vector: Self::Vector, index: usize) -> Row;

    /// See [`Integers::add`].
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// See [`Integers::sub`].
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// See [`Integers::mul_low`].
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// See [`Integers::mul_high`].
    fn mul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// See [`Integers::transpose`].
    fn transpose(self, rows: [Self::Vector; INTEGER_LANES]) -> [Self::Vector; INTEGER_LANES];
}

impl<I: Integers> Rows for I {
    type Vector = I::Vector;

    const COUNT: usize = 1;

    #[inline(always)]
    fn gather<'a>(self, row: impl Fn(usize) -> &'a Row) -> I::Vector {
        self.load(row(0))
    }

    #[inline(always)]
    fn row(self, vector: I::Vector, _: usize) -> Row {
        self.to_array(vector)
    }

    #[inline(always)]
    fn add(self, a: I::Vector, b: I::Vector) -> I::Vector {
        Integers::add(self, a, b)
    }

    #[inline(always)]
    fn sub(self, a: I::Vector, b: I::Vector) -> I::Vector {
        Integers::sub(self, a, b)
    }

    #[inline(always)]
    fn mul_low(self, a: I::Vector, b: I::Vector) -> I::Vector {
        Integers::mul_low(self, a, b)
    }

    #[inline(always)]
    fn mul_high(self, a: I::Vector, b: I::Vector) -> I::Vector {
        Integers::mul_high(self, a, b)
    }

    #[inline(always)]
    fn transpose(self, rows: [I::Vector; INTEGER_LANES]) -> [I::Vector; INTEGER_LANES] {
        Integers::transpose(self, rows)
    }
}
