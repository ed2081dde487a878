//! The hash of a commitment, and products with the sparse polynomial that it stands for.

use core::ops::{Neg, SubAssign};

use gf2n_simd::Backend;
use sha2::{Digest, Sha512};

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
pub(crate) type Rotations<T> = [T; 3 * DEGREE];

/// Completes the table from s, which is its first third.
pub(crate) fn complete<T: Copy + Neg<Output = T>>(backend: Backend, table: &mut Rotations<T>) {
    vectorize!(backend, {
        for index in 0..DEGREE {
            table[index + DEGREE] = -table[index];
            table[index + 2 * DEGREE] = table[index];
        }
    });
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

    /// Takes c·s off `difference`.
    pub(crate) fn subtract_product<T: Copy + SubAssign>(
        &self,
        backend: Backend,
        s: &Rotations<T>,
        difference: &mut [T; DEGREE],
    ) {
        vectorize!(backend, {
            // Eight pointers fit in registers.
            for starts in self.0.as_chunks::<8>().0 {
                let mut windows = [&s[..DEGREE]; 8];
                for (window, &start) in windows.iter_mut().zip(starts) {
                    *window = &s[usize::from(start)..][..DEGREE];
                }
                subtract_all(difference, windows);
            }
        });
    }
}

#[inline(always)]
fn subtract_all<T: Copy + SubAssign>(difference: &mut [T; DEGREE], terms: [&[T]; 8]) {
    for (index, slot) in difference.iter_mut().enumerate() {
        let mut rest = *slot;
        for term in terms {
            rest -= term[index];
        }
        *slot = rest;
    }
}
