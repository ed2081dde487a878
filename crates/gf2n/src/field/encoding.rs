//! Elements from words, bytes, text and randomness.

use gf2n_simd::disclose;
use rand_core::{Rng, TryRng};

use super::Field;
use crate::{DecodeError, Limbs, MAX_LIMBS};

impl Field {
    /// The element made of the first n bits of `words`. Missing words count as zero.
    #[inline]
    pub fn truncate_words(&self, words: &[u64]) -> Limbs {
        let count = self.limb_count();
        let mut element = Limbs::padded(&words[..words.len().min(count)]);
        element.0[count - 1] &= self.reducer.top_mask();
        element
    }

    /// The element made of the first n bits of `bytes`. Missing bytes count as zero.
    pub fn truncate_le_bytes(&self, bytes: &[u8]) -> Limbs {
        let mut padded = [[0; 8]; MAX_LIMBS];
        let len = bytes.len().min(8 * MAX_LIMBS);
        padded.as_flattened_mut()[..len].copy_from_slice(&bytes[..len]);
        self.truncate_words(&padded.map(u64::from_le_bytes))
    }

    /// Reads an element from ceil(n / 8) little-endian bytes.
    ///
    /// # Errors
    ///
    /// The length is wrong, or a spare bit is set.
    pub fn decode(&self, bytes: &[u8]) -> Result<Limbs, DecodeError> {
        let expected = self.modulus.byte_len();
        if bytes.len() != expected {
            return Err(DecodeError::Length {
                expected,
                found: bytes.len(),
            });
        }
        let spare = u32::from(bytes[expected - 1]) >> (self.degree() - 8 * (expected - 1));
        if disclose(spare) != 0 {
            return Err(DecodeError::SpareBits);
        }
        Ok(self.truncate_le_bytes(bytes))
    }

    /// A uniform element, from one request of ceil(n / 8) bytes.
    ///
    /// # Errors
    ///
    /// Those of `rng`.
    pub fn try_random<R: TryRng + ?Sized>(&self, rng: &mut R) -> Result<Limbs, R::Error> {
        let mut bytes = zeroize::Zeroizing::new([0; 8 * MAX_LIMBS]);
        rng.try_fill_bytes(&mut bytes[..self.modulus.byte_len()])?;
        Ok(self.truncate_le_bytes(&*bytes))
    }

    /// A uniform element, as by [`Field::try_random`].
    pub fn random<R: Rng + ?Sized>(&self, rng: &mut R) -> Limbs {
        let Ok(element) = self.try_random(rng);
        element
    }

    /// Reads an element from the hexadecimal number with the same bits, in either letter case, with
    /// or without `0x`, and with any white space around it. The time depends on the text.
    ///
    /// # Errors
    ///
    /// The text is no such number, or the number is 2^n or more.
    pub fn parse_vartime(&self, text: &str) -> Result<Limbs, DecodeError> {
        let digits = match text.trim().as_bytes() {
            [b'0', b'x' | b'X', digits @ ..] | digits => digits,
        };
        if digits.is_empty() {
            return Err(DecodeError::NotHex);
        }
        let mut element = Limbs::ZERO;
        for (i, &digit) in digits.iter().rev().enumerate() {
            let digit = char::from(digit).to_digit(16).ok_or(DecodeError::NotHex)?;
            match digit.checked_ilog2() {
                None => {}
                Some(bit) if i.saturating_mul(4) + bit as usize >= self.degree() => {
                    return Err(DecodeError::SpareBits);
                }
                Some(_) => element.0[i / 16] |= u64::from(digit) << (i % 16 * 4),
            }
        }
        Ok(element)
    }
}
