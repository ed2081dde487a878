//! Byte transpositions, inside each half of a register.

use gf2n_simd::Simd;

use super::{BLOCK, TABLE};

/// In a half, a byte's address is three bits of register number and then four bits of position.
/// This rotates that address left by `TURNS` bits.
#[inline(always)]
fn rotate<S: Simd, const TURNS: usize>(simd: S, mut registers: [S::Words; 8]) -> [S::Words; 8] {
    for _ in 0..TURNS {
        let old = registers;
        for k in 0..4 {
            [registers[2 * k], registers[2 * k + 1]] = simd.zip_bytes(old[k], old[k + 4]);
        }
    }
    registers
}

/// Byte `j` of register `t` is byte `t` of `words[j]`.
#[inline(always)]
pub(super) fn slice_words<S: Simd>(simd: S, words: &[u64; BLOCK]) -> [S::Words; 8] {
    let (vectors, _) = words.as_chunks();
    let mut registers = [simd.zero(); 8];
    for k in 0..4 {
        [registers[2 * k], registers[2 * k + 1]] =
            simd.zip_halves(simd.load(&vectors[k]), simd.load(&vectors[k + 4]));
    }
    rotate::<S, 4>(simd, registers)
}

/// For each `j` below 32, writes byte `j` of 16 registers to the 16 bytes at `j * stride`.
#[inline(always)]
pub(super) fn write_columns<S: Simd>(
    simd: S,
    register: impl Fn(usize) -> S::Words,
    output: &mut [u8],
    stride: usize,
) {
    let end = stride.saturating_mul(BLOCK - 1).saturating_add(TABLE);
    let output = output[..end].as_mut_ptr();
    let mut words = [[simd.zero(); 8]; 2];
    for (half, words) in words.iter_mut().enumerate() {
        for (t, word) in words.iter_mut().enumerate() {
            *word = register(8 * half + t);
        }
        *words = rotate::<S, 3>(simd, *words);
    }
    for (k, &low) in words[0].iter().enumerate() {
        let columns = simd.zip_words(low, words[1][k]);
        for (odd, columns) in [(0, columns[0]), (1, columns[1])] {
            let bytes = simd.to_bytes(columns);
            let (halves, _) = bytes.as_chunks::<TABLE>();
            for (j, column) in [(2 * k + odd, halves[0]), (2 * k + odd + TABLE, halves[1])] {
                // SAFETY: `j` is below `BLOCK`, so the column lies within the first `end` bytes.
                unsafe { output.add(j * stride).cast::<[u8; TABLE]>().write(column) };
            }
        }
    }
}
