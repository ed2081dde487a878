//! Polynomials whose coefficients are secret.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use gf2n::bulk::Column;
use gf2n::{Element, Field, Limbs, StaticModulus};
use gf2n_simd::disclose;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::coefficient::{check_elements, to_column};
use crate::roots::RootFinder;
use crate::terms::Terms;
use crate::{Coefficient, Error, dense};

/// A polynomial with public exponents and secret coefficients, which are wiped on drop.
///
/// Evaluation is constant-time. Finding roots discloses their number, how a secret trace splits
/// them, and two events that are rare for random coefficients in a large field: a repeated factor,
/// and a remainder in Euclid's algorithm whose degree falls by more than one.
///
/// It keeps its working memory, so many polynomials with the same exponents are cheapest through
/// [`set_coefficients`](Self::set_coefficients). Name it as [`SecretPoly`](crate::SecretPoly) or
/// [`runtime::SecretPoly`](crate::runtime::SecretPoly).
pub struct SecretPolynomial<E> {
    terms: Terms,
    finder: Option<RootFinder>,
    /// The number of roots, once the finder has counted those of these coefficients.
    count: Option<usize>,
    element: PhantomData<E>,
}

impl<M: StaticModulus> SecretPolynomial<Element<M>> {
    /// The polynomial with one coefficient for each exponent. All but the last may be zero.
    ///
    /// # Errors
    ///
    /// The exponents do not rise strictly to at most [`MAX_DEGREE`](crate::MAX_DEGREE), or as for
    /// [`set_coefficients`](Self::set_coefficients).
    pub fn new(exponents: &[usize], coefficients: &[Element<M>]) -> Result<Self, Error> {
        Self::over(&Element::<M>::field(), exponents, coefficients)
    }
}

impl SecretPolynomial<Limbs> {
    /// The polynomial with one coefficient for each exponent. All but the last may be zero.
    ///
    /// # Errors
    ///
    /// The exponents do not rise strictly to at most [`MAX_DEGREE`](crate::MAX_DEGREE), or as for
    /// [`set_coefficients`](Self::set_coefficients).
    pub fn new(field: &Field, exponents: &[usize], coefficients: &[Limbs]) -> Result<Self, Error> {
        Self::over(field, exponents, coefficients)
    }
}

fn checked_column<E: Coefficient>(
    field: &Field,
    expected: usize,
    coefficients: &[E],
) -> Result<Column, Error> {
    let found = coefficients.len();
    if found != expected {
        return Err(Error::CoefficientCount { expected, found });
    }
    check_elements(field, coefficients)?;
    if disclose(coefficients[found - 1].into_limbs().is_zero().to_u8()) == 1 {
        return Err(Error::ZeroLeadingCoefficient);
    }
    Ok(to_column(field, coefficients))
}

impl<E: Coefficient> SecretPolynomial<E> {
    fn over(field: &Field, exponents: &[usize], coefficients: &[E]) -> Result<Self, Error> {
        if exponents.is_empty() || !exponents.is_sorted_by(|a, b| a < b) {
            return Err(Error::ExponentOrder);
        }
        let terms = Terms {
            coefficients: checked_column(field, exponents.len(), coefficients)?,
            exponents: exponents.to_vec(),
        };
        Ok(Self {
            finder: terms.finder()?,
            terms,
            count: None,
            element: PhantomData,
        })
    }

    /// Replaces all the coefficients.
    ///
    /// # Errors
    ///
    /// There is not one for each exponent, one is not in the field, or the last is zero. The
    /// polynomial is then unchanged.
    pub fn set_coefficients(&mut self, coefficients: &[E]) -> Result<(), Error> {
        let expected = self.exponents().len();
        self.terms.coefficients = checked_column(self.field(), expected, coefficients)?;
        self.count = None;
        Ok(())
    }

    /// The field of the coefficients.
    pub fn field(&self) -> &Field {
        self.terms.field()
    }

    /// The exponents, rising.
    pub fn exponents(&self) -> &[usize] {
        &self.terms.exponents
    }

    /// The value at `point`, which may be secret too.
    pub fn evaluate(&self, point: E) -> E::Checked<E> {
        E::checked(check_elements(self.field(), &[point]), || {
            E::from_limbs(self.terms.evaluate(&point.into_limbs()))
        })
    }

    /// The number of distinct roots in the field. A later call of [`roots`](Self::roots) goes on
    /// from this work.
    pub fn count_roots(&mut self) -> usize {
        *self.count.get_or_insert_with(|| {
            let monic = dense::monic(self.terms.coefficients.span(..));
            (self.finder.as_mut()).map_or(0, |finder| finder.count_roots(monic.span(..)))
        })
    }

    /// The distinct roots in the field, rising as integers.
    pub fn roots(&mut self) -> Zeroizing<Vec<E>> {
        self.count_roots();
        let roots = self.finder.as_mut().map(RootFinder::roots_by_formula);
        let roots = roots.unwrap_or_default().iter().copied();
        Zeroizing::new(roots.map(E::from_limbs).collect())
    }
}

impl<E> ZeroizeOnDrop for SecretPolynomial<E> {}

impl<E> fmt::Debug for SecretPolynomial<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretPolynomial")
            .field("exponents", &self.terms.exponents)
            .finish_non_exhaustive()
    }
}
