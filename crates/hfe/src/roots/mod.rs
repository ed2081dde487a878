//! Berlekamp's root finder: the Frobenius map, a gcd, and splitting by traces.
//!
//! A polynomial here is a [`Column`] of coefficients, lowest degree first.

mod composition;
pub(crate) mod euclid;
mod frobenius;
mod graeffe;
mod low_degree;
mod repeated;
mod residues;
mod split;
#[cfg(test)]
mod tests;
mod tree;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use composition::Composition;
use ctutils::CtSelect;
use euclid::Euclid;
pub(crate) use frobenius::frobenius;
use gf2n::bulk::{Column, Span};
use gf2n::{Field, Limbs};
use graeffe::Graeffe;
use zeroize::Zeroizing;

use crate::dense::{self, Conjugates};

/// Up to this degree, baby steps and giant steps beat the Graeffe iteration.
fn composition_limit(field: &Field) -> usize {
    match field.limb_count() {
        1 => 32,
        3..=6 => 56,
        _ => 40,
    }
}

/// A way to get a polynomial of lower degree than F that vanishes on F's roots in the field.
enum Frobenius {
    Composition(Box<Composition>),
    Graeffe(Box<Graeffe>),
    /// For dense polynomials, and for those of higher degree than the field has elements.
    Conjugates,
}

/// Finds the roots of monic polynomials that share a field and a list of exponents.
///
/// The coefficients may be secret. Timing reveals the number of roots, how a secret trace splits
/// them, and two events that are rare in large fields: a repeated factor, and a remainder whose
/// degree falls by more than one.
pub struct RootFinder {
    exponents: Vec<usize>,
    frobenius: Frobenius,
    euclid: Euclid,
    dense: Column,
    /// The product of X - r over the distinct roots r.
    split_factor: Column,
    roots: Zeroizing<Vec<Limbs>>,
}

impl RootFinder {
    /// Prepares for polynomials whose terms have the given `exponents`.
    ///
    /// # Panics
    ///
    /// Unless the exponents rise strictly and the last is at least 1.
    pub fn new(field: &Field, exponents: &[usize]) -> Self {
        let degree = exponents.last().copied().unwrap_or(0);
        assert!(
            degree > 0 && exponents.is_sorted_by(|a, b| a < b),
            "exponents must rise to at least 1"
        );
        let frobenius = if (2..=composition_limit(field)).contains(&degree) {
            Frobenius::Composition(Box::new(Composition::new(field, degree)))
        } else if 2 * exponents.len() > degree
            || field.degree() <= degree.ilog2() as usize
            || Conjugates::uses_fft(field, exponents)
        {
            Frobenius::Conjugates
        } else {
            Frobenius::Graeffe(Box::new(Graeffe::new(field, exponents)))
        };
        Self {
            exponents: exponents.to_vec(),
            frobenius,
            euclid: dense::euclid_for(field, degree),
            dense: Column::zeroed(field, degree + 1),
            split_factor: Column::from_elements(field, [Limbs::ONE]),
            roots: Zeroizing::default(),
        }
    }

    /// The number of distinct roots in the field of the polynomial with one coefficient for each
    /// exponent. The last coefficient must be one.
    ///
    /// # Panics
    ///
    /// If the number of coefficients is wrong.
    pub fn count_roots(&mut self, coefficients: Span<'_>) -> usize {
        assert_eq!(
            coefficients.len(),
            self.exponents.len(),
            "one coefficient for each exponent"
        );
        for (&exponent, coefficient) in self.exponents.iter().zip(coefficients.iter()) {
            self.dense.set(exponent, &coefficient);
        }
        let polynomial = self.dense.span(..);
        self.split_factor = match &mut self.frobenius {
            Frobenius::Composition(method) => self.euclid.gcd(polynomial, method.run(polynomial)),
            Frobenius::Graeffe(method) => {
                let gcd = dense::gcd(polynomial, method.run(polynomial), &mut self.euclid);
                repeated::keep_distinct_roots(gcd, &mut self.euclid)
            }
            Frobenius::Conjugates => {
                frobenius::split_factor(polynomial, &self.exponents, &mut self.euclid)
            }
        };
        self.split_factor.len() - 1
    }

    /// The roots that [`RootFinder::count_roots`] last counted, rising as integers.
    pub fn roots(&mut self) -> &[Limbs] {
        let mut roots = Zeroizing::new(Vec::with_capacity(self.split_factor.len()));
        tree::push_roots(self.split_factor.span(..), &mut self.euclid, &mut roots);
        self.keep_sorted(roots)
    }

    /// Like [`RootFinder::roots`], in a time that depends only on their number when there are at
    /// most three.
    pub fn roots_by_formula(&mut self) -> &[Limbs] {
        let mut roots = Zeroizing::new(Vec::with_capacity(3));
        match self.split_factor.len() - 1 {
            3 => roots.extend(low_degree::solve_cubic(self.split_factor.span(..))),
            _ => return self.roots(),
        }
        self.keep_sorted(roots)
    }

    fn keep_sorted(&mut self, mut roots: Zeroizing<Vec<Limbs>>) -> &[Limbs] {
        sort(&mut roots);
        self.roots = roots;
        &self.roots
    }
}

/// Batcher's odd-even merge sort, whose comparisons do not depend on the values.
fn sort(elements: &mut [Limbs]) {
    let len = elements.len();
    for merge in 0..len.next_power_of_two().ilog2() {
        for gap in (0..=merge).rev().map(|level| 1 << level) {
            let first = gap & ((1 << merge) - 1);
            for i in first..len.saturating_sub(gap) {
                if (i - first) & gap == 0 && i >> (merge + 1) == (i + gap) >> (merge + 1) {
                    let (low, high) = elements.split_at_mut(i + gap);
                    let is_reversed = high[0].is_less_than(&low[i]);
                    low[i].ct_swap(&mut high[0], is_reversed);
                }
            }
        }
    }
}

impl fmt::Debug for RootFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RootFinder")
            .field("exponents", &self.exponents)
            .finish_non_exhaustive()
    }
}
