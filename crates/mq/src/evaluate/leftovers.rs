//! Evaluates the leftover equations of the hybrid layout where they lie.
//!
//! Column j of an equation is the bit string of the coefficients of x₀x<sub>j</sub> to
//! x<sub>j</sub>x<sub>j</sub>. If x<sub>j</sub> is 1, it adds its dot product with the point. The
//! column starts anywhere in a byte, so the point is kept at all eight shifts.

use gf2n_simd::{Kernel, LANES, Simd};

use super::{VECTOR, for_each_one, vector_at};
use crate::bits;
use crate::packed::Leftovers;
use crate::shape::column_start;

/// The variables that fit in a vector at any shift.
const WINDOW: usize = 8 * (VECTOR - 1);
const MOST_EQUATIONS: usize = 7;
/// Room for the last vector of whole bytes, the word after it, and a vector read from there.
const TAIL: usize = 2 * VECTOR + 8;

/// The vector at `[b][VECTOR - a..]` has its first 8a + b bits set.
static PREFIXES: [[u8; 2 * VECTOR]; 8] = {
    let mut table = [[0; 2 * VECTOR]; 8];
    let mut i = 0;
    while i < 8 * (VECTOR + 1) {
        table[i % 8][i / 8] = if i / 8 < VECTOR {
            u8::MAX
        } else {
            (1 << (i % 8)) - 1
        };
        i += 1;
    }
    table
};

/// Gives the value of leftover equation e as bit e.
pub(super) struct EvaluateLeftovers<'a> {
    pub(super) leftovers: Leftovers,
    pub(super) packed: &'a [u8],
    pub(super) point: &'a [u64],
}

impl Kernel for EvaluateLeftovers<'_> {
    type Output = u8;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u8 {
        let Self {
            leftovers,
            packed,
            point,
        } = self;
        let (variables, stride) = (leftovers.shape.variables(), leftovers.stride() / 8);

        // The last columns are read from a copy: it has the moved bits in place, and room to spare.
        let whole = leftovers.whole_bytes();
        let tail_start = whole.saturating_sub(VECTOR);
        let mut tails = [[0; TAIL]; MOST_EQUATIONS];
        for (equation, tail) in tails.iter_mut().enumerate().take(leftovers.count) {
            let (bytes, rest) = tail.split_at_mut(whole - tail_start);
            bytes.copy_from_slice(&packed[equation * stride..][tail_start..whole]);
            rest[..8].copy_from_slice(&leftovers.last_bits(packed, equation).to_le_bytes());
        }

        let mut sums = [simd.zero(); MOST_EQUATIONS];
        for first in (0..variables).step_by(WINDOW) {
            let shifted = shifts(simd, point, first, WINDOW.min(variables - first));
            for_each_one(
                point,
                first..variables,
                #[inline(always)]
                |j| {
                    let start = column_start(j) + first;
                    let end = start % 8 + WINDOW.min(j + 1 - first);
                    let prefix = vector_at(simd, &PREFIXES[end % 8], VECTOR - end / 8);
                    let factors = shifted[start % 8] & prefix;
                    let (bytes, stride, offset) = match start / 8 + VECTOR <= whole {
                        true => (packed, stride, start / 8),
                        false => (tails.as_flattened(), TAIL, start / 8 - tail_start),
                    };
                    for (equation, sum) in sums.iter_mut().enumerate() {
                        if equation < leftovers.count {
                            *sum = *sum
                                ^ (vector_at(simd, bytes, equation * stride + offset) & factors);
                        }
                    }
                },
            );
        }

        let mut value = 0;
        for (equation, sum) in sums.into_iter().enumerate().take(leftovers.count) {
            let [a, b, c, d] = simd.to_array(sum);
            let parity = (a ^ b ^ c ^ d).count_ones() as u8 & 1;
            value |= (parity ^ leftovers.bit(packed, equation, 0)) << equation;
        }
        value
    }
}

/// `len` bits of `point` from `first` on, shifted up by 0 to 7 places.
#[inline(always)]
fn shifts<S: Simd>(simd: S, point: &[u64], first: usize, len: usize) -> [S::Words; 8] {
    let mut words = [0; LANES];
    bits::copy(&mut words, 0, point, first, len);
    let (high, low) = (
        simd.load(&words),
        simd.load(&[0, words[0], words[1], words[2]]),
    );
    let mut shifted = [high; 8];
    for (shift, vector) in (0..8).zip(&mut shifted) {
        *vector = simd.shl(high, simd.splat(shift)) ^ simd.shr(low, simd.splat(64 - shift));
    }
    shifted
}
