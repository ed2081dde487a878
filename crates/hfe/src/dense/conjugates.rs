//! The powers X^(2^k) modulo F, each from the last with no division.
//!
//! Fix a monic S whose degree is at least that of F, and let the quotient W of S·r by F stand for
//! the residue r. Then r is the quotient of F·W by S, and the quotient of F·W² by S, taken modulo S,
//! stands for r². Two choices of S make that cheap:
//!
//! - For S = X^D it is a window on the coefficients of F·W². Half of those of W² are zero, so K
//!   terms of F cost D·K/2 products.
//! - Let S vanish on the points of an additive FFT, and keep W by its values there. Write
//!   F·W² = Q·S + R. R has the values of F·W², and the derivative gives Q = (F'·W² + R') / S', where
//!   S' is a constant. That costs one transform each way.

use alloc::boxed::Box;
use alloc::vec::Vec;

use gf2n::bulk::{Column, Span};
use gf2n::{Field, Limbs};

use super::fft::Fft;
use super::filter::{Filter, Tap};
use super::{Multiplier, derivative, monomial, padded, quotient};

/// Pairs need a product and a reduction for each coefficient, which fewer of them do not repay.
const MIN_PAIRS: usize = 7;

/// The lower exponents e of the pairs (e, e + 2), by parity and rising, and the other exponents.
fn pair_up(exponents: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let (mut pairs, mut singles) = (Vec::new(), Vec::new());
    for parity in 0..2 {
        let mut alike = exponents.iter().filter(|&e| e % 2 == parity).peekable();
        while let Some(&exponent) = alike.next() {
            match alike.next_if_eq(&&(exponent + 2)) {
                Some(_) => pairs.push(exponent),
                None => singles.push(exponent),
            }
        }
    }
    if pairs.len() < MIN_PAIRS {
        return (Vec::new(), exponents.to_vec());
    }
    (pairs, singles)
}

/// Squares W by its coefficients.
struct Window {
    filter: Filter,
    /// The even coefficients of the next W, and then the odd ones.
    halves: Column,
}

impl Window {
    fn new(modulus: Span<'_>, exponents: &[usize]) -> Self {
        let (field, degree) = (modulus.field(), modulus.len() - 1);
        let tap = |&exponent: &usize| Tap {
            source: (degree - exponent).div_ceil(2),
            outputs: match (degree - exponent) % 2 {
                0 => 0..degree.div_ceil(2),
                _ => degree.div_ceil(2)..degree,
            },
        };
        let (pairs, singles) = pair_up(exponents);
        let taps = [&pairs, &singles].map(|group| group.iter().map(tap).collect::<Vec<_>>());
        let mut filter = Filter::new(field, degree, &taps[0], &taps[1]);
        let paired = pairs.iter().flat_map(|&exponent| [exponent, exponent + 2]);
        let order: Vec<usize> = paired.chain(singles).collect();
        let weights = Column::from_elements(field, order.iter().map(|&e| modulus.get(e)));
        filter.set_weights(weights.span(..));
        Self {
            filter,
            halves: Column::zeroed(field, degree),
        }
    }

    fn advance(&mut self, squares: &mut Column) {
        let evens = squares.len().div_ceil(2);
        self.filter
            .apply(self.halves.span_mut(..), squares.span(..));
        squares.span_mut(..).fill(&Limbs::ZERO);
        squares.span_mut(..).add_spaced(self.halves.span(..evens));
        squares.span_mut(1..).add_spaced(self.halves.span(evens..));
    }
}

/// Squares W by its values.
struct Points {
    fft: Fft,
    slope_tables: [Column; 2],
    /// The values of F / S' and of F' / S'.
    factors: [Column; 2],
    scratch: Column,
}

impl Points {
    fn new(modulus: Span<'_>, size: usize) -> Self {
        let field = modulus.field();
        let mut fft = Fft::new(field, size);
        let mut reduced = padded(modulus, size + 1);
        let top = reduced.get(size);
        for (exponent, term) in fft.vanishing_terms() {
            reduced.set(exponent, &(reduced.get(exponent) + field.mul(&top, &term)));
        }
        let slope = fft.vanishing_terms().next().map(|(_, term)| term);
        let inverse = field.invert_or_zero(&slope.unwrap_or_default());
        let factors = [reduced.span(..size), derivative(modulus).span(..)].map(|polynomial| {
            let mut values = fft.evaluate(polynomial);
            values.span_mut(..).scale(&inverse);
            values
        });
        Self {
            slope_tables: fft.slope_tables(),
            fft,
            factors,
            scratch: Column::zeroed(field, size),
        }
    }

    fn advance(&mut self, squares: &mut Column) {
        let [modulus, derivative] = self.factors.each_ref().map(|values| values.span(..));
        let next = &mut self.scratch;
        next.span_mut(..).set_products(squares.span(..), modulus);
        self.fft.differentiate(next, &self.slope_tables);
        next.span_mut(..).add_products(squares.span(..), derivative);
        core::mem::swap(squares, next);
    }
}

enum Form {
    Window(Box<Window>),
    Points(Box<Points>),
}

/// X, X², X⁴ and so on modulo a monic polynomial of degree at least 2. Sums and scalar multiples of
/// them can be taken in the same form.
pub(crate) struct Conjugates<'a> {
    modulus: Span<'a>,
    form: Form,
    current: Column,
    multiplier: Multiplier,
}

impl<'a> Conjugates<'a> {
    /// Whether a step is cheaper by values, for a modulus with these rising exponents.
    pub(crate) fn uses_fft(field: &Field, exponents: &[usize]) -> bool {
        let degree = exponents[exponents.len() - 1];
        let (size, (pairs, singles)) = (degree.next_power_of_two(), pair_up(exponents));
        // In units of half a product of the window.
        let by_values = 5 * size as u64 * u64::from(size.ilog2() + 4);
        Fft::exists(field, size) && by_values < (pairs.len() + singles.len()) as u64 * degree as u64
    }

    /// Starts at X. The modulus has no terms but those with the given rising exponents.
    pub(crate) fn new(modulus: Span<'a>, exponents: &[usize]) -> Self {
        let (field, degree) = (modulus.field(), modulus.len() - 1);
        let mut multiplier = Multiplier::default();
        let (form, current) = if Self::uses_fft(field, exponents) {
            let size = degree.next_power_of_two();
            let mut points = Box::new(Points::new(modulus, size));
            let mut shifted = Column::zeroed(field, size + 2);
            for (exponent, term) in points.fft.vanishing_terms() {
                shifted.set(exponent + 1, &term);
            }
            let first = quotient(shifted.span(..), modulus, &mut multiplier);
            let values = points.fft.evaluate(first.span(..));
            (Form::Points(points), values)
        } else {
            let shifted = monomial(field, degree + 1);
            let first = quotient(shifted.span(..), modulus, &mut multiplier);
            let window = Box::new(Window::new(modulus, exponents));
            (Form::Window(window), padded(first.span(..), degree))
        };
        Self {
            modulus,
            form,
            current,
            multiplier,
        }
    }

    /// What stands for the current power.
    pub(crate) fn current(&self) -> Span<'_> {
        self.current.span(..)
    }

    /// Moves on to the square.
    pub(crate) fn advance(&mut self) {
        self.current.span_mut(..).square_times(1);
        match &mut self.form {
            Form::Window(window) => window.advance(&mut self.current),
            Form::Points(points) => points.advance(&mut self.current),
        }
    }

    /// The coefficients of the residue that `image` stands for, with any leading zeros.
    pub(crate) fn residue(&mut self, image: Column) -> Column {
        let (size, degree) = (image.len(), self.modulus.len() - 1);
        let Form::Points(points) = &mut self.form else {
            let product = self.multiplier.multiply(image.span(..), self.modulus);
            return product.span(size..).to_column();
        };
        let image = points.fft.interpolate(image);
        let product = self.multiplier.multiply(image.span(..), self.modulus);
        // The second term of S has half its degree, so one pass divides by it.
        let top = product.span(size..);
        let mut residue = top.to_column();
        for (exponent, term) in points.fft.vanishing_terms() {
            let gap = size - exponent;
            if (1..degree).contains(&gap) {
                let mut low = residue.span_mut(..degree - gap);
                low.add_scaled(top.span(gap..), &term);
            }
        }
        residue
    }
}
