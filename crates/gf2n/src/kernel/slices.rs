//! Kernels on plain slices of typed elements. Four elements at a time are transposed in registers,
//! so that each lane holds one, and are transposed back after the product.
//!
//! The callers see to it that the lengths are equal.

use core::marker::PhantomData;

use gf2n_simd::{Backend, Kernel, LANES, Simd};

use super::karatsuba::{self, MAX_PLANES, PlaneProducts, plane_count};
use super::lone::{Reduce, multiply_typed};
use super::reduce::add;
use crate::StaticModulus;

type Group<const W: usize> = [[u64; W]; LANES];

#[inline(always)]
fn load<S: Simd, const W: usize>(simd: S, [a, b, c, d]: &Group<W>) -> [S::Words; W] {
    let mut limbs = [simd.load(&[a[0], b[0], c[0], d[0]]); W];
    if const { W > 1 } {
        for pair in 0..W.div_ceil(2) {
            // An odd limb count reads its last limb but one twice.
            let i = (2 * pair).min(W.saturating_sub(2));
            let [low, high] = simd.zip_words(
                simd.load_halves(two(a, i), two(c, i)),
                simd.load_halves(two(b, i), two(d, i)),
            );
            limbs[i + 1] = high;
            if i % 2 == 0 {
                limbs[i] = low;
            }
        }
    }
    limbs
}

#[inline(always)]
fn two(words: &[u64], first: usize) -> &[u64; 2] {
    &words[first..].as_chunks().0[0]
}

#[inline(always)]
fn store<S: Simd, const W: usize>(simd: S, group: &mut Group<W>, limbs: [S::Words; W]) {
    if const { W == 1 } {
        let words = simd.to_array(limbs[0]);
        group.as_flattened_mut().copy_from_slice(&words);
    } else {
        for pair in 0..W.div_ceil(2) {
            let i = (2 * pair).min(W.saturating_sub(2));
            let zipped = simd.zip_words(limbs[i], limbs[i + 1]);
            for lane in 0..2 {
                let [first, second] = simd.to_halves(zipped[lane]);
                group[lane][i..i + 2].copy_from_slice(&first);
                group[lane + 2][i..i + 2].copy_from_slice(&second);
            }
        }
    }
}

/// `target[i] *= source[i]`, or with a scalar, `target[i] += scalar * source[i]`.
struct Update<'a, M, const W: usize, const SCALED: bool> {
    modulus: PhantomData<M>,
    target: &'a mut [Group<W>],
    source: &'a [Group<W>],
    scalar: [u64; W],
}

impl<M: StaticModulus, const W: usize, const SCALED: bool> Kernel for Update<'_, M, W, SCALED> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let mut scalar = [simd.zero(); W];
        for i in 0..W {
            scalar[i] = simd.splat(self.scalar[i]);
        }
        for (target, source) in self.target.iter_mut().zip(self.source) {
            let factor = if SCALED { scalar } else { load(simd, target) };
            let product = karatsuba::multiply(simd, load(simd, source), factor);
            let mut result = self.modulus.apply(simd, product);
            if SCALED {
                result = add(result, load(simd, target));
            }
            store(simd, target, result);
        }
    }
}

#[inline(always)]
fn update<M: StaticModulus, const W: usize, const SCALED: bool>(
    target: &mut [[u64; W]],
    source: &[[u64; W]],
    scalar: [u64; W],
) {
    let ((target, target_rest), (source, source_rest)) =
        (target.as_chunks_mut(), source.as_chunks());
    Backend::current().run(Update::<M, W, SCALED> {
        modulus: PhantomData,
        target,
        source,
        scalar,
    });
    for (target, &source) in target_rest.iter_mut().zip(source_rest) {
        *target = match SCALED {
            true => add(*target, multiply_typed::<M, W>(source, scalar)),
            false => multiply_typed::<M, W>(source, *target),
        };
    }
}

pub(super) fn multiply_each<M: StaticModulus, const W: usize>(
    target: &mut [[u64; W]],
    factors: &[[u64; W]],
) {
    update::<M, W, false>(target, factors, [0; W]);
}

pub(super) fn add_scaled<M: StaticModulus, const W: usize>(
    target: &mut [[u64; W]],
    source: &[[u64; W]],
    scalar: [u64; W],
) {
    update::<M, W, true>(target, source, scalar);
}

/// A sum of products in each plane, which is joined and reduced once.
struct Sums<S: Simd>([S::Products; MAX_PLANES]);

impl<S: Simd> PlaneProducts<S> for Sums<S> {
    #[inline(always)]
    fn get<const N: usize>(&self, first: usize) -> [S::Products; N] {
        self.0[first..].as_chunks().0[0]
    }
}

struct Dot<'a, M, const W: usize>(PhantomData<M>, &'a [Group<W>], &'a [Group<W>]);

impl<M: StaticModulus, const W: usize> Kernel for Dot<'_, M, W> {
    type Output = [u64; W];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [u64; W] {
        let mut sums = Sums::<S>([simd.zero_products(); MAX_PLANES]);
        let [mut x, mut y] = [[simd.zero(); MAX_PLANES]; 2];
        for (a, b) in self.1.iter().zip(self.2) {
            karatsuba::spread(simd, load(simd, a), &mut x);
            karatsuba::spread(simd, load(simd, b), &mut y);
            for plane in 0..const { plane_count(W) } {
                sums.0[plane] = sums.0[plane] ^ simd.clmul(x[plane], y[plane]);
            }
        }
        let limbs = self.0.apply::<S, W>(simd, karatsuba::join(simd, &sums));
        let mut total = [0; W];
        for i in 0..W {
            let [a, b, c, d] = simd.to_array(limbs[i]);
            total[i] = a ^ b ^ c ^ d;
        }
        total
    }
}

pub(super) fn dot<M: StaticModulus, const W: usize>(a: &[[u64; W]], b: &[[u64; W]]) -> [u64; W] {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks(), b.as_chunks());
    let mut sum = Backend::current().run(Dot(PhantomData::<M>, a, b));
    for (&a, &b) in a_rest.iter().zip(b_rest) {
        sum = add(sum, multiply_typed::<M, W>(a, b));
    }
    sum
}
