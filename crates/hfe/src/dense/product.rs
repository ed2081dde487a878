//! Products: long multiplication, Karatsuba's method above it, and an additive FFT above that.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use gf2n::bulk::{Column, Span};
use gf2n::{Field, Limbs};

use super::fft::Fft;
use super::filter::{Filter, GRAIN, Tap};
use super::{Method, add_shifted, sum};

/// Up to this many coefficients in the shorter factor, scaling the longer one by each is fastest.
const SCALING_LIMIT: usize = 8;
/// The most coefficients in a factor of a [`Convolution`].
const BLOCK: usize = 96;
/// What it takes to plan one tap of a [`Convolution`], in products of words.
const PLANNING_COST: usize = 400;
/// The fewest coefficients in the shorter factor for which the FFT is fastest.
const FFT_THRESHOLD: usize = 1800;

/// Long multiplication of factors up to two fixed lengths, which are even.
struct Convolution {
    filter: Filter,
    weights: Column,
    /// The second factor, with [`GRAIN`] zeros on each side.
    sources: Column,
}

impl Convolution {
    fn new(field: &Field, [short, long]: [usize; 2]) -> Self {
        let pair = |exponent: usize| {
            let start = exponent - exponent % GRAIN;
            Tap {
                source: GRAIN - exponent % GRAIN,
                outputs: start..start + GRAIN + long,
            }
        };
        let pairs: Vec<Tap> = (0..short).step_by(2).map(pair).collect();
        Self {
            filter: Filter::new(field, long + 2 * GRAIN, &pairs, &[]),
            weights: Column::zeroed(field, short),
            sources: Column::zeroed(field, long + 2 * GRAIN),
        }
    }

    fn multiply(&mut self, product: &mut Column, short: Span<'_>, long: Span<'_>) {
        for (column, start, factor) in [
            (&mut self.weights, 0, short),
            (&mut self.sources, GRAIN, long),
        ] {
            let end = start + factor.len();
            column.span_mut(start..end).copy(factor);
            column.span_mut(end..).fill(&Limbs::ZERO);
        }
        self.filter.set_weights(self.weights.span(..));
        self.filter.set_sources(self.sources.span(..));
        self.filter.apply(product.span_mut(..));
    }
}

fn scale_rows(product: &mut Column, short: Span<'_>, long: Span<'_>) {
    for (shift, coefficient) in short.iter().enumerate() {
        let mut row = product.span_mut(shift..shift + long.len());
        row.add_scaled(long, &coefficient);
    }
}

/// Multiplies polynomials over one field, and keeps the plans that it makes for their sizes.
#[derive(Default)]
pub(crate) struct Multiplier {
    method: Method,
    convolutions: BTreeMap<[usize; 2], Convolution>,
    /// For each shape, what a convolution would have saved so far on each tap.
    forgone: BTreeMap<[usize; 2], usize>,
    transforms: BTreeMap<usize, Fft>,
}

impl Multiplier {
    pub(crate) fn new(method: Method) -> Self {
        Self {
            method,
            ..Self::default()
        }
    }

    pub(crate) fn multiply(&mut self, a: Span<'_>, b: Span<'_>) -> Column {
        let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        let field = a.field();
        if short.is_empty() {
            return Column::zeroed(field, 0);
        }
        let mut product = Column::zeroed(field, short.len() + long.len() - 1);
        let half = long.len().div_ceil(2);
        if short.len() <= SCALING_LIMIT {
            scale_rows(&mut product, short, long);
        } else if long.len() <= BLOCK {
            self.convolve(&mut product, short, long);
        } else if short.len() <= half || self.method == Method::Classical {
            for part in [0..half, half..long.len()] {
                let partial = self.multiply(short, long.span(part.clone()));
                add_shifted(&mut product, partial.span(..), part.start);
            }
        } else if short.len() >= FFT_THRESHOLD && Fft::exists(field, product.len()) {
            self.multiply_values(&mut product, a, b);
        } else {
            self.karatsuba(&mut product, a, b, half);
        }
        product
    }

    /// Plans a convolution only once it would have repaid that, since many shapes come up once.
    fn convolve(&mut self, product: &mut Column, short: Span<'_>, long: Span<'_>) {
        let (field, limbs) = (short.field(), short.field().limb_count());
        let shape = [short, long].map(|factor| factor.len().next_multiple_of(GRAIN / 2));
        let forgone = self.forgone.entry(shape).or_default();
        if *forgone < PLANNING_COST {
            *forgone += long.len() * limbs * (limbs + 1) / 2;
        }
        if *forgone < PLANNING_COST {
            return scale_rows(product, short, long);
        }
        let plan = self.convolutions.entry(shape);
        plan.or_insert_with(|| Convolution::new(field, shape))
            .multiply(product, short, long);
    }

    fn karatsuba(&mut self, product: &mut Column, a: Span<'_>, b: Span<'_>, half: usize) {
        let low = self.multiply(a.span(..half), b.span(..half));
        let high = self.multiply(a.span(half..), b.span(half..));
        let [a, b] = [a, b].map(|factor| sum(factor.span(..half), factor.span(half..)));
        let middle = self.multiply(a.span(..), b.span(..));
        for (part, shift) in [(&low, 0), (&low, 1), (&middle, 1), (&high, 1), (&high, 2)] {
            add_shifted(product, part.span(..), shift * half);
        }
    }

    fn multiply_values(&mut self, product: &mut Column, a: Span<'_>, b: Span<'_>) {
        let (field, len) = (a.field(), product.len());
        // A few coefficients beyond a power of two are not worth a transform of twice the size.
        let excess = len - (1 << len.ilog2());
        if (1..=len / 8).contains(&excess) {
            for part in [0..excess, excess..a.len()] {
                let partial = self.multiply(a.span(part.clone()), b);
                add_shifted(product, partial.span(..), part.start);
            }
            return;
        }
        let size = len.next_power_of_two();
        let fft = self.transforms.entry(size);
        let fft = fft.or_insert_with(|| Fft::new(field, size));
        let [a, b] = [a, b].map(|factor| fft.evaluate(factor));
        let mut values = Column::zeroed(field, size);
        values.span_mut(..).set_products(a.span(..), b.span(..));
        let coefficients = fft.interpolate(values);
        product.span_mut(..).copy(coefficients.span(..len));
    }
}
