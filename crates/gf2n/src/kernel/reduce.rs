//! Reduction by a sparse modulus x^n + m(x), with shifts alone.
//!
//! Let h be the part of a product from x^n up, and u = m(x) / x^n. The quotient is the integer part
//! of h / (1 + u) = h (1 + u) (1 + u²) (1 + u⁴) ..., where each factor costs one right shift for
//! each middle term. The first factor is enough unless a middle term exceeds n / 2. The remainder
//! is then the low part of the product plus the quotient times m(x).

use gf2n_simd::Lanes;

use super::karatsuba::Unreduced;
use crate::Modulus;

/// A modulus, prepared for reduction. It is all whole words, since padding would carry stale secrets
/// from the stack into every column.
#[derive(Clone, Copy)]
pub(crate) struct Reducer {
    degree: u64,
    /// The exponents of the middle terms, and 64 minus each: shift counts are broadcast from memory.
    middle: [[u64; 2]; 3],
    term_count: usize,
    /// The bits in use in the top limb, from 1 to 64.
    top_bits: u64,
    spare_bits: u64,
    top_mask: u64,
    /// The word that holds the first middle term, if that is below x^(n/2) and the others are below
    /// x^64, as in every built-in modulus. Such a reduction stays in registers. Otherwise `u64::MAX`.
    first_word: u64,
    /// The shift counts of the first middle term within its word.
    first_shifts: [u64; 2],
    /// The factors of the quotient.
    factors: u64,
}

impl Reducer {
    pub(crate) const fn new(modulus: &Modulus) -> Self {
        let (degree, exponents) = (modulus.degree() as u64, modulus.middle());
        let mut middle = [[0; 2]; 3];
        let mut i = 0;
        while i < exponents.len() {
            middle[i] = [exponents[i] as u64, 64u64.wrapping_sub(exponents[i] as u64)];
            i += 1;
        }
        let mut factors = 1;
        while (degree - middle[0][0]) << factors < degree - 1 {
            factors += 1;
        }
        let spare_bits = degree.next_multiple_of(64) - degree;
        Self {
            degree,
            middle,
            term_count: exponents.len(),
            top_bits: 64 - spare_bits,
            spare_bits,
            top_mask: u64::MAX >> spare_bits,
            first_word: if factors == 1 && middle[1][0] < 64 {
                middle[0][0] / 64
            } else {
                u64::MAX
            },
            first_shifts: [middle[0][0] % 64, 64 - middle[0][0] % 64],
            factors,
        }
    }

    /// The bits of the top limb that are in use.
    pub(crate) const fn top_mask(&self) -> u64 {
        self.top_mask
    }

    /// For a modulus known at run time. The rarer shapes share one function, which halves the
    /// build time.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn reduce<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        product: Unreduced<L, W>,
    ) -> [L::Words; W] {
        let (low, high) = (product[0], self.high_part(lanes, product));
        let remainder = match self.first_word {
            0 => self.fold_low::<L, W, 0>(lanes, low, high),
            1 if const { W >= 3 } => self.fold_low::<L, W, 1>(lanes, low, high),
            _ => lanes.outline(
                #[inline(always)]
                move || match self.first_word {
                    2 if const { W >= 5 } => self.fold_low::<L, W, 2>(lanes, low, high),
                    3 if const { W >= 7 } => self.fold_low::<L, W, 3>(lanes, low, high),
                    _ => self.fold(lanes, low, high),
                },
            ),
        };
        self.truncate(lanes, remainder)
    }

    /// [`Self::reduce`] for one element, where a call would cost as much as the reduction.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn reduce_lone<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        product: Unreduced<L, W>,
    ) -> [L::Words; W] {
        let (low, high) = (product[0], self.high_part(lanes, product));
        let remainder = match self.first_word {
            2 if const { W >= 5 } => self.fold_low::<L, W, 2>(lanes, low, high),
            3 if const { W >= 7 } => self.fold_low::<L, W, 3>(lanes, low, high),
            _ => return self.reduce(lanes, product),
        };
        self.truncate(lanes, remainder)
    }

    /// For a modulus known at compile time, where the general code folds to a few shifts.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn reduce_inline<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        product: Unreduced<L, W>,
    ) -> [L::Words; W] {
        self.truncate(
            lanes,
            self.fold(lanes, product[0], self.high_part(lanes, product)),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn high_part<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        product: Unreduced<L, W>,
    ) -> [L::Words; W] {
        let (top_bits, spare_bits) = (lanes.splat(self.top_bits), lanes.splat(self.spare_bits));
        let [low, mut high] = product;
        let mut below = low[W - 1];
        for i in 0..W {
            (high[i], below) = (
                lanes.shr(below, top_bits) ^ lanes.shl(high[i], spare_bits),
                high[i],
            );
        }
        high
    }

    #[cfg_attr(optimised, inline(always))]
    fn truncate<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        mut limbs: [L::Words; W],
    ) -> [L::Words; W] {
        limbs[W - 1] = limbs[W - 1] & lanes.splat(self.top_mask);
        limbs
    }

    /// `sum` plus m(x) times the quotient that the high part gives.
    #[cfg_attr(optimised, inline(always))]
    fn fold<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        sum: [L::Words; W],
        mut quotient: [L::Words; W],
    ) -> [L::Words; W] {
        let middle = &self.middle[..self.term_count.min(3)];
        for factor in 0..self.factors {
            let padded = [quotient, [lanes.zero(); W]];
            for i in 0..middle.len() {
                let distance = (self.degree - middle[i][0]) << factor;
                if distance < self.degree {
                    quotient = add_window(lanes, quotient, &padded, distance);
                }
            }
        }
        let (mut sum, padded) = (add(sum, quotient), [[lanes.zero(); W], quotient]);
        for i in 0..middle.len() {
            sum = add_window(lanes, sum, &padded, 64 * W as u64 - middle[i][0]);
        }
        sum
    }

    /// [`Self::fold`] where the first middle term is in word `FIRST` and any others are in word 0,
    /// so that all stays in registers.
    #[cfg_attr(optimised, inline(always))]
    fn fold_low<L: Lanes, const W: usize, const FIRST: usize>(
        &self,
        lanes: L,
        mut sum: [L::Words; W],
        high: [L::Words; W],
    ) -> [L::Words; W] {
        let [bits, rest] = self.first_shifts;
        let (mut quotient, mut top) = (high, high[0]);
        for i in 0..FIRST + 1 {
            // The top words of the high part, once it is shifted up against x^(64 W).
            let word = (W + i).saturating_sub(FIRST + 1);
            top = lanes.shl(high[word], lanes.splat(self.spare_bits));
            if word > 0 {
                top = top ^ lanes.shr(high[word - 1], lanes.splat(self.top_bits));
            }
            quotient[i] = quotient[i] ^ lanes.shr(top, lanes.splat(rest));
            if i > 0 {
                quotient[i - 1] = quotient[i - 1] ^ lanes.shl(top, lanes.splat(bits));
            }
        }
        if self.term_count > 1 {
            let [_, second, third] = &self.middle;
            quotient[0] = quotient[0]
                ^ lanes.shr(top, lanes.splat(second[1]))
                ^ lanes.shr(top, lanes.splat(third[1]));
            sum = add_shifted::<L, W, 0>(lanes, sum, quotient, second);
            sum = add_shifted::<L, W, 0>(lanes, sum, quotient, third);
        }
        add_shifted::<L, W, FIRST>(lanes, add(sum, quotient), quotient, &self.first_shifts)
    }
}

/// `sum` plus the `W` words of `source` from bit `start` on, which is below `64 W`.
#[cfg_attr(optimised, inline(always))]
fn add_window<L: Lanes, const W: usize>(
    lanes: L,
    mut sum: [L::Words; W],
    source: &Unreduced<L, W>,
    start: u64,
) -> [L::Words; W] {
    let (bits, rest) = (lanes.splat(start % 64), lanes.splat(64 - start % 64));
    let (words, first) = (source.as_flattened(), (W - 1).min(start as usize / 64));
    for i in 0..W {
        sum[i] = sum[i] ^ lanes.shr(words[first + i], bits) ^ lanes.shl(words[first + i + 1], rest);
    }
    sum
}

/// `sum + (source << (64 WORDS + bits))`, where `rest` is `64 - bits`.
#[cfg_attr(optimised, inline(always))]
fn add_shifted<L: Lanes, const W: usize, const WORDS: usize>(
    lanes: L,
    mut sum: [L::Words; W],
    source: [L::Words; W],
    &[bits, rest]: &[u64; 2],
) -> [L::Words; W] {
    let (bits, rest) = (lanes.splat(bits), lanes.splat(rest));
    let mut carry = lanes.zero();
    for i in WORDS..W {
        sum[i] = sum[i] ^ carry ^ lanes.shl(source[i - WORDS], bits);
        carry = lanes.shr(source[i - WORDS], rest);
    }
    sum
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn add<V: Copy + core::ops::BitXor<Output = V>, const W: usize>(
    mut a: [V; W],
    b: [V; W],
) -> [V; W] {
    for i in 0..W {
        a[i] = a[i] ^ b[i];
    }
    a
}
