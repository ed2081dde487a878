//! The powers X^(2^k) modulo F, each from the last with no division.
//!
//! Fix a monic S whose degree is at least that of F, and let the quotient W of S·r by F stand for
//! the residue r. Then r is the quotient of F·W by S, and the quotient of F·W² by S, taken modulo S,
//! stands for r². Two choices of S make that cheap:
//!
//! - For S = X^D it is a [`Window`] on the coefficients of F·W².
//! - Let S vanish on the points of an additive FFT, and keep W by its values there. Write
//!   F·W² = Q·S + R. R has the values of F·W², and the derivative gives Q = (F'·W² + R') / S', where
//!   S' is a constant. That costs one transform each way.

use alloc::boxed::Box;

use gf2n::Field;
use gf2n::bulk::{Column, Span};

use super::fft::Fft;
use super::window::Window;
use super::{Multiplier, derivative, padded, quotient};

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

    fn square(&mut self, image: &mut Column) {
        image.span_mut(..).square_times(1);
        let [modulus, derivative] = self.factors.each_ref().map(|values| values.span(..));
        let next = &mut self.scratch;
        next.span_mut(..).set_products(image.span(..), modulus);
        self.fft.differentiate(next, &self.slope_tables);
        next.span_mut(..).add_products(image.span(..), derivative);
        core::mem::swap(image, next);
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
    /// What a step costs, in halves of a product, for a modulus with these rising exponents.
    pub(crate) fn cost(field: &Field, exponents: &[usize]) -> u64 {
        let size = exponents[exponents.len() - 1].next_power_of_two();
        let by_values = 5 * size as u64 * u64::from(size.ilog2() + 4);
        match Window::cost(exponents) {
            by_window if Fft::exists(field, size) => by_window.min(by_values),
            by_window => by_window,
        }
    }

    /// Whether a step is cheaper by values.
    pub(crate) fn uses_fft(field: &Field, exponents: &[usize]) -> bool {
        Self::cost(field, exponents) < Window::cost(exponents)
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
            let window = Box::new(Window::new(modulus, exponents));
            (Form::Window(window), Window::image_of_x(modulus))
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
        match &mut self.form {
            Form::Window(window) => window.square(&mut self.current),
            Form::Points(points) => points.square(&mut self.current),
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
