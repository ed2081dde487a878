//! The Frobenius map X^(2^n) mod F itself, which the Graeffe iteration does without.

use alloc::vec::Vec;

use gf2n::bulk::{Column, Span};

use super::composition::Composition;
use super::composition_limit;
use super::euclid::Euclid;
use crate::dense::{self, Conjugates, GiantSteps};

/// The exponents of a polynomial whose zero coefficients may be secret.
pub(super) fn all_exponents(polynomial: Span<'_>) -> Vec<usize> {
    (0..polynomial.len()).collect()
}

fn plus_x(polynomial: Span<'_>) -> Column {
    dense::sum(polynomial, dense::monomial(polynomial.field(), 1).span(..))
}

/// X^(2^n) modulo a monic polynomial with the given rising exponents. It may have leading zeros.
pub(crate) fn frobenius(modulus: Span<'_>, exponents: &[usize]) -> Column {
    let (field, degree) = (modulus.field(), modulus.len() - 1);
    if degree <= 1 {
        modulus.span(..degree).to_column()
    } else if field.degree() <= (degree - 1).ilog2() as usize {
        dense::monomial(field, 1 << field.degree())
    } else if degree <= composition_limit(field) {
        plus_x(Composition::new(field, degree).run(modulus))
    } else if let Some(plan) = GiantSteps::if_faster(field, exponents) {
        plan.frobenius(modulus, exponents)
    } else {
        let mut conjugates = Conjugates::new(modulus, exponents);
        (0..field.degree()).for_each(|_| conjugates.advance());
        conjugates.residue(conjugates.current().to_column())
    }
}

/// The product of X - r over the distinct roots r in the field, for the input of [`frobenius`].
pub(super) fn split_factor(modulus: Span<'_>, exponents: &[usize], euclid: &mut Euclid) -> Column {
    let vanishing = plus_x(frobenius(modulus, exponents).span(..));
    dense::gcd(modulus, vanishing.span(..), euclid)
}
