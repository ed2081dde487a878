//! Sums of scalar multiples of shifted columns, with one join and one reduction for each output.
//!
//! In each Karatsuba plane such a sum is a plain convolution of 64-bit words, so the inner loop is
//! the same for every field.

use alloc::vec::Vec;
use core::ops::Range;

use gf2n_simd::Wide;

use super::karatsuba::{self, PlaneProducts, plane_count};
use super::planes::{Source, Target, Window};
use super::reduce::add;
use super::vectors::positions;
use super::{FieldKernel, Reducer, steps};
use crate::Field;
use crate::bulk::Term;

#[derive(Clone, Copy)]
struct Single {
    scalar: u32,
    source: u32,
}

#[derive(Clone, Copy)]
struct Pair {
    scalars: u32,
    sources: [u32; 2],
}

/// A run of outputs that all have the same terms. Positions are those for its first output.
#[derive(Clone, Default)]
pub(crate) struct Segment {
    outputs: Range<usize>,
    singles: Vec<Single>,
    pairs: Vec<Pair>,
    addends: Vec<u32>,
    /// The constants that start or stop here.
    constants: Vec<u32>,
    /// One past the highest scalar, source, addend and constant that the first output reads.
    reach: [usize; 4],
}

impl Segment {
    pub(crate) fn new(outputs: Range<usize>) -> Self {
        Self {
            outputs,
            ..Self::default()
        }
    }

    /// Adds a term whose positions are given for the output `skipped` places before this segment.
    pub(crate) fn push(&mut self, term: Term, skipped: usize, field: &Field) {
        let (lanes, planes) = (field.lanes(), plane_count(field.limb_count()));
        let tiled = |scalar: usize| scalar / lanes * lanes * planes + scalar % lanes;
        let reach = &mut self.reach;
        let mut track = |operand: usize, position: usize| {
            reach[operand] = reach[operand].max(position.saturating_add(1));
            u32::try_from(position).expect("position below 2^32")
        };
        match term {
            Term::Product { scalar, source } => {
                self.singles.push(Single {
                    scalar: track(0, tiled(scalar)),
                    source: track(1, source + skipped),
                });
            }
            Term::Pair { scalars, sources } => {
                assert!(
                    scalars % 2 == 0,
                    "a pair of scalars starts at an odd position"
                );
                let scalars = track(0, tiled(scalars));
                self.pairs.push(Pair {
                    scalars,
                    sources: sources.map(|source| track(1, source + skipped)),
                });
            }
            Term::Addend(position) => self.addends.push(track(2, position + skipped)),
            Term::Constant(position) => self.constants.push(track(3, position)),
        }
    }

    /// Panics unless the first `len` outputs, at least one, stay inside the operands.
    #[inline(always)]
    fn check(&self, operands: &Operands<'_>, len: usize) {
        let fits = |reach: usize, steps: usize, source: &Source<'_>| {
            reach == 0 || reach + steps <= source.len()
        };
        assert!(
            fits(self.reach[0], 0, &operands.scalars)
                && fits(self.reach[1], len - 1, &operands.sources)
                && fits(self.reach[2], len - 1, &operands.addends)
                && fits(self.reach[3], 0, &operands.constants),
            "a term reaches outside its column"
        );
    }
}

pub(crate) struct Operands<'a> {
    /// One plane of whole tiles, each with every Karatsuba plane of a vector of scalars.
    pub(crate) scalars: Source<'a>,
    /// In Karatsuba planes.
    pub(crate) sources: Source<'a>,
    pub(crate) addends: Source<'a>,
    pub(crate) constants: Source<'a>,
}

/// One vector of outputs, `offset` places into a segment for which [`Segment::check`] has passed.
#[derive(Clone, Copy)]
struct Outputs<'a, S> {
    simd: S,
    segment: &'a Segment,
    operands: &'a Operands<'a>,
    offset: usize,
}

impl<S: Wide> Outputs<'_, S> {
    /// The sums in `N` planes from `first` on, which stay in registers throughout.
    #[inline(always)]
    fn sum_planes<const N: usize>(self, first: usize) -> [S::Products; N] {
        let simd = self.simd;
        let scalars = self.operands.scalars.0.at(0, first * S::LANES);
        let mut sources = [scalars; N];
        for i in 0..N {
            sources[i] = self.operands.sources.0.at(first + i, self.offset);
        }
        let mut sums = [simd.zero_products(); N];
        // SAFETY: the segment's reach covers every position, and vectors may start at any of them.
        unsafe {
            for pair in &self.segment.pairs {
                let scalars = scalars.add(pair.scalars as usize);
                for i in 0..N {
                    let (f, g) = (
                        simd.splat(*scalars.add(i * S::LANES)),
                        simd.splat(*scalars.add(i * S::LANES + 1)),
                    );
                    let a = simd.load(&*sources[i].add(pair.sources[0] as usize).cast());
                    let b = simd.load(&*sources[i].add(pair.sources[1] as usize).cast());
                    sums[i] = sums[i] ^ simd.clmul(f ^ b, g ^ a);
                }
            }
            for single in &self.segment.singles {
                let scalars = scalars.add(single.scalar as usize);
                for i in 0..N {
                    let a = simd.load(&*sources[i].add(single.source as usize).cast());
                    sums[i] = sums[i] ^ simd.clmul(simd.splat(*scalars.add(i * S::LANES)), a);
                }
            }
        }
        sums
    }

    /// Fills `N` of the `sums` from `at` on.
    #[inline(always)]
    fn fill<const N: usize>(self, sums: &mut [S::Products], first: usize, at: usize) {
        let part = steps::step(
            self.simd,
            #[inline(always)]
            move || self.sum_planes::<N>(first + at),
        );
        sums[at..at + N].copy_from_slice(&part);
    }
}

impl<S: Wide> PlaneProducts<S> for Outputs<'_, S> {
    #[inline(always)]
    fn get<const N: usize>(&self, first: usize) -> [S::Products; N] {
        let mut sums = [self.simd.zero_products(); N];
        if const { !steps::inlines::<S>() } {
            for group in 0..N / 3 {
                self.fill::<3>(&mut sums, first, 3 * group);
            }
            if const { N % 3 == 1 } {
                self.fill::<1>(&mut sums, first, N - 1);
            }
        } else if const { N <= 6 } {
            self.fill::<N>(&mut sums, first, 0);
        } else {
            self.fill::<5>(&mut sums, first, 0);
            for group in 0..(N - 5) / 4 {
                self.fill::<4>(&mut sums, first, 5 + 4 * group);
            }
        }
        sums
    }
}

struct Combine<'a> {
    target: Window,
    segments: &'a [Segment],
    operands: &'a Operands<'a>,
}

impl FieldKernel for &Combine<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Wide, const W: usize>(self, simd: S, reducer: &Reducer) {
        let (operands, addends) = (self.operands, self.operands.addends.0);
        let mut constant = [simd.zero(); W];
        for segment in self.segments {
            let start = segment.outputs.start;
            let target = Window {
                len: segment.outputs.end.min(self.target.len),
                ..self.target
            };
            if target.len <= start {
                break;
            }
            let len = target.len - start;
            segment.check(operands, len);

            for &position in &segment.constants {
                for i in 0..W {
                    // SAFETY: the segment's reach covers the position.
                    constant[i] = constant[i]
                        ^ simd.splat(unsafe { *operands.constants.0.at(i, position as usize) });
                }
            }
            for offset in positions::<S>(len) {
                let product = karatsuba::join(
                    simd,
                    &Outputs {
                        simd,
                        segment,
                        operands,
                        offset,
                    },
                );
                let mut output = add(steps::reduce(simd, reducer, &product), constant);
                // SAFETY: `combine` checked the plane counts, and `check` the positions.
                unsafe {
                    for &position in &segment.addends {
                        output = add(output, addends.load_limbs(simd, position as usize + offset));
                    }
                    target.store_limbs(simd, 0, start + offset, output);
                }
            }
        }
    }
}

/// Writes the outputs of `segments`, which are in order, as far as `target` goes.
pub(crate) fn combine(
    field: &Field,
    target: Target<'_>,
    segments: &[Segment],
    operands: &Operands<'_>,
) {
    let (limbs, planes) = (field.limb_count(), plane_count(field.limb_count()));
    let has_limbs = |window: Window| window.count == limbs;
    assert!(
        has_limbs(target.0)
            && has_limbs(operands.addends.0)
            && has_limbs(operands.constants.0)
            && operands.sources.0.count == planes,
        "columns differ in field"
    );
    super::run(
        field,
        &Combine {
            target: target.0,
            segments,
            operands,
        },
    );
}
