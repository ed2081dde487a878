//! Systems that own their coefficients.

mod convert;
mod search;
mod transform;

use core::fmt;
use core::ops::Range;

use gf2n_simd::Backend;
use rand_core::Rng;
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::aligned::{AlignedBytes, CACHE_LINE};
use crate::evaluate::masked::EvaluateMasked;
use crate::evaluate::{Order, PADDING};
use crate::secret::wipe;
use crate::{Layout, Monomial, Shape, SystemRef};
pub use search::Solutions;

/// The sizes of system that typically stay in the third-level cache, but not in the second.
const LAST_LEVEL_BYTES: Range<usize> = 1 << 20..9 << 20;

/// A system of quadratic polynomials over GF(2), stored [by monomial](Layout::ByMonomial).
///
/// The coefficients may be secret: they are wiped on drop, absent from `Debug`, and affect the time
/// of no method but those that end in `_vartime`. Bytes, text and views made from a system
/// count as public.
///
/// Points and values are [bit vectors](crate::bits). The bits of a point beyond the last variable
/// are ignored, and a value is padded with zeros to the length of its slice.
#[derive(Clone)]
pub struct System {
    shape: Shape,
    /// The cells, and [`PADDING`] zeros.
    cells: AlignedBytes,
    backend: Backend,
}

impl System {
    /// The system whose coefficients are all zero.
    pub fn zero(shape: Shape) -> Self {
        Self {
            shape,
            cells: AlignedBytes::zeroed(Layout::ByMonomial.byte_len(shape) + PADDING),
            backend: Backend::current(),
        }
    }

    /// The system whose coefficients are `coefficient(equation, monomial)`.
    pub fn from_fn(shape: Shape, mut coefficient: impl FnMut(usize, Monomial) -> bool) -> Self {
        let mut system = Self::zero(shape);
        for monomial in shape.monomials_by_rows() {
            let cell = system.cell_mut(monomial);
            for equation in 0..shape.equations() {
                cell[equation / 8] |= u8::from(coefficient(equation, monomial)) << (equation % 8);
            }
        }
        system
    }

    /// A uniformly random system.
    pub fn random<R: Rng + ?Sized>(shape: Shape, rng: &mut R) -> Self {
        let mut system = Self::zero(shape);
        let cells = &mut system.cells[..Layout::ByMonomial.byte_len(shape)];
        rng.fill_bytes(cells);
        if let used @ 1.. = shape.equations() % 8 {
            for cell in cells.chunks_exact_mut(shape.cell_bytes()) {
                cell[shape.equations() / 8] &= (1 << used) - 1;
            }
        }
        system
    }

    /// The same system, computing with `backend`. What is made from it inherits the backend.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    /// The numbers of equations and variables.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The system as bytes, for batches and [preparation](SystemRef::prepare).
    pub fn view(&self) -> SystemRef<'_> {
        SystemRef {
            shape: self.shape,
            layout: Layout::ByMonomial,
            bytes: &self.cells,
            backend: self.backend,
        }
    }

    /// The coefficients of a monomial in all the equations: that in equation e is bit e mod 8 of
    /// byte ⌊e/8⌋.
    ///
    /// # Panics
    ///
    /// There is no such variable.
    #[inline]
    pub fn cell(&self, monomial: Monomial) -> &[u8] {
        let size = self.shape.cell_bytes();
        &self.cells[self.shape.index_of(monomial) * size..][..size]
    }

    #[inline]
    fn cell_mut(&mut self, monomial: Monomial) -> &mut [u8] {
        let size = self.shape.cell_bytes();
        &mut self.cells[self.shape.index_of(monomial) * size..][..size]
    }

    /// One coefficient.
    ///
    /// # Panics
    ///
    /// There is no such equation or variable.
    #[inline]
    pub fn coefficient(&self, equation: usize, monomial: Monomial) -> bool {
        assert!(equation < self.shape.equations(), "no such equation");
        self.cell(monomial)[equation / 8] >> (equation % 8) & 1 == 1
    }

    /// Replaces one coefficient.
    ///
    /// # Panics
    ///
    /// There is no such equation or variable.
    #[inline]
    pub fn set_coefficient(&mut self, equation: usize, monomial: Monomial, value: bool) {
        assert!(equation < self.shape.equations(), "no such equation");
        let byte = &mut self.cell_mut(monomial)[equation / 8];
        *byte = *byte & !(1 << (equation % 8)) | u8::from(value) << (equation % 8);
    }

    /// Adds the first m bits of `value` to the coefficients of a monomial. Adding a target to those
    /// of [`Monomial::One`] turns P(x) = target into P(x) = 0.
    ///
    /// # Panics
    ///
    /// There is no such variable, or `value` is too short.
    pub fn add_to_cell(&mut self, monomial: Monomial, value: &[u64]) {
        let equations = self.shape.equations();
        for (index, byte) in self.cell_mut(monomial).iter_mut().enumerate() {
            *byte ^= crate::bits::read(value, 8 * index, (equations - 8 * index).min(8)) as u8;
        }
    }

    /// Writes the value at `point`, in constant time.
    ///
    /// # Panics
    ///
    /// `point` or `value` is too short for the shape.
    pub fn evaluate(&self, point: &[u64], value: &mut [u64]) {
        self.shape.check_lengths(point, value);
        self.backend.run(EvaluateMasked {
            shape: self.shape,
            cells: &self.cells,
            point,
            value,
        });
    }

    /// Writes the value at a public `point`.
    ///
    /// # Panics
    ///
    /// `point` or `value` is too short for the shape.
    pub fn evaluate_vartime(&self, point: &[u64], value: &mut [u64]) {
        let size = self.shape.cell_bytes();
        if size <= 4 && self.shape.variables() >= 128 {
            // A vector holds so many small cells that reading them all beats picking some.
            self.evaluate(point, value);
        } else if size.is_multiple_of(CACHE_LINE / 2)
            && LAST_LEVEL_BYTES.contains(&self.cells.len())
        {
            self.view()
                .evaluate_in_order(Order::Scattered, point, value);
        } else {
            self.view().evaluate_vartime(point, value);
        }
    }

    /// Like [`SystemRef::evaluate_batch_vartime`].
    ///
    /// # Panics
    ///
    /// The slices do not hold the same whole number of points and values.
    pub fn evaluate_batch_vartime(&self, points: &[u64], values: &mut [u64]) {
        self.view().evaluate_batch_vartime(points, values);
    }
}

/// Takes constant time for systems of one shape.
impl PartialEq for System {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && crate::secret::equal(&self.cells, &other.cells)
    }
}

impl Eq for System {}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("System")
            .field("shape", &self.shape)
            .finish_non_exhaustive()
    }
}

/// Leaves the zero system of the same shape.
impl Zeroize for System {
    fn zeroize(&mut self) {
        wipe(&mut self.cells);
    }
}

impl Drop for System {
    fn drop(&mut self) {
        self.zeroize();
    }
}

impl ZeroizeOnDrop for System {}
