//! NIST Gui, against what its reference code produces.

use gemss::Backend;
use gemss::gui::Parameters;
use gemss::gui::runtime::{SigningKey, VerifyingKeyRef};
use gemss::kat::Drbg;
use gemss_tests::read_records;
use sha2::Sha384;
use sha3::{Digest, Sha3_256};

fn generator(label: &str) -> Drbg {
    Drbg::new(&Sha384::digest(label).into())
}

/// Checks the keys of `set`, and up to `most` signatures with a salt and without.
fn check(name: &str, backend: Backend, most: usize) {
    let set: Parameters = name.parse().unwrap();
    let records = read_records("gui/keys.txt");
    let digests = records
        .iter()
        .find(|keys| keys.text("set") == name)
        .unwrap();
    let drawn = SigningKey::try_generate(set, &mut generator(&format!("{name} key 1"))).unwrap();
    assert_eq!(
        Sha3_256::digest(drawn.as_bytes())[..],
        digests.bytes("sk_sha3_256"),
        "{name}"
    );

    for (set, purpose) in [(set, "sign"), (set.unsalted(), "unsalted")] {
        let key = SigningKey::from_bytes_with_backend(set, drawn.as_bytes(), backend).unwrap();
        let public = key.verifying_key().into_bytes();
        assert_eq!(
            Sha3_256::digest(&public)[..],
            digests.bytes("pk_sha3_256"),
            "{set} on {backend}"
        );
        let public = VerifyingKeyRef::new(set, &public)
            .unwrap()
            .with_backend(backend);
        for (index, record) in read_records(&format!("gui/{set}.txt")).iter().enumerate() {
            let (message, mut signature) = (record.bytes("msg"), record.bytes("sig"));
            if index < most {
                let rng = &mut generator(&format!("{name} {purpose} {index}"));
                assert_eq!(
                    key.sign_with_rng(rng, &message).unwrap(),
                    signature,
                    "{set} on {backend}"
                );
            }
            assert_eq!(
                public.verify(&message, &signature),
                Ok(()),
                "{set} on {backend}"
            );
            signature[2 * index] ^= 1;
            assert!(public.verify(&message, &signature).is_err());
        }
    }
}

#[test]
fn gui184_matches_on_every_backend() {
    Backend::available().for_each(|backend| check("gui184", backend, usize::MAX));
}

#[test]
fn gui312_matches() {
    check("gui312", Backend::current(), usize::MAX);
}

#[test]
fn gui448_matches() {
    check("gui448", Backend::current(), usize::MAX);
}

#[test]
#[ignore = "the portable backend takes seconds for each signature"]
fn the_larger_sets_match_on_every_backend() {
    for name in ["gui312", "gui448"] {
        Backend::available().for_each(|backend| check(name, backend, 1));
    }
}
