//! The operators on dense polynomials.

use core::borrow::Borrow;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Rem, Sub, SubAssign};

use gf2n::{Element, StaticModulus};

use super::Polynomial;
use crate::coefficient::check_elements;
use crate::{Coefficient, Error, Method, Poly, dense};

impl<E: Coefficient> Polynomial<E> {
    fn plus(&self, other: &Self) -> E::Checked<Self> {
        E::checked(self.check_field(other), || {
            Self::new(dense::sum(self.span(), other.span()))
        })
    }

    fn times(&self, other: &Self) -> E::Checked<Self> {
        self.mul_by(other, Method::Automatic)
    }

    fn over(&self, divisor: &Self) -> Result<Self, Error> {
        Ok(self.div_rem(divisor)?.0)
    }

    fn modulo(&self, divisor: &Self) -> Result<Self, Error> {
        Ok(self.div_rem(divisor)?.1)
    }
}

macro_rules! binary_operators {
    ($($operator:ident::$method:ident = $body:ident -> $output:ty;)+) => {$(
        binary_operators!($operator $method $body $output: Polynomial<E>, Polynomial<E>);
        binary_operators!($operator $method $body $output: Polynomial<E>, &Polynomial<E>);
        binary_operators!($operator $method $body $output: &Polynomial<E>, Polynomial<E>);
        binary_operators!($operator $method $body $output: &Polynomial<E>, &Polynomial<E>);
    )+};
    ($operator:ident $method:ident $body:ident $output:ty: $left:ty, $right:ty) => {
        impl<E: Coefficient> $operator<$right> for $left {
            type Output = $output;

            fn $method(self, other: $right) -> $output {
                self.$body(other.borrow())
            }
        }
    };
}

binary_operators! {
    Add::add = plus -> E::Checked<Polynomial<E>>;
    Sub::sub = plus -> E::Checked<Polynomial<E>>;
    Mul::mul = times -> E::Checked<Polynomial<E>>;
    Div::div = over -> Result<Polynomial<E>, Error>;
    Rem::rem = modulo -> Result<Polynomial<E>, Error>;
}

impl<E: Coefficient> Mul<E> for Polynomial<E> {
    type Output = E::Checked<Self>;

    fn mul(mut self, scalar: E) -> Self::Output {
        E::checked(check_elements(self.field(), &[scalar]), || {
            self.coefficients.span_mut(..).scale(&scalar.into_limbs());
            Self::new(self.coefficients)
        })
    }
}

impl<E: Coefficient> Mul<E> for &Polynomial<E> {
    type Output = E::Checked<Polynomial<E>>;

    fn mul(self, scalar: E) -> Self::Output {
        self.clone() * scalar
    }
}

impl<E: Coefficient> Neg for Polynomial<E> {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

macro_rules! assigning_operators {
    ($($operator:ident::$method:ident = $body:ident;)+) => {$(
        impl<M: StaticModulus, T: Borrow<Self>> $operator<T> for Poly<M> {
            fn $method(&mut self, other: T) {
                *self = self.$body(other.borrow());
            }
        }
    )+};
}

assigning_operators! {
    AddAssign::add_assign = plus;
    SubAssign::sub_assign = plus;
    MulAssign::mul_assign = times;
}

impl<M: StaticModulus, T: Borrow<Self>> Sum<T> for Polynomial<Element<M>> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::zero(), |sum, term| sum + term.borrow())
    }
}

impl<M: StaticModulus, T: Borrow<Self>> Product<T> for Polynomial<Element<M>> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::one(), |product, factor| product * factor.borrow())
    }
}
