//! The arithmetic operators, by value and by reference.

use core::borrow::Borrow;
use core::iter::{Product, Sum};
use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use gf2n_simd::disclose;

use super::Element;
use crate::StaticModulus;
use crate::kernel::Arithmetic;

impl<M: StaticModulus> Add for Element<M> {
    type Output = Self;

    #[inline]
    #[expect(clippy::suspicious_arithmetic_impl, reason = "addition is XOR")]
    fn add(mut self, other: Self) -> Self {
        for (word, other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *word ^= other;
        }
        self
    }
}

impl<M: StaticModulus> Sub for Element<M> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(other)
    }
}

impl<M: StaticModulus> Neg for Element<M> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self
    }
}

impl<M: StaticModulus> Mul for Element<M> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0.multiply::<M>(other.0), PhantomData)
    }
}

/// Panics for a zero divisor, as integers do. [`Element::checked_div`] does not.
impl<M: StaticModulus> Div for Element<M> {
    type Output = Self;

    #[track_caller]
    fn div(self, divisor: Self) -> Self {
        let quotient = self.checked_div(divisor);
        assert!(disclose(quotient.is_some()).to_bool(), "division by zero");
        quotient.to_inner_unchecked()
    }
}

macro_rules! derived_operators {
    ($($operator:ident::$method:ident, $assign:ident::$assign_method:ident;)+) => {$(
        impl<M: StaticModulus> $operator<&Self> for Element<M> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: &Self) -> Self {
                self.$method(*other)
            }
        }

        impl<M: StaticModulus, T: Borrow<Element<M>>> $operator<T> for &Element<M> {
            type Output = Element<M>;

            #[inline(always)]
            fn $method(self, other: T) -> Element<M> {
                (*self).$method(*other.borrow())
            }
        }

        impl<M: StaticModulus, T: Borrow<Self>> $assign<T> for Element<M> {
            #[inline(always)]
            fn $assign_method(&mut self, other: T) {
                *self = (*self).$method(*other.borrow());
            }
        }
    )+};
}

derived_operators! {
    Add::add, AddAssign::add_assign;
    Sub::sub, SubAssign::sub_assign;
    Mul::mul, MulAssign::mul_assign;
    Div::div, DivAssign::div_assign;
}

impl<M: StaticModulus, T: Borrow<Self>> Sum<T> for Element<M> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term.borrow())
    }
}

impl<M: StaticModulus, T: Borrow<Self>> Product<T> for Element<M> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::ONE, |product, factor| product * factor.borrow())
    }
}
