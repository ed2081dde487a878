//! Reduction by a sparse modulus x^n + m(x), with shifts alone.
//!
//! Let h be the part of a product from x^n up, and u = m(x) / x^n. The quotient is the integer part
//! of h / (1 + u) = h (1 + u) (1 + u²) (1 + u⁴) ..., where each factor costs one right shift for
//! each middle term. The first factor is enough unless a middle term exceeds n / 2. The remainder
//! is then the low part of the product plus the quotient times m(x).

use gf2n_simd::Lanes;

use super::karatsuba::Unreduced;
use super::unroll;
use crate::Modulus;

/// A distance in bits, split for shifting an array of words.
#[derive(Clone, Copy)]
struct Shift {
    words: usize,
    bits: u64,
    /// `64 - bits`, stored so that it is broadcast straight from memory.
    rest: u64,
}

impl Shift {
    const fn new(distance: usize) -> Self {
        let bits = distance as u64 % 64;
        Self {
            words: distance / 64,
            bits,
            rest: 64 - bits,
        }
    }

    const fn distance(&self) -> usize {
        64 * self.words + self.bits as usize
    }

    /// Adds `source << self` to `sum`, dropping what does not fit.
    #[inline(always)]
    fn add_up<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        sum: &mut [L::Words; W],
        source: &[L::Words; W],
    ) {
        let (bits, rest) = (lanes.splat(self.bits), lanes.splat(self.rest));
        // A branch for each offset keeps every index constant.
        unroll!(offset < W => if offset == self.words {
            for i in offset..W {
                sum[i] = sum[i] ^ lanes.shl(source[i - offset], bits);
                if i > offset {
                    sum[i] = sum[i] ^ lanes.shr(source[i - offset - 1], rest);
                }
            }
        });
    }

    /// Adds `source >> self` to `sum`.
    #[inline(always)]
    fn add_down<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        sum: &mut [L::Words; W],
        source: &[L::Words; W],
    ) {
        let (bits, rest) = (lanes.splat(self.bits), lanes.splat(self.rest));
        unroll!(top < W => if W - 1 - top == self.words {
            let offset = W - 1 - top;
            for i in 0..top + 1 {
                sum[i] = sum[i] ^ lanes.shr(source[i + offset], bits);
                if i < top {
                    sum[i] = sum[i] ^ lanes.shl(source[i + offset + 1], rest);
                }
            }
        });
    }
}

/// The shifts that a middle term x^k causes.
#[derive(Clone, Copy)]
struct Term {
    /// k.
    up: Shift,
    /// n - k.
    down: Shift,
}

/// A modulus, prepared for reduction.
#[derive(Clone, Copy)]
pub(crate) struct Reducer {
    terms: [Term; 3],
    term_count: usize,
    /// The bits in use in the top limb, from 1 to 64.
    top_bits: u64,
    spare_bits: u64,
    top_mask: u64,
    /// Whether every middle term is below both x^64 and x^(n/2), as in most standard fields.
    is_low: bool,
    /// The factors of the quotient.
    factors: u32,
}

impl Reducer {
    pub(crate) const fn new(modulus: &Modulus) -> Self {
        let (degree, middle) = (modulus.degree(), modulus.middle());
        let mut terms = [Term {
            up: Shift::new(0),
            down: Shift::new(0),
        }; 3];
        let mut i = 0;
        while i < middle.len() {
            let exponent = middle[i] as usize;
            terms[i] = Term {
                up: Shift::new(exponent),
                down: Shift::new(degree - exponent),
            };
            i += 1;
        }
        let mut factors = 1;
        while terms[0].down.distance() << factors < degree - 1 {
            factors += 1;
        }
        let spare_bits = (degree.next_multiple_of(64) - degree) as u64;
        Self {
            terms,
            term_count: middle.len(),
            top_bits: 64 - spare_bits,
            spare_bits,
            top_mask: u64::MAX >> spare_bits,
            is_low: factors == 1 && middle[0] < 64,
            factors,
        }
    }

    /// The bits of the top limb that are in use.
    pub(crate) const fn top_mask(&self) -> u64 {
        self.top_mask
    }

    #[inline(always)]
    pub(super) fn reduce<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        product: Unreduced<L, W>,
    ) -> [L::Words; W] {
        let (top_bits, spare_bits) = (lanes.splat(self.top_bits), lanes.splat(self.spare_bits));
        let words = product.as_flattened();
        let mut high = [lanes.zero(); W];
        for i in 0..W {
            high[i] = lanes.shr(words[W - 1 + i], top_bits) ^ lanes.shl(words[W + i], spare_bits);
        }
        let mut remainder = if self.is_low {
            self.fold_low(lanes, product[0], high)
        } else {
            self.fold(lanes, product[0], high)
        };
        remainder[W - 1] = remainder[W - 1] & lanes.splat(self.top_mask);
        remainder
    }

    /// [`Self::fold`] where every shift moves less than a word.
    #[inline(always)]
    fn fold_low<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        mut sum: [L::Words; W],
        mut quotient: [L::Words; W],
    ) -> [L::Words; W] {
        let mut top = lanes.shl(quotient[W - 1], lanes.splat(self.spare_bits));
        if const { W > 1 } {
            top = top ^ lanes.shr(quotient[W.saturating_sub(2)], lanes.splat(self.top_bits));
        }
        let [first, second, third] = &self.terms;
        quotient[0] = quotient[0] ^ lanes.shr(top, lanes.splat(first.up.rest));
        if self.term_count > 1 {
            quotient[0] = quotient[0]
                ^ lanes.shr(top, lanes.splat(second.up.rest))
                ^ lanes.shr(top, lanes.splat(third.up.rest));
            Shift {
                words: 0,
                ..second.up
            }
            .add_up(lanes, &mut sum, &quotient);
            Shift {
                words: 0,
                ..third.up
            }
            .add_up(lanes, &mut sum, &quotient);
        }
        Shift {
            words: 0,
            ..first.up
        }
        .add_up(lanes, &mut sum, &quotient);
        add(sum, quotient)
    }

    /// `sum` plus m(x) times the quotient that `high` gives.
    #[inline(always)]
    fn fold<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        sum: [L::Words; W],
        high: [L::Words; W],
    ) -> [L::Words; W] {
        let mut quotient = high;
        for i in 0..self.term_count.min(3) {
            self.terms[i].down.add_down(lanes, &mut quotient, &high);
        }
        if self.factors > 1 {
            quotient = self.apply_later_factors(lanes, quotient);
        }
        let mut sum = add(sum, quotient);
        for i in 0..self.term_count.min(3) {
            self.terms[i].up.add_up(lanes, &mut sum, &quotient);
        }
        sum
    }

    #[inline(always)]
    fn apply_later_factors<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        mut quotient: [L::Words; W],
    ) -> [L::Words; W] {
        lanes.outline(
            #[inline(always)]
            move || {
                for factor in 1..self.factors {
                    let previous = quotient;
                    for term in &self.terms[..self.term_count] {
                        Shift::new(term.down.distance() << factor).add_down(
                            lanes,
                            &mut quotient,
                            &previous,
                        );
                    }
                }
                quotient
            },
        )
    }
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
