//! Writes the hybrid layout as the coefficients are computed.

use alloc::vec::Vec;
use core::fmt;

use super::leftovers::Leftovers;
use crate::Shape;

/// Turns cells, given by rows with the constant first, into the [hybrid](crate::Layout::Hybrid)
/// layout. It keeps one byte of each cell at most, and treats the coefficients as public.
///
/// ```
/// use mq_gf2::{HybridPacker, Shape};
///
/// // Nine equations in one variable: the cells of 1 and of x0.
/// let mut packer = HybridPacker::new(Shape::new(9, 1)?);
/// let mut bytes = Vec::new();
/// packer.push_cells(&mut [0xaa, 0, 0xbb, 1], |part| bytes.extend_from_slice(part));
/// bytes.extend(packer.finish());
/// assert_eq!(bytes, [0xaa, 0xbb, 0b10]);
/// # Ok::<(), mq_gf2::Error>(())
/// ```
#[derive(Clone)]
pub struct HybridPacker {
    shape: Shape,
    last_bytes: Vec<u8>,
}

impl HybridPacker {
    /// A packer that has been given no cells.
    pub fn new(shape: Shape) -> Self {
        let has_leftovers = !shape.equations().is_multiple_of(8);
        Self {
            shape,
            last_bytes: Vec::with_capacity(if has_leftovers { shape.monomials() } else { 0 }),
        }
    }

    /// Takes the next cells, of ⌈m/8⌉ bytes each, and passes the next bytes of the encoding to
    /// `sink`. It overwrites `cells`, and ignores their spare bits.
    ///
    /// # Panics
    ///
    /// `cells` ends in part of a cell.
    pub fn push_cells<R>(&mut self, cells: &mut [u8], sink: impl FnOnce(&[u8]) -> R) -> R {
        let len = self.remove_leftovers(cells);
        sink(&cells[..len])
    }

    /// Moves the cells' whole bytes together, and returns how many there are.
    fn remove_leftovers(&mut self, cells: &mut [u8]) -> usize {
        let (size, whole) = (self.shape.cell_bytes(), self.shape.equations() / 8);
        assert!(
            cells.len().is_multiple_of(size),
            "the last cell is incomplete"
        );
        if whole == size {
            return cells.len();
        }
        self.keep_leftovers_of(cells);
        let count = cells.len() / size;
        for i in 1..count {
            cells.copy_within(i * size..i * size + whole, i * whole);
        }
        count * whole
    }

    /// Takes the last byte of each cell. There must be leftover equations.
    pub(crate) fn keep_leftovers_of(&mut self, cells: &[u8]) {
        let size = self.shape.cell_bytes();
        self.last_bytes
            .extend(cells.chunks_exact(size).map(|cell| cell[size - 1]));
    }

    /// Takes only byte ⌊m/8⌋ of each of the next cells, from a caller that writes the bytes before
    /// it straight to the output. That saves a copy. It does nothing if 8 divides m.
    pub fn push_leftovers(&mut self, last_bytes: &[u8]) {
        if !self.shape.equations().is_multiple_of(8) {
            self.last_bytes.extend_from_slice(last_bytes);
        }
    }

    /// The rest of the encoding: the leftover equations, or nothing if 8 divides m.
    ///
    /// # Panics
    ///
    /// There are leftover equations, and the number of cells given is not that of the monomials.
    pub fn finish(self) -> Vec<u8> {
        let leftovers = Leftovers::new(self.shape);
        if leftovers.count == 0 {
            return Vec::new();
        }
        assert_eq!(
            self.last_bytes.len(),
            self.shape.monomials(),
            "wrong number of cells"
        );
        leftovers.pack(&self.last_bytes)
    }
}

impl fmt::Debug for HybridPacker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HybridPacker")
            .field("shape", &self.shape)
            .finish_non_exhaustive()
    }
}
