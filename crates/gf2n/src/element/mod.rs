//! Elements of a field that is known at compile time.

mod operators;
mod slices;

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::str::FromStr;

use ctutils::{Choice, CtEq, CtOption, CtSelect};
use rand_core::{Rng, TryRng};
use zeroize::DefaultIsZeroes;

use crate::algorithms::Algorithms;
use crate::kernel::{Arithmetic, as_words, as_words_mut};
use crate::{Backend, Builtin, DecodeError, Field, Limbs, StaticModulus};

/// GF(2^N) with the [built-in modulus](Builtin), for `N` from 2 to 576.
pub type GF2n<const N: usize> = Element<Builtin<N>>;

/// An element of the field that `M` defines. Arithmetic is constant-time in the elements;
/// formatting and parsing are not.
#[repr(transparent)]
pub struct Element<M: StaticModulus>(M::Words, PhantomData<fn() -> M>);

impl<M: StaticModulus> Element<M> {
    /// Zero.
    pub const ZERO: Self = Self(M::Words::ZERO, PhantomData);
    /// One.
    pub const ONE: Self = Self(M::Words::ONE, PhantomData);
    /// The root x of the modulus. Bit `i` of an element is the coefficient of x^i.
    pub const X: Self = Self(M::Words::X, PhantomData);

    /// The same field as a value, on the default backend.
    #[inline]
    pub fn field() -> Field {
        const { Field::with_backend(M::MODULUS, Backend::PORTABLE) }.on(Backend::current())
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

    /// A uniform element, from one request of ceil(n / 8) bytes.
    pub fn random<R: Rng + ?Sized>(rng: &mut R) -> Self {
        Self::truncate(&Self::field().random(rng))
    }

    /// A uniform element from a source that can fail.
    ///
    /// # Errors
    ///
    /// Those of `rng`.
    pub fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Ok(Self::truncate(&Self::field().try_random(rng)?))
    }

    /// Whether this is zero.
    #[inline]
    pub fn is_zero(self) -> Choice {
        self.to_limbs().is_zero()
    }

    /// The square.
    #[inline(always)]
    #[must_use]
    pub fn square(self) -> Self {
        Self(self.0.square_times::<M>(1), PhantomData)
    }

    /// This element to the power 2^`times`.
    #[must_use]
    pub fn square_times(self, times: usize) -> Self {
        let times = times % M::MODULUS.degree();
        Self(self.0.square_times::<M>(times), PhantomData)
    }

    /// The square root, which every element has. It costs about one product.
    #[must_use]
    pub fn sqrt(self) -> Self {
        Typed::FIELD.square_root(self.0.as_ref(), &Self::truncate(&Typed::<M>::ROOT_OF_X))
    }

    /// This element to a power given in little-endian words. The time depends only on their number.
    #[must_use]
    pub fn pow(self, exponent: &[u64]) -> Self {
        Typed::FIELD.power(&self, exponent)
    }

    /// [`Element::pow`] for a public exponent, on which the time depends.
    #[must_use]
    pub fn pow_vartime(self, exponent: &[u64]) -> Self {
        Typed::FIELD.power_vartime(&self, exponent)
    }

    /// The inverse, which zero lacks.
    pub fn invert(self) -> CtOption<Self> {
        CtOption::new(self.invert_or_zero(), !self.is_zero())
    }

    /// The inverse, or zero for zero.
    #[must_use]
    pub fn invert_or_zero(self) -> Self {
        /// Up to here, inlined squarings beat the division steps of [`Field::invert_or_zero`].
        const LONGEST_CHAIN: usize = 16;
        if const { M::MODULUS.degree() <= LONGEST_CHAIN } {
            self.invert_by_chain()
        } else {
            Self::truncate(&Self::field().invert_or_zero(&self.to_limbs()))
        }
    }

    /// This element to the power 2^n - 2, by Itoh and Tsujii's chain.
    fn invert_by_chain(self) -> Self {
        let target = M::MODULUS.degree() - 1;
        // `power` has the exponent 2^ones - 1, where `ones` is the top bits of `target`.
        let (mut power, mut ones) = (self, 1);
        for bit in (0..target.ilog2()).rev() {
            power *= Self(power.0.square_times::<M>(ones), PhantomData);
            ones *= 2;
            if target >> bit & 1 == 1 {
                power = power.square() * self;
                ones += 1;
            }
        }
        power.square()
    }

    /// The quotient, unless `divisor` is zero. The `/` operator panics in that case.
    pub fn checked_div(self, divisor: Self) -> CtOption<Self> {
        divisor.invert().map(|inverse| self * inverse)
    }

    /// See [`Field::solve_quadratic`].
    pub fn solve_quadratic(self) -> CtOption<Self> {
        let solution = Self::field().solve_quadratic(&self.to_limbs());
        solution.map(|limbs| Self::truncate(&limbs))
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

/// As integers.
impl<M: StaticModulus> Ord for Element<M> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_limbs().cmp(&other.to_limbs())
    }
}

impl<M: StaticModulus> PartialOrd for Element<M> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! formats {
    ($($format:ident),+) => {$(
        impl<M: StaticModulus> fmt::$format for Element<M> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$format::fmt(&self.to_limbs(), f)
            }
        }
    )+};
}

formats!(Debug, Display, LowerHex, UpperHex);

/// See [`Field::parse_vartime`].
impl<M: StaticModulus> FromStr for Element<M> {
    type Err = DecodeError;

    fn from_str(text: &str) -> Result<Self, DecodeError> {
        Ok(Self::truncate(&Self::field().parse_vartime(text)?))
    }
}

/// The field of `M`, for the shared algorithms.
struct Typed<M>(PhantomData<M>);

impl<M: StaticModulus> Typed<M> {
    const FIELD: Self = Self(PhantomData);

    #[allow(long_running_const_eval)]
    const ROOT_OF_X: Limbs = M::MODULUS.root_of_x();
}

impl<M: StaticModulus> Algorithms for &Typed<M> {
    type Value = Element<M>;

    const ONE: Element<M> = Element::ONE;

    #[inline]
    fn value(self, limbs: &Limbs) -> Element<M> {
        Element::truncate(limbs)
    }

    #[inline]
    fn product(self, a: &Element<M>, b: &Element<M>) -> Element<M> {
        a * b
    }

    fn squares(self, a: &Element<M>, times: usize) -> Element<M> {
        a.square_times(times)
    }

    fn inverse(self, a: &Element<M>) -> Element<M> {
        a.invert_or_zero()
    }

    fn products(self, target: &mut [Element<M>], factors: &[Element<M>]) {
        M::Words::multiply_each::<M>(as_words_mut(target), as_words(factors));
    }
}
