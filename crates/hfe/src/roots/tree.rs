//! Splits a product of many distinct linear factors into small ones, down a tree of remainders.
//!
//! One pass over the conjugates of X gives several traces. The first parts the roots in two, and
//! the others, reduced modulo each part, do the same there. As in [`super::split`], the multipliers
//! run through a basis, which bounds the depth.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use ctutils::CtSelect;
use gf2n::Limbs;
use gf2n::bulk::{Column, Span};
use zeroize::Zeroizing;

use super::euclid::Euclid;
use super::{frobenius, split};
use crate::dense::{self, Conjugates, Divisor, Method, Multiplier};

/// Up to this degree, a table of all the conjugates is faster.
const LEAF_DEGREE: usize = 8;
/// Traces beyond those that even splits would need.
const SPARE_TRACES: usize = 2;

struct Node {
    factor: Column,
    /// Traces modulo the factor that have not been tried. The last is next.
    traces: Vec<Column>,
    /// How many elements of the basis have given a trace.
    used: usize,
}

/// Appends the roots of the monic `polynomial`.
pub(super) fn push_roots(polynomial: Span<'_>, euclid: &mut Euclid, roots: &mut Vec<Limbs>) {
    let is_leaf = |factor: Span<'_>| factor.len() <= LEAF_DEGREE + 1;
    if is_leaf(polynomial) {
        return split::push_roots(polynomial, euclid, roots);
    }
    let field = polynomial.field();
    // Most powers of x have trace 0, so sparse roots need a multiplier with many bits.
    let scale = polynomial.get(0) + field.truncate_words(&[0x9e37_79b9_7f4a_7c15; gf2n::MAX_LIMBS]);
    let scale = Zeroizing::new(scale.ct_select(&Limbs::ONE, scale.is_zero()));
    let multiplier = &mut Multiplier::default();
    let mut nodes = vec![Node {
        factor: polynomial.to_column(),
        traces: Vec::new(),
        used: 0,
    }];
    while let Some(mut node) = nodes.pop() {
        let factor = node.factor.span(..);
        if node.traces.is_empty() {
            let count = (factor.len() / LEAF_DEGREE).ilog2() as usize + 1 + SPARE_TRACES;
            let basis = node.used..field.degree().min(node.used + count);
            node.used = basis.end;
            node.traces = traces(factor, &scale, basis);
        }
        let Some(trace) = node.traces.pop() else {
            unreachable!("distinct roots differ in some trace of a basis");
        };
        let first = dense::gcd(factor, trace.span(..), euclid);
        let second = dense::quotient(factor, first.span(..), multiplier);
        for part in [first, second] {
            if is_leaf(part.span(..)) {
                split::push_roots(part.span(..), euclid, roots);
                continue;
            }
            let (len, uses) = (factor.len() - 1, node.traces.len());
            let divisor = Divisor::new(part.span(..), len, uses, Method::Automatic, multiplier);
            let reduce = |trace: &Column| divisor.remainder(trace.span(..), multiplier);
            nodes.push(Node {
                traces: node.traces.iter().map(reduce).collect(),
                factor: part,
                used: node.used,
            });
        }
    }
}

/// The trace of `scale` x^i X modulo `modulus`, for each i in `basis`.
fn traces(modulus: Span<'_>, scale: &Limbs, basis: Range<usize>) -> Vec<Column> {
    let field = modulus.field();
    let mut multipliers = Column::from_elements(field, basis.map(Limbs::monomial));
    multipliers.span_mut(..).scale(scale);
    let mut conjugates = Conjugates::new(modulus, &frobenius::all_exponents(modulus));
    let mut sums = vec![Column::zeroed(field, conjugates.current().len()); multipliers.len()];
    for _ in 0..field.degree() {
        for (sum, multiplier) in sums.iter_mut().zip(multipliers.span(..).iter()) {
            sum.span_mut(..)
                .add_scaled(conjugates.current(), &multiplier);
        }
        multipliers.span_mut(..).square_times(1);
        conjugates.advance();
    }
    sums.into_iter()
        .map(|sum| conjugates.residue(sum))
        .collect()
}
