//! Operations on slices of run-time elements, which pass through [`Column`]s a block at a time.

use super::Field;
use crate::algorithms::Algorithms;
use crate::bulk::{Column, Span, SpanMut};
use crate::{LengthError, Limbs};

/// The elements in a block.
const BLOCK: usize = 128;

/// Fewer elements than this do not pay for the columns.
const FEW: usize = 12;

/// Copies `elements` to the start of `column`.
fn fill(column: &mut Column, elements: &[Limbs]) {
    for limb in 0..column.field().limb_count() {
        for (word, element) in column.plane_mut(limb).iter_mut().zip(elements) {
            *word = element.0[limb];
        }
    }
}

impl Field {
    fn columns<const N: usize>(&self, len: usize) -> [Column; N] {
        [(); N].map(|()| Column::zeroed(self, len.min(BLOCK)))
    }

    /// Replaces each block of `target` by what `update` makes of it and of that block of `source`.
    fn update_blocks(
        &self,
        target: &mut [Limbs],
        source: &[Limbs],
        update: impl Fn(SpanMut<'_>, Span<'_>, Span<'_>),
    ) {
        let [mut old, mut other, mut new] = self.columns(target.len());
        for (target, source) in target.chunks_mut(BLOCK).zip(source.chunks(BLOCK)) {
            let block = ..target.len();
            fill(&mut old, target);
            fill(&mut other, source);
            update(new.span_mut(block), old.span(block), other.span(block));
            for limb in 0..self.limb_count() {
                for (element, &word) in target.iter_mut().zip(new.plane(limb)) {
                    element.0[limb] = word;
                }
            }
        }
    }

    pub(super) fn multiply_each(&self, target: &mut [Limbs], factors: &[Limbs]) {
        if target.len() < FEW {
            for (target, factor) in target.iter_mut().zip(factors) {
                *target = self.mul(target, factor);
            }
        } else {
            self.update_blocks(target, factors, |mut new, a, b| new.set_products(a, b));
        }
    }

    /// The sum of `a[i] * b[i]`.
    ///
    /// # Errors
    ///
    /// The lengths differ.
    pub fn dot(&self, a: &[Limbs], b: &[Limbs]) -> Result<Limbs, LengthError> {
        LengthError::check(a, b)?;
        if a.len() < FEW {
            return Ok(a.iter().zip(b).map(|(a, b)| self.mul(a, b)).sum());
        }
        let [mut x, mut y] = self.columns(a.len());
        let sums = a.chunks(BLOCK).zip(b.chunks(BLOCK)).map(|(a, b)| {
            fill(&mut x, a);
            fill(&mut y, b);
            x.span(..a.len()).dot(y.span(..b.len()))
        });
        Ok(sums.sum())
    }

    /// `target[i] += scalar * source[i]`
    ///
    /// # Errors
    ///
    /// The lengths differ. Nothing is written then.
    pub fn add_scaled(
        &self,
        target: &mut [Limbs],
        source: &[Limbs],
        scalar: &Limbs,
    ) -> Result<(), LengthError> {
        LengthError::check(target, source)?;
        if target.len() < FEW {
            for (target, source) in target.iter_mut().zip(source) {
                *target += self.mul(source, scalar);
            }
        } else {
            self.update_blocks(target, source, |mut new, old, source| {
                new.copy(old);
                new.add_scaled(source, scalar);
            });
        }
        Ok(())
    }

    /// `target[i] *= factors[i]`
    ///
    /// # Errors
    ///
    /// The lengths differ. Nothing is written then.
    pub fn mul_elementwise(
        &self,
        target: &mut [Limbs],
        factors: &[Limbs],
    ) -> Result<(), LengthError> {
        LengthError::check(target, factors)?;
        self.multiply_each(target, factors);
        Ok(())
    }

    /// Inverts every element, for about three products each. Zeros stay zero.
    pub fn invert_batch(&self, elements: &mut [Limbs]) {
        self.inverses(elements);
    }
}
