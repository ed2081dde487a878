//! Systems as the bytes that are stored and sent.

mod layout;
mod leftovers;
mod packer;
mod rows;

use core::fmt;

use gf2n_simd::Backend;

use crate::evaluate::wire::EvaluateWire;
use crate::evaluate::{Order, batch};
use crate::{Error, PreparedSystem, Shape, System};
pub use layout::Layout;
pub(crate) use leftovers::Leftovers;
pub use packer::HybridPacker;
use rows::PackedRows;
pub(crate) use rows::{RowSource, copy_cells};

/// A system that is evaluated straight from borrowed bytes, at any alignment.
///
/// Points and values are [bit vectors](crate::bits). The bits of a point beyond the last variable are
/// ignored, and a value is padded with zeros to the length of its slice.
#[derive(Clone, Copy)]
pub struct SystemRef<'a> {
    pub(crate) shape: Shape,
    pub(crate) layout: Layout,
    /// The encoding, and in the view of a [`System`] its padding too.
    pub(crate) bytes: &'a [u8],
    pub(crate) backend: Backend,
}

impl<'a> SystemRef<'a> {
    /// Views `bytes` as a system. It reads only the bytes that have spare bits.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn new(shape: Shape, layout: Layout, bytes: &'a [u8]) -> Result<Self, Error> {
        let (expected, actual) = (layout.byte_len(shape), bytes.len());
        if actual != expected {
            return Err(Error::Length { expected, actual });
        }
        let (used, unit) = match layout {
            Layout::Hybrid => (Leftovers::new(shape).bit_len() % 8, bytes.len()),
            Layout::ByMonomial | Layout::Gui => (shape.equations() % 8, shape.cell_bytes()),
        };
        if used != 0
            && bytes
                .chunks_exact(unit)
                .fold(0, |any, unit| any | unit[unit.len() - 1] >> used)
                != 0
        {
            return Err(Error::SpareBits);
        }
        Ok(Self {
            shape,
            layout,
            bytes,
            backend: Backend::current(),
        })
    }

    /// The same system, computing with `backend`. What is made from it inherits the backend.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The numbers of equations and variables.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The layout of the bytes.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &'a [u8] {
        &self.bytes[..self.layout.byte_len(self.shape)]
    }

    /// Writes the value at a public `point`. It allocates nothing.
    ///
    /// # Panics
    ///
    /// `point` or `value` is too short for the shape.
    pub fn evaluate_vartime(&self, point: &[u64], value: &mut [u64]) {
        self.evaluate_round_vartime(0, point, value);
    }

    /// Like [`SystemRef::evaluate_vartime`], and faster for one of several evaluations in a row:
    /// odd rounds read the system backwards, starting with what is still in the cache.
    ///
    /// # Panics
    ///
    /// `point` or `value` is too short for the shape.
    pub fn evaluate_round_vartime(&self, round: usize, point: &[u64], value: &mut [u64]) {
        self.evaluate_in_order(Order::of_round(round), point, value);
    }

    pub(crate) fn evaluate_in_order(&self, order: Order, point: &[u64], value: &mut [u64]) {
        self.shape.check_lengths(point, value);
        value.fill(0);
        self.backend.run(EvaluateWire {
            system: self,
            order,
            point,
            value,
        });
    }

    /// Evaluates at many public points, of [`Shape::point_words`] words each, and writes values of
    /// [`Shape::value_words`] words each. From a few dozen points on, that is several times faster
    /// than one by one. The scratch space does not grow beyond that for 4096 points.
    ///
    /// # Panics
    ///
    /// The slices do not hold the same whole number of points and values.
    pub fn evaluate_batch_vartime(&self, points: &[u64], values: &mut [u64]) {
        if batch::count(self.shape, points, values) < batch::break_even(self.shape)
            || self.is_by_equation()
        {
            batch::one_by_one(self.shape, points, values, |round, point, value| {
                self.evaluate_round_vartime(round, point, value);
            });
        } else {
            batch::evaluate(self.backend, self.shape, &self.rows(), points, values);
        }
    }

    /// A copy that takes more memory and evaluates faster.
    pub fn prepare(&self) -> PreparedSystem {
        PreparedSystem::new(self)
    }

    /// A copy that can be changed, converted, and evaluated in constant time.
    pub fn to_system(&self) -> System {
        System::from_source(self.shape, &self.rows()).with_backend(self.backend)
    }

    /// Whether all the equations are leftovers, whose bit strings are faster than any cells.
    pub(crate) fn is_by_equation(&self) -> bool {
        self.layout.cell_bytes(self.shape) == 0
    }

    /// The leftover equations and their bytes, if there are any.
    #[inline]
    pub(crate) fn leftovers(&self) -> Option<(Leftovers, &'a [u8])> {
        let leftovers = Leftovers::new(self.shape);
        (self.layout == Layout::Hybrid && leftovers.count > 0).then(|| {
            let start = self.shape.monomials() * self.layout.cell_bytes(self.shape);
            (leftovers, &self.bytes[start..])
        })
    }

    pub(crate) fn rows(&self) -> PackedRows<'a> {
        PackedRows::new(*self)
    }
}

impl fmt::Debug for SystemRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SystemRef")
            .field("shape", &self.shape)
            .field("layout", &self.layout)
            .finish_non_exhaustive()
    }
}
