//! The two forms of a field element, which let one polynomial type serve both kinds of field.

use core::fmt::Debug;

use ctutils::CtEq;
use gf2n::bulk::Column;
use gf2n::{Element, Field, Limbs, StaticModulus};
use gf2n_simd::disclose;
use zeroize::DefaultIsZeroes;

use crate::Error;

/// An [`Element`] of a field that is known at compile time, or the [`Limbs`] of one that is not.
pub trait Coefficient: DefaultIsZeroes + Debug + Eq + Convert {
    /// The result of an operation that fails only if fields are mixed: `T` for an [`Element`], whose
    /// type rules that out, and `Result<T, Error>` for [`Limbs`].
    type Checked<T>;

    #[doc(hidden)]
    fn checked<T>(check: Result<(), Error>, operation: impl FnOnce() -> T) -> Self::Checked<T>;
}

mod sealed {
    pub trait Convert {
        fn into_limbs(self) -> gf2n::Limbs;
        fn from_limbs(limbs: gf2n::Limbs) -> Self;
    }
}
use sealed::Convert;

impl<M: StaticModulus> Convert for Element<M> {
    fn into_limbs(self) -> Limbs {
        self.to_limbs()
    }

    fn from_limbs(limbs: Limbs) -> Self {
        Self::truncate(&limbs)
    }
}

impl<M: StaticModulus> Coefficient for Element<M> {
    type Checked<T> = T;

    fn checked<T>(_: Result<(), Error>, operation: impl FnOnce() -> T) -> T {
        operation()
    }
}

impl Convert for Limbs {
    fn into_limbs(self) -> Limbs {
        self
    }

    fn from_limbs(limbs: Limbs) -> Self {
        limbs
    }
}

impl Coefficient for Limbs {
    type Checked<T> = Result<T, Error>;

    fn checked<T>(check: Result<(), Error>, operation: impl FnOnce() -> T) -> Result<T, Error> {
        check.map(|()| operation())
    }
}

pub(crate) fn to_column<E: Coefficient>(field: &Field, elements: &[E]) -> Column {
    Column::from_elements(field, elements.iter().map(|element| element.into_limbs()))
}

/// Discloses only whether each element is in the field.
pub(crate) fn check_elements<E: Coefficient>(field: &Field, elements: &[E]) -> Result<(), Error> {
    let is_outside = |element: &E| {
        let limbs = element.into_limbs();
        disclose(field.truncate_words(&limbs.0).ct_eq(&limbs).to_u8()) == 0
    };
    let position = elements.iter().position(is_outside);
    position.map_or(Ok(()), |index| Err(Error::NotInField(index)))
}
