//! The high bits of a residue, which are all that the hash sees.

use crate::ring::MODULUS;
use crate::ring::residue::HALF;

/// The bound L = k - 32 on a signature's coefficients.
pub(crate) const RESPONSE_BOUND: i16 = 16352;

/// The width 2L + 1 of a bucket.
const WIDTH: i32 = 2 * RESPONSE_BOUND as i32 + 1;

/// The centred residue of `x`, which is below 255p in size. Within 600 of the wrap-around it may
/// be the residue on the other side.
#[inline(always)]
fn nearly_centre(x: i32) -> i32 {
    // 2^23 / p is close to 1 + 2^-11 + 2^-13.
    x - ((x + (x >> 11) + (x >> 13) + (1 << 22)) >> 23) * MODULUS
}

/// 128 more than the nearest multiple of `WIDTH`: 0 to 256.
#[inline(always)]
fn bucket(centred: i32) -> i32 {
    let n = centred + i32::from(RESPONSE_BOUND) + 128 * WIDTH;
    // WIDTH is just short of 2^15, so n >> 15 is the quotient or one less.
    (n + ((1 << 15) - WIDTH) * ((n >> 15) + 1)) >> 15
}

/// The nearest multiple of `WIDTH` to the centred residue, counted modulo 256. The multiples 128
/// and -128 thus share one bucket, which spans the wrap-around. `x` is below 255p in size.
#[inline(always)]
pub(crate) fn high(x: i32) -> u8 {
    bucket(nearly_centre(x)) as u8 ^ 128
}

/// Whether `w - carry` has the same high bits as `w`, for a carry of at most L in size.
#[inline(always)]
pub(crate) fn is_idle_vartime(w: i32, carry: i32) -> bool {
    let after = nearly_centre(w);
    // The shared bucket reaches further than L past the wrap-around.
    let before = (after - carry).clamp(-HALF, HALF);
    (bucket(before) ^ bucket(after)) & 255 == 0
}

/// The code that leads from the bucket `from` to its neighbour `to`: 0 stays, 1 is up, 2 is down.
#[inline(always)]
pub(crate) fn carry_code(from: u8, to: u8) -> u8 {
    let step = to.wrapping_sub(from);
    (step & 1) + (step >> 7)
}

/// What the verifier adds for a code: 0, L or -L, and 0 for an escape.
#[inline(always)]
pub(crate) fn carry(code: u8) -> i16 {
    (i16::from(code & 1) - i16::from(code >> 1)) * RESPONSE_BOUND
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn high_is_the_rounded_quotient_of_every_residue() {
        for x in -HALF..=HALF {
            let expected = (x + 16352).div_euclid(32705) as u8;
            for multiple in [-254, -1, 0, 81, 254] {
                assert_eq!(high(x + multiple * MODULUS), expected, "{x} + {multiple}p");
            }
        }
    }

    /// Buckets are wider than a response, so only the two extreme responses can differ.
    #[test]
    fn a_code_restores_the_bucket_of_every_residue() {
        for u in -HALF..=HALF {
            for z in [-16352, 16352] {
                let code = carry_code(high(u), high(u + z));
                assert_eq!(is_idle_vartime(u + z, z), code == 0, "{u} + {z}");
                assert_eq!(high(u + i32::from(carry(code))), high(u + z), "{u} + {z}");
            }
        }
    }
}
