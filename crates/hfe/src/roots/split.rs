//! The roots of a polynomial that is a product of distinct linear factors.
//!
//! The trace of c·X is 0 or 1 at each root, so its gcd with the polynomial parts the roots in two.
//! Two distinct roots differ in the trace for some c of any basis, which bounds the search.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

use ctutils::CtSelect;
use gf2n::Limbs;
use gf2n::bulk::{Column, Span};

use super::euclid::{Euclid, divide};
use super::low_degree::solve_quadratic;
use super::residues::{Residues, set_monomial};

/// Appends the roots of the monic `polynomial`.
pub(super) fn push_roots(polynomial: Span<'_>, euclid: &mut Euclid, roots: &mut Vec<Limbs>) {
    if push_if_easy(polynomial, roots) {
        return;
    }
    let field = polynomial.field();
    let conjugates = ConjugatesOfX::new(polynomial);
    // Scaling the basis by a secret keeps the disclosed degrees from being linear in the roots.
    let constant = polynomial.get(0);
    let mut multiplier = constant.ct_select(&Limbs::ONE, constant.is_zero());
    let mut factors = vec![polynomial.to_column()];
    for _ in 0..field.degree() {
        let trace = conjugates.trace(&multiplier);
        for factor in core::mem::take(&mut factors) {
            let first = euclid.gcd(factor.span(..), trace.span(..));
            let second = divide(factor.span(..), first.span(..));
            factors.extend(
                [first, second]
                    .into_iter()
                    .filter(|part| !push_if_easy(part.span(..), roots)),
            );
        }
        if factors.is_empty() {
            break;
        }
        multiplier = field.mul(&multiplier, &Limbs::monomial(1));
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

/// Entry i of column j is coefficient j of X^(2^i), modulo the polynomial.
struct ConjugatesOfX(Vec<Column>);

impl ConjugatesOfX {
    fn new(modulus: Span<'_>) -> Self {
        let (field, degree) = (modulus.field(), modulus.len() - 1);
        let mut residues = Residues::new(field, degree);
        residues.set_modulus(modulus);
        let mut columns = vec![Column::zeroed(field, field.degree()); degree];
        let [mut power, mut next] = [(); 2].map(|()| Column::zeroed(field, degree));
        set_monomial(&mut power, 1);
        for index in 0..field.degree() {
            for (column, coefficient) in columns.iter_mut().zip(power.span(..).iter()) {
                column.set(index, &coefficient);
            }
            residues.square(&mut next, power.span(..));
            swap(&mut power, &mut next);
        }
        Self(columns)
    }

    /// The sum of (`multiplier` X)^(2^i).
    fn trace(&self, multiplier: &Limbs) -> Column {
        let field = self.0[0].field();
        let mut conjugates = Column::zeroed(field, field.degree());
        let mut conjugate = *multiplier;
        for index in 0..field.degree() {
            conjugates.set(index, &conjugate);
            conjugate = field.square(&conjugate);
        }
        Column::from_elements(
            field,
            self.0
                .iter()
                .map(|column| column.span(..).dot(conjugates.span(..))),
        )
    }
}
