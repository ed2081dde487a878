//! Fixed linear combinations of shifted columns: convolutions and matrix products.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::{Span, SpanMut};
use crate::Field;
use crate::kernel::combine::{self, Operands, Segment};
use crate::kernel::planes::Planes;
use crate::kernel::{plane_count, vectors};

/// Field elements in the form that the multiplier takes: one plane for each Karatsuba operand.
#[derive(Clone)]
pub struct Spread(Planes);

impl Spread {
    /// `len` zeros, rounded up to a multiple of [`Field::lanes`].
    pub fn zeroed(field: &Field, len: usize) -> Self {
        Self(Planes::zeroed(
            plane_count(field.limb_count()),
            len.next_multiple_of(field.lanes()),
        ))
    }

    /// Writes `elements` from `position` on, then zeros until their number is a multiple of [`Field::lanes`].
    #[inline]
    pub fn write(&mut self, position: usize, elements: Span<'_>) {
        let range = position..position + elements.len().next_multiple_of(elements.field.lanes());
        vectors::spread(
            elements.field,
            self.0.target().narrow(range),
            elements.source,
        );
    }
}

impl fmt::Debug for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spread")
            .field("len", &self.0.len())
            .finish_non_exhaustive()
    }
}

/// What the layout of [`Scalars`] depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tile {
    limb_count: usize,
    lanes: usize,
}

impl Tile {
    #[inline]
    fn of(field: &Field) -> Self {
        Self {
            limb_count: field.limb_count(),
            lanes: field.lanes(),
        }
    }
}

/// The multipliers of a [`Combination`], in the form that it takes.
#[derive(Clone)]
pub struct Scalars {
    tiles: Planes,
    tile: Tile,
}

impl Scalars {
    /// `len` zeros, rounded up to a multiple of [`Field::lanes`].
    pub fn zeroed(field: &Field, len: usize) -> Self {
        Self {
            tiles: Planes::zeroed(1, Self::words(field, len)),
            tile: Tile::of(field),
        }
    }

    /// Writes `elements` at the start, then zeros until their number is a multiple of [`Field::lanes`].
    #[inline]
    pub fn write(&mut self, elements: Span<'_>) {
        let range = 0..Self::words(elements.field, elements.len());
        vectors::spread_tiles(
            elements.field,
            self.tiles.target().narrow(range),
            elements.source,
        );
    }

    #[inline]
    fn words(field: &Field, len: usize) -> usize {
        len.next_multiple_of(field.lanes()) * plane_count(field.limb_count())
    }
}

impl fmt::Debug for Scalars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scalars").finish_non_exhaustive()
    }
}

/// What one term of a [`Combination`] adds to the `i`-th output of its range.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    /// `scalars[scalar] * sources[source + i]`
    Product {
        /// A position in the scalars.
        scalar: usize,
        /// A position in the sources.
        source: usize,
    },
    /// Winograd's `(f + b) * (g + a)`, which is `f * a + g * b` for the price of one product, once
    /// `f * g` and `a * b` are added. Those pay when they are shared or known in advance.
    Pair {
        /// The position in the scalars of `f`, which is even. `g` follows it.
        scalars: usize,
        /// `a` is `sources[first + i]` and `b` is `sources[second + i]`.
        sources: [usize; 2],
    },
    /// `addends[position + i]`
    Addend(usize),
    /// `constants[position]`
    Constant(usize),
}

/// A recipe in which each output is a sum of [`Term`]s, reduced only once.
#[derive(Clone)]
pub struct Combination {
    segments: Vec<Segment>,
    tile: Tile,
}

impl Combination {
    /// Each term applies to a range of outputs. Ranges that start and end at multiples of [`Field::lanes`] run
    /// fastest. The outputs end where the last range does.
    pub fn new(field: &Field, terms: &[(Term, Range<usize>)]) -> Self {
        let mut cuts: Vec<usize> = terms
            .iter()
            .flat_map(|(_, range)| [range.start, range.end])
            .collect();
        cuts.push(0);
        cuts.sort_unstable();
        cuts.dedup();
        let segments = cuts.windows(2).map(|cut| {
            let mut segment = Segment::new(cut[0]..cut[1]);
            for (term, range) in terms.iter().filter(|(_, range)| !range.is_empty()) {
                // The kernel keeps a running sum of constants, and adding one again removes it.
                let applies = match term {
                    Term::Constant(_) => range.start == cut[0] || range.end == cut[0],
                    _ => range.contains(&cut[0]),
                };
                if applies {
                    segment.push(*term, cut[0] - range.start, field);
                }
            }
            segment
        });
        Self {
            segments: segments.collect(),
            tile: Tile::of(field),
        }
    }

    /// Writes as many outputs as `target` holds. The sources are read from position `skip` on.
    #[inline]
    pub fn apply(
        &self,
        target: SpanMut<'_>,
        scalars: &Scalars,
        sources: &Spread,
        skip: usize,
        addends: Span<'_>,
        constants: Span<'_>,
    ) {
        let operands = Operands {
            scalars: scalars.tiles.source(),
            sources: sources.0.source().narrow(skip..sources.0.len()),
            addends: addends.source,
            constants: constants.source,
        };
        assert!(
            self.tile == Tile::of(target.field) && scalars.tile == self.tile,
            "columns differ in field"
        );
        combine::combine(target.field, target.target, &self.segments, &operands);
    }
}

impl fmt::Debug for Combination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Combination").finish_non_exhaustive()
    }
}
