//! Arithmetic on polynomials of any degree, for public and secret coefficients alike.
//!
//! A polynomial is a [`Column`] of coefficients, lowest degree first. Timing depends on lengths
//! alone, so a secret is disclosed only where leading zeros are trimmed.

mod conjugates;
mod division;
mod fft;
mod filter;
mod gcd;
mod giant_steps;
mod product;
mod shuffles;
mod window;

pub(crate) use conjugates::Conjugates;
pub(crate) use division::{Divisor, div_rem, quotient};
pub(crate) use gcd::{euclid_for, gcd, gcd_by, largest_square};
use gf2n::bulk::{Column, Span};
use gf2n::{Field, Limbs};
pub(crate) use giant_steps::GiantSteps;
pub(crate) use product::Multiplier;

pub(crate) use crate::roots::euclid::{monic, trimmed_len};

/// Which kind of algorithm multiplies, divides or takes a gcd. The result is the same.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Method {
    /// Whichever is faster at these degrees.
    #[default]
    Automatic,
    /// Long multiplication, long division or Euclid's algorithm.
    Classical,
    /// Karatsuba's product or an additive FFT, Newton's division or the half-gcd.
    Subquadratic,
}

impl Method {
    fn is_classical(self, is_small: bool) -> bool {
        self == Self::Classical || self == Self::Automatic && is_small
    }
}

/// Drops leading zeros, and so discloses the degree.
pub(crate) fn trimmed(polynomial: Column) -> Column {
    match trimmed_len(polynomial.span(..)) {
        len if len == polynomial.len() => polynomial,
        len => polynomial.span(..len).to_column(),
    }
}

/// A copy with zeros above, up to `len` coefficients.
fn padded(polynomial: Span<'_>, len: usize) -> Column {
    let mut copy = Column::zeroed(polynomial.field(), len);
    copy.span_mut(..polynomial.len()).copy(polynomial);
    copy
}

/// Adds `term` times X^`shift`, for which `sum` must have room.
fn add_shifted(sum: &mut Column, term: Span<'_>, shift: usize) {
    sum.span_mut(shift..shift + term.len()).add(term);
}

pub(crate) fn monomial(field: &Field, exponent: usize) -> Column {
    let mut monomial = Column::zeroed(field, exponent + 1);
    monomial.set(exponent, &Limbs::ONE);
    monomial
}

pub(crate) fn sum(a: Span<'_>, b: Span<'_>) -> Column {
    let mut sum = padded(a, a.len().max(b.len()));
    add_shifted(&mut sum, b, 0);
    sum
}

/// The coefficients at even positions.
fn alternate(polynomial: Span<'_>) -> Column {
    let mut even = Column::zeroed(polynomial.field(), polynomial.len().div_ceil(2));
    even.span_mut(..).copy_alternate(polynomial);
    even
}

/// The polynomial in X² that has these coefficients.
fn spaced(polynomial: Span<'_>) -> Column {
    let len = (2 * polynomial.len()).saturating_sub(1);
    let mut spaced = Column::zeroed(polynomial.field(), len);
    spaced.span_mut(..).add_spaced(polynomial);
    spaced
}

pub(crate) fn square(polynomial: Span<'_>) -> Column {
    let mut squares = polynomial.to_column();
    squares.span_mut(..).square_times(1);
    spaced(squares.span(..))
}

/// The square root of a polynomial that has no terms of odd degree.
pub(crate) fn square_root(square: Span<'_>) -> Column {
    let mut root = alternate(square);
    root.span_mut(..).square_times(square.field().degree() - 1);
    root
}

pub(crate) fn derivative(polynomial: Span<'_>) -> Column {
    spaced(alternate(polynomial.span(polynomial.len().min(1)..)).span(..))
}

/// The value at one point: Horner's rule on whole blocks of coefficients.
pub(crate) fn evaluate(polynomial: Span<'_>, point: &Limbs) -> Limbs {
    const SHORT: usize = 8;
    let field = polynomial.field();
    if polynomial.len() <= SHORT {
        let terms = polynomial.iter().rev();
        return terms.fold(Limbs::ZERO, |sum, term| field.mul(&sum, point) + term);
    }
    let log_half = (polynomial.len() - 1).ilog2() as usize;
    let mut folded = polynomial.span(..1 << log_half).to_column();
    let high = polynomial.span(1 << log_half..);
    folded
        .span_mut(..high.len())
        .add_scaled(high, &field.square_times(point, log_half));
    evaluate(folded.span(..), point)
}

/// The value at each point, by Horner's rule.
pub(crate) fn evaluate_many(polynomial: Span<'_>, points: Span<'_>) -> Column {
    /// Few enough points to stay in the first cache.
    const BATCH: usize = 128;
    let mut values = Column::zeroed(points.field(), points.len());
    for start in (0..points.len()).step_by(BATCH) {
        let batch = points.span(start..points.len().min(start + BATCH));
        let [mut value, mut next] = [(); 2].map(|()| Column::zeroed(batch.field(), batch.len()));
        for coefficient in polynomial.iter().rev() {
            next.span_mut(..).fill(&coefficient);
            next.span_mut(..).add_products(value.span(..), batch);
            core::mem::swap(&mut value, &mut next);
        }
        add_shifted(&mut values, value.span(..), start);
    }
    values
}

/// The product of X - r over `roots`.
pub(crate) fn from_roots(roots: Span<'_>, multiplier: &mut Multiplier) -> Column {
    if roots.len() <= 1 {
        let mut factor = padded(roots, roots.len() + 1);
        factor.set(roots.len(), &Limbs::ONE);
        return factor;
    }
    let half = roots.len() / 2;
    let [a, b] = [roots.span(..half), roots.span(half..)].map(|half| from_roots(half, multiplier));
    multiplier.multiply(a.span(..), b.span(..))
}
