//! The Frobenius map for small degrees, by baby steps and giant steps.
//!
//! A baby step is one modular squaring. After k of them, g = X^(2^k) mod F is known, and
//! v^(2^k) is the sum of v_j^(2^k) g^j: a giant step squares the coefficients k times and then
//! takes a single product with the matrix of the powers of g.

use alloc::vec::Vec;
use core::mem::swap;

use gf2n::bulk::{Column, Matrix, Span};
use gf2n::{Field, Limbs};

use super::residues::{Residues, set_monomial};

pub(super) struct Composition {
    residues: Residues,
    baby_steps: usize,
    /// Multiplies by g at first, and then holds the powers of g.
    matrix: Matrix,
    powers: Vec<Column>,
    value: Column,
    scratch: Column,
}

impl Composition {
    /// For polynomials of the given degree, which is at least 2.
    pub(super) fn new(field: &Field, degree: usize) -> Self {
        // A giant step costs about one and a half baby steps, beyond the squarings that both need.
        let cost = |steps: usize| 2 * steps + 3 * field.degree().div_ceil(steps);
        Self {
            residues: Residues::new(field, degree),
            baby_steps: (1..=field.degree())
                .take(64)
                .min_by_key(|&steps| cost(steps))
                .unwrap_or(1),
            matrix: Matrix::zeroed(field, degree, degree),
            powers: (0..degree).map(|_| Column::zeroed(field, degree)).collect(),
            value: Column::zeroed(field, degree),
            scratch: Column::zeroed(field, degree),
        }
    }

    /// X^(2^n) + X modulo the monic `f`.
    pub(super) fn run(&mut self, f: Span<'_>) -> Span<'_> {
        let giant_steps = (f.field().degree() - 1) / self.baby_steps;
        self.residues.set_modulus(f);
        self.take_baby_steps(f.field().degree() - giant_steps * self.baby_steps);
        self.tabulate_powers();
        for _ in 0..giant_steps {
            self.value.span_mut(..).square_times(self.baby_steps);
            self.matrix
                .apply(self.scratch.span_mut(..), self.value.span(..), 0);
            swap(&mut self.value, &mut self.scratch);
        }
        self.value.set(1, &(self.value.get(1) + Limbs::ONE));
        self.value.span(..)
    }

    /// Leaves g in `powers[1]`, and X^(2^`head_start`) in `value`.
    fn take_baby_steps(&mut self, head_start: usize) {
        let free_steps = head_start.min((self.powers.len() - 1).ilog2() as usize);
        let g = &mut self.powers[1];
        set_monomial(g, 1 << free_steps);
        for step in free_steps..=self.baby_steps {
            if step > free_steps {
                self.residues.square(&mut self.scratch, g.span(..));
                swap(g, &mut self.scratch);
            }
            if step == head_start {
                self.value.span_mut(..).copy(g.span(..));
            }
        }
    }

    fn tabulate_powers(&mut self) {
        set_monomial(&mut self.powers[0], 0);
        self.residues
            .load_multiplier(&mut self.matrix, self.powers[1].span(..));
        for exponent in 2..self.powers.len() {
            let (lower, rest) = self.powers.split_at_mut(exponent);
            if exponent % 2 == 0 {
                self.residues
                    .square(&mut rest[0], lower[exponent / 2].span(..));
            } else {
                self.matrix
                    .apply(rest[0].span_mut(..), lower[exponent - 1].span(..), 0);
            }
        }
        self.matrix
            .load(self.powers.iter().map(|power| power.span(..)));
    }
}
