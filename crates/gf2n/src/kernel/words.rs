//! The storage of typed elements, and the way from its type to kernels of its limb count.

use core::fmt::Debug;
use core::hash::Hash;

use super::{lone, slices};
use crate::{Element, StaticModulus};

/// `[u64; W]`, the limbs of an [`Element`].
pub trait WordArray:
    Arithmetic + Copy + Eq + Hash + Debug + Send + Sync + AsRef<[u64]> + AsMut<[u64]>
{
}

impl<const W: usize> WordArray for [u64; W] {}

/// Arithmetic in the field of `M`. Other crates cannot name this trait.
pub trait Arithmetic: Sized {
    const ZERO: Self;
    const ONE: Self;
    const X: Self;

    fn multiply<M: StaticModulus>(self, other: Self) -> Self;
    fn square_times<M: StaticModulus>(self, times: usize) -> Self;
    fn multiply_each<M: StaticModulus>(target: &mut [Self], factors: &[Self]);
    fn add_scaled<M: StaticModulus>(target: &mut [Self], source: &[Self], scalar: Self);
    fn dot<M: StaticModulus>(a: &[Self], b: &[Self]) -> Self;
}

const fn small<const W: usize>(value: u64) -> [u64; W] {
    let mut words = [0; W];
    words[0] = value;
    words
}

impl<const W: usize> Arithmetic for [u64; W] {
    const ZERO: Self = small(0);
    const ONE: Self = small(1);
    const X: Self = small(2);

    #[inline(always)]
    fn multiply<M: StaticModulus>(self, other: Self) -> Self {
        lone::multiply_typed::<M, W>(self, other)
    }

    #[inline(always)]
    fn square_times<M: StaticModulus>(self, times: usize) -> Self {
        lone::square_typed::<M, W>(self, times)
    }

    fn multiply_each<M: StaticModulus>(target: &mut [Self], factors: &[Self]) {
        slices::multiply_each::<M, W>(target, factors);
    }

    fn add_scaled<M: StaticModulus>(target: &mut [Self], source: &[Self], scalar: Self) {
        slices::add_scaled::<M, W>(target, source, scalar);
    }

    fn dot<M: StaticModulus>(a: &[Self], b: &[Self]) -> Self {
        slices::dot::<M, W>(a, b)
    }
}

pub(crate) fn as_words<M: StaticModulus>(elements: &[Element<M>]) -> &[M::Words] {
    // SAFETY: `Element<M>` is `repr(transparent)` over `M::Words`.
    unsafe { core::slice::from_raw_parts(elements.as_ptr().cast(), elements.len()) }
}

pub(crate) fn as_words_mut<M: StaticModulus>(elements: &mut [Element<M>]) -> &mut [M::Words] {
    // SAFETY: `Element<M>` is `repr(transparent)` over `M::Words`.
    unsafe { core::slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), elements.len()) }
}
