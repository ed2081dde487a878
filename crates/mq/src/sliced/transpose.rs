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

/// Calls `emit(j, column)` for each `j` below 32, where `column[t]` is byte `j` of `register(t)`.
#[inline(always)]
pub(super) fn for_each_column<S: Simd>(
    simd: S,
    register: impl Fn(usize) -> S::Words,
    mut emit: impl FnMut(usize, &[u8; TABLE]),
) {
    let mut words = [[simd.zero(); 8]; 2];
    for (half, words) in words.iter_mut().enumerate() {
        for (t, word) in words.iter_mut().enumerate() {
            *word = register(8 * half + t);
        }
        *words = rotate::<S, 3>(simd, *words);
    }
    let [low, high] = words;
    for (k, (low, high)) in low.into_iter().zip(high).enumerate() {
        for (odd, columns) in simd.zip_words(low, high).into_iter().enumerate() {
            let bytes = simd.to_bytes(columns);
            let (halves, _) = bytes.as_chunks();
            emit(2 * k + odd, &halves[0]);
            emit(2 * k + odd + TABLE, &halves[1]);
        }
    }
}
