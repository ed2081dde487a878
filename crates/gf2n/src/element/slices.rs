//! Operations on slices of typed elements.

use core::marker::PhantomData;

use super::{Element, Typed};
use crate::algorithms::Algorithms;
use crate::kernel::{Arithmetic, as_words, as_words_mut};
use crate::{LengthError, StaticModulus};

impl<M: StaticModulus> Element<M> {
    /// The sum of `a[i] * b[i]`.
    ///
    /// # Errors
    ///
    /// The lengths differ.
    pub fn dot(a: &[Self], b: &[Self]) -> Result<Self, LengthError> {
        LengthError::check(a, b)?;
        let sum = M::Words::dot::<M>(as_words(a), as_words(b));
        Ok(Self(sum, PhantomData))
    }

    /// `target[i] += scalar * source[i]`
    ///
    /// # Errors
    ///
    /// The lengths differ. Nothing is written then.
    pub fn add_scaled(
        target: &mut [Self],
        source: &[Self],
        scalar: Self,
    ) -> Result<(), LengthError> {
        LengthError::check(target, source)?;
        M::Words::add_scaled::<M>(as_words_mut(target), as_words(source), scalar.0);
        Ok(())
    }

    /// `target[i] *= factors[i]`
    ///
    /// # Errors
    ///
    /// The lengths differ. Nothing is written then.
    pub fn mul_elementwise(target: &mut [Self], factors: &[Self]) -> Result<(), LengthError> {
        LengthError::check(target, factors)?;
        Typed::FIELD.products(target, factors);
        Ok(())
    }

    /// Inverts every element, for about three products each. Zeros stay zero.
    pub fn invert_batch(elements: &mut [Self]) {
        Typed::FIELD.inverses(elements);
    }
}
