//! The hash of a commitment, and products with the sparse polynomial that it stands for.

use core::ops::{AddAssign, Neg};

use gf2n_simd::Backend;
use sha2::{Digest, Sha512};

use crate::buffer::Buffer;
use crate::ring::DEGREE;
use crate::vectorize::vectorize;

pub(crate) const HASH_BYTES: usize = 20;

/// The terms of a challenge: one ±1 among every 16 coefficients.
const TERMS: usize = 32;

/// Truncated SHA-512 of the commitment's high bits and then the message.
pub(crate) fn hash(high_bits: &[u8; DEGREE], message: &[&[u8]]) -> [u8; HASH_BYTES] {
    let mut hasher = Sha512::new_with_prefix(high_bits);
    message.iter().for_each(|part| hasher.update(part));
    let digest = hasher.finalize();
    core::array::from_fn(|index| digest[index])
}

/// The coefficients of s, -s and s in a row. As x^512 = -1, each ±x^k·s is a window of it.
pub(crate) struct Rotations<T: Copy + Default>(Buffer<T, { 3 * DEGREE }>);

impl<T: Copy + Default + Neg<Output = T>> Rotations<T> {
    pub(crate) fn new() -> Self {
        Self(Buffer::new())
    }

    pub(crate) fn fill(&mut self, backend: Backend, s: &[T; DEGREE]) {
        vectorize!(backend, {
            for (index, &coefficient) in s.iter().enumerate() {
                self.0[index] = coefficient;
                self.0[index + DEGREE] = -coefficient;
                self.0[index + 2 * DEGREE] = coefficient;
            }
        });
    }
}

/// The polynomial c, as the window of [`Rotations`] for each term. It is public: it sets addresses.
pub(crate) struct Challenge([u16; TERMS]);

impl Challenge {
    /// Each five bits of the hash give a term's place among its 16, and then its sign.
    pub(crate) fn new(hash: &[u8; HASH_BYTES]) -> Self {
        let mut windows = [0; TERMS];
        for (group, &[a, b, c, d, e]) in hash.as_chunks().0.iter().enumerate() {
            let bits = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
            for index in 0..8 {
                let (term, field) = (8 * group + index, (bits >> (5 * index)) as usize);
                let (degree, negative) = (16 * term + (field & 15), field >> 4 & 1);
                windows[term] = ((2 - negative) * DEGREE - degree) as u16;
            }
        }
        Self(windows)
    }

    /// Writes c·s, summing `CHUNK` coefficients at a time: as many as fit in registers.
    pub(crate) fn multiply<T: Copy + Default + AddAssign, const CHUNK: usize>(
        &self,
        backend: Backend,
        s: &Rotations<T>,
        product: &mut [T; DEGREE],
    ) {
        let windows: [&[T; DEGREE]; TERMS] = self.0.map(|start| {
            let window = s.0[usize::from(start)..].first_chunk();
            window.expect("a window starts within the first two thirds")
        });
        vectorize!(backend, {
            for (index, chunk) in product.as_chunks_mut().0.iter_mut().enumerate() {
                let mut sums = [T::default(); CHUNK];
                for window in &windows {
                    let terms = &window.as_chunks::<CHUNK>().0[index];
                    for lane in 0..CHUNK {
                        sums[lane] += terms[lane];
                    }
                }
                *chunk = sums;
            }
        });
    }
}
