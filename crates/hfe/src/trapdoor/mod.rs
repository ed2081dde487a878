//! The HFEv- trapdoor: a quadratic map over GF(2) that only its maker can invert.
//!
//! It is broken by published attacks, and is here for research and benchmarks.
//!
//! The public map takes x to the first n − Δ bits of `output(F(input(x)))`, where `input(x)` is cut
//! into an element X of GF(2^n) and v vinegar bits. Vectors are little-endian words, as in
//! [`mq_gf2::bits`]. Everything takes constant time, except that inversion discloses how many roots
//! it found, and key generation which of a few secret elements are zero.
//!
//! ```
//! use gf2n::{Field, Limbs};
//! use hfe::trapdoor::{AffineMap, CentralMap, Support, Trapdoor};
//! use mq_gf2::{BitMatrix, Layout, SystemRef};
//!
//! let identity = |bits| AffineMap::from_matrix(BitMatrix::identity(bits)).unwrap();
//! let central = CentralMap::from_fn(Field::with_degree(11)?, Support::new(5, 2)?, |term| {
//!     Limbs::monomial(term.exponent)
//! });
//! let trapdoor = Trapdoor::new(identity(13), central, identity(11), 1)?;
//! let key = trapdoor.public_key();
//!
//! let mut inverter = trapdoor.inverter();
//! let target = (1..).find(|&target| inverter.attempt(&[target], &[1], &[0b10]) > 0).unwrap();
//! let (root, mut x, mut value) = (inverter.roots()[0], [0], [0]);
//! inverter.preimage(&root, &mut x);
//! SystemRef::new(trapdoor.shape(), Layout::Hybrid, &key)?.evaluate_vartime(&x, &mut value);
//! assert_eq!(value, [target]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod affine;
mod central;
mod inverter;
mod pairs;
mod points;
mod rows;
mod secret;
#[cfg(test)]
mod tests;
mod vinegar;

use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;

use gf2n::Backend;
use gf2n_simd::disclose;
use mq_gf2::{HybridPacker, Layout, Shape};

pub use affine::AffineMap;
pub use central::{CentralMap, Support, Term, VinegarMonomial};
pub use inverter::Inverter;
use rows::{Economy, Rows};

/// Why parts make no [`Trapdoor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrapdoorError {
    /// D is out of range or has more than two bits set.
    Degree,
    /// v is out of range.
    Vinegar,
    /// Δ leaves no equation.
    Minus,
    /// An affine map does not fit the polynomial.
    Dimension,
    /// The coefficient of X^D is zero.
    LeadingZero,
}

impl fmt::Display for TrapdoorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Degree => "the degree must be a power of two or a sum of two, from 3 to 16384",
            Self::Vinegar => "there may be at most 1024 vinegar variables",
            Self::Minus => "minus must be less than the degree of the field",
            Self::Dimension => "the input map must have n + v bits, and the output map n",
            Self::LeadingZero => "the leading coefficient is zero",
        })
    }
}

impl core::error::Error for TrapdoorError {}

/// The secret maps of an HFEv- key. They are wiped on drop. All work runs on the backend of the
/// polynomial's field.
#[derive(Clone, Debug)]
pub struct Trapdoor {
    input: AffineMap,
    central: CentralMap,
    output: AffineMap,
    shape: Shape,
}

impl Trapdoor {
    /// Joins S, F and T, and leaves out the last `minus` equations. F need not be monic.
    ///
    /// # Errors
    ///
    /// The sizes do not fit together, or the leading coefficient is zero.
    pub fn new(
        input: AffineMap,
        central: CentralMap,
        output: AffineMap,
        minus: usize,
    ) -> Result<Self, TrapdoorError> {
        let (n, backend) = (central.field().degree(), central.field().backend());
        let variables = n + central.support().vinegar();
        if minus >= n {
            return Err(TrapdoorError::Minus);
        }
        if (input.dimension(), output.dimension()) != (variables, n) {
            return Err(TrapdoorError::Dimension);
        }
        if disclose(central.leading_coefficient().is_zero().to_u8()) == 1 {
            return Err(TrapdoorError::LeadingZero);
        }
        Ok(Self {
            input: input.with_backend(backend),
            central,
            output: output.with_backend(backend),
            shape: Shape::new(n - minus, variables).map_err(|_| TrapdoorError::Vinegar)?,
        })
    }

    /// The change of variables, which GeMSS calls S.
    pub fn input(&self) -> &AffineMap {
        &self.input
    }

    /// The polynomial F.
    pub fn central(&self) -> &CentralMap {
        &self.central
    }

    /// The change of equations, which GeMSS calls T.
    pub fn output(&self) -> &AffineMap {
        &self.output
    }

    /// The numbers of public equations and variables.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The instructions that the work runs on.
    pub fn backend(&self) -> Backend {
        self.central.field().backend()
    }

    /// Makes the working memory for any number of inversions.
    pub fn inverter(&self) -> Inverter<'_> {
        Inverter::new(self)
    }

    /// Computes the public system in [`Layout::Hybrid`], as in a GeMSS key.
    pub fn public_key(&self) -> Vec<u8> {
        let mut key = Vec::new();
        let Ok(()) = self.write_hybrid(Economy::Time, |bytes| {
            // Not earlier, so that the key can take the place of what the preparation has freed.
            key.reserve_exact(Layout::Hybrid.byte_len(self.shape) - key.len());
            key.extend_from_slice(bytes);
            Ok::<(), Infallible>(())
        });
        key
    }

    /// Passes [`Trapdoor::public_key`] to `sink` in pieces. It takes more time, and at
    /// real sizes a small part of the key's memory.
    ///
    /// # Errors
    ///
    /// The first error of `sink`.
    pub fn write_public_key<E>(&self, sink: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        self.write_hybrid(Economy::Memory, sink)
    }

    fn write_hybrid<E>(
        &self,
        economy: Economy,
        mut sink: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rows = Rows::new(self, economy);
        let mut packer = HybridPacker::new(self.shape);
        while let Some((cells, last_bytes)) = rows.next(!self.shape.equations().is_multiple_of(8)) {
            packer.push_leftovers(last_bytes);
            sink(cells)?;
        }
        drop(rows);
        sink(&packer.finish())
    }

    /// Passes the public system in [`Layout::ByMonomial`] to `sink`: first the constant cell, and
    /// then, in one call for each i, the cells of xᵢ·xⱼ for j from i up.
    ///
    /// # Errors
    ///
    /// The first error of `sink`.
    pub fn write_public_rows<E>(
        &self,
        mut sink: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rows = Rows::new(self, Economy::Time);
        while let Some((cells, _)) = rows.next(false) {
            sink(cells)?;
        }
        Ok(())
    }
}
