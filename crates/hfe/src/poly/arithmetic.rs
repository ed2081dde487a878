//! The arithmetic of dense polynomials that has no operator, or takes a [`Method`].

use super::Polynomial;
use crate::dense::{self, Multiplier};
use crate::{Coefficient, Error, Method, roots};

impl<E: Coefficient> Polynomial<E> {
    pub(super) fn check_field(&self, other: &Self) -> Result<(), Error> {
        let is_same = self.field().modulus() == other.field().modulus();
        is_same.then_some(()).ok_or(Error::FieldMismatch)
    }

    /// The multiple whose leading coefficient is 1. Zero stays zero.
    #[must_use]
    pub fn monic(&self) -> Self {
        Self::new(dense::monic(self.span()))
    }

    /// The formal derivative.
    #[must_use]
    pub fn derivative(&self) -> Self {
        Self::new(dense::derivative(self.span()))
    }

    /// The square, in linear time.
    #[must_use]
    pub fn square(&self) -> Self {
        Self::new(dense::square(self.span()))
    }

    /// The product, as `*` gives it, by a chosen method.
    pub fn mul_by(&self, other: &Self, method: Method) -> E::Checked<Self> {
        E::checked(self.check_field(other), || {
            Self::new(Multiplier::new(method).multiply(self.span(), other.span()))
        })
    }

    /// The quotient and the remainder.
    ///
    /// # Errors
    ///
    /// The divisor is zero, or over another field.
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self), Error> {
        self.div_rem_by(divisor, Method::Automatic)
    }

    /// The quotient and the remainder, by a chosen method.
    ///
    /// # Errors
    ///
    /// As for [`div_rem`](Self::div_rem).
    pub fn div_rem_by(&self, divisor: &Self, method: Method) -> Result<(Self, Self), Error> {
        self.check_field(divisor)?;
        divisor.degree().ok_or(Error::DivisionByZero)?;
        let multiplier = &mut Multiplier::default();
        let (quotient, remainder) = dense::div_rem(self.span(), divisor.span(), method, multiplier);
        Ok((Self::new(quotient), Self::new(remainder)))
    }

    /// The monic greatest common divisor, or zero if both are zero.
    pub fn gcd(&self, other: &Self) -> E::Checked<Self> {
        self.gcd_by(other, Method::Automatic)
    }

    /// The same, by a chosen method.
    pub fn gcd_by(&self, other: &Self, method: Method) -> E::Checked<Self> {
        E::checked(self.check_field(other), || {
            Self::new(dense::gcd_by(self.span(), other.span(), method))
        })
    }

    /// The square modulo `modulus`.
    ///
    /// # Errors
    ///
    /// The modulus is zero, or over another field.
    pub fn square_mod(&self, modulus: &Self) -> Result<Self, Error> {
        self.square() % modulus
    }

    /// X^(2^n) modulo this polynomial, where the field is GF(2^n).
    ///
    /// # Errors
    ///
    /// The polynomial is zero, or its degree is above [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub fn frobenius(&self) -> Result<Self, Error> {
        Error::check_degree(self.degree().ok_or(Error::DivisionByZero)?)?;
        let (monic, terms) = (self.monic(), self.as_terms());
        Ok(Self::new(roots::frobenius(monic.span(), &terms.exponents)))
    }
}
