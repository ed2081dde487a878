//! Repairs the gcd that the Graeffe iteration gives when F has repeated factors.

use alloc::vec::Vec;

use gf2n::Limbs;
use gf2n::bulk::{Column, Span};

use super::RootFinder;
use super::euclid::{Euclid, divide};

/// The product of X - r over the distinct roots r of `gcd` in the field, given that a squarefree
/// `gcd` already is that product. Whether it is squarefree is disclosed.
pub(super) fn keep_distinct_roots(gcd: Column, euclid: &mut Euclid) -> Column {
    if gcd.len() <= 2 {
        return gcd;
    }
    let square = euclid.gcd(gcd.span(..), derivative(gcd.span(..)).span(..));
    if square.len() == 1 {
        return gcd;
    }
    // In characteristic 2 that is the largest square that divides `gcd`.
    let odd_part = split_factor(divide(gcd.span(..), square.span(..)));
    let even_part = split_factor(square_root(square.span(..)));
    let shared = euclid.gcd(odd_part.span(..), even_part.span(..));
    multiply(
        odd_part.span(..),
        divide(even_part.span(..), shared.span(..)).span(..),
    )
}

fn split_factor(polynomial: Column) -> Column {
    if polynomial.len() <= 2 {
        return polynomial;
    }
    let exponents: Vec<usize> = (0..polynomial.len()).collect();
    let mut finder = RootFinder::new(polynomial.field(), &exponents);
    finder.count_roots(polynomial.span(..));
    finder.split_factor
}

fn derivative(polynomial: Span<'_>) -> Column {
    let terms = polynomial.iter().enumerate().skip(1);
    Column::from_elements(
        polynomial.field(),
        terms.map(|(exponent, term)| if exponent % 2 == 1 { term } else { Limbs::ZERO }),
    )
}

fn square_root(square: Span<'_>) -> Column {
    let field = square.field();
    Column::from_elements(
        field,
        square.iter().step_by(2).map(|term| field.sqrt(&term)),
    )
}

fn multiply(a: Span<'_>, b: Span<'_>) -> Column {
    let mut product = Column::zeroed(a.field(), a.len() + b.len() - 1);
    for (shift, term) in b.iter().enumerate() {
        product
            .span_mut(shift..shift + a.len())
            .add_scaled(a, &term);
    }
    product
}
