//! Division with remainder: long division, or products with a reciprocal from Newton's iteration.

use gf2n::Limbs;
use gf2n::bulk::{Column, Span};

use super::{Method, Multiplier, add_shifted, padded, square};
use crate::roots::euclid::long_division;

/// The fewest coefficients in both divisor and quotient for which Newton's method is faster.
const NEWTON_THRESHOLD: usize = 384;
/// The same when the reciprocal serves several blocks of a quotient, or several dividends.
const SHARED_NEWTON_THRESHOLD: usize = 64;

/// At most `count` of the highest coefficients.
fn top(polynomial: Span<'_>, count: usize) -> Span<'_> {
    polynomial.span(polynomial.len().saturating_sub(count)..)
}

/// The `len` highest coefficients of the series 1 / `monic` in falling powers of X.
fn reciprocal(monic: Span<'_>, len: usize, multiplier: &mut Multiplier) -> Column {
    if len == 1 {
        return Column::from_elements(monic.field(), [Limbs::ONE]);
    }
    // In characteristic 2, Newton's step 2r - br² is br².
    let rough = square(reciprocal(monic, len.div_ceil(2), multiplier).span(..));
    let product = multiplier.multiply(top(monic, len), rough.span(..));
    top(product.span(..), len).to_column()
}

/// A monic polynomial, prepared for dividing by it.
pub(crate) struct Divisor<'a> {
    monic: Span<'a>,
    /// Long division has none.
    reciprocal: Option<Column>,
}

impl<'a> Divisor<'a> {
    /// Prepares for `uses` dividends of about `dividend_len` coefficients.
    pub(crate) fn new(
        monic: Span<'a>,
        dividend_len: usize,
        uses: usize,
        method: Method,
        multiplier: &mut Multiplier,
    ) -> Self {
        let quotient_len = (dividend_len + 1).saturating_sub(monic.len());
        let block = quotient_len.min(monic.len() - 1);
        let threshold = if uses * quotient_len >= 4 * block {
            SHARED_NEWTON_THRESHOLD
        } else {
            NEWTON_THRESHOLD
        };
        let is_long = block == 0 || method.is_classical(block < threshold);
        Self {
            monic,
            reciprocal: (!is_long).then(|| reciprocal(monic, block, multiplier)),
        }
    }

    /// The remainder, with as many coefficients as the divisor's degree, and then the quotient.
    fn divide(&self, dividend: Span<'_>, multiplier: &mut Multiplier) -> Column {
        let degree = self.monic.len() - 1;
        if dividend.len() <= degree {
            return padded(dividend, degree);
        }
        let Some(reciprocal) = &self.reciprocal else {
            return long_division(dividend, self.monic);
        };
        let (mut rest, mut end) = (dividend.to_column(), dividend.len());
        while end > degree {
            let len = reciprocal.len().min(end - degree);
            let start = end - len;
            let estimate =
                multiplier.multiply(rest.span(start..end), top(reciprocal.span(..), len));
            let quotient = top(estimate.span(..), len);
            let multiple = multiplier.multiply(quotient, self.monic.span(..degree));
            add_shifted(&mut rest, multiple.span(..degree), start - degree);
            rest.span_mut(start..end).copy(quotient);
            end = start;
        }
        rest
    }

    /// The remainder, which may have leading zeros.
    pub(crate) fn remainder(&self, dividend: Span<'_>, multiplier: &mut Multiplier) -> Column {
        let both = self.divide(dividend, multiplier);
        both.span(..self.monic.len() - 1).to_column()
    }
}

/// The quotient, and the remainder with any leading zeros. The divisor must have none.
pub(crate) fn div_rem(
    dividend: Span<'_>,
    divisor: Span<'_>,
    method: Method,
    multiplier: &mut Multiplier,
) -> (Column, Column) {
    let degree = divisor.len() - 1;
    let inverse = divisor.field().invert_or_zero(&divisor.get(degree));
    let mut monic = divisor.to_column();
    monic.span_mut(..).scale(&inverse);
    let mut both = Divisor::new(monic.span(..), dividend.len(), 1, method, multiplier)
        .divide(dividend, multiplier);
    both.span_mut(degree..).scale(&inverse);
    (
        both.span(degree..).to_column(),
        both.span(..degree).to_column(),
    )
}

/// The quotient by `monic`, which must not have the higher degree.
pub(crate) fn quotient(dividend: Span<'_>, monic: Span<'_>, multiplier: &mut Multiplier) -> Column {
    // A quotient of k coefficients depends on only the top k of the divisor.
    let len = dividend.len() + 1 - monic.len();
    let monic = top(monic, len + 1);
    let dividend = top(dividend, len + monic.len() - 1);
    let both = Divisor::new(monic, dividend.len(), 1, Method::Automatic, multiplier)
        .divide(dividend, multiplier);
    top(both.span(..), len).to_column()
}
