//! Bit vectors as little-endian words: bit `i` is bit `i % 64` of word `i / 64`.
//!
//! The time taken depends on positions and lengths only, unless the name ends in `_vartime`.

use core::iter;
use core::num::NonZero;
use core::ops::Range;

/// The words that hold `len` bits.
#[inline]
pub const fn words_for(len: usize) -> usize {
    len.div_ceil(64)
}

/// A word whose first `len` bits are set: all of them from 64 on.
#[inline]
pub(crate) const fn low_mask(len: usize) -> u64 {
    if len < 64 { (1 << len) - 1 } else { u64::MAX }
}

/// Bit `index`.
///
/// # Panics
///
/// The bit is outside `words`.
#[inline]
pub fn get(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

/// Replaces bit `index`.
///
/// # Panics
///
/// The bit is outside `words`.
#[inline]
pub fn set(words: &mut [u64], index: usize, value: bool) {
    write(words, index, 1, u64::from(value));
}

/// The `len` bits from bit `start` on, where `len` is 1 to 64.
#[inline]
pub(crate) fn read(words: &[u64], start: usize, len: usize) -> u64 {
    let (index, shift) = (start / 64, start % 64);
    let mut value = words[index] >> shift;
    if shift + len > 64 {
        value |= words[index + 1] << (64 - shift);
    }
    value & low_mask(len)
}

/// Replaces `len` bits, which lie in one word, with `value`.
#[inline]
fn write(words: &mut [u64], start: usize, len: usize, value: u64) {
    let word = &mut words[start / 64];
    *word = *word & !(low_mask(len) << (start % 64)) | value << (start % 64);
}

/// Copies `len` bits of `source`, from bit `from` on, into `target` at bit `to`.
///
/// ```
/// let mut target = [0, u64::MAX];
/// mq_gf2::bits::copy(&mut target, 62, &[0b0110_00], 2, 4);
/// assert_eq!(target, [1 << 63, u64::MAX - 2]);
/// ```
///
/// # Panics
///
/// Either range is outside its slice.
#[inline]
pub fn copy(target: &mut [u64], to: usize, source: &[u64], from: usize, len: usize) {
    let mut done = 0;
    while done < len {
        let step = (len - done).min(64 - (to + done) % 64);
        write(target, to + done, step, read(source, from + done, step));
        done += step;
    }
}

/// The positions in `range` of the bits that are set, in increasing order.
///
/// # Panics
///
/// The iterator reaches a part of the range that is outside `words`.
#[inline]
pub fn ones_vartime(words: &[u64], range: Range<usize>) -> impl Iterator<Item = usize> {
    let end = range.end;
    range.step_by(64).flat_map(move |start| {
        let mut word = read(words, start, (end - start).min(64));
        iter::from_fn(move || {
            let position = NonZero::new(word)?.trailing_zeros();
            word &= word - 1;
            Some(start + position as usize)
        })
    })
}

/// Adds `source` to `target`, as far as both reach.
#[inline]
pub fn xor(target: &mut [u64], source: &[u64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target ^= source;
    }
}

/// Clears every bit from bit `len` on.
#[inline]
pub fn truncate(words: &mut [u64], len: usize) {
    if let Some([partial, rest @ ..]) = words.get_mut(len / 64..) {
        *partial &= low_mask(len % 64);
        rest.fill(0);
    }
}

/// Fills `words` from `bytes`, which are cut or padded with zeros to fit.
#[inline]
pub fn from_le_bytes(words: &mut [u64], bytes: &[u8]) {
    let (whole, rest) = bytes.as_chunks();
    for (word, chunk) in words.iter_mut().zip(whole) {
        *word = u64::from_le_bytes(*chunk);
    }
    if let Some([partial, zeros @ ..]) = words.get_mut(whole.len()..) {
        *partial = (rest.iter().rev()).fold(0, |word, &byte| word << 8 | u64::from(byte));
        zeros.fill(0);
    }
}

/// Fills `bytes` from `words`, which are cut or padded with zeros to fit.
#[inline]
pub fn to_le_bytes(bytes: &mut [u8], words: &[u64]) {
    let word = |index: usize| words.get(index).map_or(0, |&word| word).to_le_bytes();
    let (whole, rest) = bytes.as_chunks_mut();
    for (index, chunk) in whole.iter_mut().enumerate() {
        *chunk = word(index);
    }
    for (byte, value) in rest.iter_mut().zip(word(whole.len())) {
        *byte = value;
    }
}

#[track_caller]
#[inline]
pub(crate) fn check_lengths(input: &[u64], input_bits: usize, output: &[u64], output_bits: usize) {
    assert!(
        input.len() >= words_for(input_bits),
        "the input vector is too short"
    );
    assert!(
        output.len() >= words_for(output_bits),
        "the output vector is too short"
    );
}
