//! F as a short sum of products of linear forms: sections 1 and 2 of `docs/key-generation.md`.
//!
//! The coordinates are the Frobenius powers X, X², X⁴, … up to degree D, and then the vinegar bits.

use alloc::vec;
use alloc::vec::Vec;

use gf2n::Limbs;
use gf2n::bulk::Column;
use gf2n_simd::disclose;
use zeroize::Zeroizing;

use super::{CentralMap, VinegarMonomial};

/// F = constant + Σ pₖ·qₖ + a linear form in the powers + a quadratic form in the vinegar bits.
pub(super) struct Pairs {
    /// d, the number of coordinates that are powers of X.
    pub(super) powers: usize,
    pub(super) constant: Zeroizing<Limbs>,
    /// p₀, q₀, p₁, q₁, …, each with a coefficient for every coordinate.
    pub(super) forms: Vec<Column>,
    /// One coefficient more than there are powers: the square of the last one occurs.
    pub(super) linear: Column,
    /// The coefficients of wₐ·w_b for b ≤ a, with a in the outer loop.
    pub(super) vinegar: Column,
}

impl Pairs {
    pub(super) fn new(central: &CentralMap) -> Self {
        let (field, vinegar_count) = (central.field(), central.support().vinegar());
        let powers = central.support().degree().ilog2() as usize + 1;
        let size = powers + vinegar_count;
        let mut form = QuadraticForm::new(central, powers);

        let mut forms = Vec::new();
        let mut squares = Column::zeroed(field, size);
        let mut remaining: Vec<usize> = (0..powers).collect();
        while let Some(a) = remaining.pop() {
            let is_pivot = |&b: &usize| disclose(form.rows[a].get(b).is_zero().to_u8()) == 0;
            let pivot = remaining.iter().position(is_pivot);
            let [p, q] = form.pair_clearing(a, pivot.map(|index| remaining.remove(index)));
            for row in remaining.iter().copied().chain(powers..size) {
                let columns = if row < powers { 0..size } else { powers..row };
                let mut entries = form.rows[row].span_mut(columns.clone());
                entries.add_scaled(p.span(columns.clone()), &q.get(row));
                entries.add_scaled(q.span(columns), &p.get(row));
            }
            squares.span_mut(..).add_products(p.span(..), q.span(..));
            forms.extend([p, q]);
        }

        // The square of a power is the next power, and that of a bit is the bit.
        let mut linear = Column::zeroed(field, powers + 1);
        linear.span_mut(..powers).copy(form.linear.span(..powers));
        linear.span_mut(1..).add(squares.span(..powers));
        let mut vinegar = Column::zeroed(field, triangle(vinegar_count));
        for (a, row) in (powers..size).enumerate() {
            let start = triangle(a);
            vinegar
                .span_mut(start..start + a)
                .copy(form.rows[row].span(powers..row));
            vinegar.set(start + a, &(form.linear.get(row) + squares.get(row)));
        }
        Self {
            powers,
            constant: form.constant,
            forms,
            linear,
            vinegar,
        }
    }
}

/// The entries in the first `rows` rows of a triangle.
pub(super) fn triangle(rows: usize) -> usize {
    rows * (rows + 1) / 2
}

struct QuadraticForm {
    constant: Zeroizing<Limbs>,
    linear: Column,
    /// The polar form: symmetric, with a zero diagonal. Of a vinegar row, only the vinegar entries
    /// left of the diagonal are kept up to date.
    rows: Vec<Column>,
}

impl QuadraticForm {
    fn new(central: &CentralMap, powers: usize) -> Self {
        let size = powers + central.support().vinegar();
        let mut linear = Column::zeroed(central.field(), size);
        let mut rows = vec![linear.clone(); size];
        let mut constant = Zeroizing::new(Limbs::ZERO);
        for (term, coefficient) in central.terms() {
            let lowest = term.exponent.trailing_zeros() as usize;
            let (a, b) = match (term.exponent.checked_ilog2(), term.vinegar) {
                (_, VinegarMonomial::Product(a, b)) => (powers + a, powers + b),
                (_, VinegarMonomial::Bit(b)) => (lowest, powers + b),
                (Some(highest), VinegarMonomial::One) => (lowest, highest as usize),
                (None, VinegarMonomial::One) => {
                    *constant = coefficient;
                    continue;
                }
            };
            if a == b {
                linear.set(a, &coefficient);
            } else {
                rows[a].set(b, &coefficient);
                rows[b].set(a, &coefficient);
            }
        }
        Self {
            constant,
            linear,
            rows,
        }
    }

    /// The p and q whose polar form has the same row `a`, and the same row `pivot`. The entry at
    /// the pivot must not be zero. Without one, row `a` must be zero at all the powers.
    fn pair_clearing(&self, a: usize, pivot: Option<usize>) -> [Column; 2] {
        let mut p = self.rows[a].clone();
        let field = *p.field();
        match pivot {
            Some(b) => {
                let scale = Zeroizing::new(field.invert_or_zero(&p.get(b)));
                p.span_mut(..).scale(&scale);
                [p, self.rows[b].clone()]
            }
            None => {
                let mut coordinate = Column::zeroed(&field, p.len());
                coordinate.set(a, &Limbs::ONE);
                [p, coordinate]
            }
        }
    }
}
