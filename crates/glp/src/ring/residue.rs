//! Single residues modulo p. Nothing here compares, so nothing can become a branch.

use super::MODULUS;

/// p = 2^23 - `GAP`.
const GAP: i32 = (1 << 23) - MODULUS;

/// The largest centred residue.
pub(crate) const HALF: i32 = MODULUS / 2;

/// The residue in `0..p` of any `x`.
#[inline(always)]
pub(super) const fn reduce(x: i32) -> i32 {
    // Within 256 * GAP of 0..2^23, then in 0..2^23, then below p.
    let x = x - (x >> 23) * MODULUS;
    let x = x - (x >> 23) * MODULUS;
    x - ((x + GAP) >> 23) * MODULUS
}

/// The residue in `-HALF..=HALF`, for `x + HALF` that does not overflow.
#[inline(always)]
pub(super) const fn centre(x: i32) -> i32 {
    reduce(x + HALF) - HALF
}

/// `w * 2^32 / p` for a centred `w`, with an error of barely more than one.
#[inline(always)]
pub(super) const fn quotient(w: i32) -> i32 {
    // 2^32 / p = 512 + FRACTION / 2^32.
    const FRACTION: i64 = ((512 * GAP as i64) << 32) / MODULUS as i64;
    w * 512 + ((w as i64 * FRACTION) >> 32) as i32
}

/// For constants only: it divides, and branches on the exponent.
pub(super) const fn power_vartime(base: i32, mut exponent: usize) -> i32 {
    let (mut power, mut square) = (1, base as i64);
    while exponent > 0 {
        if exponent & 1 == 1 {
            power = power * square % MODULUS as i64;
        }
        square = square * square % MODULUS as i64;
        exponent >>= 1;
    }
    power as i32
}
