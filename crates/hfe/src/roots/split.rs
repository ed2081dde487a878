//! The roots of a polynomial that is a product of distinct linear factors.
//!
//! The trace of c·X is 0 or 1 at each root, so its gcd with the polynomial parts the roots in two.
//! Two distinct roots differ in the trace for some c of any basis, which bounds the search.

use alloc::vec;
use alloc::vec::Vec;

use ctutils::CtSelect;
use gf2n::Limbs;
use gf2n::bulk::{Column, Span};

use super::euclid::{Euclid, divide};
use super::low_degree::solve_quadratic;
use super::residues::{Residues, Substitution};

/// Two traces split three roots 15 times in 16.
const TRACES: usize = 2;

/// Appends the roots of the monic `polynomial`.
pub(super) fn push_roots(polynomial: Span<'_>, euclid: &mut Euclid, roots: &mut Vec<Limbs>) {
    if push_if_easy(polynomial, roots) {
        return;
    }
    let field = polynomial.field();
    let mut tracer = Tracer::new(polynomial);
    // Scaling the basis by a secret keeps the disclosed degrees from being linear in the roots.
    let constant = polynomial.get(0);
    let mut multiplier = constant.ct_select(&Limbs::ONE, constant.is_zero());
    let mut factors = vec![polynomial.to_column()];
    for _ in 0..field.degree().div_ceil(TRACES) {
        let multipliers = [(); TRACES].map(|()| {
            multiplier = field.mul(&multiplier, &Limbs::monomial(1));
            multiplier
        });
        for trace in tracer.traces(&multipliers) {
            for factor in core::mem::take(&mut factors) {
                let first = euclid.gcd(factor.span(..), trace);
                let second = divide(factor.span(..), first.span(..));
                factors.extend(
                    [first, second]
                        .into_iter()
                        .filter(|part| !push_if_easy(part.span(..), roots)),
                );
            }
        }
        if factors.is_empty() {
            break;
        }
    }
}

fn push_if_easy(polynomial: Span<'_>, roots: &mut Vec<Limbs>) -> bool {
    match polynomial.len() - 1 {
        0 => {}
        1 => roots.push(polynomial.get(0)),
        2 => roots.extend(solve_quadratic(polynomial)),
        _ => return false,
    }
    true
}

/// Takes traces modulo one polynomial, several at a time.
struct Tracer {
    residues: Residues,
    substitution: Substitution,
    /// After k steps: X^(2^k), and then for each multiplier c the sum of (c X)^(2^i) over i < k.
    sums: Column,
    conjugates: Column,
    image: Column,
}

impl Tracer {
    fn new(modulus: Span<'_>) -> Self {
        let (field, degree) = (modulus.field(), modulus.len() - 1);
        let mut residues = Residues::new(field, degree);
        residues.set_modulus(modulus);
        let sums = Column::zeroed(
            field,
            ((1 + TRACES) * degree).next_multiple_of(field.lanes()),
        );
        Self {
            residues,
            substitution: Substitution::new(field, degree),
            conjugates: sums.clone(),
            sums,
            image: Column::zeroed(field, degree),
        }
    }

    /// The trace of c X for each multiplier c. As in Itoh and Tsujii's inversion, each bit of n
    /// doubles k and may add one.
    fn traces(&mut self, multipliers: &[Limbs; TRACES]) -> impl Iterator<Item = Span<'_>> {
        let (n, degree) = (self.image.field().degree(), self.image.len());
        let rows = (0..=TRACES).map(move |row| row * degree..(row + 1) * degree);
        self.sums.span_mut(..).fill(&Limbs::ZERO);
        self.sums.set(1, &Limbs::ONE);
        for bit in (0..=n.ilog2()).rev() {
            if n >> bit > 1 {
                self.substitution
                    .set_image(&mut self.residues, self.sums.span(..degree));
                self.conjugates.span_mut(..).copy(self.sums.span(..));
                self.conjugates.span_mut(..).square_times(n >> bit >> 1);
                self.sums.span_mut(..degree).fill(&Limbs::ZERO);
                for row in rows.clone() {
                    self.substitution
                        .apply(self.image.span_mut(..), self.conjugates.span(row.clone()));
                    self.sums.span_mut(row).add(self.image.span(..));
                }
            }
            if n >> bit & 1 == 1 {
                for (row, multiplier) in rows
                    .clone()
                    .zip([&Limbs::ZERO].into_iter().chain(multipliers))
                {
                    self.residues
                        .square(self.image.span_mut(..), self.sums.span(row.clone()));
                    self.image.set(1, &(self.image.get(1) + *multiplier));
                    self.sums.span_mut(row).copy(self.image.span(..));
                }
            }
        }
        rows.skip(1).map(|row| self.sums.span(row))
    }
}
