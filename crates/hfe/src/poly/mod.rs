//! Dense polynomials for public data: a thin layer over [`crate::dense`].

mod arithmetic;
mod operators;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use gf2n::bulk::{Column, Span};
use gf2n::{Element, Field, Limbs, StaticModulus};

use crate::coefficient::{check_elements, to_column};
use crate::dense::{self, Multiplier};
use crate::terms::{Terms, root_methods};
use crate::{Coefficient, Error, SparsePolynomial};

/// A polynomial in X over GF(2^n), with every coefficient stored.
///
/// It is for public data: its timing depends on the coefficients, and `Debug` prints them. Secrets
/// belong in a [`SecretPolynomial`](crate::SecretPolynomial). Name it as [`Poly`](crate::Poly) or
/// [`runtime::Poly`](crate::runtime::Poly).
///
/// `+`, `-` and `*` take values or references, and `*` also takes a scalar. They give a
/// [`Coefficient::Checked`] polynomial. `/` and `%` give a `Result`, since the divisor may be zero.
#[derive(Clone)]
pub struct Polynomial<E> {
    /// Without leading zeros.
    coefficients: Column,
    element: PhantomData<E>,
}

impl<M: StaticModulus> Polynomial<Element<M>> {
    /// The polynomial with these coefficients, lowest degree first. Leading zeros are dropped.
    pub fn from_coefficients(coefficients: impl AsRef<[Element<M>]>) -> Self {
        Self::new(to_column(&Element::<M>::field(), coefficients.as_ref()))
    }

    /// The product of X - r over `roots`, which may repeat.
    pub fn from_roots(roots: impl AsRef<[Element<M>]>) -> Self {
        Self::with_roots(&Element::<M>::field(), roots.as_ref())
    }

    /// The zero polynomial.
    pub fn zero() -> Self {
        Self::from_coefficients([])
    }

    /// The constant 1.
    pub fn one() -> Self {
        Self::from_coefficients([Element::ONE])
    }

    /// The polynomial X.
    pub fn x() -> Self {
        Self::from_coefficients([Element::ZERO, Element::ONE])
    }
}

impl Polynomial<Limbs> {
    /// The polynomial with these coefficients, lowest degree first. Leading zeros are dropped.
    ///
    /// # Errors
    ///
    /// A coefficient is not in the field.
    pub fn from_coefficients(
        field: &Field,
        coefficients: impl AsRef<[Limbs]>,
    ) -> Result<Self, Error> {
        check_elements(field, coefficients.as_ref())?;
        Ok(Self::new(to_column(field, coefficients.as_ref())))
    }

    /// The product of X - r over `roots`, which may repeat.
    ///
    /// # Errors
    ///
    /// A root is not in the field.
    pub fn from_roots(field: &Field, roots: impl AsRef<[Limbs]>) -> Result<Self, Error> {
        check_elements(field, roots.as_ref())?;
        Ok(Self::with_roots(field, roots.as_ref()))
    }
}

impl<E: Coefficient> Polynomial<E> {
    pub(crate) fn new(coefficients: Column) -> Self {
        Self {
            coefficients: dense::trimmed(coefficients),
            element: PhantomData,
        }
    }

    fn with_roots(field: &Field, roots: &[E]) -> Self {
        let (roots, multiplier) = (to_column(field, roots), &mut Multiplier::default());
        Self::new(dense::from_roots(roots.span(..), multiplier))
    }

    fn span(&self) -> Span<'_> {
        self.coefficients.span(..)
    }

    pub(crate) fn as_terms(&self) -> Terms {
        Terms::of(self.span())
    }

    /// The field of the coefficients.
    pub fn field(&self) -> &Field {
        self.coefficients.field()
    }

    /// The degree, which zero lacks.
    pub fn degree(&self) -> Option<usize> {
        self.coefficients.len().checked_sub(1)
    }

    /// Whether this is the zero polynomial.
    pub fn is_zero(&self) -> bool {
        self.coefficients.is_empty()
    }

    /// The coefficient of X^`exponent`, which is zero above the degree.
    pub fn coefficient(&self, exponent: usize) -> E {
        match self.degree() {
            Some(degree) if exponent <= degree => E::from_limbs(self.coefficients.get(exponent)),
            _ => E::default(),
        }
    }

    /// The coefficients from the constant up to the leading one. Zero has none.
    pub fn coefficients(&self) -> impl DoubleEndedIterator<Item = E> + ExactSizeIterator {
        self.span().iter().map(E::from_limbs)
    }

    /// The value at `point`.
    pub fn evaluate(&self, point: E) -> E::Checked<E> {
        E::checked(check_elements(self.field(), &[point]), || {
            E::from_limbs(dense::evaluate(self.span(), &point.into_limbs()))
        })
    }

    /// The value at each of `points`.
    pub fn evaluate_many(&self, points: &[E]) -> E::Checked<Vec<E>> {
        E::checked(check_elements(self.field(), points), || {
            let points = to_column(self.field(), points);
            let values = dense::evaluate_many(self.span(), points.span(..));
            values.span(..).iter().map(E::from_limbs).collect()
        })
    }

    root_methods!();
}

impl<M: StaticModulus> Default for Polynomial<Element<M>> {
    fn default() -> Self {
        Self::zero()
    }
}

impl<M: StaticModulus> FromIterator<Element<M>> for Polynomial<Element<M>> {
    fn from_iter<I: IntoIterator<Item = Element<M>>>(coefficients: I) -> Self {
        Self::from_coefficients(Vec::from_iter(coefficients))
    }
}

impl<E: Coefficient> PartialEq for Polynomial<E> {
    fn eq(&self, other: &Self) -> bool {
        self.check_field(other).is_ok() && self.span().iter().eq(other.span().iter())
    }
}

impl<E: Coefficient> Eq for Polynomial<E> {}

impl<E: Coefficient> fmt::Debug for Polynomial<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.coefficients()).finish()
    }
}

/// Writes the highest term first, as in `X^5 + 0x3*X + 0x1`.
impl<E: Coefficient> fmt::Display for Polynomial<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        SparsePolynomial::from(self).fmt(f)
    }
}
