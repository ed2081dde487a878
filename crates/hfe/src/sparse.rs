//! Public polynomials with few terms, such as those of HFE.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use gf2n::{Element, Field, Limbs, StaticModulus};

use crate::coefficient::check_elements;
use crate::terms::{Terms, root_methods};
use crate::{Coefficient, Error, Polynomial};

/// The exponents that an HFE polynomial of degree up to `bound` may have, rising: those with at
/// most two bits set.
///
/// ```
/// assert!(hfe::hfe_exponents(11).eq([0, 1, 2, 3, 4, 5, 6, 8, 9, 10]));
/// ```
pub fn hfe_exponents(bound: usize) -> impl Iterator<Item = usize> + Clone {
    let with_top_bit = |top: u32| (0..=top).map(move |low| 1 << top | 1 << low >> 1);
    core::iter::once(0)
        .chain((0..usize::BITS).flat_map(with_top_bit))
        .take_while(move |&exponent| exponent <= bound)
}

/// A polynomial kept as its terms that are not zero. Its degree may be any `usize`.
///
/// It is for public data: its timing depends on the coefficients. Name it as
/// [`SparsePoly`](crate::SparsePoly) or [`runtime::SparsePoly`](crate::runtime::SparsePoly).
#[derive(Clone)]
pub struct SparsePolynomial<E>(Terms, PhantomData<E>);

impl<M: StaticModulus> SparsePolynomial<Element<M>> {
    /// The sum of `terms`, each an exponent and a coefficient, in any order.
    pub fn from_terms(terms: impl IntoIterator<Item = (usize, Element<M>)>) -> Self {
        let terms = terms.into_iter().map(|term| (term.0, term.1.to_limbs()));
        let field = Element::<M>::field();
        Self(Terms::collect(&field, terms.collect()), PhantomData)
    }
}

impl SparsePolynomial<Limbs> {
    /// The sum of `terms`, each an exponent and a coefficient, in any order.
    ///
    /// # Errors
    ///
    /// A coefficient is not in the field.
    pub fn from_terms(
        field: &Field,
        terms: impl IntoIterator<Item = (usize, Limbs)>,
    ) -> Result<Self, Error> {
        let terms: Vec<_> = terms.into_iter().collect();
        check_elements(field, &terms.iter().map(|term| term.1).collect::<Vec<_>>())?;
        Ok(Self(Terms::collect(field, terms), PhantomData))
    }
}

impl<E: Coefficient> SparsePolynomial<E> {
    fn as_terms(&self) -> &Terms {
        &self.0
    }

    /// The field of the coefficients.
    pub fn field(&self) -> &Field {
        self.0.field()
    }

    /// The degree, which zero lacks.
    pub fn degree(&self) -> Option<usize> {
        self.0.degree()
    }

    /// The exponents and coefficients of the terms that are not zero, lowest first.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (usize, E)> {
        self.0.iter().map(|term| (term.0, E::from_limbs(term.1)))
    }

    /// The value at `point`, in a few products for each term.
    pub fn evaluate(&self, point: E) -> E::Checked<E> {
        E::checked(check_elements(self.field(), &[point]), || {
            E::from_limbs(self.0.evaluate(&point.into_limbs()))
        })
    }

    /// The same polynomial with all its coefficients, for arithmetic.
    ///
    /// # Errors
    ///
    /// The degree is above [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub fn to_dense(&self) -> Result<Polynomial<E>, Error> {
        self.0.to_dense().map(Polynomial::new)
    }

    root_methods!();
}

impl<E: Coefficient> From<&Polynomial<E>> for SparsePolynomial<E> {
    fn from(polynomial: &Polynomial<E>) -> Self {
        Self(polynomial.as_terms(), PhantomData)
    }
}

impl<E: Coefficient> PartialEq for SparsePolynomial<E> {
    fn eq(&self, other: &Self) -> bool {
        self.field().modulus() == other.field().modulus() && self.0.iter().eq(other.0.iter())
    }
}

impl<E: Coefficient> Eq for SparsePolynomial<E> {}

impl<E: Coefficient> fmt::Debug for SparsePolynomial<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.terms()).finish()
    }
}

/// Writes the highest term first, as in `X^5 + 0x3*X + 0x1`.
impl<E: Coefficient> fmt::Display for SparsePolynomial<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.degree().is_none() {
            return f.write_str("0x0");
        }
        for (index, (exponent, coefficient)) in self.0.iter().rev().enumerate() {
            f.write_str(if index == 0 { "" } else { " + " })?;
            match exponent {
                0 => write!(f, "{coefficient:#x}")?,
                _ if coefficient == Limbs::ONE => f.write_str("X")?,
                _ => write!(f, "{coefficient:#x}*X")?,
            }
            if exponent > 1 {
                write!(f, "^{exponent}")?;
            }
        }
        Ok(())
    }
}
