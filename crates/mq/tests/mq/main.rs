//! The crate against bit-by-bit models, on every backend.

mod evaluate;
#[cfg(unix)]
mod guard;
mod matrix;
mod model;
mod packed;
#[cfg(feature = "std")]
mod solver;
mod system;
#[cfg(feature = "std")]
mod text;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

fn rng(seed: usize) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed as u64)
}

fn random_words(len: usize, rng: &mut impl Rng) -> Vec<u64> {
    (0..len).map(|_| rng.next_u64()).collect()
}

/// `len` bits, as words.
fn words_from_fn(len: usize, mut bit: impl FnMut(usize) -> bool) -> Vec<u64> {
    let mut words = vec![0; len.div_ceil(64)];
    for i in 0..len {
        words[i / 64] |= u64::from(bit(i)) << (i % 64);
    }
    words
}

fn parity(bits: impl IntoIterator<Item = bool>) -> bool {
    bits.into_iter().fold(false, |sum, bit| sum ^ bit)
}
