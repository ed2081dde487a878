//! Lehmer's jumps: many of Euclid's steps in one pass over the remainders.
//!
//! The next k quotients depend only on the top 2k + 1 coefficients. Running Euclid on those gives
//! cofactors u, v with which each later remainder is u·high + v·low. In Winograd pairs that costs
//! two products for each step and coefficient instead of three, and almost no reductions.

use alloc::vec::Vec;

use gf2n::bulk::{Column, Combination, Scalars, Span, Spread, Term};
use gf2n::{Field, Limbs};

use super::{Euclid, Remainder};

/// The coefficients in a cofactor. A power of two, so that window sums come from doubling.
const WIDTH: usize = 16;
const STEPS: usize = WIDTH - 1;
/// The coefficients of `high` that decide the steps.
const TOP: usize = 2 * STEPS + 1;
/// Below this many coefficients, finding the cofactors costs more than a jump saves.
pub(super) const SHORTEST: usize = 144;

pub(super) struct Jump {
    /// Its remainders hold u, v and the top coefficients end to end, so one step updates all three.
    small: Euclid,
    stride: usize,
    combination: Combination,
    /// Both remainders, each after `WIDTH` zeros.
    spread: Spread,
    /// Sums of the products of like coefficients, and scratch for making them.
    cross_terms: [Column; 2],
    /// u and v, interleaved.
    cofactors: Column,
    scalars: Scalars,
    constant: Column,
}

impl Jump {
    pub(super) fn new(field: &Field, degree: usize) -> Self {
        let stride = WIDTH + (degree + 1).next_multiple_of(WIDTH);
        let pairs = (0..WIDTH).map(|shift| Term::Pair {
            scalars: 2 * shift,
            sources: [WIDTH - shift, stride + WIDTH - shift],
        });
        let terms: Vec<_> = pairs
            .chain([Term::Addend(0), Term::Constant(0)])
            .map(|term| (term, 0..degree))
            .collect();
        Self {
            small: Euclid::new(field, 2 * WIDTH + TOP - 1),
            stride,
            combination: Combination::new(field, &terms),
            spread: Spread::zeroed(field, 2 * stride),
            cross_terms: [(); 2].map(|()| Column::zeroed(field, degree)),
            cofactors: Column::zeroed(field, 2 * WIDTH),
            scalars: Scalars::zeroed(field, 2 * WIDTH),
            constant: Column::zeroed(field, 1),
        }
    }

    /// Advances remainders whose degrees differ by one. If some step would not lower the degree by
    /// exactly one, this changes nothing and returns false.
    pub(super) fn advance(&mut self, high: &mut Remainder, low: &mut Remainder) -> bool {
        if !self.find_cofactors([high.span(), low.span()]) {
            return false;
        }
        let len = high.len - STEPS;
        self.prepare([high.span().span(..len), low.span().span(..len)]);
        // An odd number of steps leaves the longer remainder in the second place.
        for (target, index, len) in [(high, STEPS % 2, len), (low, 1 - STEPS % 2, len - 1)] {
            let cofactors = &self.small.remainders[index].coefficients;
            let (u, v) = (cofactors.span(..WIDTH), cofactors.span(WIDTH..2 * WIDTH));
            self.cofactors.span_mut(..).fill(&Limbs::ZERO);
            self.cofactors.span_mut(..).add_spaced(u);
            self.cofactors.span_mut(1..).add_spaced(v);
            self.scalars.write(self.cofactors.span(..));
            self.constant.set(0, &u.dot(v));
            let (outputs, cross_terms) = (
                target.coefficients.span_mut(..len),
                self.cross_terms[0].span(..),
            );
            self.combination.apply(
                outputs,
                &self.scalars,
                &self.spread,
                0,
                cross_terms,
                self.constant.span(..),
            );
            target.trim(len);
        }
        true
    }

    fn find_cofactors(&mut self, remainders: [Span<'_>; 2]) -> bool {
        let start = remainders[0].len() - TOP;
        for (index, packed) in self.small.remainders.iter_mut().enumerate() {
            let top = remainders[index].span(start..);
            packed.coefficients.span_mut(..2 * WIDTH).fill(&Limbs::ZERO);
            packed.coefficients.set(index * WIDTH, &Limbs::ONE);
            packed
                .coefficients
                .span_mut(2 * WIDTH..2 * WIDTH + top.len())
                .copy(top);
            packed.trim(2 * WIDTH + top.len());
        }
        (0..STEPS).all(|step| {
            let [high, low] =
                [step % 2, 1 - step % 2].map(|index| self.small.remainders[index].len);
            let is_regular = high == low + 1;
            if is_regular {
                self.small.cancel_two_terms(step % 2);
            }
            is_regular
        })
    }

    /// Spreads the remainders, and sums their products over each window of `WIDTH` positions.
    fn prepare(&mut self, [high, low]: [Span<'_>; 2]) {
        let len = high.len();
        self.spread.write(WIDTH, high);
        self.spread.write(self.stride + WIDTH, low);
        let [sums, previous] = &mut self.cross_terms;
        sums.span_mut(..len).set_products(high, low);
        for shift in (0..WIDTH.ilog2()).map(|level| 1 << level) {
            previous.span_mut(..len).copy(sums.span(..len));
            sums.span_mut(shift..len).add(previous.span(..len - shift));
        }
    }
}
