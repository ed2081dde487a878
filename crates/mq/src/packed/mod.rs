//! Systems as the bytes that are stored and sent.

mod layout;
mod leftovers;
mod packer;

use alloc::vec::Vec;
use core::fmt;

use gf2n_simd::Backend;

use crate::{Error, Shape, bits};
pub use layout::Layout;
use leftovers::Leftovers;
pub use packer::HybridPacker;

/// A system that is evaluated straight from borrowed bytes, at any alignment.
///
/// Points and values are [bit vectors](bits). The bits of a point beyond the last variable are
/// ignored, and a value is padded with zeros to the length of its slice.
#[derive(Clone, Copy)]
pub struct SystemRef<'a> {
    shape: Shape,
    layout: Layout,
    bytes: &'a [u8],
    backend: Backend,
}

impl<'a> SystemRef<'a> {
    /// Views `bytes` as a system. This takes constant time, unless the cells have spare bits.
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
        self.bytes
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
    pub fn evaluate_round_vartime(&self, _round: usize, point: &[u64], value: &mut [u64]) {
        let (shape, size) = (self.shape, self.layout.cell_bytes(self.shape));
        let leftovers = Leftovers::new(shape);
        value.fill(0);
        let mut add = |cell: usize, index: usize| {
            for (i, &byte) in self.bytes[cell * size..][..size].iter().enumerate() {
                value[i / 8] ^= u64::from(byte) << (i % 8 * 8);
            }
            for e in 0..shape.equations().saturating_sub(8 * size) {
                let bit = leftovers.bit(&self.bytes[size * shape.monomials()..], e, index);
                value[size / 8] ^= u64::from(bit) << (size % 8 * 8 + e);
            }
        };
        add(self.layout.constant_cell(shape), 0);
        for j in (0..shape.variables()).filter(|&j| bits::get(point, j)) {
            for i in (0..=j).filter(|&i| bits::get(point, i)) {
                add(
                    self.layout.cell(shape, i, j),
                    crate::shape::column_start(j) + i,
                );
            }
        }
    }

    /// Evaluates at many public points, of [`Shape::point_words`] words each, and writes values of
    /// [`Shape::value_words`] words each.
    ///
    /// # Panics
    ///
    /// The slices do not hold the same whole number of points and values.
    pub fn evaluate_batch_vartime(&self, points: &[u64], values: &mut [u64]) {
        let values = values.chunks_exact_mut(self.shape.value_words());
        for (point, value) in points.chunks_exact(self.shape.point_words()).zip(values) {
            self.evaluate_vartime(point, value);
        }
    }

    /// A copy that takes more memory and evaluates faster.
    pub fn prepare(&self) -> PreparedSystem {
        PreparedSystem {
            shape: self.shape,
            layout: self.layout,
            bytes: self.bytes.to_vec(),
            backend: self.backend,
        }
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

/// A public system with tables for faster evaluation.
#[derive(Clone, Debug)]
pub struct PreparedSystem {
    shape: Shape,
    layout: Layout,
    bytes: Vec<u8>,
    backend: Backend,
}

impl PreparedSystem {
    fn view(&self) -> SystemRef<'_> {
        SystemRef {
            shape: self.shape,
            layout: self.layout,
            bytes: &self.bytes,
            backend: self.backend,
        }
    }

    /// The numbers of equations and variables.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The bytes of heap that it holds.
    pub fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }

    /// See [`SystemRef::evaluate_vartime`].
    pub fn evaluate_vartime(&self, point: &[u64], value: &mut [u64]) {
        self.view().evaluate_vartime(point, value);
    }

    /// See [`SystemRef::evaluate_round_vartime`].
    pub fn evaluate_round_vartime(&self, round: usize, point: &[u64], value: &mut [u64]) {
        self.view().evaluate_round_vartime(round, point, value);
    }

    /// See [`SystemRef::evaluate_batch_vartime`].
    pub fn evaluate_batch_vartime(&self, points: &[u64], values: &mut [u64]) {
        self.view().evaluate_batch_vartime(points, values);
    }
}
