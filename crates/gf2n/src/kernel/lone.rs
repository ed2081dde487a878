//! Arithmetic on one element at a time.

use core::marker::PhantomData;

use gf2n_simd::{Backend, Lanes, Lone, LoneKernel};

use super::Reducer;
use super::karatsuba::{self, MAX_PLANES, PlaneProducts, Unreduced};
use crate::{Field, Limbs, StaticModulus};

/// A modulus that is known either at run time or at compile time.
pub(super) trait Reduce: Copy {
    fn apply<L: Lanes, const W: usize>(self, lanes: L, product: Unreduced<L, W>) -> [L::Words; W];
}

impl Reduce for &Reducer {
    #[inline(always)]
    fn apply<L: Lanes, const W: usize>(self, lanes: L, product: Unreduced<L, W>) -> [L::Words; W] {
        self.reduce_lone(lanes, product)
    }
}

impl<M: StaticModulus> Reduce for PhantomData<M> {
    #[inline(always)]
    fn apply<L: Lanes, const W: usize>(self, lanes: L, product: Unreduced<L, W>) -> [L::Words; W] {
        const { Reducer::new(&M::MODULUS) }.reduce_inline(lanes, product)
    }
}

/// `limbs`, padded with zeros to `N` words.
#[inline(always)]
fn store<L: Lone, const W: usize, const N: usize>(lanes: L, limbs: [L::Words; W]) -> [u64; N] {
    let mut padded = [lanes.zero(); N];
    padded[..W].copy_from_slice(&limbs);
    let mut words = [lanes.word(padded[N - 1]); N];
    for i in 0..N / 2 {
        [words[2 * i], words[2 * i + 1]] = lanes.two_words(padded[2 * i], padded[2 * i + 1]);
    }
    words
}

/// The planes of both operands, each a pair, so that one XOR spreads both.
struct PairedPlanes<L: Lone>(L, [L::Words; MAX_PLANES]);

impl<L: Lone> PlaneProducts<L> for PairedPlanes<L> {
    #[inline(always)]
    fn get<const N: usize>(&self, first: usize) -> [L::Products; N] {
        let mut products = [self.0.zero_products(); N];
        for i in 0..N {
            products[i] = self.0.clmul_pair(self.1[first + i]);
        }
        products
    }
}

struct Multiply<R, const W: usize, const N: usize>(R, [u64; W], [u64; W]);

impl<R: Reduce, const W: usize, const N: usize> LoneKernel for Multiply<R, W, N> {
    type Output = [u64; N];

    #[inline(always)]
    fn run<L: Lone>(self, lanes: L) -> [u64; N] {
        let mut pairs = [lanes.zero(); W];
        for i in 0..W {
            pairs[i] = lanes.pair(self.1[i], self.2[i]);
        }
        let mut planes = PairedPlanes(lanes, [pairs[0]; MAX_PLANES]);
        karatsuba::spread(lanes, pairs, &mut planes.1);
        store(
            lanes,
            self.0.apply::<L, W>(lanes, karatsuba::join(lanes, &planes)),
        )
    }
}

struct Square<R, const W: usize, const N: usize>(R, [u64; W], usize);

impl<R: Reduce, const W: usize, const N: usize> LoneKernel for Square<R, W, N> {
    type Output = [u64; N];

    #[inline(always)]
    fn run<L: Lone>(self, lanes: L) -> [u64; N] {
        let mut limbs = [lanes.zero(); W];
        for i in 0..W {
            limbs[i] = lanes.splat(self.1[i]);
        }
        for _ in 0..self.2 {
            limbs = self.0.apply(lanes, karatsuba::square(lanes, limbs));
        }
        store(lanes, limbs)
    }
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn multiply_typed<M: StaticModulus, const W: usize>(
    a: [u64; W],
    b: [u64; W],
) -> [u64; W] {
    Backend::current().run_lone(Multiply(PhantomData::<M>, a, b))
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn square_typed<M: StaticModulus, const W: usize>(
    a: [u64; W],
    times: usize,
) -> [u64; W] {
    Backend::current().run_lone(Square(PhantomData::<M>, a, times))
}

pub(crate) fn multiply(field: &Field, a: &Limbs, b: &Limbs) -> Limbs {
    #[inline(never)]
    fn sized<const W: usize>(field: &Field, a: &Limbs, b: &Limbs) -> Limbs {
        let kernel = Multiply::<_, W, _>(field.reducer(), a.first(), b.first());
        Limbs(field.backend().run_lone(kernel))
    }
    with_limb_count!(field, W => sized::<W>(field, a, b))
}

pub(crate) fn square_times(field: &Field, a: &Limbs, times: usize) -> Limbs {
    #[inline(never)]
    fn sized<const W: usize>(field: &Field, a: &Limbs, times: usize) -> Limbs {
        let kernel = Square::<_, W, _>(field.reducer(), a.first(), times);
        Limbs(field.backend().run_lone(kernel))
    }
    with_limb_count!(field, W => sized::<W>(field, a, times))
}
