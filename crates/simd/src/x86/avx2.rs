//! AVX2 on 256-bit registers, with either width of carry-less multiplier.

use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

use super::back_to_back;
use super::pclmul::{Pclmul, Xmm};
use crate::register::{OneLane, Pair, Registers};
use crate::{LANES, Lanes, Simd};

cpufeatures::new!(has_avx2, "avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq");
cpufeatures::new!(has_vpclmul, "vpclmulqdq");
cpufeatures::new!(has_avx512, "avx512f", "avx512vl", "avx512bw");

/// Proves that the CPU has AVX2, BMI1, BMI2, POPCNT, PCLMULQDQ and the multiplier `M`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2<M>(PhantomData<M>);

impl<M: Multiplier> Avx2<M> {
    pub(crate) fn is_supported() -> bool {
        has_avx2::get() && M::is_supported()
    }

    /// # Safety
    ///
    /// [`Avx2::is_supported`] must hold.
    #[inline(always)]
    pub(crate) const unsafe fn new_unchecked() -> Self {
        Self(PhantomData)
    }

    #[inline(always)]
    fn pclmul(self) -> Pclmul {
        // SAFETY: `self` proves PCLMULQDQ, and AVX2 includes SSSE3.
        unsafe { Pclmul::new_unchecked() }
    }
}

/// A 256-bit register. Only an [`Avx2`] makes one, so it proves AVX2 too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ymm(__m256i);

impl Ymm {
    #[inline(always)]
    fn split(self) -> Pair<Xmm> {
        // SAFETY: `self` proves AVX2.
        unsafe {
            Pair(
                Xmm(_mm256_castsi256_si128(self.0)),
                Xmm(_mm256_extracti128_si256::<1>(self.0)),
            )
        }
    }
}

impl BitXor for Ymm {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
}

impl BitAnd for Ymm {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
}

back_to_back!(narrow_products, __m128i, xmm_reg, "avx2,pclmulqdq");
back_to_back!(wide_products, __m256i, ymm_reg, "avx2,vpclmulqdq");

/// What differs between the backends that have AVX2.
pub(crate) trait Multiplier: Copy {
    /// Two products: those of lanes 0 and 2, or those of lanes 1 and 3.
    type TwoProducts: Copy + BitXor<Output = Self::TwoProducts>;

    const ACCUMULATORS: usize;

    fn is_supported() -> bool;
    fn outline<R>(proof: Avx2<Self>, body: impl FnOnce() -> R) -> R;
    fn clmul(proof: Avx2<Self>, a: Ymm, b: Ymm) -> Pair<Self::TwoProducts>;
    fn pack(proof: Avx2<Self>, products: Self::TwoProducts) -> Ymm;
    fn unpack(packed: Ymm) -> Self::TwoProducts;
}

/// PCLMULQDQ: one product an instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NarrowMultiplier;

impl Multiplier for NarrowMultiplier {
    type TwoProducts = Pair<Xmm>;

    const ACCUMULATORS: usize = 2;

    fn is_supported() -> bool {
        true
    }

    #[inline(always)]
    fn outline<R>(_: Avx2<Self>, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,pclmulqdq")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the proof covers these features.
        unsafe { with_avx2(body) }
    }

    #[inline(always)]
    fn clmul(_: Avx2<Self>, a: Ymm, b: Ymm) -> Pair<Pair<Xmm>> {
        let (a, b) = (a.split(), b.split());
        // SAFETY: the proof covers AVX2 and PCLMULQDQ.
        let (first, second) =
            unsafe { (narrow_products(a.0.0, b.0.0), narrow_products(a.1.0, b.1.0)) };
        Pair(
            Pair(Xmm(first[0]), Xmm(second[0])),
            Pair(Xmm(first[1]), Xmm(second[1])),
        )
    }

    #[inline(always)]
    fn pack(_: Avx2<Self>, Pair(Xmm(low), Xmm(high)): Pair<Xmm>) -> Ymm {
        // SAFETY: the proof covers AVX2.
        Ymm(unsafe { _mm256_set_m128i(high, low) })
    }

    #[inline(always)]
    fn unpack(packed: Ymm) -> Pair<Xmm> {
        packed.split()
    }
}

/// VPCLMULQDQ: two products an instruction. `EVEX` adds AVX-512's encoding of the 256-bit
/// instructions, which has twice the registers and three-way XOR.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WideMultiplier<const EVEX: bool>;

impl<const EVEX: bool> Multiplier for WideMultiplier<EVEX> {
    type TwoProducts = Ymm;

    const ACCUMULATORS: usize = 4;

    fn is_supported() -> bool {
        has_vpclmul::get() && (!EVEX || has_avx512::get())
    }

    #[inline(always)]
    fn outline<R>(_: Avx2<Self>, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,pclmulqdq,vpclmulqdq")]
        fn with_vpclmul<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512vl,avx512bw,bmi1,bmi2,popcnt,vpclmulqdq")]
        fn with_avx512<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the proof covers the features of the function that it calls.
        unsafe {
            if const { EVEX } {
                with_avx512(body)
            } else {
                with_vpclmul(body)
            }
        }
    }

    #[inline(always)]
    fn clmul(_: Avx2<Self>, Ymm(a): Ymm, Ymm(b): Ymm) -> Pair<Ymm> {
        // SAFETY: the proof covers VPCLMULQDQ.
        let [even, odd] = unsafe { wide_products(a, b) };
        Pair(Ymm(even), Ymm(odd))
    }

    #[inline(always)]
    fn pack(_: Avx2<Self>, products: Ymm) -> Ymm {
        products
    }

    #[inline(always)]
    fn unpack(packed: Ymm) -> Ymm {
        packed
    }
}

impl<M: Multiplier> Lanes for Avx2<M> {
    type Words = Ymm;
    type Products = Pair<M::TwoProducts>;

    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        M::outline(self, body)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_set1_epi64x(word.cast_signed()) })
    }

    #[inline(always)]
    fn shl(self, words: Ymm, count: Ymm) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_sllv_epi64(words.0, count.0) })
    }

    #[inline(always)]
    fn shr(self, words: Ymm, count: Ymm) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_srlv_epi64(words.0, count.0) })
    }

    #[inline(always)]
    fn clmul(self, a: Ymm, b: Ymm) -> Self::Products {
        M::clmul(self, a, b)
    }

    #[inline(always)]
    fn halves(self, products: Self::Products) -> [Ymm; 2] {
        let [even, odd] = self.pack_products(products);
        self.zip_words(even, odd)
    }

    #[inline(always)]
    fn zero_products(self) -> Self::Products {
        self.unpack_products([self.zero(); 2])
    }
}

impl<M: Multiplier> Simd for Avx2<M> {
    type Lone = OneLane<Pclmul>;

    const ACCUMULATORS: usize = M::ACCUMULATORS;

    #[inline(always)]
    fn lone(self) -> Self::Lone {
        OneLane(self.pclmul())
    }

    #[inline(always)]
    fn load(self, words: &[u64; LANES]) -> Ymm {
        // SAFETY: `self` proves AVX2, and the reference covers the 32 bytes read.
        Ymm(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn to_array(self, words: Ymm) -> [u64; LANES] {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { transmute(words.0) }
    }

    #[inline(always)]
    fn load_halves(self, low: &[u64; 2], high: &[u64; 2]) -> Ymm {
        // SAFETY: `self` proves AVX2, and each reference covers the 16 bytes read.
        Ymm(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) })
    }

    #[inline(always)]
    fn to_halves(self, words: Ymm) -> [[u64; 2]; 2] {
        let Pair(low, high) = words.split();
        [self.pclmul().words(low), self.pclmul().words(high)]
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8; 32]) -> Ymm {
        // SAFETY: `self` proves AVX2, and the reference covers the 32 bytes read.
        Ymm(unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn to_bytes(self, words: Ymm) -> [u8; 32] {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { transmute(words.0) }
    }

    #[inline(always)]
    fn splat_bytes(self, bytes: &[u8; 16]) -> Ymm {
        // SAFETY: `self` proves AVX2, and the reference covers the 16 bytes read.
        Ymm(unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.as_ptr().cast())) })
    }

    #[inline(always)]
    fn pack_products(self, products: Self::Products) -> [Ymm; 2] {
        [M::pack(self, products.0), M::pack(self, products.1)]
    }

    #[inline(always)]
    fn unpack_products(self, [even, odd]: [Ymm; 2]) -> Self::Products {
        Pair(M::unpack(even), M::unpack(odd))
    }

    #[inline(always)]
    fn negate(self, words: Ymm) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_sub_epi64(_mm256_setzero_si256(), words.0) })
    }

    #[inline(always)]
    fn zip_words(self, Ymm(a): Ymm, Ymm(b): Ymm) -> [Ymm; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                Ymm(_mm256_unpacklo_epi64(a, b)),
                Ymm(_mm256_unpackhi_epi64(a, b)),
            ]
        }
    }

    #[inline(always)]
    fn zip_halves(self, Ymm(a): Ymm, Ymm(b): Ymm) -> [Ymm; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                Ymm(_mm256_permute2x128_si256::<0x20>(a, b)),
                Ymm(_mm256_permute2x128_si256::<0x31>(a, b)),
            ]
        }
    }

    #[inline(always)]
    fn zip_bytes(self, Ymm(a): Ymm, Ymm(b): Ymm) -> [Ymm; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                Ymm(_mm256_unpacklo_epi8(a, b)),
                Ymm(_mm256_unpackhi_epi8(a, b)),
            ]
        }
    }

    #[inline(always)]
    fn shuffle_bytes(self, bytes: Ymm, indices: Ymm) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_shuffle_epi8(bytes.0, indices.0) })
    }
}
