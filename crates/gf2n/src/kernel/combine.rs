//! Sums of scalar multiples of shifted columns, with one join and one reduction for each output.
//!
//! In each Karatsuba plane such a sum is a plain convolution of 64-bit words, so the inner loop is
//! the same for every field.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ops::Range;

use gf2n_simd::{LANES, Simd};

use super::karatsuba::{self, MAX_PLANES, PlaneProducts, plane_count};
use super::planes::{Source, Target, Window};
use super::reduce::add;
use super::vectors::positions;
use super::{FieldKernel, Reducer};
use crate::Field;
use crate::bulk::Term;

/// The vectors of outputs that are summed together.
const BLOCK: usize = 4;

/// The sums of a block: for each vector and plane, packed products.
type Sums<S> = [[MaybeUninit<[<S as gf2n_simd::Lanes>::Words; 2]>; BLOCK]; MAX_PLANES];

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
    pub(crate) fn push(&mut self, term: Term, skipped: usize) {
        let reach = &mut self.reach;
        let mut track = |operand: usize, position: usize| {
            reach[operand] = reach[operand].max(position.saturating_add(1));
            u32::try_from(position).expect("position below 2^32")
        };
        match term {
            Term::Product { scalar, source } => {
                self.singles.push(Single {
                    scalar: track(0, scalar),
                    source: track(1, source + skipped),
                });
            }
            Term::Pair { scalars, sources } => {
                let scalars = track(0, scalars.saturating_add(1)) - 1;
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
    /// In Karatsuba planes.
    pub(crate) scalars: Source<'a>,
    /// In Karatsuba planes.
    pub(crate) sources: Source<'a>,
    pub(crate) addends: Source<'a>,
    pub(crate) constants: Source<'a>,
}

/// Fills `V` vectors of `sums` from `first` on, for the outputs `offset` places into `segment`.
///
/// # Safety
///
/// [`Segment::check`] must have passed for an output in each of those vectors.
#[inline(always)]
unsafe fn sum_vectors<S: Simd, const V: usize>(
    simd: S,
    segment: &Segment,
    operands: &Operands<'_>,
    offset: usize,
    sums: &mut Sums<S>,
    first: usize,
) {
    let (scalars, sources) = (operands.scalars.0, operands.sources.0);
    for plane in 0..sources.count.min(MAX_PLANES) {
        let (scalars, sources) = (
            scalars.at(plane, 0),
            sources.at(plane, offset + first * LANES),
        );
        let mut sum = [simd.zero_products(); V];
        // SAFETY: the segment's reach covers every position, and vectors may start at any of them.
        unsafe {
            for pair in &segment.pairs {
                let scalars = scalars.add(pair.scalars as usize);
                let (f, g) = (simd.splat(*scalars), simd.splat(*scalars.add(1)));
                let [a, b] = [
                    sources.add(pair.sources[0] as usize),
                    sources.add(pair.sources[1] as usize),
                ];
                for i in 0..V {
                    let (a, b) = (
                        simd.load(&*a.add(i * LANES).cast()),
                        simd.load(&*b.add(i * LANES).cast()),
                    );
                    sum[i] = sum[i] ^ simd.clmul(f ^ b, g ^ a);
                }
            }
            for single in &segment.singles {
                let (f, a) = (
                    simd.splat(*scalars.add(single.scalar as usize)),
                    sources.add(single.source as usize),
                );
                for i in 0..V {
                    sum[i] = sum[i] ^ simd.clmul(f, simd.load(&*a.add(i * LANES).cast()));
                }
            }
        }
        for i in 0..V {
            sums[plane][(first + i) % BLOCK].write(simd.pack_products(sum[i]));
        }
    }
}

/// Fills the first `vectors` vectors of `sums`.
///
/// # Safety
///
/// As for [`sum_vectors`].
#[inline(always)]
unsafe fn sum_block<S: Simd>(
    simd: S,
    segment: &Segment,
    operands: &Operands<'_>,
    offset: usize,
    sums: &mut Sums<S>,
    vectors: usize,
) {
    simd.outline(
        #[inline(always)]
        move || {
            let mut first = 0;
            while first < vectors {
                // SAFETY: the caller's promise.
                unsafe {
                    if const { S::ACCUMULATORS >= 4 } && vectors == 4 {
                        sum_vectors::<S, 4>(simd, segment, operands, offset, sums, 0);
                        first += 4;
                    } else if const { S::ACCUMULATORS >= 2 } && vectors - first >= 2 {
                        sum_vectors::<S, 2>(simd, segment, operands, offset, sums, first);
                        first += 2;
                    } else {
                        sum_vectors::<S, 1>(simd, segment, operands, offset, sums, first);
                        first += 1;
                    }
                }
            }
        },
    );
}

/// One vector of sums that [`sum_block`] has filled.
struct FilledSums<'a, S: Simd>(S, &'a Sums<S>, usize);

impl<S: Simd> PlaneProducts<S> for FilledSums<'_, S> {
    #[inline(always)]
    fn get(&self, plane: usize) -> S::Products {
        // SAFETY: `sum_block` wrote this vector in every plane of the field.
        self.0
            .unpack_products(unsafe { self.1[plane][self.2 % BLOCK].assume_init() })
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
    fn run<S: Simd, const W: usize>(self, simd: S, reducer: &Reducer) {
        let (operands, addends) = (self.operands, self.operands.addends.0);
        let mut sums: Sums<S> = [const { [const { MaybeUninit::uninit() }; BLOCK] }; MAX_PLANES];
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

            let mut constant = [simd.zero(); W];
            for &position in &segment.constants {
                for i in 0..W {
                    // SAFETY: the segment's reach covers the position.
                    constant[i] = constant[i]
                        ^ simd.splat(unsafe { *operands.constants.0.at(i, position as usize) });
                }
            }
            for offset in positions(len) {
                let vector = offset / LANES % BLOCK;
                // SAFETY: `combine` checked the plane counts, and `check` the positions.
                unsafe {
                    if vector == 0 {
                        sum_block(
                            simd,
                            segment,
                            operands,
                            offset,
                            &mut sums,
                            (len - offset).div_ceil(LANES).min(BLOCK),
                        );
                    }
                    let product = karatsuba::join(simd, &FilledSums(simd, &sums, vector));
                    let mut output = add(reducer.reduce(simd, product), constant);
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
    let counts = [
        target.0,
        operands.addends.0,
        operands.constants.0,
        operands.scalars.0,
        operands.sources.0,
    ]
    .map(|window| window.count);
    assert!(
        counts == [limbs, limbs, limbs, planes, planes],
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
