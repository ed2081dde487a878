//! Small random polynomials from a seed.

use aes::Aes256Enc;
use aes::cipher::{Array, BlockCipherEncrypt, KeyInit};
use gf2n_simd::disclose;

use super::{DEGREE, Polynomial, Ring};
use crate::buffer::Buffer;
use crate::encoding::{TERNARY_BYTES, unpack_ternary};
use crate::vectorize::vectorize;

/// The bound k on a mask's coefficients.
const MASK_BOUND: i16 = 1 << 14;

/// Draws exactly uniform small polynomials from AES-256 in counter mode.
///
/// The seed is the key, and the counter is a little-endian block that starts at zero.
#[derive(Debug)]
pub struct Sampler {
    ring: Ring,
    cipher: Aes256Enc,
    counter: u64,
    stream: Buffer<u8, { 4 * DEGREE }>,
}

impl Sampler {
    /// A sampler whose every draw follows from `seed`.
    pub fn new(ring: Ring, seed: &[u8; 32]) -> Self {
        Self {
            ring,
            cipher: Aes256Enc::new(seed.into()),
            counter: 0,
            stream: Buffer::new(),
        }
    }

    /// A polynomial with coefficients from -16383 to 16384, like those that mask a signature.
    pub fn mask(&mut self) -> Polynomial {
        let mut mask = Buffer::<i16, DEGREE>::new();
        self.fill_mask(&mut *mask);
        Polynomial(self.ring.residues(|i| mask[i].into()))
    }

    /// A polynomial with coefficients -1, 0 and 1, like each half of a secret key.
    pub fn ternary(&mut self) -> Polynomial {
        let (mut packed, mut ternary) = (
            Buffer::<u8, TERNARY_BYTES>::new(),
            Buffer::<i8, DEGREE>::new(),
        );
        self.fill_packed_ternary(&mut *packed);
        unpack_ternary(self.ring.backend, &packed, &mut *ternary);
        Polynomial(self.ring.residues(|i| ternary[i].into()))
    }

    /// Replaces the first `len` bytes of the stream with the next ones.
    fn advance(&mut self, len: usize) {
        let (blocks, _) = Array::slice_as_chunks_mut(&mut self.stream[..len]);
        let first = self.counter;
        self.counter += blocks.len() as u64;
        for (block, counter) in blocks.iter_mut().zip(first..) {
            *block = u128::from(counter).to_le_bytes().into();
        }
        self.cipher.encrypt_blocks(blocks);
    }

    /// Fills one or two polynomials, from 15 bits of every 16.
    pub(crate) fn fill_mask(&mut self, mask: &mut [i16]) {
        self.advance(2 * mask.len());
        let (words, _) = self.stream.as_chunks();
        vectorize!(self.ring.backend, {
            for (coefficient, &word) in mask.iter_mut().zip(words) {
                *coefficient = (i16::from_le_bytes(word) & i16::MAX) - (MASK_BOUND - 1);
            }
        });
    }

    /// Each byte holds the first four base-3 digits of a 30-bit fraction. Refusing the remainders
    /// below 2^30 mod 81 leaves equally many fractions for each byte.
    pub(crate) fn fill_packed_ternary(&mut self, packed: &mut [u8]) {
        const ONE: u32 = 1 << 30;
        loop {
            self.advance(4 * packed.len());
            let (words, _) = self.stream.as_chunks();
            let borrows = vectorize!(self.ring.backend, {
                let mut borrows = 0;
                for (byte, &word) in packed.iter_mut().zip(words) {
                    let (mut fraction, mut digits) = (u32::from_le_bytes(word) & (ONE - 1), 0);
                    for place in 0..4 {
                        digits |= ((3 * fraction) >> 30) << (2 * place);
                        fraction = (3 * fraction) & (ONE - 1);
                    }
                    *byte = digits as u8;
                    borrows |= fraction.wrapping_sub(ONE % 81);
                }
                borrows
            });
            // A refused draw says nothing about the one that is kept.
            if disclose(borrows >> 31) == 0 {
                return;
            }
        }
    }
}
