//! The additions and moves of the additive FFT, which treat every limb alike.
//!
//! Each column here has a power of two of elements, and at least two vectors of them.

use gf2n::bulk::Column;
use gf2n_simd::{Kernel, LANES, Simd};

type Vector = [u64; LANES];

fn vectors(column: &Column, limb: usize) -> &[Vector] {
    column.plane(limb).as_chunks().0
}

fn vectors_mut(column: &mut Column, limb: usize) -> &mut [Vector] {
    column.plane_mut(limb).as_chunks_mut().0
}

/// With `a = low[i] + products[i]`: `target[2 i] = a` and `target[2 i + 1] = a + high[i]`, where
/// `low` and `high` are the halves of `source`.
pub(super) struct Merge<'a> {
    pub(super) target: &'a mut Column,
    pub(super) source: &'a Column,
    pub(super) products: &'a Column,
}

impl Kernel for Merge<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for limb in 0..self.source.field().limb_count() {
            let products = vectors(self.products, limb);
            let (low, high) = vectors(self.source, limb).split_at(products.len());
            let (targets, _) = vectors_mut(self.target, limb).as_chunks_mut::<2>();
            for (((target, low), high), product) in
                targets.iter_mut().zip(low).zip(high).zip(products)
            {
                let first = simd.load(low) ^ simd.load(product);
                let [even, odd] = simd.zip_words(first, first ^ simd.load(high));
                let [left, right] = simd.zip_halves(even, odd);
                *target = [simd.to_array(left), simd.to_array(right)];
            }
        }
    }
}

/// Undoes [`Merge`] but for the products, and leaves a second copy of the high half in `high`.
pub(super) struct Separate<'a> {
    pub(super) target: &'a mut Column,
    pub(super) source: &'a Column,
    pub(super) high: &'a mut Column,
}

impl Kernel for Separate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for limb in 0..self.source.field().limb_count() {
            let copies = vectors_mut(self.high, limb);
            let (low, high) = vectors_mut(self.target, limb).split_at_mut(copies.len());
            let (sources, _) = vectors(self.source, limb).as_chunks::<2>();
            for ((([left, right], low), high), copy) in
                sources.iter().zip(low).zip(high).zip(copies)
            {
                let [even, odd] = simd.unzip_words(simd.load(left), simd.load(right));
                let sum = simd.to_array(even ^ odd);
                (*low, *high, *copy) = (simd.to_array(even), sum, sum);
            }
        }
    }
}

/// Replaces each element by the sum of those whose index has exactly one more bit set. This is the
/// derivative of a sum of products of polynomials that each have derivative 1.
pub(super) struct Differentiate<'a>(pub(super) &'a mut Column);

impl Kernel for Differentiate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for limb in 0..self.0.field().limb_count() {
            let plane = vectors_mut(self.0, limb);
            for index in 0..plane.len() {
                let [_, b, c, d] = plane[index];
                let mut sum = simd.load(&[b ^ c, d, d, 0]);
                let mut clear_bits = !index & (plane.len() - 1);
                while clear_bits != 0 {
                    sum = sum ^ simd.load(&plane[index | 1 << clear_bits.trailing_zeros()]);
                    clear_bits &= clear_bits - 1;
                }
                plane[index] = simd.to_array(sum);
            }
        }
    }
}

/// Rewrites a polynomial in Y, whose coefficients are runs of `run` elements, in the basis 1, Y,
/// Z, YZ, Z², YZ² and so on, where Z = Y² + Y. Or does the reverse.
pub(super) struct Taylor<'a> {
    pub(super) column: &'a mut Column,
    pub(super) run: usize,
    pub(super) is_reverse: bool,
}

/// Divides each block of four quarters by Z^q = Y^2q + Y^q, or multiplies it back.
#[inline(always)]
fn divide_blocks(plane: &mut [u64], quarter: usize, is_reverse: bool) {
    for block in plane.chunks_exact_mut(4 * quarter) {
        let (second, rest) = block[quarter..].split_at_mut(quarter);
        let (third, fourth) = rest.split_at_mut(quarter);
        let carried = u64::from(is_reverse).wrapping_sub(1);
        for ((second, third), fourth) in second.iter_mut().zip(third).zip(fourth) {
            *second ^= *third ^ *fourth & carried;
            *third ^= *fourth;
        }
    }
}

impl Kernel for Taylor<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let levels = (self.column.len() / self.run).ilog2() - 1;
        for limb in 0..self.column.field().limb_count() {
            let plane = self.column.plane_mut(limb);
            for step in 0..levels {
                let level = if self.is_reverse {
                    step
                } else {
                    levels - 1 - step
                };
                // Constant lengths unroll the shortest loops.
                match self.run << level {
                    1 => divide_blocks(plane, 1, self.is_reverse),
                    2 => divide_blocks(plane, 2, self.is_reverse),
                    4 => divide_blocks(plane, 4, self.is_reverse),
                    8 => divide_blocks(plane, 8, self.is_reverse),
                    quarter => divide_blocks(plane, quarter, self.is_reverse),
                }
            }
        }
    }
}
