//! The byte encodings of a system.

use super::leftovers::Leftovers;
use crate::Shape;

/// How the coefficients of a system are laid out in bytes. Bit e of a cell belongs to equation e,
/// and bit i of a byte string is bit i mod 8 of byte ⌊i/8⌋. Spare bits are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// A cell of ⌈m/8⌉ bytes for each monomial, by rows: 1, x₀, x₀x₁, x₀x₂, …, x₁, x₁x₂, …
    ByMonomial,
    /// The public key of GeMSS, which has no padding. The first 8⌊m/8⌋ equations are laid out by
    /// monomial. Each *leftover* equation follows as a bit string, by columns: 1, x₀, x₀x₁, x₁,
    /// x₀x₂, … The end of the last one fills the gaps that start the others on whole bytes.
    Hybrid,
    /// The public key of Gui without its last byte. Cells of ⌈m/8⌉ bytes: x₀, x₁, …, then x₀x₁,
    /// x₀x₂, x₁x₂, x₀x₃, …, and last 1.
    Gui,
}

impl Layout {
    /// The bytes that a system of this shape takes.
    pub const fn byte_len(self, shape: Shape) -> usize {
        let cells = shape.monomials() * self.cell_bytes(shape);
        match self {
            Self::Hybrid => cells + Leftovers::new(shape).byte_len(),
            Self::ByMonomial | Self::Gui => cells,
        }
    }

    /// The distance between cells.
    #[inline]
    pub(crate) const fn cell_bytes(self, shape: Shape) -> usize {
        match self {
            Self::Hybrid => shape.equations() / 8,
            Self::ByMonomial | Self::Gui => shape.cell_bytes(),
        }
    }

    /// The position of the cell of 1.
    #[inline]
    pub const fn constant_cell(self, shape: Shape) -> usize {
        match self {
            Self::ByMonomial | Self::Hybrid => 0,
            Self::Gui => shape.monomials() - 1,
        }
    }

    /// The position of the cell of x<sub>i</sub>x<sub>j</sub>, i ≤ j.
    #[inline]
    pub const fn cell(self, shape: Shape, i: usize, j: usize) -> usize {
        match self {
            Self::ByMonomial | Self::Hybrid => shape.by_rows(i, j),
            Self::Gui if i == j => i,
            Self::Gui => Self::gui_row(shape.variables() as u32, j as u32) as usize + i,
        }
    }

    /// The position of x₀x<sub>j</sub> in the layout of Gui.
    #[inline]
    pub(crate) const fn gui_row(variables: u32, j: u32) -> u32 {
        variables + (j * j - j) / 2
    }
}
