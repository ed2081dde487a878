//! AVX-512 on 512-bit registers: four carry-less products an instruction.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

use super::{Avx2, WideMultiplier, back_to_back};
use crate::register::Pair;
use crate::{Lanes, Wide};

/// Proves that the CPU has AVX-512 and VPCLMULQDQ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(pub(crate) Avx2<WideMultiplier<true>>);

impl Avx512 {
    /// Lane `i` becomes lane `indices[i]` of `a` followed by `b`.
    #[inline(always)]
    fn pick(self, a: Zmm, b: Zmm, indices: [u64; 8]) -> Zmm {
        // SAFETY: `self` proves AVX512F.
        Zmm(unsafe { _mm512_permutex2var_epi64(a.0, self.load(&indices).0, b.0) })
    }
}

/// A 512-bit register. Only an [`Avx512`] makes one, so it proves AVX512F too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zmm(__m512i);

impl BitXor for Zmm {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX512F.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }
}

impl BitAnd for Zmm {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX512F.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }
}

/// Defines a shift of each lane. From the intrinsics, the compiler makes three instructions of it.
macro_rules! shift {
    ($name:ident, $instruction:literal) => {
        #[inline]
        #[target_feature(enable = "avx512f")]
        fn $name(words: __m512i, count: __m512i) -> __m512i {
            let shifted;
            // SAFETY: the function's feature covers the instruction, which only writes its output.
            unsafe {
                core::arch::asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout(zmm_reg) shifted,
                    in(zmm_reg) words,
                    in(zmm_reg) count,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            shifted
        }
    };
}
shift!(shift_left, "vpsllvq");
shift!(shift_right, "vpsrlvq");
back_to_back!(products, __m512i, zmm_reg, "avx512f,vpclmulqdq");

impl Lanes for Avx512 {
    type Words = Zmm;
    /// Those of the even lanes, and those of the odd lanes.
    type Products = Pair<Zmm>;

    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.outline(body)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Zmm {
        // SAFETY: `self` proves AVX512F.
        Zmm(unsafe { _mm512_set1_epi64(word.cast_signed()) })
    }

    #[inline(always)]
    fn shl(self, words: Zmm, count: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX512F.
        Zmm(unsafe { shift_left(words.0, count.0) })
    }

    #[inline(always)]
    fn shr(self, words: Zmm, count: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX512F.
        Zmm(unsafe { shift_right(words.0, count.0) })
    }

    #[inline(always)]
    fn clmul(self, Zmm(a): Zmm, Zmm(b): Zmm) -> Pair<Zmm> {
        // SAFETY: `self` proves AVX512F and VPCLMULQDQ.
        let [even, odd] = unsafe { products(a, b) };
        Pair(Zmm(even), Zmm(odd))
    }

    #[inline(always)]
    fn halves(self, Pair(Zmm(even), Zmm(odd)): Pair<Zmm>) -> [Zmm; 2] {
        // SAFETY: `self` proves AVX512F.
        unsafe {
            [
                Zmm(_mm512_unpacklo_epi64(even, odd)),
                Zmm(_mm512_unpackhi_epi64(even, odd)),
            ]
        }
    }

    #[inline(always)]
    fn zero_products(self) -> Pair<Zmm> {
        Pair(self.zero(), self.zero())
    }
}

impl Wide for Avx512 {
    type Array = [u64; 8];

    const LANES: usize = 8;
    const ACCUMULATORS: usize = 8;

    #[inline(always)]
    fn load(self, words: &[u64; 8]) -> Zmm {
        // SAFETY: `self` proves AVX512F, and the reference covers the 64 bytes read.
        Zmm(unsafe { _mm512_loadu_si512(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn to_array(self, words: Zmm) -> [u64; 8] {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(words.0) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], nibbles: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX512BW, and the reference covers the 16 bytes read.
        Zmm(unsafe {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            _mm512_shuffle_epi8(table, nibbles.0)
        })
    }

    #[inline(always)]
    fn unzip_words(self, a: Zmm, b: Zmm) -> [Zmm; 2] {
        [
            self.pick(a, b, [0, 2, 4, 6, 8, 10, 12, 14]),
            self.pick(a, b, [1, 3, 5, 7, 9, 11, 13, 15]),
        ]
    }

    #[inline(always)]
    fn space_out(self, words: Zmm) -> Zmm {
        self.pick(words, self.zero(), [0, 8, 1, 8, 2, 8, 3, 8])
    }
}
