//! Turns any byte string into the choices of a check.

use gemss::gf2n::{Field, Limbs, MAX_DEGREE, Modulus};
use gemss::kat::Drbg;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::seeded_rng;

/// Choices come from the bytes while those last, and are zero afterwards. Bulk data mostly comes
/// from a generator that the first byte seeds.
#[derive(Debug)]
pub struct Input<'a> {
    rest: &'a [u8],
    pub(super) filler: SmallRng,
}

impl<'a> Input<'a> {
    /// Starts at the first byte of `data`.
    pub fn new(data: &'a [u8]) -> Self {
        let (&seed, rest) = data.split_first().unwrap_or((&0, &[]));
        let filler = SmallRng::seed_from_u64(seed.into());
        Self { rest, filler }
    }

    /// The next `len` bytes, or all that are left.
    pub(super) fn take(&mut self, len: usize) -> &'a [u8] {
        self.rest.split_off(..len.min(self.rest.len())).unwrap()
    }

    pub(super) fn byte(&mut self) -> u8 {
        self.take(1).first().copied().unwrap_or(0)
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        let len = (bound - 1).checked_ilog(256).unwrap_or(0) as usize + 1;
        let bytes = self.take(len).iter().rev();
        bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)) % bound
    }

    /// Below `usual`, and one time in 16 below `rare`: the model is slow on large sizes.
    pub(super) fn size(&mut self, usual: usize, rare: usize) -> usize {
        let bound = if self.below(16) == 15 { rare } else { usual };
        self.below(bound)
    }

    /// One of `options`.
    pub fn choose<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(super) fn rng(&mut self) -> Drbg {
        seeded_rng(self.byte())
    }

    /// A string of `bits` bits: random, all zero, all one, a single one, or copied from the input.
    pub fn bits(&mut self, bits: usize) -> Vec<u8> {
        let mut bytes = vec![0; bits.div_ceil(8)];
        match self.below(8) {
            _ if bits == 0 => {}
            4 => {}
            5 => bytes.fill(0xff),
            6 => flip(&mut bytes, self.below(bits)),
            7 => {
                let given = self.take(bytes.len().min(72));
                bytes[..given.len()].copy_from_slice(given);
            }
            _ => self.filler.fill_bytes(&mut bytes),
        }
        if let Some(last) = bytes.last_mut() {
            *last &= 0xff >> (bits.wrapping_neg() % 8);
        }
        bytes
    }

    pub(super) fn element(&mut self, field: &Field) -> Limbs {
        field.decode(&self.bits(field.degree())).unwrap()
    }

    pub(super) fn elements(&mut self, field: &Field, len: usize) -> Vec<Limbs> {
        (0..len).map(|_| self.element(field)).collect()
    }

    /// The built-in modulus of a degree, or another if a short search finds one.
    pub(super) fn modulus(&mut self, degree: usize) -> Modulus {
        let builtin = Modulus::builtin(degree.clamp(2, MAX_DEGREE)).unwrap();
        let (n, shape) = (builtin.degree(), self.below(4));
        let mut middle = [(); 3].map(|()| self.below(n));
        middle.sort_unstable();
        let [low, next, high] = middle;
        let candidate = |step| match shape {
            2 => Modulus::new(&[n, high + step, 0]).ok(),
            3 => Modulus::new(&[n, high + step, next, low, 0]).ok(),
            _ => None,
        };
        (0..16).find_map(candidate).unwrap_or(builtin)
    }

    /// `original` after up to seven edits.
    pub fn damage(&mut self, original: &[u8]) -> Vec<u8> {
        let mut bytes = original.to_vec();
        for _ in 0..self.below(8) {
            let mut at = self.below(bytes.len() + 1);
            // Spare bits and padding are at the end.
            if self.below(4) == 3 {
                at = bytes.len().saturating_sub(1 + at % 16);
            }
            let end = bytes.len().min(at + self.below(4));
            match self.below(8) {
                0..4 if at < bytes.len() => bytes[at] ^= 1 << self.below(8),
                4 | 5 if at < bytes.len() => bytes[at] = self.byte(),
                6 => bytes.truncate(at),
                _ => {
                    let len = self.below(24);
                    bytes.splice(at..end, self.take(len).iter().copied());
                }
            }
        }
        // An exact allocation lets the sanitizer see a read past the end.
        bytes.into_boxed_slice().into()
    }
}

fn flip(bytes: &mut [u8], bit: usize) {
    bytes[bit / 8] ^= 1 << (bit % 8);
}
