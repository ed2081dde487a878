//! Many messages, long messages and many threads.

use std::io::{self, Read};
use std::sync::Barrier;
use std::thread;

use gemss::runtime::SigningKey;
use gemss::{Backend, Error};
use gemss_tests::{Scheme, seeded_rng};
use sha3::{Digest, Sha3_256};

use crate::allocator::peak_bytes;
use crate::key;

fn sign_and_verify(name: &str, count: u32) {
    let scheme = Scheme::named(name);
    let key = key(&scheme);
    let public = key.public();
    let accepts = scheme.read_public_key(&public, Backend::current()).unwrap();
    for message in (0..count).map(u32::to_le_bytes) {
        assert!(
            accepts(&message, &key.sign(&message)),
            "{name}: {message:?}"
        );
    }
}

/// In a field this small, events of probability 2^-n happen too.
#[test]
#[ignore = "300,000 signatures"]
fn a_hundred_thousand_messages() {
    for name in [
        "magentagemss128",
        "hfev128-n14-d17-minus3-v6-ite2-s0",
        "glp512",
    ] {
        sign_and_verify(name, 100_000);
    }
}

#[test]
fn the_empty_message() {
    for scheme in Scheme::quick() {
        let key = key(&scheme);
        let (public, signature) = (key.public(), key.sign(&[]));
        let accepts = scheme.read_public_key(&public, Backend::current()).unwrap();
        assert!(
            accepts(&[], &signature) && !accepts(&[0], &signature),
            "{scheme}"
        );
    }
}

/// Streams `len` bytes, and returns their digest.
fn stream(len: u64) -> Vec<u8> {
    let key = SigningKey::generate("redgemss128".parse().unwrap(), &mut seeded_rng(1));
    let public = key.verifying_key();
    let digest = |len| {
        let mut hasher = key.parameters().hasher();
        io::copy(&mut io::repeat(b'a').take(len), &mut hasher).unwrap();
        hasher.finish()
    };
    let ((digest, other), hashing_peak) = peak_bytes(|| (digest(len), digest(len % (1 << 20) + 1)));
    assert_eq!(hashing_peak, 0);
    let (signature, signing_peak) = peak_bytes(|| key.sign_digest(&digest).unwrap());
    assert!((1..1 << 20).contains(&signing_peak), "{signing_peak}");
    assert_eq!(public.verify_digest(&digest, &signature), Ok(()));
    assert_eq!(
        public.verify_digest(&other, &signature),
        Err(Error::InvalidSignature)
    );
    digest.as_bytes().to_vec()
}

#[test]
fn streaming_takes_constant_memory() {
    for len in [0, 3 << 20] {
        assert_eq!(stream(len as u64), Sha3_256::digest(vec![b'a'; len])[..]);
    }
}

#[test]
#[ignore = "hashes over 4 GiB"]
fn a_message_of_over_four_gibibytes() {
    // From `openssl dgst -sha3-256`.
    let expected = "b85c3f14587e979cc7e2531b7556b06ae69b9e873c86f949eeb81761ec4f9e69";
    assert_eq!(hex::encode(stream((1 << 32) + 5)), expected);
}

#[test]
fn one_key_serves_many_threads() {
    const THREADS: u8 = 16;
    for scheme in Scheme::quick() {
        // The shared key is fresh, so that the threads race to be its first user.
        let (alone, shared) = (key(&scheme), key(&scheme));
        let (public, start) = (alone.public(), Barrier::new(THREADS.into()));
        let accepts = scheme.read_public_key(&public, Backend::current()).unwrap();
        let work = |thread| {
            start.wait();
            assert!(shared.public() == public, "{scheme}");
            let signatures = [0, 1, 2, 3].map(|round| shared.sign(&[thread, round]));
            assert!(
                (0..)
                    .zip(&signatures)
                    .all(|(round, s)| accepts(&[thread, round], s))
            );
            signatures
        };
        let results: Vec<_> = thread::scope(|scope| {
            let threads: Vec<_> = (0..THREADS)
                .map(|id| scope.spawn(move || work(id)))
                .collect();
            threads
                .into_iter()
                .map(|thread| thread.join().unwrap())
                .collect()
        });
        for (thread, signatures) in (0..).zip(results) {
            assert_eq!(signatures[3], alone.sign(&[thread, 3]), "{scheme}");
        }
    }
}
