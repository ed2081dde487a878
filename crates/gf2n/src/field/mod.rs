//! A field chosen at run time.

mod encoding;
mod quadratic;
mod slices;

use core::fmt;

use ctutils::CtOption;
use gf2n_simd::Backend;

use crate::algorithms::Algorithms;
use crate::kernel::{Reducer, invert, lone};
use crate::{Limbs, Modulus, ModulusError};

/// GF(2^n) with a modulus and a backend chosen at run time. Its elements are [`Limbs`], which add
/// with `+`. Every operation is constant-time in the elements.
///
/// ```
/// use gf2n::{Field, Limbs};
///
/// let field = Field::with_degree(300)?;
/// let x = Limbs::monomial(1);
/// assert_eq!(field.mul(&x, &field.invert(&x).unwrap()), Limbs::ONE);
/// # Ok::<(), gf2n::ModulusError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Field {
    modulus: Modulus,
    backend: Backend,
    reducer: Reducer,
}

impl Field {
    /// The field that `modulus` defines, on the default backend.
    #[inline]
    pub fn new(modulus: Modulus) -> Self {
        Self::with_backend(modulus, Backend::current())
    }

    /// The field that `modulus` defines, on `backend`.
    #[inline]
    pub const fn with_backend(modulus: Modulus, backend: Backend) -> Self {
        Self {
            modulus,
            backend,
            reducer: Reducer::new(&modulus),
        }
    }

    #[inline]
    pub(crate) const fn on(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The field with the built-in modulus of a degree, on the default backend.
    ///
    /// # Errors
    ///
    /// Unless `degree` is from 2 to 576.
    pub fn with_degree(degree: usize) -> Result<Self, ModulusError> {
        Modulus::builtin(degree).map(Self::new)
    }

    /// The polynomial that defines the field.
    #[inline]
    pub const fn modulus(&self) -> Modulus {
        self.modulus
    }

    /// The instructions that arithmetic runs on.
    #[inline]
    pub const fn backend(&self) -> Backend {
        self.backend
    }

    /// How many elements the [`bulk`](crate::bulk) operations take at a time on this backend.
    #[inline]
    pub const fn lanes(&self) -> usize {
        self.backend.lanes()
    }

    /// The n of GF(2^n).
    #[inline]
    pub const fn degree(&self) -> usize {
        self.modulus.degree()
    }

    /// The 64-bit words in an element.
    #[inline]
    pub const fn limb_count(&self) -> usize {
        self.modulus.limb_count()
    }

    #[inline]
    pub(crate) const fn reducer(&self) -> &Reducer {
        &self.reducer
    }

    /// The product.
    #[inline]
    pub fn mul(&self, a: &Limbs, b: &Limbs) -> Limbs {
        lone::multiply(self, a, b)
    }

    /// The square.
    #[inline]
    pub fn square(&self, a: &Limbs) -> Limbs {
        lone::square_times(self, a, 1)
    }

    /// `a` to the power 2^`times`.
    #[inline]
    pub fn square_times(&self, a: &Limbs, times: usize) -> Limbs {
        lone::square_times(self, a, times % self.degree())
    }

    /// The inverse, which zero lacks.
    pub fn invert(&self, a: &Limbs) -> CtOption<Limbs> {
        CtOption::new(self.invert_or_zero(a), !a.is_zero())
    }

    /// The inverse, or zero for zero.
    pub fn invert_or_zero(&self, a: &Limbs) -> Limbs {
        invert::invert_or_zero(self, a)
    }

    /// The quotient, unless `divisor` is zero.
    pub fn div(&self, dividend: &Limbs, divisor: &Limbs) -> CtOption<Limbs> {
        self.invert(divisor)
            .map(|inverse| self.mul(dividend, &inverse))
    }

    /// The square root, which every element has. It costs an inversion: for many roots, use
    /// [`Field::prepare_sqrt`].
    pub fn sqrt(&self, a: &Limbs) -> Limbs {
        self.prepare_sqrt()(a)
    }

    /// A function that takes square roots for about one product each.
    pub fn prepare_sqrt(&self) -> impl Fn(&Limbs) -> Limbs + Copy + use<> {
        // The modulus is e(x)² + x o(x)², and is zero in the field. So √x = e(x) / o(x).
        let mut parts = [Limbs::ZERO; 2];
        for exponent in self.modulus.exponents() {
            parts[exponent % 2] += Limbs::monomial(exponent / 2);
        }
        let root_of_x = self.mul(&parts[0], &self.invert_or_zero(&parts[1]));
        let field = *self;
        move |a| field.square_root(&a.0[..field.limb_count()], &root_of_x)
    }

    /// `a` to a power given in little-endian words. The time depends only on their number.
    pub fn pow(&self, a: &Limbs, exponent: &[u64]) -> Limbs {
        self.power(a, exponent)
    }

    /// [`Field::pow`] for a public exponent, on which the time depends.
    pub fn pow_vartime(&self, a: &Limbs, exponent: &[u64]) -> Limbs {
        self.power_vartime(a, exponent)
    }
}

impl Algorithms for &Field {
    type Value = Limbs;

    const ONE: Limbs = Limbs::ONE;

    fn value(self, limbs: &Limbs) -> Limbs {
        *limbs
    }

    fn product(self, a: &Limbs, b: &Limbs) -> Limbs {
        self.mul(a, b)
    }

    fn squares(self, a: &Limbs, times: usize) -> Limbs {
        self.square_times(a, times)
    }

    fn inverse(self, a: &Limbs) -> Limbs {
        self.invert_or_zero(a)
    }

    fn products(self, target: &mut [Limbs], factors: &[Limbs]) {
        self.multiply_each(target, factors);
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("modulus", &self.modulus)
            .field("backend", &self.backend)
            .finish()
    }
}
