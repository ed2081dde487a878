//! The Frobenius map by the Graeffe iteration, with no division.
//!
//! Let h/F have the residue α at each root α of F. Keeping the odd coefficients of h·F, and squaring
//! the coefficients of F, moves each pole from α to α² and keeps its residue. After n such steps F
//! is back, and h has returned to its first value at exactly the roots with α^(2^n) = α.
//! `docs/algorithms.md` has the proof.

use alloc::vec;
use alloc::vec::Vec;

use gf2n::bulk::{Column, Combination, Scalars, Span, Spread, Term};
use gf2n::{Field, Limbs};

/// A gap costs one product and one reduction for each position, and each pair saves one product.
const MIN_PAIRS_PER_GAP: usize = 3;

/// The terms of F, grouped into Winograd pairs (e, e + gap) with even e and few distinct gaps.
struct Pairing {
    gaps: Vec<usize>,
    /// The lower exponent, and an index into `gaps`.
    pairs: Vec<(usize, usize)>,
    singles: Vec<usize>,
}

impl Pairing {
    fn new(exponents: &[usize], half: usize) -> Self {
        let mut is_single = vec![true; exponents.len()];
        let (mut gaps, mut pairs) = (Vec::new(), Vec::new());
        // A wide gap would spend most of the pair on the zeros beyond h.
        for gap in (0..usize::BITS)
            .map(|bit| 1 << bit)
            .take_while(|&gap| gap <= half / 4)
        {
            let mut found: Vec<[usize; 2]> = Vec::new();
            for (low, &exponent) in exponents.iter().enumerate().filter(|(_, e)| *e % 2 == 0) {
                if let Ok(high) = exponents.binary_search(&(exponent + gap))
                    && is_single[low]
                    && is_single[high]
                {
                    (is_single[low], is_single[high]) = (false, false);
                    found.push([low, high]);
                }
            }
            if found.len() >= MIN_PAIRS_PER_GAP {
                pairs.extend(found.iter().map(|&[low, _]| (exponents[low], gaps.len())));
                gaps.push(gap);
            } else {
                found
                    .as_flattened()
                    .iter()
                    .for_each(|&term| is_single[term] = true);
            }
        }
        let singles = exponents
            .iter()
            .zip(is_single)
            .filter(|term| term.1)
            .map(|term| *term.0);
        Self {
            gaps,
            pairs,
            singles: singles.collect(),
        }
    }
}

/// Where the even and the odd half of h lie between runs of zeros.
#[derive(Clone, Copy)]
struct Layout {
    /// The coefficients in each half.
    half: usize,
    padding: usize,
    lanes: usize,
}

impl Layout {
    fn start(self, region: usize) -> usize {
        self.padding + region * (self.half.next_multiple_of(self.lanes) + self.padding)
    }

    /// The position of the coefficient of h that the term X^`exponent` sends to `output`.
    fn source(self, exponent: usize, output: usize) -> usize {
        self.start(1 - exponent % 2) + output - exponent / 2
    }
}

pub(super) struct Graeffe {
    layout: Layout,
    gaps: Vec<usize>,
    pair_count: usize,
    /// The exponent whose coefficient is each scalar: the pairs, then the singles.
    scalar_exponents: Vec<usize>,
    step: Combination,
    /// Coefficients of F, and then the product of each pair of them.
    scalars: Column,
    spread_scalars: Scalars,
    h: Column,
    first_h: Column,
    halves: Column,
    spread_halves: Spread,
    /// For each gap, the product of the two coefficients of h that its pairs meet.
    cross_terms: Column,
}

impl Graeffe {
    pub(super) fn new(field: &Field, exponents: &[usize]) -> Self {
        let half = exponents[exponents.len() - 1] / 2;
        let Pairing {
            gaps,
            pairs,
            singles,
        } = Pairing::new(exponents, half);
        let lanes = field.lanes();
        let padding = (lanes + gaps.last().unwrap_or(&0) / 2).next_multiple_of(lanes);
        let layout = Layout {
            half,
            padding,
            lanes,
        };
        let outputs = |low: usize, high: usize| {
            low / 2 / lanes * lanes..(high / 2 + half).next_multiple_of(lanes).min(2 * half)
        };

        let term_count = exponents.len();
        let mut terms = Vec::with_capacity(3 * pairs.len() + singles.len());
        let mut scalar_exponents = Vec::with_capacity(term_count);
        for (index, &(low, gap)) in pairs.iter().enumerate() {
            let members = [low, low + gaps[gap]];
            let range = outputs(members[0], members[1]);
            let sources = members.map(|exponent| layout.source(exponent, range.start));
            terms.push((
                Term::Pair {
                    scalars: 2 * index,
                    sources,
                },
                range.clone(),
            ));
            terms.push((
                Term::Addend(layout.start(gap) + range.start - low / 2),
                range.clone(),
            ));
            terms.push((Term::Constant(term_count + index), range));
            scalar_exponents.extend(members);
        }
        for exponent in singles {
            let range = outputs(exponent, exponent);
            let source = layout.source(exponent, range.start);
            terms.push((
                Term::Product {
                    scalar: scalar_exponents.len(),
                    source,
                },
                range,
            ));
            scalar_exponents.push(exponent);
        }
        Self {
            layout,
            pair_count: pairs.len(),
            scalar_exponents,
            step: Combination::new(field, &terms),
            scalars: Column::zeroed(field, (term_count + pairs.len()).next_multiple_of(lanes)),
            spread_scalars: Scalars::zeroed(field, term_count.next_multiple_of(lanes)),
            h: Column::zeroed(field, 2 * half),
            first_h: Column::zeroed(field, 2 * half),
            halves: Column::zeroed(field, layout.start(2)),
            spread_halves: Spread::zeroed(field, layout.start(2)),
            cross_terms: Column::zeroed(field, layout.start(gaps.len())),
            gaps,
        }
    }

    /// A polynomial whose gcd with the monic `f` holds the roots of `f` in the field. If `f` has
    /// repeated factors, the gcd also holds the largest square that divides `f`.
    pub(super) fn run(&mut self, f: Span<'_>) -> Span<'_> {
        // A linear polynomial leaves nothing to iterate on.
        if !self.h.is_empty() {
            self.start(f);
            for _ in 0..f.field().degree() {
                self.advance();
            }
            self.h.span_mut(..).add(self.first_h.span(..));
        }
        self.h.span(..)
    }

    fn start(&mut self, f: Span<'_>) {
        let (field, degree) = (f.field(), f.len() - 1);
        for (index, &exponent) in self.scalar_exponents.iter().enumerate() {
            self.scalars.set(index, &f.get(exponent));
        }
        for pair in 0..self.pair_count {
            let product = field.mul(&self.scalars.get(2 * pair), &self.scalars.get(2 * pair + 1));
            self.scalars
                .set(self.scalar_exponents.len() + pair, &product);
        }
        // h = X·F' mod F: the terms whose parity differs from the degree's. For an odd degree,
        // adding the sum of the roots to every residue cancels the top one, for good.
        let parity = 1 - degree % 2;
        let (start, half) = (self.layout.start(0), self.layout.half);
        self.halves
            .span_mut(start..start + half)
            .copy_alternate(f.span(parity..2 * half));
        self.h.span_mut(..).fill(&Limbs::ZERO);
        self.h
            .span_mut(parity..)
            .add_spaced(self.halves.span(start..start + half));
        if degree % 2 == 1 {
            let mut derivative = self.halves.span_mut(start..start + half);
            derivative.copy_alternate(f.span(1..degree));
            derivative.scale(&f.get(degree - 1));
            self.h
                .span_mut(..)
                .add_spaced(self.halves.span(start..start + half));
        }
        self.first_h.span_mut(..).copy(self.h.span(..));
    }

    fn advance(&mut self) {
        let Layout { half, .. } = self.layout;
        for parity in 0..2 {
            let start = self.layout.start(parity);
            self.halves
                .span_mut(start..start + half)
                .copy_alternate(self.h.span(parity..));
            self.spread_halves
                .write(start, self.halves.span(start..start + half));
        }
        for (index, &gap) in self.gaps.iter().enumerate() {
            let [a, b] = [0, gap].map(|exponent| {
                self.halves
                    .span(self.layout.source(exponent, 0)..)
                    .span(..half)
            });
            let start = self.layout.start(index);
            self.cross_terms
                .span_mut(start..start + half)
                .set_products(a, b);
        }
        self.spread_scalars.write(
            self.scalars.span(
                ..self
                    .scalar_exponents
                    .len()
                    .next_multiple_of(self.layout.lanes),
            ),
        );
        self.step.apply(
            self.h.span_mut(..),
            &self.spread_scalars,
            &self.spread_halves,
            0,
            self.cross_terms.span(..),
            self.scalars.span(..),
        );
        self.scalars.span_mut(..).square_times(1);
    }
}
