//! Euclid's algorithm without inversions.
//!
//! Only the degrees of the remainders are disclosed. In a large field each is one less than the
//! last, until the gcd is reached, so they say nothing but the gcd's degree.

mod jump;

use alloc::boxed::Box;

use gf2n::bulk::{Column, Combination, Scalars, Span, Spread, Term};
use gf2n::{Field, Limbs};
use gf2n_simd::disclose;
use jump::Jump;

/// The products of leading coefficients that make the multipliers of a step.
const LEADING_PRODUCTS: usize = 4;

/// The number of coefficients up to the last that is not zero, which this discloses.
pub(crate) fn trimmed_len(polynomial: Span<'_>) -> usize {
    let is_zero = |index: usize| disclose(polynomial.get(index).is_zero().to_u8()) == 1;
    (0..polynomial.len())
        .rfind(|&index| !is_zero(index))
        .map_or(0, |index| index + 1)
}

/// One of the two latest remainders.
struct Remainder {
    coefficients: Column,
    len: usize,
    /// Where its spread form starts, after a zero that stands for the coefficient of X^-1.
    position: usize,
    is_spread: bool,
    /// Computes `a * self + (b X + c) * other`.
    step: Combination,
}

impl Remainder {
    fn span(&self) -> Span<'_> {
        self.coefficients.span(..self.len)
    }

    fn trim(&mut self, bound: usize) {
        self.len = trimmed_len(self.coefficients.span(..bound));
        self.is_spread = false;
    }
}

pub(crate) struct Euclid {
    remainders: [Remainder; 2],
    spread: Spread,
    factors: [Column; 2],
    scalars: Column,
    spread_scalars: Scalars,
    jump: Option<Box<Jump>>,
}

impl Euclid {
    /// Room for polynomials of at most the given degree.
    pub(crate) fn new(field: &Field, degree: usize) -> Self {
        let lanes = field.lanes();
        let stride = lanes + (degree + 1).next_multiple_of(lanes);
        let remainders = [[lanes, lanes + stride], [lanes + stride, lanes]].map(|[own, other]| {
            let terms = [(0, own), (1, other - 1), (2, other)]
                .map(|(scalar, source)| (Term::Product { scalar, source }, 0..degree));
            Remainder {
                coefficients: Column::zeroed(field, degree + 1),
                len: 0,
                position: own,
                is_spread: false,
                step: Combination::new(field, &terms),
            }
        });
        Self {
            remainders,
            spread: Spread::zeroed(field, 2 * stride),
            factors: [(); 2].map(|()| Column::zeroed(field, LEADING_PRODUCTS)),
            scalars: Column::zeroed(field, LEADING_PRODUCTS),
            spread_scalars: Scalars::zeroed(field, LEADING_PRODUCTS),
            jump: (degree >= jump::SHORTEST).then(|| Box::new(Jump::new(field, degree))),
        }
    }

    /// The monic gcd, which has no coefficients if both are zero.
    pub(crate) fn gcd(&mut self, a: Span<'_>, b: Span<'_>) -> Column {
        for (remainder, input) in self.remainders.iter_mut().zip([a, b]) {
            remainder.coefficients.span_mut(..input.len()).copy(input);
            remainder.trim(input.len());
        }
        // Irregular steps are common in a small field, where failed jumps would only waste time.
        let mut may_jump = true;
        loop {
            let [first, second] = [self.remainders[0].len, self.remainders[1].len];
            let (high, low) = if first >= second { (0, 1) } else { (1, 0) };
            match (self.remainders[high].len, self.remainders[low].len) {
                (_, 0) => return monic(self.remainders[high].span()),
                (_, 1) => return Column::from_elements(a.field(), [Limbs::ONE]),
                (high_len, low_len) if high_len == low_len + 1 => {
                    may_jump = may_jump && high_len > jump::SHORTEST && self.try_jump(high);
                    if !may_jump {
                        self.cancel_two_terms(high);
                    }
                }
                _ => self.cancel_one_term(high),
            }
        }
    }

    fn try_jump(&mut self, high: usize) -> bool {
        let (high, low) = in_order(&mut self.remainders, high);
        self.jump
            .as_mut()
            .is_some_and(|jump| jump.advance(high, low))
    }

    /// The usual step, where the degrees differ by one: three products for each coefficient.
    fn cancel_two_terms(&mut self, high: usize) {
        let (high, low) = in_order(&mut self.remainders, high);
        for remainder in [&mut *high, &mut *low] {
            if !remainder.is_spread {
                self.spread.write(remainder.position, remainder.span());
                remainder.is_spread = true;
            }
        }
        // With leading coefficients h, l and next ones h', l': a = l², b = h l, c = h l' + l h'.
        let limbs = self.scalars.field().limb_count();
        let [left, right] = &mut self.factors;
        for limb in 0..limbs {
            let (h, l) = (
                &high.coefficients.plane(limb)[high.len - 2..high.len],
                &low.coefficients.plane(limb)[low.len - 2..low.len],
            );
            left.plane_mut(limb)
                .copy_from_slice(&[l[1], h[1], h[1], l[1]]);
            right
                .plane_mut(limb)
                .copy_from_slice(&[l[1], l[1], l[0], h[0]]);
        }
        self.scalars
            .span_mut(..)
            .set_products(left.span(..), right.span(..));
        for limb in 0..limbs {
            let products = self.scalars.plane_mut(limb);
            products[2] ^= products[3];
        }
        self.spread_scalars.write(self.scalars.span(..));
        let (len, nothing) = (low.len - 1, self.scalars.span(..0));
        high.step.apply(
            high.coefficients.span_mut(..len),
            &self.spread_scalars,
            &self.spread,
            0,
            nothing,
            nothing,
        );
        high.trim(len);
    }

    fn cancel_one_term(&mut self, high: usize) {
        let (high, low) = in_order(&mut self.remainders, high);
        let (top, leading) = (high.len - 1, high.coefficients.get(high.len - 1));
        let mut rest = high.coefficients.span_mut(..top);
        rest.scale(&low.coefficients.get(low.len - 1));
        rest.span_mut(high.len - low.len..)
            .add_scaled(low.coefficients.span(..low.len - 1), &leading);
        high.trim(top);
    }
}

/// The remainder with the index `high`, and then the other.
fn in_order([first, second]: &mut [Remainder; 2], high: usize) -> (&mut Remainder, &mut Remainder) {
    if high == 0 {
        (first, second)
    } else {
        (second, first)
    }
}

pub(crate) fn monic(polynomial: Span<'_>) -> Column {
    let mut monic = polynomial.to_column();
    if let Some(leading) = polynomial.iter().next_back() {
        monic
            .span_mut(..)
            .scale(&polynomial.field().invert_or_zero(&leading));
    }
    monic
}

/// The quotient of `a` by the monic `b`, which must not have the higher degree.
pub(super) fn divide(a: Span<'_>, b: Span<'_>) -> Column {
    long_division(a, b).span(b.len() - 1..).to_column()
}

/// Like [`divide`], with the coefficients of the remainder before those of the quotient.
pub(crate) fn long_division(a: Span<'_>, b: Span<'_>) -> Column {
    let degree = b.len() - 1;
    let mut rest = a.to_column();
    for top in (degree..a.len()).rev() {
        let leading = rest.get(top);
        rest.span_mut(top - degree..top)
            .add_scaled(b.span(..degree), &leading);
    }
    rest
}
