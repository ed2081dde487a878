//! Rabin's irreducibility test. It has arithmetic of its own because it must run in constants.

use crate::{Limbs, MAX_LIMBS};

/// Room for a square, and a word to spare.
const WORDS: usize = 2 * MAX_LIMBS + 1;

type Polynomial = [u64; WORDS];

/// A polynomial f of degree n is irreducible if x^(2^n) = x modulo f, and x^(2^d) - x is prime to f
/// for each proper divisor d of n. `exponents` must fall, from a degree of 2 to 576 down to 0.
pub(super) const fn is_irreducible(exponents: &[usize]) -> bool {
    let degree = exponents[0];
    let mut modulus = [0; WORDS];
    add_multiple(&mut modulus, exponents, 1, 0);

    let mut power = [0; WORDS];
    power[0] = 0b10;
    let mut squarings = 1;
    loop {
        power = square(&power, exponents);
        let mut difference = power;
        difference[0] ^= 0b10;
        if squarings == degree {
            return bit_len(&difference, degree) == 0;
        }
        if degree.is_multiple_of(squarings) && !are_coprime(modulus, difference, degree + 1) {
            return false;
        }
        squarings += 1;
    }
}

/// x^(2^(n-1)), for the same kind of `exponents`.
pub(super) const fn root_of_x(exponents: &[usize]) -> Limbs {
    let mut power = [0; WORDS];
    power[0] = 0b10;
    let mut squarings = 1;
    while squarings < exponents[0] {
        power = square(&power, exponents);
        squarings += 1;
    }
    let mut root = Limbs::ZERO;
    root.0.copy_from_slice(power.split_at(MAX_LIMBS).0);
    root
}

const fn square(a: &Polynomial, exponents: &[usize]) -> Polynomial {
    let degree = exponents[0];
    let mut square = [0; WORDS];
    let mut i = 0;
    while 32 * i < degree {
        let mut word = a[i / 2] >> (i % 2 * 32) & 0xffff_ffff;
        let mut width = 16;
        while width > 0 {
            word = (word | word << width) & (u64::MAX / ((1 << width) + 1));
            width /= 2;
        }
        square[i] = word;
        i += 1;
    }
    // Cancels the excess a word at a time. A high middle term puts some of it back.
    let mut shift = degree.next_multiple_of(64);
    while shift > 0 {
        shift -= 64;
        let mut excess = word_at(&square, degree + shift);
        while excess != 0 {
            add_multiple(&mut square, exponents, excess, shift);
            excess = word_at(&square, degree + shift);
        }
    }
    square
}

/// Euclid's algorithm, for polynomials of at most `bound` bits.
const fn are_coprime(mut a: Polynomial, mut b: Polynomial, bound: usize) -> bool {
    let (mut a_len, mut b_len) = (bit_len(&a, bound), bit_len(&b, bound));
    while b_len > 0 {
        while a_len >= b_len {
            let mut i = 0;
            while 64 * i < b_len {
                add_word(&mut a, b[i], 64 * i + a_len - b_len);
                i += 1;
            }
            a_len = bit_len(&a, a_len);
        }
        (a, b, a_len, b_len) = (b, a, b_len, a_len);
    }
    a_len == 1
}

/// Adds `word` times the modulus times x^`shift`.
const fn add_multiple(a: &mut Polynomial, exponents: &[usize], word: u64, shift: usize) {
    let mut i = 0;
    while i < exponents.len() {
        add_word(a, word, exponents[i] + shift);
        i += 1;
    }
}

const fn add_word(a: &mut Polynomial, word: u64, position: usize) {
    a[position / 64] ^= word << (position % 64);
    a[position / 64 + 1] ^= word >> 1 >> (63 - position % 64);
}

const fn word_at(a: &Polynomial, position: usize) -> u64 {
    a[position / 64] >> (position % 64) | a[position / 64 + 1] << 1 << (63 - position % 64)
}

/// The degree plus one, which is at most `bound`.
const fn bit_len(a: &Polynomial, bound: usize) -> usize {
    let mut i = bound / 64;
    while i > 0 && a[i] == 0 {
        i -= 1;
    }
    64 * i + 64 - a[i].leading_zeros() as usize
}
