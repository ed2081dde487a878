//! Sums of shifted multiples of one column, with Winograd's pairs on neighbouring shifts.
//!
//! A pair owes the product of two neighbouring sources. Along a run of pairs those products lie two
//! places apart, so the whole run owes the difference of two running sums.

use alloc::vec::Vec;
use core::ops::Range;

use gf2n::Field;
use gf2n::bulk::{Column, Combination, Scalars, Span, SpanMut, Spread, Term};

use super::alternate;

/// Taps start and stop at multiples of this, which trades products with zero for longer loops.
pub(super) const GRAIN: usize = 16;

/// The weight of a tap multiplies the sources from `source` on, and adds them to `outputs`.
pub(super) struct Tap {
    pub(super) source: usize,
    pub(super) outputs: Range<usize>,
}

pub(super) struct Filter {
    combination: Combination,
    weights: Scalars,
    weight_products: Column,
    sources: Spread,
    /// Entry s + 2 is entry s plus the product of sources s and s + 1.
    running_sums: Column,
}

impl Filter {
    /// Each of `pairs` stands for itself and for a tap that reads one place earlier. Runs of them
    /// are cheapest in falling order of their sources.
    pub(super) fn new(field: &Field, source_len: usize, pairs: &[Tap], singles: &[Tap]) -> Self {
        let mut terms = Vec::with_capacity(4 * pairs.len() + singles.len());
        let mut run_ends = Vec::new();
        for (index, Tap { source, outputs }) in pairs.iter().enumerate() {
            let pair = Term::Pair {
                scalars: 2 * index,
                sources: [*source, source - 1],
            };
            terms.extend([pair, Term::Constant(index)].map(|term| (term, outputs.clone())));
            let start = (source + 1, outputs);
            if run_ends.pop_if(|end| *end == start).is_none() {
                run_ends.push(start);
            }
            run_ends.push((source - 1, outputs));
        }
        let addends = run_ends.into_iter();
        terms.extend(addends.map(|(end, outputs)| (Term::Addend(end), outputs.clone())));
        terms.extend(singles.iter().enumerate().map(|(index, tap)| {
            let (scalar, source) = (2 * pairs.len() + index, tap.source);
            (Term::Product { scalar, source }, tap.outputs.clone())
        }));
        Self {
            combination: Combination::new(field, &terms),
            weights: Scalars::zeroed(field, 2 * pairs.len() + singles.len()),
            weight_products: Column::zeroed(field, pairs.len()),
            sources: Spread::zeroed(field, source_len),
            running_sums: Column::zeroed(field, source_len + 1),
        }
    }

    /// Takes two weights for each pair, and then one for each single tap.
    pub(super) fn set_weights(&mut self, weights: Span<'_>) {
        self.weights.write(weights);
        let paired = 2 * self.weight_products.len();
        if paired > 0 {
            let [first, second] = [0, 1].map(|start| alternate(weights.span(start..paired)));
            self.weight_products
                .span_mut(..)
                .set_products(first.span(..), second.span(..));
        }
    }

    pub(super) fn set_sources(&mut self, sources: Span<'_>) {
        self.sources.write(0, sources);
        if !self.weight_products.is_empty() {
            self.running_sums
                .span_mut(2..)
                .set_products(sources.span(..sources.len() - 1), sources.span(1..));
            for limb in 0..sources.field().limb_count() {
                let (twos, last) = self.running_sums.plane_mut(limb).as_chunks_mut();
                let mut sums = [0; 2];
                for two in twos {
                    sums = [sums[0] ^ two[0], sums[1] ^ two[1]];
                    *two = sums;
                }
                last.iter_mut().for_each(|word| *word ^= sums[0]);
            }
        }
    }

    pub(super) fn apply(&self, target: SpanMut<'_>) {
        self.combination.apply(
            target,
            &self.weights,
            &self.sources,
            0,
            self.running_sums.span(..),
            self.weight_products.span(..),
        );
    }
}
