//! Squaring modulo a monic F of degree D, where the quotient W of X^D·r by F stands for r.
//!
//! The next W is a window on the coefficients of F·W². Half of those of W² are zero, so K terms of
//! F cost D·K/2 products, before Winograd's pairs.

use alloc::vec::Vec;

use gf2n::Limbs;
use gf2n::bulk::{Column, Span};

use super::filter::{Filter, Tap};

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
pub(super) struct Window {
    filter: Filter,
    /// The even coefficients of the next W, and then the odd ones.
    halves: Column,
}

impl Window {
    /// What a step costs, in halves of a product, for a modulus with these rising exponents.
    pub(super) fn cost(exponents: &[usize]) -> u64 {
        let (pairs, singles) = pair_up(exponents);
        let taps = (pairs.len() + singles.len()) as u64;
        (taps + taps / 6 + 12) * exponents[exponents.len() - 1] as u64
    }

    /// What stands for X.
    pub(super) fn image_of_x(modulus: Span<'_>) -> Column {
        let degree = modulus.len() - 1;
        let mut image = Column::zeroed(modulus.field(), degree);
        image.set(0, &modulus.get(degree - 1));
        image.set(1, &Limbs::ONE);
        image
    }

    pub(super) fn new(modulus: Span<'_>, exponents: &[usize]) -> Self {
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

    pub(super) fn square(&mut self, image: &mut Column) {
        let evens = image.len().div_ceil(2);
        image.span_mut(..).square_times(1);
        self.filter.set_sources(image.span(..));
        self.filter.apply(self.halves.span_mut(..));
        image.span_mut(..).fill(&Limbs::ZERO);
        image.span_mut(..).add_spaced(self.halves.span(..evens));
        image.span_mut(1..).add_spaced(self.halves.span(evens..));
    }
}
