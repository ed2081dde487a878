//! Arithmetic modulo a monic polynomial of low degree, where multiplication is a matrix product.

use alloc::vec::Vec;

use gf2n::bulk::{Column, Matrix, Span, SpanMut};
use gf2n::{Field, Limbs};

/// The ring of polynomials modulo F. A residue is a column of `degree` coefficients.
pub(super) struct Residues {
    /// X^degree mod F.
    tail: Column,
    /// Row i is X^(2 (i + ceil(degree / 2))) mod F. Lower powers need no reduction.
    high_squares: Matrix,
    rows: Vec<Column>,
    squares: Column,
}

impl Residues {
    /// Room for a modulus of the given degree, which is at least 2.
    pub(super) fn new(field: &Field, degree: usize) -> Self {
        Self {
            tail: Column::zeroed(field, degree),
            high_squares: Matrix::zeroed(field, degree / 2, degree),
            rows: (0..degree).map(|_| Column::zeroed(field, degree)).collect(),
            squares: Column::zeroed(field, degree.next_multiple_of(field.lanes())),
        }
    }

    pub(super) fn set_modulus(&mut self, modulus: Span<'_>) {
        let degree = self.tail.len();
        self.tail.span_mut(..).copy(modulus.span(..degree));
        self.shift_into_rows(modulus.span(..degree), degree - 1);
        self.high_squares.load(
            self.rows[degree % 2..degree - 1]
                .iter()
                .step_by(2)
                .map(|row| row.span(..)),
        );
    }

    fn degree(&self) -> usize {
        self.tail.len()
    }

    /// Makes `matrix` the one that multiplies a residue by `factor`.
    fn load_multiplier(&mut self, matrix: &mut Matrix, factor: Span<'_>) {
        self.shift_into_rows(factor, self.rows.len());
        matrix.load(self.rows.iter().map(|row| row.span(..)));
    }

    /// Makes the first `count` rows `first` times 1, X, X² and so on.
    fn shift_into_rows(&mut self, first: Span<'_>, count: usize) {
        let top = self.tail.len() - 1;
        self.rows[0].span_mut(..).copy(first);
        for index in 1..count {
            let (done, rest) = self.rows.split_at_mut(index);
            let (previous, mut row) = (&done[index - 1], rest[0].span_mut(..));
            row.set(0, &Limbs::ZERO);
            row.span_mut(1..).copy(previous.span(..top));
            row.add_scaled(self.tail.span(..), &previous.get(top));
        }
    }

    pub(super) fn square(&mut self, mut square: SpanMut<'_>, residue: Span<'_>) {
        let (degree, low) = (residue.len(), residue.len().div_ceil(2));
        self.squares.span_mut(..degree).copy(residue);
        self.squares.span_mut(..).square_times(1);
        self.high_squares
            .apply(square.span_mut(..), self.squares.span(low..degree), 0);
        square.add_spaced(self.squares.span(..low));
    }
}

/// The ring map that sends X to a residue g, as the matrix of the powers of g.
pub(super) struct Substitution {
    /// Multiplies by g while the powers are being made.
    matrix: Matrix,
    powers: Vec<Column>,
}

impl Substitution {
    pub(super) fn new(field: &Field, degree: usize) -> Self {
        Self {
            matrix: Matrix::zeroed(field, degree, degree),
            powers: (0..degree).map(|_| Column::zeroed(field, degree)).collect(),
        }
    }

    pub(super) fn set_image(&mut self, residues: &mut Residues, g: Span<'_>) {
        set_monomial(&mut self.powers[0], 0);
        self.powers[1].span_mut(..).copy(g);
        if residues.degree() > 3 {
            residues.load_multiplier(&mut self.matrix, g);
        }
        for exponent in 2..self.powers.len() {
            let (lower, rest) = self.powers.split_at_mut(exponent);
            if exponent % 2 == 0 {
                residues.square(rest[0].span_mut(..), lower[exponent / 2].span(..));
            } else {
                self.matrix
                    .apply(rest[0].span_mut(..), lower[exponent - 1].span(..), 0);
            }
        }
        self.matrix
            .load(self.powers.iter().map(|power| power.span(..)));
    }

    /// Writes the sum of `residue[j]` g^j.
    pub(super) fn apply(&mut self, image: SpanMut<'_>, residue: Span<'_>) {
        self.matrix.apply(image, residue, 0);
    }
}

/// Makes `residue` the polynomial X^`exponent`.
pub(super) fn set_monomial(residue: &mut Column, exponent: usize) {
    residue.span_mut(..).fill(&Limbs::ZERO);
    residue.set(exponent, &Limbs::ONE);
}
