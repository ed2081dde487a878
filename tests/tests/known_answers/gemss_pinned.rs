//! Answers of this project's own, for what has no published vector. Stored keys and signatures must
//! open in every later release, so these never change.

use gemss::runtime::SigningKey;
use gemss::{Backend, Parameters};
use gemss_tests::{Record, read_records, seeded_rng};
use sha3::{Digest, Sha3_256};

const MESSAGE: &[u8] = b"pinned";

fn pinned() -> Vec<(Parameters, Record)> {
    let named = |record: Record| (record.text("set").parse().unwrap(), record);
    read_records("gemss/pinned.txt")
        .into_iter()
        .map(named)
        .collect()
}

fn check(set: Parameters, record: &Record, backend: Backend) {
    let key = SigningKey::generate(set, &mut seeded_rng(0)).with_backend(backend);
    let public = key.verifying_key();
    let digest = hex::encode(Sha3_256::digest(public.as_bytes()));
    assert_eq!(digest, record.text("pk_sha3_256"), "{set} on {backend}");
    let signatures = [
        ("deterministic", key.sign(MESSAGE)),
        ("randomized", key.sign_with_rng(&mut seeded_rng(1), MESSAGE)),
    ];
    for (kind, signature) in signatures {
        let signature = signature.unwrap();
        assert_eq!(
            hex::encode(&signature),
            record.text(kind),
            "{set} on {backend}, {kind}"
        );
        assert_eq!(
            public.verify(MESSAGE, &signature),
            Ok(()),
            "{set} on {backend}"
        );
    }
}

/// A rough measure of the work in a signature.
fn work(set: Parameters) -> f64 {
    let numbers = set.numbers();
    set.expected_attempts() * numbers.degree as f64 * (numbers.n as f64).powi(2)
}

const LIGHT: f64 = 5e6;
const HEAVY: f64 = 2e8;

#[test]
fn every_named_set_is_pinned() {
    let pinned = pinned();
    for set in Parameters::all() {
        assert!(
            pinned.iter().any(|(other, _)| other.name() == set.name()),
            "{set}"
        );
    }
}

#[test]
fn light_sets_on_every_backend() {
    for (set, record) in pinned().iter().filter(|&&(set, _)| work(set) < LIGHT) {
        Backend::available().for_each(|backend| check(*set, record, backend));
    }
}

#[test]
fn middling_sets() {
    for (set, record) in pinned()
        .iter()
        .filter(|&&(set, _)| (LIGHT..HEAVY).contains(&work(set)))
    {
        check(*set, record, Backend::current());
    }
}

#[test]
#[ignore = "large degrees and many attempts"]
fn heavy_sets() {
    for (set, record) in pinned().iter().filter(|&&(set, _)| work(set) >= HEAVY) {
        check(*set, record, Backend::current());
    }
}
