//! The Frobenius map by Brent and Kung's composition, for middling degrees over wide fields.
//!
//! After k squarings g = X^(2^k) mod F is known, and v^(2^k) is the sum of v_j^(2^k) g^j. That is cut
//! into blocks of m terms: a table of m powers of g gives each block, and Horner's rule in g^m joins
//! them. Residues are kept as the images that a [`Window`] squares, because the image of r·g is a
//! plain convolution of r with the series of g / F.

use alloc::vec;
use alloc::vec::Vec;

use gf2n::Field;
use gf2n::bulk::{Column, Matrix, Span};

use super::filter::{Filter, GRAIN, Tap};
use super::window::Window;
use super::{Conjugates, Multiplier, add_shifted, monomial, padded, quotient};

/// Narrower fields take too few squarings to repay a table.
const MIN_LIMBS: usize = 3;

/// Turns images into residues, and multiplies them by one factor.
struct Ring<'a> {
    modulus: Span<'a>,
    /// Gives the upper half of the product with the modulus.
    upper_half: Filter,
    by_series: Filter,
}

impl<'a> Ring<'a> {
    fn new(modulus: Span<'a>) -> Self {
        let (field, degree) = (modulus.field(), modulus.len() - 1);
        let odd_shifts = (0..degree.div_ceil(2)).rev().map(|pair| 2 * pair + 1);
        let triangle = odd_shifts.clone().map(|source| Tap {
            source,
            outputs: 0..(degree + 1 - source).next_multiple_of(GRAIN).min(degree),
        });
        let mut upper_half = Filter::new(field, degree + GRAIN, &Vec::from_iter(triangle), &[]);
        let paired = 2 * odd_shifts.len();
        upper_half.set_weights(modulus.span(degree + 1 - paired..));

        let tap = |source| Tap {
            source,
            outputs: 0..degree,
        };
        let pairs = Vec::from_iter((1..degree).rev().step_by(2).map(tap));
        let singles = Vec::from_iter((0..degree % 2).map(tap));
        Self {
            modulus,
            upper_half,
            by_series: Filter::new(field, 2 * degree - 1, &pairs, &singles),
        }
    }

    fn residue(&mut self, image: &Column) -> Column {
        let mut residue = Column::zeroed(image.field(), image.len());
        let sources = padded(image.span(..), image.len() + GRAIN);
        self.upper_half.set_sources(sources.span(..));
        self.upper_half.apply(residue.span_mut(..));
        residue
    }

    fn set_factor(&mut self, image: &Column) {
        let degree = image.len();
        let mut shifted = Column::zeroed(image.field(), 3 * degree - 1);
        add_shifted(&mut shifted, self.residue(image).span(..), 2 * degree - 1);
        let series = quotient(shifted.span(..), self.modulus, &mut Multiplier::default());
        self.by_series.set_sources(series.span(..));
    }

    fn multiply(&mut self, image: &mut Column) {
        let residue = self.residue(image);
        self.by_series.set_weights(residue.span(..));
        self.by_series.apply(image.span_mut(..));
    }
}

/// How to divide the work.
pub(crate) struct GiantSteps {
    /// The k squarings that one giant step stands for.
    stride: usize,
    blocks: usize,
}

impl GiantSteps {
    /// The cheapest plan for a modulus with these rising exponents, if it beats plain squaring.
    pub(crate) fn if_faster(field: &Field, exponents: &[usize]) -> Option<Self> {
        let (n, degree) = (field.degree() as u64, exponents[exponents.len() - 1] as u64);
        if field.limb_count() < MIN_LIMBS {
            return None;
        }
        // In halves of a product.
        let (square, matrix) = (Window::cost(exponents), degree * (degree + 16));
        let product = 7 * matrix / 4;
        let plans = (1..=8).flat_map(|blocks| (1..=24).map(move |steps| (blocks, steps)));
        let cost = |&(blocks, steps): &(u64, u64)| {
            let table = degree.div_ceil(blocks) * (square + product) / 2;
            14 * matrix + table + n.div_ceil(steps + 1) * square + steps * blocks * product
        };
        let (blocks, steps) = plans.min_by_key(cost)?;
        (cost(&(blocks, steps)) < n * Conjugates::cost(field, exponents)).then(|| Self {
            stride: n.div_ceil(steps + 1) as usize,
            blocks: blocks as usize,
        })
    }

    /// X^(2^n) modulo the monic `modulus`, with any leading zeros.
    pub(crate) fn frobenius(&self, modulus: Span<'_>, exponents: &[usize]) -> Column {
        let (field, degree) = (modulus.field(), modulus.len() - 1);
        let (mut window, mut ring) = (Window::new(modulus, exponents), Ring::new(modulus));
        let steps = (field.degree() - 1) / self.stride;
        let head_start = field.degree() - steps * self.stride;
        let mut value = Window::image_of_x(modulus);
        (0..head_start).for_each(|_| window.square(&mut value));
        let mut g = value.clone();
        (head_start..self.stride).for_each(|_| window.square(&mut g));

        let block = degree.div_ceil(self.blocks).next_multiple_of(2);
        ring.set_factor(&g);
        let mut powers = vec![padded(monomial(field, 0).span(..), degree), g];
        for exponent in 2..=block {
            let is_even = exponent % 2 == 0;
            let mut power = powers[if is_even { exponent / 2 } else { exponent - 1 }].clone();
            match is_even {
                true => window.square(&mut power),
                false => ring.multiply(&mut power),
            }
            powers.push(power);
        }
        ring.set_factor(&powers[block]);
        let mut table = Matrix::from_rows(field, degree, &powers[..block]);

        let mut part = Column::zeroed(field, degree);
        for _ in 0..steps {
            let residue = ring.residue(&value);
            let mut scalars = padded(residue.span(..), degree.next_multiple_of(block));
            scalars.span_mut(..degree).square_times(self.stride);
            let top = scalars.len() - block;
            table.apply(value.span_mut(..), scalars.span(top..), 0);
            for start in (0..top).step_by(block).rev() {
                ring.multiply(&mut value);
                table.apply(part.span_mut(..), scalars.span(start..start + block), 0);
                add_shifted(&mut value, part.span(..), 0);
            }
        }
        ring.residue(&value)
    }
}
