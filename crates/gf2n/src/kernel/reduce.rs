//! Reduction by a sparse modulus x^n + m(x), with shifts alone.
//!
//! Let h be the part of a product from x^n up, and u = m(x) / x^n. The quotient is the integer part
//! of h / (1 + u) = h (1 + u) (1 + u²) (1 + u⁴) ..., where each factor costs one right shift for
//! each middle term. The first factor is enough unless a middle term exceeds n / 2. The remainder
//! is then the low part of the product plus the quotient times m(x).

use gf2n_simd::Lanes;

use super::karatsuba::Unreduced;
use crate::Modulus;

/// Where the middle terms lie. The first two cover most standard fields, and have code that keeps
/// everything in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// All below both x^64 and x^(n/2).
    FirstWord,
    /// Just one, from x^64 up to but not including x^128, and below x^(n/2).
    SecondWord,
    Other,
}

/// A modulus, prepared for reduction.
#[derive(Clone, Copy)]
pub(crate) struct Reducer {
    degree: u64,
    /// The exponents of the middle terms, and their distances to the next word boundary: shift counts are broadcast from memory.
    middle: [[u64; 2]; 3],
    term_count: usize,
    /// The bits in use in the top limb, from 1 to 64.
    top_bits: u64,
    spare_bits: u64,
    top_mask: u64,
    shape: Shape,
    /// The factors of the quotient.
    factors: u32,
}

impl Reducer {
    pub(crate) const fn new(modulus: &Modulus) -> Self {
        let (degree, exponents) = (modulus.degree() as u64, modulus.middle());
        let mut middle = [[0; 2]; 3];
        let mut i = 0;
        while i < exponents.len() {
            middle[i] = [exponents[i] as u64, 64 - exponents[i] as u64 % 64];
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
            shape: match (factors, middle[0][0] / 64, exponents.len()) {
                (1, 0, _) => Shape::FirstWord,
                (1, 1, 1) => Shape::SecondWord,
                _ => Shape::Other,
            },
            factors,
        }
    }

    /// The bits of the top limb that are in use.
    pub(crate) const fn top_mask(&self) -> u64 {
        self.top_mask
    }

    /// For a modulus known at run time. The rarer shapes share one function, which halves the
    /// build time.
    #[inline(always)]
    pub(super) fn reduce<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        product: Unreduced<L, W>,
    ) -> [L::Words; W] {
        let (low, high) = (product[0], self.high_part(lanes, product));
        let remainder = if self.shape == Shape::FirstWord {
            self.fold_first_word(lanes, low, high)
        } else if const { W >= 3 } && self.shape == Shape::SecondWord {
            self.fold_second_word(lanes, low, high)
        } else {
            lanes.outline(
                #[inline(always)]
                move || self.fold(lanes, low, high),
            )
        };
        self.truncate(lanes, remainder)
    }

    /// For a modulus known at compile time, where the general code folds to a few shifts.
    #[inline(always)]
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

    #[inline(always)]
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

    #[inline(always)]
    fn truncate<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        mut limbs: [L::Words; W],
    ) -> [L::Words; W] {
        limbs[W - 1] = limbs[W - 1] & lanes.splat(self.top_mask);
        limbs
    }

    /// `sum` plus m(x) times the quotient that the high part gives.
    #[inline(always)]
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

    /// The 64 bits of `element` that end `words` words below x^n.
    #[inline(always)]
    fn top_word<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        element: &[L::Words; W],
        words: usize,
    ) -> L::Words {
        let top = lanes.shl(element[W - 1 - words], lanes.splat(self.spare_bits));
        match (W - 1 - words).checked_sub(1) {
            Some(below) => top ^ lanes.shr(element[below], lanes.splat(self.top_bits)),
            None => top,
        }
    }

    /// [`Self::fold`] for [`Shape::SecondWord`], which has at least three limbs.
    #[inline(always)]
    fn fold_second_word<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        sum: [L::Words; W],
        mut quotient: [L::Words; W],
    ) -> [L::Words; W] {
        let counts = [self.middle[0][0] % 64, self.middle[0][1]];
        let (bits, rest) = (lanes.splat(counts[0]), lanes.splat(counts[1]));
        let (top, next) = (
            self.top_word(lanes, &quotient, 0),
            self.top_word(lanes, &quotient, 1),
        );
        quotient[0] = quotient[0] ^ lanes.shr(next, rest) ^ lanes.shl(top, bits);
        quotient[1 % W] = quotient[1 % W] ^ lanes.shr(top, rest);
        let mut raised = [lanes.zero(); W];
        raised[1..].copy_from_slice(&quotient[..W - 1]);
        add_shifted(lanes, add(sum, quotient), raised, &counts)
    }

    /// [`Self::fold`] for [`Shape::FirstWord`].
    #[inline(always)]
    fn fold_first_word<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        mut sum: [L::Words; W],
        mut quotient: [L::Words; W],
    ) -> [L::Words; W] {
        let top = self.top_word(lanes, &quotient, 0);
        let [first, second, third] = &self.middle;
        quotient[0] = quotient[0] ^ lanes.shr(top, lanes.splat(first[1]));
        if self.term_count > 1 {
            quotient[0] = quotient[0]
                ^ lanes.shr(top, lanes.splat(second[1]))
                ^ lanes.shr(top, lanes.splat(third[1]));
            sum = add_shifted(lanes, sum, quotient, second);
            sum = add_shifted(lanes, sum, quotient, third);
        }
        add_shifted(lanes, add(sum, quotient), quotient, first)
    }
}

/// `sum` plus the `W` words of `source` from bit `start` on, which is below `64 W`.
#[inline(always)]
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

/// `sum + (source << bits)`, where `rest` is `64 - bits`.
#[inline(always)]
fn add_shifted<L: Lanes, const W: usize>(
    lanes: L,
    mut sum: [L::Words; W],
    source: [L::Words; W],
    &[bits, rest]: &[u64; 2],
) -> [L::Words; W] {
    let (bits, rest) = (lanes.splat(bits), lanes.splat(rest));
    let mut carry = lanes.zero();
    for i in 0..W {
        sum[i] = sum[i] ^ carry ^ lanes.shl(source[i], bits);
        carry = lanes.shr(source[i], rest);
    }
    sum
}

#[inline(always)]
pub(super) fn add<V: Copy + core::ops::BitXor<Output = V>, const W: usize>(
    mut a: [V; W],
    b: [V; W],
) -> [V; W] {
    for i in 0..W {
        a[i] = a[i] ^ b[i];
    }
    a
}
