//! New systems from old: substitution, mixing and fixing.

use alloc::vec;
use alloc::vec::Vec;

use super::System;
use crate::secret::{Masks, wipe};
use crate::{BitMatrix, Error, Monomial, Shape, bits};

impl System {
    /// The system y ↦ P(y·A), in a variable for each row of `matrix`. For an affine change,
    /// [translate](System::translate) first.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`].
    ///
    /// # Panics
    ///
    /// `matrix` does not have a column for each variable.
    pub fn change_variables(&self, matrix: &BitMatrix) -> Result<Self, Error> {
        let (old, new) = (
            self.shape,
            Shape::new(self.shape.equations(), matrix.rows())?,
        );
        assert_eq!(
            matrix.columns(),
            old.variables(),
            "a column for each variable"
        );
        let (equations, transpose) = (self.to_equations(), matrix.transpose());
        let mut times_transpose = transpose.multiplier(self.backend);
        let changed = BitMatrix::from_rows(new.equations(), new.monomials(), |equation, target| {
            // The equation is x·Q·xᵗ for a triangular Q, and becomes y·(A·Q·Aᵗ)·yᵗ.
            let source = equations.row(equation);
            let form = BitMatrix::from_rows(old.variables(), old.variables(), |i, row| {
                bits::copy(row, i, source, old.by_rows(i, i), old.variables() - i);
            });
            let half = times_transpose.apply(&form).transpose();
            let mut form = times_transpose.apply(&half);
            let mirror = form.transpose();
            bits::set(target, 0, bits::get(source, 0));
            for i in 0..new.variables() {
                bits::xor(form.row_mut(i), mirror.row(i));
                form.set(i, i, mirror.get(i, i));
                bits::copy(
                    target,
                    new.by_rows(i, i),
                    form.row(i),
                    i,
                    new.variables() - i,
                );
            }
        });
        Self::from_equations(new.variables(), &changed.with_backend(self.backend))
    }

    /// The system x ↦ P(x)·T, with an equation for each column of `matrix`.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`].
    ///
    /// # Panics
    ///
    /// `matrix` does not have a row for each equation.
    pub fn mix_equations(&self, matrix: &BitMatrix) -> Result<Self, Error> {
        let shape = Shape::new(matrix.columns(), self.shape.variables())?;
        assert_eq!(
            matrix.rows(),
            self.shape.equations(),
            "a row for each equation"
        );
        let mut mixed = Self::zero(shape).with_backend(self.backend);
        let (old_size, new_size) = (self.shape.cell_bytes(), shape.cell_bytes());
        matrix.multiplier(self.backend).apply_each(
            shape.monomials(),
            |index, words| bits::from_le_bytes(words, &self.cells[index * old_size..]),
            |index, image| mixed.cells[index * new_size..][..new_size].copy_from_slice(image),
        );
        Ok(mixed)
    }

    /// The system x ↦ P(x + `offset`).
    ///
    /// # Panics
    ///
    /// `offset` has fewer bits than there are variables.
    #[must_use]
    pub fn translate(&self, offset: &[u64]) -> Self {
        let mut value = vec![0; self.shape.value_words()];
        self.evaluate(offset, &mut value);
        let mut moved = self.clone();
        bits::to_le_bytes(moved.cell_mut(Monomial::One), &value);
        wipe(&mut value);
        let masks = Masks::new();
        for i in 0..self.shape.variables() {
            for j in i + 1..self.shape.variables() {
                let product = self.cell(Monomial::Product(i, j));
                for (kept, fixed) in [(i, j), (j, i)] {
                    let mask = masks.of_low_bit(offset[fixed / 64] >> (fixed % 64)) as u8;
                    for (sum, byte) in moved
                        .cell_mut(Monomial::Variable(kept))
                        .iter_mut()
                        .zip(product)
                    {
                        *sum ^= byte & mask;
                    }
                }
            }
        }
        moved
    }

    /// The system that is left when each listed variable is given its value. The others keep their
    /// order, and are numbered from 0. The indices are public, and the values may be secret.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchVariable`] or [`Error::RepeatedVariable`].
    pub fn fix_variables(&self, values: &[(usize, bool)]) -> Result<Self, Error> {
        let variables = self.shape.variables();
        let mut is_free = vec![true; variables];
        for &(index, _) in values {
            let free = is_free
                .get_mut(index)
                .ok_or(Error::NoSuchVariable { index, variables })?;
            if !core::mem::take(free) {
                return Err(Error::RepeatedVariable { index });
            }
        }
        let mut offset = vec![0; self.shape.point_words()];
        values
            .iter()
            .for_each(|&(index, value)| bits::set(&mut offset, index, value));
        // After the translation, the fixed variables are all zero.
        let moved = self.translate(&offset);
        wipe(&mut offset);

        let free: Vec<usize> = (0..variables).filter(|&i| is_free[i]).collect();
        let shape = Shape::new(self.shape.equations(), free.len())?;
        let mut rest = Self::zero(shape).with_backend(self.backend);
        rest.cell_mut(Monomial::One)
            .copy_from_slice(moved.cell(Monomial::One));
        for i in 0..free.len() {
            for j in i..free.len() {
                let cell = moved.cell(Monomial::Product(free[i], free[j]));
                rest.cell_mut(Monomial::Product(i, j)).copy_from_slice(cell);
            }
        }
        Ok(rest)
    }
}
