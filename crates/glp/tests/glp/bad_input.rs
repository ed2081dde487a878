//! Short, long and out-of-range bytes.

use glp_signature::signature::Verifier;
use glp_signature::{Error, Signature, SigningKey, VerifyingKey};

use crate::cause;
use crate::oracle::{CODES, RESPONSE, SLOTS};

fn zeros_with(len: usize, offset: usize, patch: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; len];
    bytes[offset..][..patch.len()].copy_from_slice(patch);
    bytes
}

#[test]
fn every_other_length_is_refused() {
    for actual in 0..2000 {
        let bytes = vec![0; actual];
        for (what, expected, error) in [
            ("secret key", 256, SigningKey::from_bytes(&bytes).err()),
            ("public key", 1536, VerifyingKey::from_bytes(&bytes).err()),
            ("signature", 1184, cause(Signature::try_from(&bytes[..]))),
        ] {
            let length = Error::Length {
                what,
                expected,
                actual,
            };
            assert_eq!(error, (actual != expected).then_some(length));
        }
    }
    let message = Signature::from_bytes(&[0; 100]).unwrap_err().to_string();
    assert_eq!(message, "a GLP signature has 1184 bytes, not 100");
}

#[test]
fn a_secret_field_of_three_is_refused_anywhere() {
    for field in 0..1024 {
        let bytes = zeros_with(256, field / 4, &[3 << (2 * (field % 4))]);
        assert_eq!(SigningKey::from_bytes(&bytes), Err(Error::SecretKeyRange));
    }
    assert!(SigningKey::from_bytes(&[0b01_10_01_10; 256]).is_ok());
}

#[test]
fn a_public_coefficient_must_be_below_the_modulus() {
    for index in 0..512 {
        for (value, is_valid) in [(8_383_488, true), (8_383_489, false), (0xff_ffff, false)] {
            let bytes = zeros_with(1536, 3 * index, &u32::to_le_bytes(value)[..3]);
            let error = VerifyingKey::from_bytes(&bytes).err();
            assert_eq!(error, (!is_valid).then_some(Error::PublicKeyRange));
        }
    }
}

#[test]
fn responses_and_used_slots_must_be_in_range() {
    for value in [i16::MIN, -16353, -16352, 16352, 16353, i16::MAX] {
        let expected = (value.unsigned_abs() > 16352).then_some(Error::ResponseRange);
        for index in 0..512 {
            let bytes = zeros_with(1184, RESPONSE + 2 * index, &value.to_le_bytes());
            assert_eq!(Signature::from_bytes(&bytes).err(), expected);
        }
        let mut bytes = zeros_with(1184, SLOTS + 2, &value.to_le_bytes());
        bytes[CODES] = 0b0011;
        assert_eq!(Signature::from_bytes(&bytes).err(), None);
        bytes[CODES] = 0b1111;
        assert_eq!(Signature::from_bytes(&bytes).err(), expected);
    }
}

#[test]
fn a_seventh_escape_is_refused() {
    let parse = |codes: &[u8]| Signature::from_bytes(&zeros_with(1184, CODES, codes)).err();
    assert_eq!(parse(&[0xff, 0x0f]), None);
    assert_eq!(parse(&[0xff, 0x3f]), Some(Error::TooManyEscapes));
    assert_eq!(parse(&[0xff; 128]), Some(Error::TooManyEscapes));
}

#[test]
fn the_largest_values_overflow_nothing() {
    let key = VerifyingKey::from_bytes(&8_383_488_u32.to_le_bytes()[..3].repeat(512)).unwrap();
    for (hash, z1) in [(0, 16352_i16), (0, -16352), (0xff, 16352), (0xff, -16352)] {
        let bytes = [
            &[hash; 20][..],
            &z1.to_le_bytes().repeat(512),
            &[0x55; 128],
            &[0; 12],
        ];
        let signature = Signature::from_bytes(&bytes.concat()).unwrap();
        assert_eq!(cause(key.verify(b"", &signature)), Some(Error::Mismatch));
    }
}
