//! Known answers, masks, and what each verifier accepts.

use std::convert::Infallible;
use std::{fmt, thread};

use glp_signature::rand_core::{TryCryptoRng, TryRng};
use glp_signature::signature::{
    Keypair, MultipartSigner, MultipartVerifier, RandomizedSigner, Signer, Verifier,
};
use glp_signature::{Backend, Error, Parameters, Signature, SigningKey};
use rand::SeedableRng;
use rand::rngs::StdRng;
use sha2::{Digest, Sha256};

use crate::cause;
use crate::oracle::{self, CODES, RESPONSE, SLOTS};

/// A random source that gives one byte for ever, or fails.
struct Stuck<E>(Result<u8, E>);

impl<E: std::error::Error + Copy> TryRng for Stuck<E> {
    type Error = E;

    fn try_next_u32(&mut self) -> Result<u32, E> {
        self.0.map(u32::from)
    }

    fn try_next_u64(&mut self) -> Result<u64, E> {
        self.0.map(u64::from)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), E> {
        self.0.map(|byte| bytes.fill(byte))
    }
}

impl<E: std::error::Error + Copy> TryCryptoRng for Stuck<E> {}

fn stuck_at(byte: u8) -> Stuck<Infallible> {
    Stuck(Ok(byte))
}

#[test]
fn known_answers_for_the_default_a() {
    for backend in Backend::available() {
        let parameters = Parameters::default().with_backend(backend);
        assert_eq!(
            parameters.a().coefficients()[..3],
            [3_738_936, 2_837_437, 192_462]
        );
        let mut digests: [Sha256; 4] = Default::default();
        for seed in 0..20 {
            let key = SigningKey::generate(&mut stuck_at(seed)).with_parameters(parameters.clone());
            let message = vec![seed; 33 * usize::from(seed)];
            digests[0].update(key.as_bytes());
            digests[1].update(key.verifying_key());
            digests[2].update(key.sign(&message));
            digests[3].update(key.sign_with_rng(&mut stuck_at(0xa5), &message));
        }
        assert_eq!(
            digests.map(|digest| hex::encode(digest.finalize())),
            [
                "0c2910808889d3a618fb0ff5fd05a5f4a62a2bf014e66f94659a22be48565618",
                "2017c6cfb8632803b0333e48ccd0e2927c7f15b640ab929176730992e779a346",
                "ab55fec423ee9646cc32075ee6c27b675f5e1c55b1545a4af7a55a6b913dee31",
                "877a411f07d598c2745712614aef19f438335db8370aefb929cfb25684cb00c6"
            ]
        );
    }
}

#[test]
fn honest_signatures_verify_and_fill_their_range() {
    let mut rng = StdRng::seed_from_u64(2);
    let (mut least, mut most) = (0, 0);
    for (length, backend) in (0..1000).zip(Vec::from_iter(Backend::available()).iter().cycle()) {
        let parameters = Parameters::default().with_backend(*backend);
        let key = SigningKey::generate(&mut rng).with_parameters(parameters);
        let (public, message) = (key.verifying_key(), vec![7; length]);
        let signature = key.sign_with_rng(&mut rng, &message);
        public.verify(&message, &signature).unwrap();
        public.verify_compatible(&message, &signature).unwrap();
        for z in (0..512).map(|i| oracle::integer(&signature.as_ref()[RESPONSE..], i)) {
            (least, most) = (least.min(z), most.max(z));
        }
    }
    // -16352 could come from no mask for some keys, so it would tell them apart.
    assert_eq!((least, most), (-16351, 16352));
}

#[test]
fn a_stuck_random_source_never_repeats_a_mask() {
    let key = SigningKey::from_seed(&[1; 32]);
    let other_a = key.clone().with_parameters(Parameters::from_seed(b"other"));
    let other_key = SigningKey::from_seed(&[2; 32]);
    let mut signatures = Vec::new();
    for key in [&key, &other_a, &other_key] {
        for message in 0..20 {
            for byte in [0, 1] {
                signatures.push(key.sign_with_rng(&mut stuck_at(byte), &[message]));
            }
        }
    }
    // Two responses with one mask differ by at most 64 everywhere.
    let z1 = |signature: &Signature, i| oracle::integer(&signature.as_ref()[RESPONSE..], i);
    for (index, first) in signatures.iter().enumerate() {
        for second in &signatures[..index] {
            assert!((0..512).any(|i| z1(first, i).abs_diff(z1(second, i)) > 64));
        }
    }
}

#[test]
fn a_failing_random_source_is_an_error() {
    let mut broken = Stuck(Err(fmt::Error));
    assert_eq!(SigningKey::try_generate(&mut broken), Err(fmt::Error));
    let signed = SigningKey::from_seed(&[1; 32]).try_sign_with_rng(&mut broken, b"");
    assert_eq!(cause(signed), Some(Error::Randomness));
}

#[test]
fn the_strict_verifier_refuses_every_flipped_bit() {
    let key = SigningKey::from_seed(&[3; 32]);
    let (public, signature) = (key.verifying_key(), key.sign(b"message"));
    let (mut malleable_codes, mut malleable_slots) = (0, 0);
    for bit in 0..8 * signature.as_ref().len() {
        let mut bytes = *signature.as_bytes();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let Ok(altered) = Signature::from_bytes(&bytes) else {
            continue;
        };
        let strict = cause(public.verify(b"message", &altered));
        assert!(strict.is_some(), "bit {bit}");
        if public.verify_compatible(b"message", &altered).is_ok() {
            assert_eq!(strict, Some(Error::NotCanonical));
            match bit / 8 {
                CODES..SLOTS => malleable_codes += 1,
                SLOTS.. => malleable_slots += 1,
                _ => panic!("bit {bit} is not bound"),
            }
        }
    }
    assert!(malleable_codes > 300, "{malleable_codes}");
    assert_eq!(malleable_slots, 96);
}

#[test]
fn parts_are_signed_as_one_message() {
    let key = SigningKey::from_seed(&[4; 32]);
    let signature = key.multipart_sign(&[b"mes", b"", b"sage"]);
    assert_eq!(signature, key.sign(b"message"));
    let public = key.verifying_key();
    public
        .multipart_verify(&[b"m", b"essage"], &signature)
        .unwrap();
    assert_eq!(
        cause(public.verify(b"massage", &signature)),
        Some(Error::Mismatch)
    );
}

#[test]
fn a_long_message_needs_no_stack() {
    let round_trip = || {
        let (key, message) = (SigningKey::from_seed(&[5; 32]), vec![1; 16 << 20]);
        key.verifying_key().verify(&message, &key.sign(&message))
    };
    let small = thread::Builder::new().stack_size(256 << 10);
    small.spawn(round_trip).unwrap().join().unwrap().unwrap();
}

#[test]
fn debug_shows_nothing_of_a_secret() {
    let [first, second] = [1, 2].map(|seed| SigningKey::from_seed(&[seed; 32]));
    assert_ne!(first, second);
    assert_eq!(format!("{first:?}"), format!("{second:?}"));
}
