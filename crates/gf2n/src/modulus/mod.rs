//! The polynomials that define fields.

mod builtin;
mod irreducible;

use core::fmt;

pub use builtin::Builtin;

use crate::kernel::WordArray;
use crate::{Limbs, ModulusError};

/// The degree of the largest field.
pub const MAX_DEGREE: usize = 576;

/// An irreducible trinomial or pentanomial over GF(2).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Modulus {
    degree: u16,
    /// Falling. A trinomial leaves the last two zero.
    middle: [u16; 3],
}

impl Modulus {
    /// The polynomial with the given exponents, such as `[128, 7, 2, 1, 0]`.
    ///
    /// # Errors
    ///
    /// Unless they fall to 0 and make an irreducible trinomial or pentanomial of degree 2 to 576.
    pub const fn new(exponents: &[usize]) -> Result<Self, ModulusError> {
        let ([degree, middle @ .., constant], 3 | 5) = (exponents, exponents.len()) else {
            return Err(ModulusError::TermCount);
        };
        let mut i = 1;
        while i < exponents.len() {
            if exponents[i] >= exponents[i - 1] || *constant != 0 {
                return Err(ModulusError::Order);
            }
            i += 1;
        }
        if *degree > MAX_DEGREE {
            Err(ModulusError::Degree)
        } else if irreducible::is_irreducible(exponents) {
            Ok(Self::unchecked(*degree, middle))
        } else {
            Err(ModulusError::Reducible)
        }
    }

    /// The modulus of [`GF2n<N>`](crate::GF2n) for `N = degree`. [`Builtin`] gives the rule.
    ///
    /// # Errors
    ///
    /// Unless `degree` is from 2 to 576.
    pub const fn builtin(degree: usize) -> Result<Self, ModulusError> {
        match degree {
            2..=MAX_DEGREE => Ok(builtin::TABLE[degree - 2]),
            _ => Err(ModulusError::Degree),
        }
    }

    const fn unchecked(degree: usize, middle: &[usize]) -> Self {
        let mut modulus = Self {
            degree: degree as u16,
            middle: [0; 3],
        };
        let mut i = 0;
        while i < middle.len() {
            modulus.middle[i] = middle[i] as u16;
            i += 1;
        }
        modulus
    }

    /// The n of GF(2^n).
    #[inline]
    pub const fn degree(&self) -> usize {
        self.degree as usize
    }

    /// The 64-bit words in an element.
    #[inline]
    pub const fn limb_count(&self) -> usize {
        self.degree().div_ceil(64)
    }

    /// The bytes in an encoded element.
    #[inline]
    pub const fn byte_len(&self) -> usize {
        self.degree().div_ceil(8)
    }

    /// The exponents of the terms, falling.
    pub fn exponents(&self) -> impl Iterator<Item = usize> + '_ {
        [&self.degree]
            .into_iter()
            .chain(self.middle())
            .chain(&[0])
            .map(|&e| usize::from(e))
    }

    /// The square root of x, by slow arithmetic that is meant for constants.
    pub(crate) const fn root_of_x(&self) -> Limbs {
        let [a, b, c] = self.middle;
        let exponents = [self.degree(), a as usize, b as usize, c as usize, 0];
        irreducible::root_of_x(exponents.split_at(self.middle().len() + 2).0)
    }

    /// The exponents between the degree and 0, falling.
    pub(crate) const fn middle(&self) -> &[u16] {
        self.middle
            .split_at(if self.middle[1] == 0 { 1 } else { 3 })
            .0
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.exponents().try_for_each(|exponent| match exponent {
            0 => f.write_str("1"),
            1 => f.write_str("x + "),
            _ => write!(f, "x^{exponent} + "),
        })
    }
}

impl fmt::Debug for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A modulus that is known at compile time: the one trait that code generic over fields names.
///
/// [`Builtin`] implements it, and so do the types that [`define_field!`](crate::define_field) makes.
pub trait StaticModulus: 'static {
    /// The polynomial.
    const MODULUS: Modulus;
    /// `[u64; MODULUS.limb_count()]`.
    type Words: WordArray;
    /// `[u8; MODULUS.byte_len()]`.
    type Bytes: Copy + Eq + fmt::Debug + AsRef<[u8]> + for<'a> TryFrom<&'a [u8]>;
}

/// Declares a field by the exponents of its modulus, which is checked at compile time.
///
/// ```
/// gf2n::define_field! {
///     /// The field of the curves sect113r1 and sect113r2.
///     pub Sect113, Sect113Modulus = [113, 9, 0];
/// }
/// assert_eq!(Sect113::ONE.square(), Sect113::ONE);
/// ```
///
/// ```compile_fail,E0080
/// gf2n::define_field! { Reducible, ReducibleModulus = [8, 1, 0]; }
/// ```
#[macro_export]
macro_rules! define_field {
    ($($(#[$attribute:meta])* $visibility:vis $field:ident, $modulus:ident = $exponents:expr;)+) => {$(
        $(#[$attribute])*
        $visibility type $field = $crate::Element<$modulus>;

        #[doc = concat!("The modulus of [`", stringify!($field), "`].")]
        #[derive(Clone, Copy, Debug)]
        $visibility struct $modulus;

        impl $crate::StaticModulus for $modulus {
            #[allow(long_running_const_eval)]
            const MODULUS: $crate::Modulus = match $crate::Modulus::new(&$exponents) {
                Ok(modulus) => modulus,
                Err(error) => panic!("{}", error.message()),
            };
            // Array lengths are evaluated by `cargo check`, so they also force the check above.
            type Words = [u64; <$modulus as $crate::StaticModulus>::MODULUS.limb_count()];
            type Bytes = [u8; <$modulus as $crate::StaticModulus>::MODULUS.byte_len()];
        }
    )+};
}
