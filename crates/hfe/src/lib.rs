#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod coefficient;
mod dense;
mod error;
mod poly;
mod roots;
mod secret;
mod sparse;
mod terms;
pub mod trapdoor;

pub use coefficient::Coefficient;
pub use dense::Method;
pub use error::Error;
use gf2n::Element;
pub use poly::Polynomial;
// The engine behind every polynomial type. It trusts its input, and is exported only for tests.
#[doc(hidden)]
pub use roots::RootFinder;
pub use secret::SecretPolynomial;
pub use sparse::{SparsePolynomial, hfe_exponents};

/// The highest degree at which roots are found or the Frobenius map is taken, and the highest that
/// a list of exponents is expanded to.
pub const MAX_DEGREE: usize = 1 << 20;

/// A dense polynomial over the field that `M` defines, for public data.
pub type Poly<M> = Polynomial<Element<M>>;
/// A polynomial with few terms over the field that `M` defines, for public data.
pub type SparsePoly<M> = SparsePolynomial<Element<M>>;
/// A polynomial with secret coefficients in the field that `M` defines.
pub type SecretPoly<M> = SecretPolynomial<Element<M>>;

/// The same polynomials over a [`Field`](gf2n::Field) that is chosen at run time.
pub mod runtime {
    use gf2n::Limbs;

    /// A dense polynomial, for public data.
    pub type Poly = crate::Polynomial<Limbs>;
    /// A polynomial with few terms, for public data.
    pub type SparsePoly = crate::SparsePolynomial<Limbs>;
    /// A polynomial with secret coefficients.
    pub type SecretPoly = crate::SecretPolynomial<Limbs>;
}
