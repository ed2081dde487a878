//! Arithmetic on one element at a time.

use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;

use gf2n_simd::{Backend, Kernel, Lanes, Lone, Simd};

use super::{FieldKernel, Reducer, karatsuba};
use crate::{Field, Limbs, StaticModulus};

#[inline(always)]
fn load<L: Lanes, const W: usize>(lanes: L, words: &[u64]) -> [L::Words; W] {
    let mut limbs = [lanes.zero(); W];
    for i in 0..W {
        limbs[i] = lanes.splat(words[i]);
    }
    limbs
}

#[inline(always)]
fn store<L: Lone, const W: usize>(lanes: L, limbs: [L::Words; W]) -> [u64; W] {
    let mut words = [0; W];
    for i in 0..W {
        words[i] = lanes.word(limbs[i]);
    }
    words
}

struct Multiply<'a>(&'a Limbs, &'a Limbs);

impl FieldKernel for Multiply<'_> {
    type Output = Limbs;

    #[inline(always)]
    fn run<S: Simd, const W: usize>(self, simd: S, reducer: &Reducer) -> Limbs {
        let lanes = simd.lone();
        let product =
            karatsuba::multiply::<_, W>(lanes, load(lanes, &self.0.0), load(lanes, &self.1.0));
        Limbs::padded(&store(lanes, reducer.reduce(lanes, product)))
    }
}

pub(crate) fn multiply(field: &Field, a: &Limbs, b: &Limbs) -> Limbs {
    super::run(field, Multiply(a, b))
}

struct Square<'a>(&'a Limbs, usize);

impl FieldKernel for Square<'_> {
    type Output = Limbs;

    #[inline(always)]
    fn run<S: Simd, const W: usize>(self, simd: S, reducer: &Reducer) -> Limbs {
        let lanes = simd.lone();
        let mut limbs = load::<_, W>(lanes, &self.0.0);
        for _ in 0..self.1 {
            limbs = reducer.reduce(lanes, karatsuba::square(lanes, limbs));
        }
        Limbs::padded(&store(lanes, limbs))
    }
}

pub(crate) fn square_times(field: &Field, a: &Limbs, times: usize) -> Limbs {
    super::run(field, Square(a, times))
}

/// The limbs of an element whose modulus is folded in at compile time.
pub trait WordArray: Copy + Eq + Hash + Debug + Send + Sync + AsRef<[u64]> + AsMut<[u64]> {
    /// All zeros.
    const ZERO: Self;
    /// A one, then zeros.
    const ONE: Self;

    /// The product in the field of `M`.
    fn multiply<M: StaticModulus>(&self, other: &Self) -> Self;

    /// The square in the field of `M`.
    fn square<M: StaticModulus>(&self) -> Self;
}

struct StaticMultiply<'a, M, const W: usize>(&'a [u64; W], &'a [u64; W], PhantomData<M>);

impl<M: StaticModulus, const W: usize> Kernel for StaticMultiply<'_, M, W> {
    type Output = [u64; W];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [u64; W] {
        let lanes = simd.lone();
        let product = karatsuba::multiply(lanes, load(lanes, self.0), load(lanes, self.1));
        store(
            lanes,
            const { Reducer::new(&M::MODULUS) }.reduce_inline(lanes, product),
        )
    }
}

struct StaticSquare<'a, M, const W: usize>(&'a [u64; W], PhantomData<M>);

impl<M: StaticModulus, const W: usize> Kernel for StaticSquare<'_, M, W> {
    type Output = [u64; W];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [u64; W] {
        let lanes = simd.lone();
        let square = karatsuba::square(lanes, load(lanes, self.0));
        store(
            lanes,
            const { Reducer::new(&M::MODULUS) }.reduce_inline(lanes, square),
        )
    }
}

impl<const W: usize> WordArray for [u64; W] {
    const ZERO: Self = [0; W];
    const ONE: Self = {
        let mut one = [0; W];
        one[0] = 1;
        one
    };

    #[inline]
    fn multiply<M: StaticModulus>(&self, other: &Self) -> Self {
        Backend::current().run(StaticMultiply(self, other, PhantomData::<M>))
    }

    #[inline]
    fn square<M: StaticModulus>(&self) -> Self {
        Backend::current().run(StaticSquare(self, PhantomData::<M>))
    }
}
