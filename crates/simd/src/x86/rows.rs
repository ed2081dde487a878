//! Two rows of 32-bit integer lanes on AVX-512.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::Avx512;
use crate::{INTEGER_LANES, Integers, Row, Rows};

impl Rows for Avx512 {
    type Vector = __m512i;

    const COUNT: usize = 2;

    #[inline(always)]
    fn gather<'a>(self, row: impl Fn(usize) -> &'a Row) -> __m512i {
        let (low, high) = (self.0.load(row(0)), self.0.load(row(1)));
        // SAFETY: `self` proves AVX512F.
        unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
    }

    #[inline(always)]
    fn row(self, vector: __m512i, index: usize) -> Row {
        // SAFETY: both types are 64 bytes of plain data.
        let rows: [__m256i; 2] = unsafe { transmute(vector) };
        self.0.to_array(rows[index])
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX512F.
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX512F.
        unsafe { _mm512_sub_epi32(a, b) }
    }

    #[inline(always)]
    fn mul_low(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX512F.
        unsafe { _mm512_mullo_epi32(a, b) }
    }

    #[inline(always)]
    fn mul_high(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX512F.
        unsafe {
            let even = _mm512_mul_epi32(a, b);
            let odd = _mm512_mul_epi32(_mm512_srli_epi64::<32>(a), _mm512_srli_epi64::<32>(b));
            _mm512_mask_shuffle_epi32::<0b11_11_01_01>(odd, 0x5555, even)
        }
    }

    /// Each round swaps one bit of the vector's number with that bit of the lane's.
    #[inline(always)]
    fn transpose(self, mut rows: [__m512i; INTEGER_LANES]) -> [__m512i; INTEGER_LANES] {
        swap_bit::<1>(self, &mut rows);
        swap_bit::<2>(self, &mut rows);
        swap_bit::<4>(self, &mut rows);
        rows
    }
}

#[inline(always)]
fn swap_bit<const BIT: usize>(_: Avx512, rows: &mut [__m512i; INTEGER_LANES]) {
    let indices = const {
        let (mut indices, mut lane) = ([[0; 16]; 2], 0);
        while lane < 16 {
            // An index from 16 on picks from the second vector.
            indices[0][lane] = ((lane & !BIT) + 16 * (lane / BIT % 2)) as i32;
            indices[1][lane] = indices[0][lane] + BIT as i32;
            lane += 1;
        }
        indices
    };
    // SAFETY: the first argument proves AVX512F, and each list of indices is 64 plain bytes.
    unsafe {
        let [low, high] = transmute::<[[i32; 16]; 2], [__m512i; 2]>(indices);
        for pair in 0..INTEGER_LANES / 2 {
            let first = pair + pair / BIT * BIT;
            let (a, b) = (rows[first], rows[first + BIT]);
            rows[first] = _mm512_permutex2var_epi32(a, low, b);
            rows[first + BIT] = _mm512_permutex2var_epi32(a, high, b);
        }
    }
}
