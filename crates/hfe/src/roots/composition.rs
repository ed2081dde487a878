//! The Frobenius map for small degrees, by baby steps and giant steps.
//!
//! A baby step is one modular squaring. After k of them, g = X^(2^k) mod F is known, and
//! v^(2^k) is the sum of v_j^(2^k) g^j: a giant step squares the coefficients k times and then
//! takes a single product with the matrix of the powers of g.

use gf2n::bulk::{Column, Span};
use gf2n::{Field, Limbs};

use super::residues::{Residues, Substitution, set_monomial};

pub(super) struct Composition {
    residues: Residues,
    baby_steps: usize,
    substitution: Substitution,
    /// X^(2^i) for the latest even and odd i. They are padded so that they square in whole vectors.
    values: [Column; 2],
    /// Where the giant steps start.
    head_start: Column,
}

impl Composition {
    /// For polynomials of the given degree, which is at least 2.
    pub(super) fn new(field: &Field, degree: usize) -> Self {
        // A giant step costs about one and a half baby steps, beyond the squarings that both need.
        let cost = |steps: usize| 2 * steps + 3 * field.degree().div_ceil(steps);
        Self {
            residues: Residues::new(field, degree),
            baby_steps: (1..=field.degree())
                .take(32)
                .min_by_key(|&steps| cost(steps))
                .unwrap_or(1),
            substitution: Substitution::new(field, degree),
            values: [(); 2].map(|()| Column::zeroed(field, degree.next_multiple_of(field.lanes()))),
            head_start: Column::zeroed(field, degree),
        }
    }

    /// X^(2^n) + X modulo the monic `f`.
    pub(super) fn run(&mut self, f: Span<'_>) -> Span<'_> {
        let (n, degree) = (f.field().degree(), f.len() - 1);
        let giant_steps = (n - 1) / self.baby_steps;
        let head_start = n - giant_steps * self.baby_steps;
        let [value, next] = &mut self.values;
        let (mut value, mut next) = (value, next);
        self.residues.set_modulus(f);

        let free_steps = head_start.min((degree - 1).ilog2() as usize);
        set_monomial(value, 1 << free_steps);
        for step in free_steps..=self.baby_steps {
            if step > free_steps {
                self.residues
                    .square(next.span_mut(..degree), value.span(..degree));
                (value, next) = (next, value);
            }
            if step == head_start {
                self.head_start.span_mut(..).copy(value.span(..degree));
            }
        }
        self.substitution
            .set_image(&mut self.residues, value.span(..degree));

        value.span_mut(..degree).copy(self.head_start.span(..));
        for _ in 0..giant_steps {
            value.span_mut(..).square_times(self.baby_steps);
            self.substitution
                .apply(next.span_mut(..degree), value.span(..degree));
            (value, next) = (next, value);
        }
        value.set(1, &(value.get(1) + Limbs::ONE));
        value.span(..degree)
    }
}
