//! DualModeMS128, against what the code of NIST's first round produces.

use gemss::dual_mode::Parameters;
use gemss::dual_mode::runtime::{SigningKey, VerifyingKey};
use gemss::kat::Drbg;
use gemss::{Backend, Error};
use gemss_tests::{Record, read_records};
use sha3::{Digest, Sha3_256};

fn generator(record: &Record, key: &str) -> Drbg {
    Drbg::new(&record.bytes(key).try_into().unwrap())
}

fn check(name: &str, signing_backends: impl Iterator<Item = Backend>) {
    let set: Parameters = name.parse().unwrap();
    let records = read_records(&format!("dualmodems/{name}.txt"));
    let (keys, signatures) = records.split_first().unwrap();
    let drawn = SigningKey::try_generate(set, &mut generator(keys, "keyseed")).unwrap();
    let bytes = drawn.as_bytes();
    assert_eq!(bytes.len().to_string(), keys.text("sk_len"));
    for (part, digest) in [
        (&bytes[..29_080], "inner_sk_sha3_256"),
        (&bytes[29_080..1_261_976], "equations_sha3_256"),
        (bytes, "sk_sha3_256"),
    ] {
        assert_eq!(
            hex::encode(Sha3_256::digest(part)),
            keys.text(digest),
            "{digest}"
        );
    }
    assert_eq!(drawn.verifying_key().as_bytes(), keys.bytes("pk"));

    for backend in signing_backends {
        let key = SigningKey::from_bytes(set, bytes)
            .unwrap()
            .with_backend(backend);
        for record in signatures {
            let signature =
                key.sign_with_rng(&mut generator(record, "signseed"), &record.bytes("msg"));
            assert!(
                signature.unwrap() == record.bytes("sig"),
                "{name} on {backend}"
            );
        }
    }
    for backend in Backend::available() {
        let public = VerifyingKey::from_bytes(set, &keys.bytes("pk"))
            .unwrap()
            .with_backend(backend);
        for record in signatures {
            let signature = record.bytes("sig");
            assert_eq!(
                public.verify(&record.bytes("msg"), &signature),
                Ok(()),
                "{backend}"
            );
            assert_eq!(
                public.verify(b"another", &signature),
                Err(Error::InvalidSignature)
            );
        }
    }
}

#[test]
fn the_small_tree_matches() {
    check("dualmodems128-tau10", [Backend::current()].into_iter());
}

#[test]
#[ignore = "a full-size tree, and signing on the portable backend"]
fn the_full_size_set_matches_on_every_backend() {
    check("dualmodems128", Backend::available());
}
