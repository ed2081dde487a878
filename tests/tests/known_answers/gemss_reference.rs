//! The 24 sets of the round-3 GeMSS code, against what that code produces.

use gemss::runtime::SigningKey;
use gemss::signature::{Keypair, RandomizedSigner, Verifier};
use gemss::{Backend, ParameterSet, Parameters, kat};
use gemss_tests::{Record, ScriptedRng, read_records};
use sha2::Sha256;
use sha3::{Digest, Sha3_256};

/// Each set, with its line of NIST digests.
fn sets() -> Vec<(Parameters, Record)> {
    let named = |record: Record| (record.text("set").parse().unwrap(), record);
    let sets: Vec<_> = read_records("gemss/nist-kat.txt")
        .into_iter()
        .map(named)
        .collect();
    assert_eq!(sets.len(), 24);
    sets
}

fn vectors(set: Parameters) -> Vec<Record> {
    read_records(&format!("gemss/{set}.txt"))
}

fn check_vectors(set: Parameters, backend: Backend) {
    for record in vectors(set) {
        let (message, script) = (record.bytes("msg"), record.bytes("rng"));
        let key = SigningKey::from_bytes_with_backend(set, &record.bytes("sk"), backend).unwrap();
        let public = key.verifying_key();
        let digest = hex::encode(Sha3_256::digest(public.as_bytes()));
        assert_eq!(digest, record.text("pk_sha3_256"), "{set} on {backend}");

        let mut rng = ScriptedRng::new(script.as_slice());
        let signature = key.sign_with_rng(&mut rng, &message).unwrap();
        assert_eq!(
            hex::encode(&signature),
            record.text("sig"),
            "{set} on {backend}"
        );
        assert_eq!(rng.script, [], "{set} on {backend} left randomness unused");
        assert_eq!(
            public.verify(&message, &signature),
            Ok(()),
            "{set} on {backend}"
        );
        assert!(public.verify(b"another message", &signature).is_err());
    }
}

fn check_first_nist_record(set: Parameters, digests: &Record, backend: Backend) {
    let record = kat::inputs().next().unwrap().answer(set, backend).unwrap();
    let digest = hex::encode(Sha256::digest(record.to_string()));
    assert_eq!(
        digest,
        digests.text("first_record_sha256"),
        "{set} on {backend}"
    );
}

fn check_ten_nist_records(set: Parameters, digests: &Record) {
    let records = kat::inputs()
        .take(10)
        .map(|input| input.answer(set, Backend::current()));
    let mut file = Vec::new();
    kat::write_response(&mut file, kat::algorithm_name(&set), records).unwrap();
    let digest = hex::encode(Sha256::digest(file));
    assert_eq!(digest, digests.text("ten_record_rsp_sha256"), "{set}");
}

fn is_quick(set: Parameters) -> bool {
    set.numbers().degree == 17 || set.name() == Some("bluegemss128")
}

#[test]
fn vectors_of_every_set() {
    for (set, _) in sets() {
        check_vectors(set, Backend::current());
    }
}

#[test]
fn first_nist_record_of_every_set() {
    for (set, digests) in sets() {
        check_first_nist_record(set, &digests, Backend::current());
    }
}

#[test]
fn quick_sets_on_every_backend() {
    for (set, digests) in sets().into_iter().filter(|&(set, _)| is_quick(set)) {
        for backend in Backend::available() {
            check_vectors(set, backend);
            check_first_nist_record(set, &digests, backend);
        }
    }
}

#[test]
#[ignore = "the large degrees take minutes on the portable backend"]
fn slow_sets_on_every_backend() {
    for (set, digests) in sets().into_iter().filter(|&(set, _)| !is_quick(set)) {
        for backend in Backend::available() {
            check_vectors(set, backend);
            check_first_nist_record(set, &digests, backend);
        }
    }
}

#[test]
fn response_file_of_one_set() {
    let wanted = |(set, _): &(Parameters, Record)| set.name() == Some("redgemss128");
    let (set, digests) = sets().into_iter().find(wanted).unwrap();
    check_ten_nist_records(set, &digests);
}

#[test]
#[ignore = "240 keys and a gigabyte of hexadecimal"]
fn response_files_of_every_set() {
    for (set, digests) in sets() {
        check_ten_nist_records(set, &digests);
    }
}

#[test]
fn typed_keys_give_the_same_answers() {
    fn check<P: ParameterSet>() {
        for record in vectors(P::PARAMETERS) {
            let (message, script) = (record.bytes("msg"), record.bytes("rng"));
            let key = gemss::SigningKey::<P>::from_bytes(&record.bytes("sk")).unwrap();
            let public = key.verifying_key();
            let digest = hex::encode(Sha3_256::digest(public.as_bytes()));
            assert_eq!(digest, record.text("pk_sha3_256"));
            let mut rng = ScriptedRng::new(script.as_slice());
            let signature = key.try_sign_with_rng(&mut rng, &message).unwrap();
            assert_eq!(hex::encode(&signature), record.text("sig"));
            public.verify(&message, &signature).unwrap();
        }
    }
    check::<gemss::RedGemss128>();
    check::<gemss::MagentaGemss192>();
    check::<gemss::InnerDualModeMs128>();
}

#[test]
fn requests_have_the_sizes_of_the_reference() {
    let set = gemss::RedGemss128::PARAMETERS;
    let record = &vectors(set)[2];
    let script = [record.bytes("sk"), record.bytes("rng")].concat();
    let mut rng = ScriptedRng::new(script.as_slice());
    let key = SigningKey::try_generate(set, &mut rng).unwrap();
    let (_, attempts) = key
        .sign_counting_attempts(&mut rng, &record.bytes("msg"))
        .unwrap();
    assert_eq!(rng.requests, [16, 3, 2, 23, 3, 2, 3, 2, 3, 2]);
    assert_eq!(attempts, 4);
}
