//! The scheme as it is defined, with no thought for speed.

use glp_signature::ring::Polynomial;
use sha2::{Digest, Sha512};

pub(crate) const P: i64 = 8_383_489;
pub(crate) const RESPONSE: usize = 20;
pub(crate) const CODES: usize = 1044;
pub(crate) const SLOTS: usize = 1172;

pub(crate) fn product(a: &Polynomial, b: &Polynomial) -> Polynomial {
    let mut sums = [0; 1024];
    for (i, &a) in a.coefficients().iter().enumerate() {
        for (j, &b) in b.coefficients().iter().enumerate() {
            sums[i + j] += i64::from(a) * i64::from(b);
        }
    }
    Polynomial::from_fn(|i| ((sums[i] - sums[i + 512]) % P) as i32)
}

pub(crate) fn field(bytes: &[u8], index: usize) -> u8 {
    bytes[index / 4] >> (2 * (index % 4)) & 3
}

pub(crate) fn secret(bytes: &[u8]) -> Polynomial {
    Polynomial::from_fn(|i| 1 - i32::from(field(bytes, i)))
}

pub(crate) fn public(bytes: &[u8]) -> Polynomial {
    Polynomial::from_fn(|i| {
        i32::from_le_bytes([bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2], 0])
    })
}

pub(crate) fn integer(bytes: &[u8], index: usize) -> i32 {
    i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]).into()
}

pub(crate) fn centred(residue: i32) -> i32 {
    residue - if residue > 4_191_744 { P as i32 } else { 0 }
}

/// The verifier of lattisigns512, for a signature that is in range.
pub(crate) fn accepts(a: &Polynomial, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let bit = |index: usize| usize::from(signature[index / 8] >> (index % 8) & 1);
    let c = Polynomial::from_fn(|i| {
        let group: usize = (0..5).map(|place| bit(5 * (i / 16) + place) << place).sum();
        i32::from(group == i % 16) - i32::from(group == i % 16 + 16)
    });
    let z1 = Polynomial::from_fn(|i| integer(&signature[RESPONSE..], i));
    let mut slots = (0..6).map(|slot| integer(&signature[SLOTS..], slot));
    let z2 = Polynomial::from_fn(|i| match field(&signature[CODES..], i) {
        3 => slots.next().unwrap(),
        code => [0, 16352, -16352][usize::from(code)],
    });
    let w = &(&product(a, &z1) - &product(&public(public_key), &c)) + &z2;
    let high = w
        .coefficients()
        .map(|x| (centred(x) + 16352).div_euclid(32705) as u8);
    Sha512::new_with_prefix(high)
        .chain_update(message)
        .finalize()[..20]
        == signature[..20]
}
