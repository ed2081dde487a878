//! The greatest common divisor: the half-gcd at high degrees, and Euclid's algorithm below.
//!
//! The first quotients in Euclid's algorithm depend only on the top coefficients. The half-gcd
//! finds them there, as a matrix, and applies that to the rest with fast products. Like Euclid's
//! algorithm it discloses the degrees of the remainders.

use gf2n::Field;
use gf2n::bulk::{Column, Span};

use super::{Method, Multiplier, add_shifted, div_rem, monic, monomial, sum, trimmed, trimmed_len};
use crate::roots::euclid::Euclid;

/// Up to this degree Euclid's algorithm is faster.
const EUCLID_LIMIT: usize = 6000;
/// Up to this many coefficients the half-gcd takes one quotient at a time.
const RECURSION_LIMIT: usize = 192;
/// Euclid's algorithm avoids inversions, at a price that a longer quotient does not repay.
const LONGEST_EUCLID_QUOTIENT: usize = 16;

/// Room for [`gcd`] to take polynomials of at most the given degree.
pub(crate) fn euclid_for(field: &Field, degree: usize) -> Euclid {
    Euclid::new(field, degree.min(EUCLID_LIMIT))
}

/// The monic gcd, which has no coefficients if both are zero.
pub(crate) fn gcd(a: Span<'_>, b: Span<'_>, euclid: &mut Euclid) -> Column {
    reduce_to(EUCLID_LIMIT, a, b, |a, b| euclid.gcd(a, b))
}

/// Like [`gcd`], by a chosen method.
pub(crate) fn gcd_by(a: Span<'_>, b: Span<'_>, method: Method) -> Column {
    let euclid = |a: Span<'_>, b: Span<'_>| Euclid::new(a.field(), a.len()).gcd(a, b);
    match method {
        Method::Automatic => reduce_to(EUCLID_LIMIT, a, b, euclid),
        Method::Classical => reduce_to(usize::MAX, a, b, euclid),
        Method::Subquadratic => reduce_to(RECURSION_LIMIT, a, b, euclid),
    }
}

/// The largest monic square that divides a polynomial, which must not be zero.
pub(crate) fn largest_square(polynomial: Span<'_>, euclid: &mut Euclid) -> Column {
    // That is its gcd with its derivative, and so the gcd of its even and its odd part.
    let [even, odd] = [0, 1].map(|start| super::alternate(polynomial.span(start..)));
    super::spaced(gcd(even.span(..), odd.span(..), euclid).span(..))
}

/// Hands `finish` two remainders of similar degrees up to `limit`, the higher first.
fn reduce_to(
    limit: usize,
    a: Span<'_>,
    b: Span<'_>,
    finish: impl FnOnce(Span<'_>, Span<'_>) -> Column,
) -> Column {
    let [a, b] = [a, b].map(|polynomial| polynomial.span(..trimmed_len(polynomial)));
    let (high, low) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let is_ready = |high: usize, low: usize| {
        low == 0 || high - 1 <= limit && high - low < LONGEST_EUCLID_QUOTIENT
    };
    let conclude = |high: Span<'_>, low: Span<'_>| match low.len() {
        0 => monic(high),
        _ => finish(high, low),
    };
    if is_ready(high.len(), low.len()) {
        return conclude(high, low);
    }
    let multiplier = &mut Multiplier::default();
    let mut pair = [high, low].map(Span::to_column);
    while !is_ready(pair[0].len(), pair[1].len()) {
        divide_pair(&mut pair, multiplier);
        if pair[1].len() > limit {
            pair = half_gcd(pair.each_ref().map(|p| p.span(..)), false, multiplier).pair;
        }
    }
    conclude(pair[0].span(..), pair[1].span(..))
}

/// One step of Euclid's algorithm. Returns the quotient.
fn divide_pair(pair: &mut [Column; 2], multiplier: &mut Multiplier) -> Column {
    let [high, low] = pair.each_ref().map(|p| p.span(..));
    let (quotient, remainder) = div_rem(high, low, Method::Automatic, multiplier);
    pair.swap(0, 1);
    pair[1] = trimmed(remainder);
    quotient
}

/// Two consecutive remainders, and the matrix that makes them from the first two.
struct Reduction {
    pair: [Column; 2],
    matrix: [[Column; 2]; 2],
}

impl Reduction {
    fn identity(pair: [Span<'_>; 2]) -> Self {
        let field = pair[0].field();
        let (zero, one) = (|| Column::zeroed(field, 0), || monomial(field, 0));
        Self {
            pair: pair.map(Span::to_column),
            matrix: [[one(), zero()], [zero(), one()]],
        }
    }

    /// Halves the degree of the coefficients from `shift` on, and lets those below follow.
    fn of_top(pair: [Span<'_>; 2], shift: usize, multiplier: &mut Multiplier) -> Self {
        let mut reduction = half_gcd(pair.map(|p| p.span(shift..)), true, multiplier);
        for (top, row) in reduction.pair.iter_mut().zip(&reduction.matrix) {
            let low = dot(row, pair.map(|p| p.span(..shift)), multiplier);
            let mut whole = super::padded(low.span(..), low.len().max(shift + top.len()));
            add_shifted(&mut whole, top.span(..), shift);
            *top = trimmed(whole);
        }
        reduction
    }

    fn step(&mut self, multiplier: &mut Multiplier) {
        let quotient = divide_pair(&mut self.pair, multiplier);
        let [older, newer] = &mut self.matrix;
        for (older, newer) in older.iter_mut().zip(newer) {
            let multiple = multiplier.multiply(quotient.span(..), newer.span(..));
            *older = sum(older.span(..), multiple.span(..));
        }
        self.matrix.swap(0, 1);
    }
}

fn dot(row: &[Column; 2], column: [Span<'_>; 2], multiplier: &mut Multiplier) -> Column {
    let [a, b] = [0, 1].map(|index| multiplier.multiply(row[index].span(..), column[index]));
    sum(a.span(..), b.span(..))
}

/// Runs Euclid's algorithm on two polynomials of falling degree until a remainder has less than
/// half the first degree. The matrix means nothing unless it is wanted.
fn half_gcd(pair: [Span<'_>; 2], wants_matrix: bool, multiplier: &mut Multiplier) -> Reduction {
    let half = pair[0].len() / 2;
    if pair[0].len() <= RECURSION_LIMIT || pair[1].len() <= half {
        let mut reduction = Reduction::identity(pair);
        while reduction.pair[1].len() > half {
            reduction.step(multiplier);
        }
        return reduction;
    }
    let mut first = Reduction::of_top(pair, half, multiplier);
    if first.pair[1].len() > half {
        first.step(multiplier);
    }
    if first.pair[1].len() <= half {
        return first;
    }
    let shift = 2 * half + 1 - first.pair[0].len();
    let mut second =
        Reduction::of_top(first.pair.each_ref().map(|p| p.span(..)), shift, multiplier);
    if wants_matrix {
        let column = |index: usize| first.matrix.each_ref().map(|row| row[index].span(..));
        second.matrix = (second.matrix.each_ref())
            .map(|row| [0, 1].map(|index| dot(row, column(index), multiplier)));
    }
    second
}
