//! Small random polynomials from a seed.

use aes::Aes128Enc;
use aes::cipher::{Array, BlockCipherEncrypt, KeyInit};
use gf2n_simd::disclose;

use super::{DEGREE, Polynomial, Ring};
use crate::buffer::Buffer;
use crate::encoding::{TERNARY_BYTES, unpack_ternary};
use crate::vectorize::vectorize;

/// The bound k on a mask's coefficients.
const MASK_BOUND: i16 = 1 << 14;

/// Draws exactly uniform small polynomials from AES-128 in counter mode.
///
/// The seed's first half is the key. Block `i` encrypts its second half XOR `i`, little-endian.
#[derive(Debug)]
pub struct Sampler {
    ring: Ring,
    cipher: Aes128Enc,
    nonce: Buffer<u8, 16, u8>,
    counter: u64,
}

impl Sampler {
    /// A sampler whose every draw follows from `seed`.
    pub fn new(ring: Ring, seed: &[u8; 32]) -> Self {
        let (halves, _) = seed.as_chunks();
        let mut nonce = Buffer::new();
        *nonce = halves[1];
        Self {
            ring,
            cipher: Aes128Enc::new((&halves[0]).into()),
            nonce,
            counter: 0,
        }
    }

    /// A polynomial with coefficients from -16383 to 16384, like those that mask a signature.
    pub fn mask(&mut self) -> Polynomial {
        let (mut stream, mut mask) = (
            Buffer::<u8, { 2 * DEGREE }>::new(),
            Buffer::<i16, DEGREE>::new(),
        );
        self.fill_mask(&mut *stream, &mut *mask);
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

    /// Fills whole blocks with the next bytes of the stream.
    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        let (blocks, _) = Array::slice_as_chunks_mut(bytes);
        let (nonce, first) = (u128::from_le_bytes(*self.nonce), self.counter);
        self.counter += blocks.len() as u64;
        for (block, counter) in blocks.iter_mut().zip(first..) {
            *block = (nonce ^ u128::from(counter)).to_le_bytes().into();
        }
        self.cipher.encrypt_blocks(blocks);
    }

    /// Takes 15 bits of every 16. `stream` is scratch of the same size in bytes as `mask`.
    pub(crate) fn fill_mask(&mut self, stream: &mut [u8], mask: &mut [i16]) {
        self.fill_bytes(stream);
        let (words, _) = stream.as_chunks();
        vectorize!(self.ring.backend, {
            for (coefficient, &word) in mask.iter_mut().zip(words) {
                *coefficient = (i16::from_le_bytes(word) & i16::MAX) - (MASK_BOUND - 1);
            }
        });
    }

    /// Fills one or two polynomials. Each pair of bytes holds the first eight base-3 digits of a
    /// 30-bit fraction. Refusing the remainders below 2^30 mod 3^8 leaves equally many fractions
    /// for each pair.
    pub(crate) fn fill_packed_ternary(&mut self, packed: &mut [u8]) {
        const ONE: u32 = 1 << 30;
        let mut stream = Buffer::<u8, { 4 * TERNARY_BYTES }>::new();
        loop {
            self.fill_bytes(&mut stream[..2 * packed.len()]);
            let (words, _) = stream.as_chunks();
            let borrows = vectorize!(self.ring.backend, {
                let mut borrows = 0;
                for (pair, &word) in packed.as_chunks_mut().0.iter_mut().zip(words) {
                    let (mut fraction, mut digits) = (u32::from_le_bytes(word) & (ONE - 1), 0);
                    for place in 0..8 {
                        digits |= ((3 * fraction) >> 30) << (2 * place);
                        fraction = (3 * fraction) & (ONE - 1);
                    }
                    *pair = (digits as u16).to_le_bytes();
                    borrows |= fraction.wrapping_sub(ONE % 3_u32.pow(8));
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
