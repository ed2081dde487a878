//! GF(2^k) for 256 equations at once, with one register for each bit of an element.
//!
//! All the equations share each factor, so a product is a bit matrix applied with XORs. The input
//! bits are taken in groups, and each output bit looks up one sum from each group. Factors and
//! equations are public, so they may form addresses.

use alloc::vec::Vec;
use core::array;

use gf2n::Field;
use gf2n_simd::{Backend, Kernel, LANES, Simd};

/// The largest k.
pub(super) const BITS: usize = 21;
/// The equations that share a register.
pub(super) const WIDTH: usize = 64 * LANES;

/// The first input bit of each group, and the end of the last.
const GROUP_STARTS: [usize; GROUPS + 1] = [0, 4, 8, 12, 15, 18, BITS];
const GROUPS: usize = 6;
/// The words in the 16 sums of a group.
const TABLE_WORDS: usize = 16 * LANES;
/// The bits of a factor that each part of [`Factors`] covers.
const DIGIT_BITS: usize = 7;

/// One element for each of [`WIDTH`] equations.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Sliced(pub(super) [[u64; LANES]; BITS]);

/// For each output bit, the offset of a sum in each group's table. It is linear in the factor.
#[derive(Clone, Copy)]
struct Lookups([u8; (BITS * GROUPS).next_power_of_two()]);

impl Lookups {
    const ZERO: Self = Self([0; _]);

    fn of(field: &Field, factor: u64) -> Self {
        let (mut lookups, y) = (Self::ZERO, field.truncate_words(&[2]));
        let mut image = field.truncate_words(&[factor]);
        for group in 0..GROUPS {
            for input in 0..GROUP_STARTS[group + 1] - GROUP_STARTS[group] {
                for output in (0..BITS).filter(|output| image.0[0] >> output & 1 == 1) {
                    lookups.0[output * GROUPS + group] |= (LANES as u8) << input;
                }
                image = field.mul(&image, &y);
            }
        }
        lookups
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self(array::from_fn(|index| self.0[index] ^ other.0[index]))
    }
}

/// The [`Lookups`] of every factor, as sums of one for each digit.
pub(super) struct Factors(Vec<Lookups>);

impl Factors {
    pub(super) fn new(field: &Field) -> Self {
        let mut all = Vec::new();
        for first_bit in (0..BITS).step_by(DIGIT_BITS) {
            let start = all.len();
            all.push(Lookups::ZERO);
            for bit in first_bit..first_bit + DIGIT_BITS {
                let lookups = Lookups::of(field, 1 << bit);
                for lower in start..all.len() {
                    all.push(all[lower].plus(&lookups));
                }
            }
        }
        Self(all)
    }

    #[inline(always)]
    fn get(&self, factor: u32) -> Lookups {
        let digit = |place: usize| {
            let value = (factor as usize >> (place * DIGIT_BITS)) % (1 << DIGIT_BITS);
            &self.0[(place << DIGIT_BITS) + value]
        };
        digit(0).plus(digit(1)).plus(digit(2))
    }
}

/// The sums of each group. It is long enough for any byte to be an offset, so none is checked.
#[repr(align(64))]
struct Tables([u64; GROUPS * TABLE_WORDS + 256]);

/// Multiplies, with its own scratch space.
pub(super) struct Multiplier<'a> {
    backend: Backend,
    factors: &'a Factors,
    tables: Tables,
}

impl<'a> Multiplier<'a> {
    pub(super) fn new(backend: Backend, factors: &'a Factors) -> Self {
        Self {
            backend,
            factors,
            tables: Tables([0; _]),
        }
    }

    /// `low[i] += factor * high[i]`, and then with `butterfly`, `high[i] += low[i]`.
    pub(super) fn add_products(
        &mut self,
        low: &mut [Sliced],
        high: &mut [Sliced],
        factor: u32,
        butterfly: bool,
    ) {
        self.backend.run(AddProducts {
            multiplier: self,
            low,
            high,
            factor,
            butterfly,
        });
    }
}

struct AddProducts<'a, 'b> {
    multiplier: &'a mut Multiplier<'b>,
    low: &'a mut [Sliced],
    high: &'a mut [Sliced],
    factor: u32,
    butterfly: bool,
}

impl Kernel for AddProducts<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let lookups = self.multiplier.factors.get(self.factor);
        let tables = &mut self.multiplier.tables;
        for (low, high) in self.low.iter_mut().zip(self.high) {
            tables.fill::<S, 0>(simd, high);
            tables.fill::<S, 1>(simd, high);
            tables.fill::<S, 2>(simd, high);
            tables.fill::<S, 3>(simd, high);
            tables.fill::<S, 4>(simd, high);
            tables.fill::<S, 5>(simd, high);
            // Otherwise the offsets of all the rows are hoisted out of the loop, and spilled.
            let rows = core::hint::black_box(&lookups).0.as_chunks::<GROUPS>().0;
            for ((low, high), row) in low.0.iter_mut().zip(&mut high.0).zip(rows) {
                let mut sum = simd.load(low);
                for (group, &offset) in row.iter().enumerate() {
                    let entry = &tables.0[group * TABLE_WORDS + usize::from(offset)..];
                    sum = sum ^ simd.load(entry.first_chunk().expect("the tables are padded"));
                }
                *low = simd.to_array(sum);
                if self.butterfly {
                    *high = simd.to_array(sum ^ simd.load(high));
                }
            }
        }
    }
}

impl Tables {
    /// Entry 0 of each table stays zero.
    #[inline(always)]
    fn fill<S: Simd, const GROUP: usize>(&mut self, simd: S, element: &Sliced) {
        let inputs = &element.0[GROUP_STARTS[GROUP]..GROUP_STARTS[GROUP + 1]];
        let table = self.0[GROUP * TABLE_WORDS..].as_chunks_mut().0;
        let (a, b, c) = (
            simd.load(&inputs[0]),
            simd.load(&inputs[1]),
            simd.load(&inputs[2]),
        );
        let sums = [simd.zero(), a, b, a ^ b, c, a ^ c, b ^ c, a ^ b ^ c];
        for index in 1..sums.len() {
            table[index] = simd.to_array(sums[index]);
        }
        if let Some(fourth) = inputs.get(3) {
            let fourth = simd.load(fourth);
            for index in 0..sums.len() {
                table[8 + index] = simd.to_array(sums[index] ^ fourth);
            }
        }
    }
}
