//! Inversion by Bernstein and Yang's division steps, from the top coefficient down.
//!
//! Euclid's algorithm on the modulus p and an element a is cut into 2n - 1 equal steps. Two
//! polynomials f and g are aligned at the top of a register, and δ is the degree of f minus that
//! of g. In each step:
//!
//! 1. If the top bit of g is set, f is added to g. If also δ > 0, f becomes the old g, and δ
//!    changes sign.
//! 2. g is multiplied by x, and δ grows by one.
//!
//! The register has more than 2n bits, and g starts with an extra 1 in its lowest. What grows from
//! that bit is the cofactor of a, and it never reaches the top. When f has come down to degree 0,
//! its cofactor is x^(n-1) / a.
//!
//! The next 62 steps depend only on the top words. They are taken on those, and recorded in a
//! matrix that carry-less products then apply to the whole registers.

use core::hint::black_box;

use gf2n_simd::{Kernel, Lanes, Lone, Simd};

use crate::{Field, Limbs, MAX_LIMBS};

/// After so many steps, the two entries of a matrix row still share a word.
const RUN: usize = 31;

type Register = [u64; 2 * MAX_LIMBS + 2];

/// The rows that give the new f and the new g.
type Matrix<L> = [[<L as Lanes>::Words; 2]; 2];

/// What decides the steps.
struct Tops {
    f: u64,
    g: u64,
    /// In two's complement.
    minus_delta: u64,
    /// 63. The optimiser must not know, or it could turn the masks into branches.
    sign_shift: u32,
}

impl Tops {
    /// All ones if the top bit is set.
    #[inline(always)]
    fn mask(&self, word: u64) -> u64 {
        (word.cast_signed() >> self.sign_shift).cast_unsigned()
    }

    /// `swapped` if the top bit of g is set and δ > 0, or else `kept`.
    #[inline(always)]
    fn select(&self, mut kept: [u64; 3], swapped: [u64; 3]) -> [u64; 3] {
        // A mask would double the latency here, and this chain is most of an inversion.
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the instructions are in every x86-64 CPU, and touch only the operands and flags.
        unsafe {
            core::arch::asm!(
                "test {0}, {1}", "cmovs {2}, {5}", "cmovs {3}, {6}", "cmovs {4}, {7}",
                in(reg) self.g, in(reg) self.minus_delta,
                inout(reg) kept[0], inout(reg) kept[1], inout(reg) kept[2],
                in(reg) swapped[0], in(reg) swapped[1], in(reg) swapped[2],
                options(pure, nomem, nostack),
            );
        }
        #[cfg(not(target_arch = "x86_64"))]
        for i in 0..3 {
            kept[i] ^= (kept[i] ^ swapped[i]) & self.mask(self.g & self.minus_delta);
        }
        kept
    }

    #[inline(always)]
    fn step(&mut self, [f_row, g_row]: &mut [u64; 2]) {
        let add = self.mask(self.g);
        let sums = [self.g ^ self.f & add, *g_row ^ *f_row & add];
        [self.f, *f_row, self.minus_delta] = self.select(
            [self.f, *f_row, self.minus_delta.wrapping_sub(1)],
            [self.g, *g_row, !self.minus_delta],
        );
        [self.g, *g_row] = [sums[0] << 1, sums[1] << 1];
    }

    #[inline(always)]
    fn run<L: Lone>(&mut self, lanes: L, steps: usize) -> Matrix<L> {
        const UNROLLED: usize = 5;
        let mut rows = [1, 1 << 32];
        for _ in 0..steps / UNROLLED {
            for _ in 0..UNROLLED {
                self.step(&mut rows);
            }
        }
        for _ in 0..steps % UNROLLED {
            self.step(&mut rows);
        }
        let [f_row, g_row] = rows;
        [
            [lanes.splat(f_row & 0xffff_ffff), lanes.splat(f_row >> 32)],
            [lanes.splat(g_row & 0xffff_ffff), lanes.splat(g_row >> 32)],
        ]
    }
}

/// The low words and the high words of `matrix` times a column.
#[inline(always)]
fn times<L: Lone>(lanes: L, matrix: &Matrix<L>, f: L::Words, g: L::Words) -> Matrix<L> {
    let [[u, v], [q, r]] = *matrix;
    let f_words = lanes.halves(lanes.clmul(u, f) ^ lanes.clmul(v, g));
    let g_words = lanes.halves(lanes.clmul(q, f) ^ lanes.clmul(r, g));
    [[f_words[0], g_words[0]], [f_words[1], g_words[1]]]
}

struct Steps<'a>(&'a mut [u64], &'a mut [u64], usize);

impl Kernel for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (lanes, Self(f, g, mut remaining)) = (simd.lone(), self);
        let (top, g) = (f.len() - 1, &mut g[..f.len()]);
        let mut tops = Tops {
            f: 0,
            g: 0,
            minus_delta: 1_u64.wrapping_neg(),
            sign_shift: black_box(63),
        };
        while remaining > 0 {
            let steps = remaining.min(2 * RUN);
            remaining -= steps;
            (tops.f, tops.g) = (f[top], g[top]);
            let [[u, v], [q, r]] = tops.run(lanes, steps / 2);
            let second = tops.run(lanes, steps.div_ceil(2));
            let ([[u, q], _], [[v, r], _]) =
                (times(lanes, &second, u, q), times(lanes, &second, v, r));
            let matrix = [[u, v], [q, r]];

            // From the top down, so that the next steps can start early.
            let [mut above, _] = times(lanes, &matrix, lanes.splat(f[top]), lanes.splat(g[top]));
            for i in (0..top).rev() {
                let [low, high] = times(lanes, &matrix, lanes.splat(f[i]), lanes.splat(g[i]));
                f[i + 1] = lanes.word(above[0] ^ high[0]);
                g[i + 1] = lanes.word(above[1] ^ high[1]);
                above = low;
            }
            (f[0], g[0]) = (lanes.word(above[0]), lanes.word(above[1]));
        }
    }
}

/// The inverse, or zero for zero.
pub(crate) fn invert_or_zero(field: &Field, a: &Limbs) -> Limbs {
    let degree = field.degree();
    let len = degree / 32 + 1;
    let shift = 64 * len - degree;
    let mut registers: [Register; 2] = [[0; _]; 2];
    let [f, g] = &mut registers;
    for exponent in field.modulus().exponents() {
        let position = exponent + shift - 1;
        f[position / 64] |= 1 << (position % 64);
    }
    g[0] = 1;
    for i in 0..field.limb_count() {
        let shifted = u128::from(a.0[i]) << (shift % 64);
        g[shift / 64 + i] |= shifted as u64;
        g[shift / 64 + i + 1] = (shifted >> 64) as u64;
    }

    let steps = Steps(&mut f[..len], &mut g[..len], 2 * degree - 1);
    field.backend().run(steps);

    let (start, nonzero) = (degree - 1, (!a.is_zero()).to_u64_mask());
    let mut inverse = Limbs::ZERO;
    for i in 0..field.limb_count() {
        let both = u128::from(f[start / 64 + i + 1]) << 64 | u128::from(f[start / 64 + i]);
        inverse.0[i] = (both >> (start % 64)) as u64 & nonzero;
    }
    inverse.0[field.limb_count() - 1] &= field.reducer().top_mask();
    registers = [[0; _]; 2];
    zeroize::optimization_barrier(&registers);
    inverse
}
