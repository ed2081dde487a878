//! The additive FFT: values at the 2^m field elements whose bits are the integers below 2^m.
//!
//! Let S_j be the monic polynomial that vanishes on the first 2^j points. It is linear over GF(2),
//! and so is its multiple Y_j that is 1 at the next point, x^j. In the basis of the products of
//! distinct Y_j (Lin, Chung and Han), one layer of butterflies settles one bit of the point. The
//! change to that basis follows Gao and Mateer, since Y_(j+1) is a multiple of Y_j² + Y_j.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

use gf2n::bulk::{Column, Span};
use gf2n::{Field, Limbs};
use gf2n_simd::LANES;

use super::padded;
use super::shuffles::{Differentiate, Merge, Separate, Taylor};

/// Twiddles with a shorter period are repeated up to this many, to make each call worth its cost.
const SHORTEST_TWIDDLES: usize = 128;

/// Entry i is the sum of the `generators` that the bits of i select. Higher bits select nothing.
fn subset_sums(field: &Field, generators: &[Limbs], len: usize) -> Column {
    let mut sums = Column::zeroed(field, len);
    for limb in 0..field.limb_count() {
        let plane = sums.plane_mut(limb);
        for bit in 0..len.ilog2() as usize {
            let word = generators.get(bit).map_or(0, |generator| generator.0[limb]);
            let (done, rest) = plane.split_at_mut(1 << bit);
            for (next, done) in rest.iter_mut().zip(done) {
                *next = *done ^ word;
            }
        }
    }
    sums
}

/// Entry i is the product of the `factors` that the bits of i select.
fn subset_products(field: &Field, factors: impl Iterator<Item = Limbs>) -> Column {
    factors.fold(super::monomial(field, 0), |done, factor| {
        let mut products = padded(done.span(..), 2 * done.len());
        let mut upper = products.span_mut(done.len()..);
        upper.add_scaled(done.span(..), &factor);
        products
    })
}

/// A constant and its inverse.
type Unit = [Limbs; 2];

pub(super) struct Fft {
    /// For each layer j: the values of Y_j, by the bits of the point above j.
    twiddles: Vec<Column>,
    /// (Y_j² + Y_j) / Y_(j+1).
    twists: Vec<Unit>,
    /// The derivative of Y_j.
    slopes: Vec<Unit>,
    /// The coefficients of X, X², X⁴ and so on in S_m.
    vanishing: Vec<Limbs>,
    scratch: Column,
    half: Column,
}

impl Fft {
    /// Whether the field has enough points for polynomials of `len` coefficients.
    pub(super) fn exists(field: &Field, len: usize) -> bool {
        len > LANES && len.next_power_of_two().ilog2() as usize <= field.degree()
    }

    /// `size` must be a power of two for which the transform [exists](Fft::exists).
    pub(super) fn new(field: &Field, size: usize) -> Self {
        let layers = size.ilog2() as usize;
        let (mut twiddles, mut slopes) = (Vec::new(), Vec::new());
        let mut norms: Vec<Unit> = Vec::new();
        // S_j, its values at the powers of x, and the inverse of its derivative.
        let mut vanishing = vec![Limbs::ONE];
        let mut images: Vec<Limbs> = (0..layers).map(Limbs::monomial).collect();
        let mut inverse_slope = Limbs::ONE;
        for layer in 0..layers {
            let norm = images[layer];
            let inverse = field.invert_or_zero(&norm);
            let above = &mut images[layer + 1..];
            let generators: Vec<Limbs> = above.iter().map(|y| field.mul(y, &inverse)).collect();
            let len = (1 << above.len()).max(SHORTEST_TWIDDLES).min(size / 2);
            twiddles.push(subset_sums(field, &generators, len));
            norms.push([norm, inverse]);
            slopes.push([
                field.mul(&vanishing[0], &inverse),
                field.mul(&inverse_slope, &norm),
            ]);

            // S_(j+1) = S_j (S_j + norm)
            for image in above {
                *image = field.mul(image, &(*image + norm));
            }
            vanishing.push(Limbs::ZERO);
            let mut lower = Limbs::ZERO;
            for term in &mut vanishing {
                (lower, *term) = (*term, field.square(&lower) + field.mul(term, &norm));
            }
            inverse_slope = field.mul(&inverse_slope, &inverse);
        }
        let twist = |norms: &[Unit]| {
            [0, 1].map(|side| field.mul(&norms[1][side], &field.square(&norms[0][1 - side])))
        };
        Self {
            twiddles,
            twists: norms.windows(2).map(twist).collect(),
            slopes,
            vanishing,
            scratch: Column::zeroed(field, size),
            half: Column::zeroed(field, size / 2),
        }
    }

    /// The exponents and coefficients, in rising order, of the monic polynomial that vanishes on
    /// all the points.
    pub(super) fn vanishing_terms(&self) -> impl Iterator<Item = (usize, Limbs)> {
        (self.vanishing.iter().enumerate()).map(|(log, &term)| (1 << log, term))
    }

    /// The values of a polynomial with no more coefficients than there are points.
    pub(super) fn evaluate(&mut self, polynomial: Span<'_>) -> Column {
        let len = polynomial.len().next_power_of_two();
        let mut column = padded(polynomial, len);
        for layer in 0..len.ilog2().saturating_sub(1) as usize {
            expand(&mut column, layer, false);
            column = twisted(&column, layer, self.twists[layer][0]);
        }
        let mut values = padded(column.span(..), self.scratch.len());
        self.forward(&mut values);
        values
    }

    pub(super) fn interpolate(&mut self, mut values: Column) -> Column {
        self.backward(&mut values);
        for (layer, twist) in self.twists.iter().enumerate().rev() {
            values = twisted(&values, layer, twist[1]);
            expand(&mut values, layer, true);
        }
        values
    }

    /// The tables that [`Fft::differentiate`] takes.
    pub(super) fn slope_tables(&self) -> [Column; 2] {
        let slopes = |side: usize| self.slopes.iter().map(move |slope| slope[side]);
        [0, 1].map(|side| subset_products(self.half.field(), slopes(side)))
    }

    /// Turns the values of a polynomial into those of its derivative, with no change of basis.
    pub(super) fn differentiate(&mut self, values: &mut Column, [slopes, inverses]: &[Column; 2]) {
        self.backward(values);
        let scaled = &mut self.scratch;
        (scaled.span_mut(..)).set_products(values.span(..), slopes.span(..));
        values.field().backend().run(Differentiate(scaled));
        (values.span_mut(..)).set_products(scaled.span(..), inverses.span(..));
        self.forward(values);
    }

    /// Each layer takes the top bit of the index and puts it back at the bottom, so that all the
    /// products are of whole halves.
    fn forward(&mut self, column: &mut Column) {
        let (backend, half) = (column.field().backend(), self.half.len());
        self.half.span_mut(..).fill(&Limbs::ZERO);
        for (done, twiddles) in self.twiddles.iter().rev().enumerate() {
            // The first layer's twiddles are zero.
            for start in (0..half).step_by(twiddles.len()).filter(|_| done > 0) {
                let high = column.span(half + start..).span(..twiddles.len());
                let mut products = self.half.span_mut(start..start + twiddles.len());
                products.set_products(high, twiddles.span(..));
            }
            backend.run(Merge {
                target: &mut self.scratch,
                source: column,
                products: &self.half,
            });
            swap(column, &mut self.scratch);
        }
    }

    fn backward(&mut self, column: &mut Column) {
        let (backend, half) = (column.field().backend(), self.half.len());
        for (left, twiddles) in self.twiddles.iter().rev().enumerate().rev() {
            backend.run(Separate {
                target: &mut self.scratch,
                source: column,
                high: &mut self.half,
            });
            swap(column, &mut self.scratch);
            for start in (0..half).step_by(twiddles.len()).filter(|_| left > 0) {
                let range = start..start + twiddles.len();
                let high = self.half.span(range.clone());
                column.span_mut(range).add_products(high, twiddles.span(..));
            }
        }
    }
}

fn expand(column: &mut Column, layer: usize, is_reverse: bool) {
    column.field().backend().run(Taylor {
        column,
        run: 1 << layer,
        is_reverse,
    });
}

/// Multiplies the coefficients of each power of Y_layer² + Y_layer by that power of `ratio`.
fn twisted(column: &Column, layer: usize, ratio: Limbs) -> Column {
    let (field, run) = (column.field(), 2 << layer);
    let squares = core::iter::successors(Some(ratio), |power| Some(field.square(power)));
    let powers = subset_products(field, squares.take((column.len() / run).ilog2() as usize));
    let [mut factors, mut twisted] = [(); 2].map(|()| Column::zeroed(field, column.len()));
    for limb in 0..field.limb_count() {
        let runs = factors.plane_mut(limb).chunks_exact_mut(run);
        runs.zip(powers.plane(limb))
            .for_each(|(run, &word)| run.fill(word));
    }
    (twisted.span_mut(..)).set_products(column.span(..), factors.span(..));
    twisted
}
