//! Elements of a field that is known at compile time.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::iter::{Product, Sum};
use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use ctutils::{Choice, CtEq, CtOption, CtSelect};
use zeroize::DefaultIsZeroes;

use crate::kernel::WordArray;
use crate::{Builtin, DecodeError, Field, Limbs, StaticModulus};

/// GF(2^N) with the [built-in modulus](Builtin), for `N` from 2 to 576.
pub type GF2n<const N: usize> = Element<Builtin<N>>;

/// An element of the field that `M` defines. Every operation is constant-time in the elements.
#[repr(transparent)]
pub struct Element<M: StaticModulus>(M::Words, PhantomData<fn() -> M>);

impl<M: StaticModulus> Element<M> {
    /// Zero.
    pub const ZERO: Self = Self(M::Words::ZERO, PhantomData);
    /// One.
    pub const ONE: Self = Self(M::Words::ONE, PhantomData);

    /// The same field as a value, on the default backend.
    #[inline]
    pub fn field() -> Field {
        Field::new(M::MODULUS)
    }

    /// The same element, for use with [`Element::field`].
    #[inline]
    pub fn to_limbs(self) -> Limbs {
        Limbs::padded(self.0.as_ref())
    }

    /// The element made of the first n bits of `limbs`.
    #[inline]
    pub fn truncate(limbs: &Limbs) -> Self {
        let mut element = Self::ZERO;
        let count = M::MODULUS.limb_count();
        element.0.as_mut().copy_from_slice(&limbs.0[..count]);
        element.0.as_mut()[count - 1] &= u64::MAX >> (64 * count - M::MODULUS.degree());
        element
    }

    /// Reads ceil(n / 8) little-endian bytes.
    ///
    /// # Errors
    ///
    /// The length is wrong, or a spare bit is set.
    pub fn from_le_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::field()
            .decode(bytes)
            .map(|limbs| Self::truncate(&limbs))
    }

    /// The ceil(n / 8) little-endian bytes.
    pub fn to_le_bytes(self) -> M::Bytes {
        match self.to_limbs().to_le_bytes()[..M::MODULUS.byte_len()].try_into() {
            Ok(bytes) => bytes,
            Err(_) => unreachable!("`StaticModulus::Bytes` has the length of an element"),
        }
    }

    /// Whether this is zero.
    #[inline]
    pub fn is_zero(self) -> Choice {
        self.to_limbs().is_zero()
    }

    /// The square.
    #[inline]
    #[must_use]
    pub fn square(self) -> Self {
        Self(self.0.square::<M>(), PhantomData)
    }

    /// This element to the power 2^`times`.
    #[must_use]
    pub fn square_times(self, times: usize) -> Self {
        Self::truncate(&Self::field().square_times(&self.to_limbs(), times))
    }

    /// The inverse, which zero lacks.
    pub fn invert(self) -> CtOption<Self> {
        CtOption::new(
            Self::truncate(&Self::field().invert_or_zero(&self.to_limbs())),
            !self.is_zero(),
        )
    }

    /// See [`Field::trace`].
    pub fn trace(self) -> Choice {
        Self::field().trace(&self.to_limbs())
    }

    /// See [`Field::half_trace`].
    pub fn half_trace(self) -> Option<Self> {
        Self::field()
            .half_trace(&self.to_limbs())
            .map(|limbs| Self::truncate(&limbs))
    }
}

impl<M: StaticModulus> Clone for Element<M> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: StaticModulus> Copy for Element<M> {}

impl<M: StaticModulus> Default for Element<M> {
    #[inline]
    fn default() -> Self {
        Self::ZERO
    }
}

impl<M: StaticModulus> DefaultIsZeroes for Element<M> {}

impl<M: StaticModulus> CtEq for Element<M> {
    #[inline]
    fn ct_eq(&self, other: &Self) -> Choice {
        (*self + *other).is_zero()
    }
}

impl<M: StaticModulus> PartialEq for Element<M> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).to_bool()
    }
}

impl<M: StaticModulus> Eq for Element<M> {}

impl<M: StaticModulus> Hash for Element<M> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<M: StaticModulus> CtSelect for Element<M> {
    #[inline]
    fn ct_select(&self, other: &Self, choice: Choice) -> Self {
        let mut chosen = *self;
        for (word, other) in chosen.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *word = word.ct_select(other, choice);
        }
        chosen
    }
}

impl<M: StaticModulus> fmt::Debug for Element<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_limbs().fmt(f)
    }
}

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

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(self.0.multiply::<M>(&other.0), PhantomData)
    }
}

macro_rules! derived_operators {
    ($($operator:ident::$method:ident, $assign:ident::$assign_method:ident;)+) => {$(
        impl<M: StaticModulus> $operator<&Self> for Element<M> {
            type Output = Self;

            #[inline]
            fn $method(self, other: &Self) -> Self {
                self.$method(*other)
            }
        }

        impl<M: StaticModulus, T: core::borrow::Borrow<Element<M>>> $operator<T> for &Element<M> {
            type Output = Element<M>;

            #[inline]
            fn $method(self, other: T) -> Element<M> {
                (*self).$method(*other.borrow())
            }
        }

        impl<M: StaticModulus, T: core::borrow::Borrow<Self>> $assign<T> for Element<M> {
            #[inline]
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
}

impl<M: StaticModulus, T: core::borrow::Borrow<Self>> Sum<T> for Element<M> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term.borrow())
    }
}

impl<M: StaticModulus, T: core::borrow::Borrow<Self>> Product<T> for Element<M> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::ONE, |product, factor| product * factor.borrow())
    }
}
