//! 32-bit integer lanes on AVX2.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::Avx2;
use super::avx2::Multiplier;
use crate::{INTEGER_LANES, Integers};

impl<M: Multiplier> Integers for Avx2<M> {
    type Vector = __m256i;

    #[inline(always)]
    fn load(self, values: &[i32; INTEGER_LANES]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the reference covers the 32 bytes read.
        unsafe { _mm256_loadu_si256(values.as_ptr().cast()) }
    }

    #[inline(always)]
    fn to_array(self, vector: __m256i) -> [i32; INTEGER_LANES] {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn load_triples(self, bytes: &[u8; 3 * INTEGER_LANES]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the reference covers bytes 0 to 15 and 8 to 23.
        unsafe {
            let halves = _mm256_loadu2_m128i(bytes[8..].as_ptr().cast(), bytes.as_ptr().cast());
            let low = _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1);
            let high = _mm_setr_epi8(4, 5, 6, -1, 7, 8, 9, -1, 10, 11, 12, -1, 13, 14, 15, -1);
            _mm256_shuffle_epi8(halves, _mm256_setr_m128i(low, high))
        }
    }

    #[inline(always)]
    fn to_triples(self, vector: __m256i) -> [u8; 3 * INTEGER_LANES] {
        // SAFETY: `self` proves AVX2, and both types of the transmutation are 32 plain bytes.
        let [packed @ .., _, _, _, _, _, _, _, _]: [u8; 32] = unsafe {
            let picks = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
            let halves = _mm256_shuffle_epi8(vector, _mm256_setr_m128i(picks, picks));
            transmute(_mm256_permutevar8x32_epi32(
                halves,
                _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7),
            ))
        };
        packed
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sub_epi32(a, b) }
    }

    #[inline(always)]
    fn max_vartime(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_max_epi32(a, b) }
    }

    #[inline(always)]
    fn mul_low(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_mullo_epi32(a, b) }
    }

    #[inline(always)]
    fn mul_high(self, a: __m256i, b: __m256i) -> __m256i {
        const ODD_LANES: i32 = 0b11_11_01_01;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let even = _mm256_mul_epi32(a, b);
            let odd = _mm256_mul_epi32(
                _mm256_shuffle_epi32::<ODD_LANES>(a),
                _mm256_shuffle_epi32::<ODD_LANES>(b),
            );
            _mm256_blend_epi32::<0b1010_1010>(_mm256_shuffle_epi32::<ODD_LANES>(even), odd)
        }
    }

    /// Transposes each 4 by 4 quarter, and then swaps the two that are off the diagonal.
    #[inline(always)]
    fn transpose(self, mut rows: [__m256i; INTEGER_LANES]) -> [__m256i; INTEGER_LANES] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            for first in [0, 4] {
                let four = &mut rows[first..first + 4];
                let low_01 = _mm256_unpacklo_epi32(four[0], four[1]);
                let high_01 = _mm256_unpackhi_epi32(four[0], four[1]);
                let low_23 = _mm256_unpacklo_epi32(four[2], four[3]);
                let high_23 = _mm256_unpackhi_epi32(four[2], four[3]);
                four[0] = _mm256_unpacklo_epi64(low_01, low_23);
                four[1] = _mm256_unpackhi_epi64(low_01, low_23);
                four[2] = _mm256_unpacklo_epi64(high_01, high_23);
                four[3] = _mm256_unpackhi_epi64(high_01, high_23);
            }
            for row in 0..4 {
                let (top, bottom) = (rows[row], rows[row + 4]);
                rows[row] = _mm256_permute2x128_si256::<0x20>(top, bottom);
                rows[row + 4] = _mm256_permute2x128_si256::<0x31>(top, bottom);
            }
        }
        rows
    }
}
