//! The ring Z_p\[x\]/(x^512 + 1) for p = 8383489. All of it is constant-time.
//!
//! ```
//! use glp_signature::ring::{MODULUS, Polynomial, Ring, Sampler};
//!
//! // x^511 * x = -1
//! let monomial = |degree| Polynomial::from_fn(|i| i32::from(i == degree));
//! assert_eq!((&monomial(511) * &monomial(1)).coefficients()[0], MODULUS - 1);
//!
//! // A factor that is used often is transformed once.
//! let ring = Ring::default();
//! let mut sampler = Sampler::new(ring, &[7; 32]);
//! let (a, s) = (sampler.mask(), sampler.ternary());
//! assert_eq!(ring.mul_prepared(&s, &ring.prepare(&a)), &a * &s);
//! assert_eq!(ring.inverse_ntt(&ring.ntt(&s)), s);
//! ```

mod ntt;
pub(crate) mod residue;
mod sampler;

use core::ops::{Add, Mul, Neg, Sub};

use gf2n_simd::Backend;

pub use self::sampler::Sampler;
use crate::buffer::Buffer;
use crate::vectorize::vectorize;

/// The number of coefficients, n.
pub const DEGREE: usize = 512;

/// The prime p.
pub const MODULUS: i32 = 8_383_489;

/// An integer for each coefficient.
pub(crate) type Coefficients = Buffer<i32, DEGREE>;

/// An element of the ring. It is wiped on drop, and `Debug` shows none of it.
///
/// The operators work on references, and `*` uses the default [`Ring`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial(Coefficients);

impl Polynomial {
    /// The polynomial whose coefficient of x^i is `coefficient(i)` modulo p.
    pub fn from_fn(coefficient: impl FnMut(usize) -> i32) -> Self {
        Self(Ring::default().residues(coefficient))
    }

    /// The coefficients, each in `0..MODULUS`, lowest degree first.
    pub fn coefficients(&self) -> &[i32; DEGREE] {
        &self.0
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        Polynomial::from_fn(|i| self.0[i] + other.0[i])
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        Polynomial::from_fn(|i| self.0[i] - other.0[i])
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        Polynomial::from_fn(|i| -self.0[i])
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        Ring::default().mul(self, other)
    }
}

/// The values of a polynomial at the 512 roots of x^512 + 1.
///
/// Their order is the same on every backend. The spectrum of x lists the roots themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spectrum(Coefficients);

impl Spectrum {
    /// The spectrum whose value `i` is `value(i)` modulo p.
    pub fn from_fn(value: impl FnMut(usize) -> i32) -> Self {
        Self(Ring::default().residues(value))
    }

    /// The values, each in `0..MODULUS`.
    pub fn values(&self) -> &[i32; DEGREE] {
        &self.0
    }
}

/// A polynomial that [`Ring::prepare`] has made ready to multiply by.
#[derive(Clone, Debug)]
pub struct Prepared(ntt::Factors);

/// The ring's transforms and products on one backend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ring {
    pub(crate) backend: Backend,
}

impl Ring {
    /// The ring on `backend`. Every backend gives the same results.
    pub fn new(backend: Backend) -> Self {
        Self { backend }
    }

    /// The number-theoretic transform.
    pub fn ntt(self, polynomial: &Polynomial) -> Spectrum {
        let mut values = polynomial.0.clone();
        ntt::forward(self.backend, &mut values);
        self.reduce(&mut values);
        Spectrum(values)
    }

    /// Undoes [`Ring::ntt`].
    pub fn inverse_ntt(self, spectrum: &Spectrum) -> Polynomial {
        let mut coefficients = spectrum.0.clone();
        ntt::scale(self.backend, &mut coefficients);
        ntt::inverse(self.backend, &mut coefficients);
        self.reduce(&mut coefficients);
        Polynomial(coefficients)
    }

    /// The spectrum of the product of two polynomials, from theirs.
    pub fn mul_spectra(self, a: &Spectrum, b: &Spectrum) -> Spectrum {
        let (mut values, mut factors) = (a.0.clone(), ntt::Factors::new());
        ntt::prepare(self.backend, &b.0, &mut factors);
        ntt::multiply(self.backend, &mut values, &factors);
        self.reduce(&mut values);
        Spectrum(values)
    }

    /// The product, by three transforms.
    pub fn mul(self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        self.mul_prepared(a, &self.prepare(b))
    }

    /// Transforms a factor ahead of time.
    pub fn prepare(self, factor: &Polynomial) -> Prepared {
        let (mut values, mut prepared) = (factor.0.clone(), Prepared(ntt::Factors::new()));
        ntt::forward(self.backend, &mut values);
        ntt::scale(self.backend, &mut values);
        ntt::prepare(self.backend, &values, &mut prepared.0);
        prepared
    }

    /// The product, by two transforms.
    pub fn mul_prepared(self, a: &Polynomial, b: &Prepared) -> Polynomial {
        let mut product = a.0.clone();
        self.mul_unreduced(&mut product, b);
        self.reduce(&mut product);
        Polynomial(product)
    }

    /// Multiplies coefficients below p in size, leaving them below 48p.
    pub(crate) fn mul_unreduced(self, coefficients: &mut [i32; DEGREE], factor: &Prepared) {
        ntt::forward(self.backend, coefficients);
        ntt::multiply(self.backend, coefficients, &factor.0);
        ntt::inverse(self.backend, coefficients);
    }

    fn residues(self, mut integer: impl FnMut(usize) -> i32) -> Coefficients {
        let mut residues = Coefficients::new();
        for (index, residue) in residues.iter_mut().enumerate() {
            *residue = integer(index);
        }
        self.reduce(&mut residues);
        residues
    }

    /// Brings each integer into `0..p`.
    pub(crate) fn reduce(self, integers: &mut [i32; DEGREE]) {
        vectorize!(self.backend, {
            for integer in integers {
                *integer = residue::reduce(*integer);
            }
        });
    }
}
