//! Conversions between the forms of a system.

use alloc::vec::Vec;

use super::System;
use crate::packed::{RowSource, copy_cells};
use crate::{BitMatrix, Error, HybridPacker, Layout, Monomial, Shape, SystemRef, bits};

/// The monomials that are transposed at a time.
const SLAB: usize = 1024;

impl System {
    /// Decodes a system.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::SpareBits`].
    pub fn from_bytes(shape: Shape, layout: Layout, bytes: &[u8]) -> Result<Self, Error> {
        Ok(SystemRef::new(shape, layout, bytes)?.to_system())
    }

    pub(crate) fn from_source(shape: Shape, source: &dyn RowSource) -> Self {
        let (mut system, variables, size) =
            (Self::zero(shape), shape.variables(), shape.cell_bytes());
        if size > 0 {
            source.copy_constant(system.cell_mut(Monomial::One));
            for i in 0..variables {
                let row = &mut system.cells[shape.by_rows(i, i) * size..];
                source.copy_row(i, i..variables, 0..size, row, size);
            }
        }
        system
    }

    /// Encodes the system.
    pub fn to_bytes(&self, layout: Layout) -> Vec<u8> {
        let (shape, cells) = (self.shape, self.view().as_bytes());
        let (size, whole) = (shape.cell_bytes(), shape.equations() / 8);
        match layout {
            Layout::Hybrid if whole < size => {
                let mut bytes = Vec::with_capacity(layout.byte_len(shape));
                bytes.resize(whole * shape.monomials(), 0);
                copy_cells((&mut bytes, whole), (cells, size), whole, shape.monomials());
                let mut packer = HybridPacker::new(shape);
                packer.keep_leftovers_of(cells);
                bytes.extend(packer.finish());
                bytes
            }
            Layout::ByMonomial | Layout::Hybrid => cells.to_vec(),
            Layout::Gui => {
                let variables = 0..shape.variables();
                let products = variables
                    .clone()
                    .flat_map(|j| (0..j).map(move |i| Monomial::Product(i, j)));
                let mut bytes = Vec::with_capacity(cells.len());
                (variables
                    .map(Monomial::Variable)
                    .chain(products)
                    .chain([Monomial::One]))
                .for_each(|monomial| bytes.extend_from_slice(self.cell(monomial)));
                bytes
            }
        }
    }

    /// The system *by equation*: a row for each equation, and a column for each monomial in the
    /// order of [`Shape::monomials_by_rows`].
    pub fn to_equations(&self) -> BitMatrix {
        let (equations, monomials, size) = (
            self.shape.equations(),
            self.shape.monomials(),
            self.shape.cell_bytes(),
        );
        let mut matrix = BitMatrix::zero(equations, monomials).with_backend(self.backend);
        for first in (0..monomials).step_by(SLAB) {
            let cells = BitMatrix::from_rows(SLAB.min(monomials - first), equations, |i, row| {
                bits::from_le_bytes(row, &self.cells[(first + i) * size..]);
            });
            let slab = cells.with_backend(self.backend).transpose();
            for equation in 0..equations {
                let words = slab.row(equation);
                matrix.row_mut(equation)[first / 64..][..words.len()].copy_from_slice(words);
            }
        }
        matrix
    }

    /// Undoes [`System::to_equations`].
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`].
    ///
    /// # Panics
    ///
    /// `matrix` does not have a column for each monomial in `variables` variables.
    pub fn from_equations(variables: usize, matrix: &BitMatrix) -> Result<Self, Error> {
        let shape = Shape::new(matrix.rows(), variables)?;
        let (monomials, size) = (shape.monomials(), shape.cell_bytes());
        assert_eq!(matrix.columns(), monomials, "a column for each monomial");
        let mut system = Self::zero(shape).with_backend(matrix.backend());
        for first in (0..monomials).step_by(SLAB) {
            let slab =
                BitMatrix::from_rows(matrix.rows(), SLAB.min(monomials - first), |i, row| {
                    row.copy_from_slice(&matrix.row(i)[first / 64..][..row.len()]);
                });
            let cells = slab.with_backend(system.backend).transpose();
            for i in 0..cells.rows() {
                bits::to_le_bytes(
                    &mut system.cells[(first + i) * size..][..size],
                    cells.row(i),
                );
            }
        }
        Ok(system)
    }
}
