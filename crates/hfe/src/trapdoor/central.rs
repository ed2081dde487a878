//! The secret polynomial F.

use alloc::vec::Vec;
use core::fmt;

use gf2n::{Field, Limbs};
use mq_gf2::bits;
use zeroize::Zeroizing;

use super::TrapdoorError;
use super::secret::{SecretWords, mask_of};

/// A product of at most two vinegar bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VinegarMonomial {
    /// 1
    One,
    /// wₐ, beside a power of X whose exponent is a power of two.
    Bit(usize),
    /// wₐ·w_b with a ≤ b, beside X⁰.
    Product(usize, usize),
}

/// A monomial of F: a power of X times vinegar bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    /// The exponent of X.
    pub exponent: usize,
    /// The vinegar bits.
    pub vinegar: VinegarMonomial,
}

/// Which monomials F has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Support {
    /// Rising, from 0 to D.
    exponents: Vec<usize>,
    vinegar: usize,
}

impl Support {
    /// The largest degree D.
    pub const MAX_DEGREE: usize = 1 << 14;
    /// The most vinegar variables.
    pub const MAX_VINEGAR: usize = 1 << 10;

    /// Every monomial that is quadratic over GF(2) and of degree below `degree` in X, and X^`degree`.
    ///
    /// # Errors
    ///
    /// [`TrapdoorError::Degree`] or [`TrapdoorError::Vinegar`].
    pub fn new(degree: usize, vinegar: usize) -> Result<Self, TrapdoorError> {
        if !(3..=Self::MAX_DEGREE).contains(&degree) || degree.count_ones() > 2 {
            return Err(TrapdoorError::Degree);
        }
        if vinegar > Self::MAX_VINEGAR {
            return Err(TrapdoorError::Vinegar);
        }
        let exponents = crate::hfe_exponents(degree).collect();
        Ok(Self { exponents, vinegar })
    }

    /// Leaves out the `count` largest odd exponents below D, or all if there are fewer.
    #[must_use]
    pub fn without_odd_terms(mut self, count: usize) -> Self {
        let degree = self.degree();
        let odd = |exponent: usize| exponent % 2 == 1 && exponent < degree;
        let removed = self.exponents.iter().rev().filter(|&&e| odd(e)).take(count);
        let lowest = removed.copied().min().unwrap_or(degree);
        self.exponents.retain(|&e| e < lowest || !odd(e));
        self
    }

    /// The degree D in X.
    pub fn degree(&self) -> usize {
        self.exponents[self.exponents.len() - 1]
    }

    /// The number of vinegar variables.
    pub fn vinegar(&self) -> usize {
        self.vinegar
    }

    /// The exponents of X, rising from 0 to D.
    pub fn exponents(&self) -> &[usize] {
        &self.exponents
    }

    /// The monomials in the order of a GeMSS key: by exponent, then 1 before the vinegar bits, and
    /// those in lexicographic order. X^D is last.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.exponents.iter().flat_map(move |&exponent| {
            let firsts = 0..if self.vinegar_terms(exponent) > 0 {
                self.vinegar
            } else {
                0
            };
            let monomials = firsts.flat_map(move |a| {
                let seconds = if exponent == 0 {
                    a..self.vinegar
                } else {
                    a..a + 1
                };
                seconds.map(move |b| match exponent {
                    0 => VinegarMonomial::Product(a, b),
                    _ => VinegarMonomial::Bit(a),
                })
            });
            let monomials = [VinegarMonomial::One].into_iter().chain(monomials);
            monomials.map(move |vinegar| Term { exponent, vinegar })
        })
    }

    fn vinegar_terms(&self, exponent: usize) -> usize {
        match exponent.count_ones() {
            0 => self.vinegar * (self.vinegar + 1) / 2,
            1 if exponent < self.degree() => self.vinegar,
            _ => 0,
        }
    }

    fn term_count(&self) -> usize {
        self.exponents
            .iter()
            .map(|&exponent| 1 + self.vinegar_terms(exponent))
            .sum()
    }
}

/// The polynomial F(X, w), in an element X of GF(2^n) and vinegar bits w. It is wiped on drop.
#[derive(Clone)]
pub struct CentralMap {
    field: Field,
    support: Support,
    /// The limbs of each coefficient, in the order of [`Support::terms`].
    words: SecretWords,
}

impl CentralMap {
    /// The polynomial with the given coefficient for each term, cut to n bits.
    pub fn from_fn(
        field: Field,
        support: Support,
        mut coefficient: impl FnMut(Term) -> Limbs,
    ) -> Self {
        let limbs = field.limb_count();
        let mut words = SecretWords::zeroed(support.term_count() * limbs);
        for (term, words) in support.terms().zip(words.chunks_exact_mut(limbs)) {
            words.copy_from_slice(&coefficient(term).0[..limbs]);
            bits::truncate(words, field.degree());
        }
        Self {
            field,
            support,
            words,
        }
    }

    /// A monic polynomial. `fill` writes the other coefficients in the order of [`Support::terms`],
    /// ⌈n/64⌉ words each, which are then cut to n bits.
    pub fn monic(field: Field, support: Support, fill: impl FnOnce(&mut [u64])) -> Self {
        let limbs = field.limb_count();
        let lower = (support.term_count() - 1) * limbs;
        let mut words = SecretWords::zeroed(lower + limbs);
        fill(&mut words[..lower]);
        words[lower] = 1;
        let top_bits = u64::MAX >> (64 * limbs - field.degree());
        words
            .chunks_exact_mut(limbs)
            .for_each(|element| element[limbs - 1] &= top_bits);
        Self {
            field,
            support,
            words,
        }
    }

    /// The field of X and of the coefficients.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The monomials.
    pub fn support(&self) -> &Support {
        &self.support
    }

    /// Each monomial with its coefficient.
    pub fn terms(&self) -> impl Iterator<Item = (Term, Limbs)> {
        let coefficients = self.words.chunks_exact(self.field.limb_count());
        self.support
            .terms()
            .zip(coefficients.map(|words| self.field.truncate_words(words)))
    }

    /// The coefficient of X^D.
    pub fn leading_coefficient(&self) -> Limbs {
        self.field
            .truncate_words(&self.words[self.words.len() - self.field.limb_count()..])
    }

    /// Scratch space for [`CentralMap::fix_vinegar`].
    pub(super) fn scratch(&self) -> SecretWords {
        SecretWords::zeroed(self.support.vinegar * (1 + self.field.limb_count()))
    }

    /// Calls `coefficient(k, c)` with the coefficient of the `k`-th exponent in F(X, `vinegar`).
    pub(super) fn fix_vinegar(
        &self,
        vinegar: &[u64],
        scratch: &mut [u64],
        mut coefficient: impl FnMut(usize, &Limbs),
    ) {
        let limbs = self.field.limb_count();
        let (masks, linear) = scratch.split_at_mut(self.support.vinegar);
        for (a, mask) in masks.iter_mut().enumerate() {
            *mask = mask_of(vinegar, a);
        }
        let mut sum = Zeroizing::new(Limbs::ZERO);
        let mut rest = &self.words[..];
        for (index, &exponent) in self.support.exponents.iter().enumerate() {
            let (constant, mut terms);
            (constant, rest) = rest.split_at(limbs);
            (terms, rest) = rest.split_at(self.support.vinegar_terms(exponent) * limbs);
            if exponent == 0 {
                // Fixing the first bit of each product leaves a linear form in the second.
                linear.fill(0);
                for (a, &mask) in masks.iter().enumerate() {
                    let row;
                    let sums = &mut linear[a * limbs..];
                    (row, terms) = terms.split_at(sums.len());
                    sums.iter_mut()
                        .zip(row)
                        .for_each(|(sum, word)| *sum ^= word & mask);
                }
                terms = linear;
            }
            for (limb, (sum, &start)) in sum.0.iter_mut().zip(constant).enumerate() {
                let words = terms.iter().skip(limb).step_by(limbs).zip(&*masks);
                *sum = words.fold(start, |sum, (word, mask)| sum ^ word & mask);
            }
            coefficient(index, &sum);
        }
    }
}

impl fmt::Debug for CentralMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CentralMap")
            .field("field", &self.field)
            .field("support", &self.support)
            .finish_non_exhaustive()
    }
}
