//! NIST Gui through its public interface.

use std::io::{self, Read};

use gemss::gui::runtime::{SigningKey, VerifyingKey, VerifyingKeyRef};
use gemss::gui::{self, Gui184, Gui184Unsalted, Parameters, Signature};
use gemss::signature::{
    DigestSigner, DigestVerifier, Keypair, MultipartSigner, RandomizedSigner, Signer, Verifier,
};
use gemss::{Error, Item, MessageHasher};
use gemss_tests::{ScriptedRng, seeded_rng};
use sha3::{Digest, Sha3_256};

fn key(name: &str) -> SigningKey {
    SigningKey::from_seed(name.parse().unwrap(), &[7; 16]).unwrap()
}

#[test]
fn names_sizes_and_estimates() {
    let row = |set: &Parameters| {
        assert_eq!(set.to_string().to_uppercase().parse(), Ok(*set));
        let (keys, signature) = (
            [set.secret_key_len(), set.public_key_len()],
            set.signature_len(),
        );
        format!(
            "{set} {keys:?} {signature} {:.0}",
            set.attack_estimate().key_recovery()
        )
    };
    assert_eq!(
        Parameters::all().iter().map(row).collect::<Vec<_>>(),
        [
            "gui184 [14985, 422122] 45 54",
            "gui312 [41755, 1990045] 63 67",
            "gui448 [94757, 5903405] 83 77",
            "gui184-unsalted [14985, 422122] 29 54",
            "gui312-unsalted [41755, 1990045] 47 67",
            "gui448-unsalted [94757, 5903405] 67 77",
        ]
    );
    assert!("gui185".parse::<Parameters>().is_err());
}

/// Users store these, so they must not change.
#[test]
fn seeded_keys_and_deterministic_signatures_are_pinned() {
    let mut hash = Sha3_256::new();
    for key in [key("gui184"), key("gui184-unsalted")] {
        hash.update(key.as_bytes());
        hash.update(key.sign(b"message").unwrap());
    }
    assert_eq!(
        hex::encode(hash.finalize()),
        "36119e4b190aaab4bac784b0505f8c243ec0a06a95c848faadafa1a81744e413"
    );
}

#[test]
fn the_traits_agree_with_the_run_time_keys() {
    let typed = gui::SigningKey::<Gui184>::from_seed(&[7; 16]).unwrap();
    assert_eq!(typed.as_runtime(), &key("gui184"));
    assert_eq!(
        format!("{:?}", typed.as_runtime()),
        "SigningKey(gui184, ..)"
    );
    let feed = |hasher: &mut MessageHasher| {
        hasher.update(b"message");
        Ok(())
    };
    let signature = typed.sign(b"message");
    assert_eq!(signature.as_ref(), key("gui184").sign(b"message").unwrap());
    assert_eq!(signature, typed.multipart_sign(&[b"mes", b"sage"]));
    assert_eq!(signature, typed.try_sign_digest(feed).unwrap());

    let public = gui::VerifyingKey::<Gui184>::from_bytes(typed.verifying_key().as_bytes()).unwrap();
    let random = typed.sign_with_rng(&mut seeded_rng(1), b"message");
    assert_ne!(random, signature);
    public.verify_digest(feed, &random).unwrap();
    assert!(public.verify(b"massage", &random).is_err());
    assert_eq!(Signature::try_from(random.as_ref()).as_ref(), Ok(&random));
    assert!(Signature::<Gui184Unsalted>::try_from(random.as_ref()).is_err());
}

#[test]
fn every_bit_of_a_signature_counts() {
    for key in [key("gui184"), key("gui184-unsalted")] {
        let (set, public) = (key.parameters(), key.verifying_key());
        let signature = key.sign(b"message").unwrap();
        let signed = set.attach(&signature, b"message");
        assert!(signed.starts_with(b"message"));
        assert_eq!(public.open(&signed), Ok(&b"message"[..]));
        for bit in 0..8 * signed.len() {
            let mut signed = signed.clone();
            signed[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(public.open(&signed), Err(Error::InvalidSignature));
        }
        assert!(matches!(
            public.open(&signature[1..]),
            Err(Error::ShortSignedMessage { .. })
        ));
        assert!(matches!(
            public.verify(b"message", &signed),
            Err(Error::Length { .. })
        ));
    }
}

#[test]
fn malformed_input_names_its_fault() {
    let key = key("gui184");
    let set = key.parameters();
    let fault = |zeroed: std::ops::Range<usize>| {
        let mut bytes = key.as_bytes().to_vec();
        bytes[zeroed].fill(0);
        SigningKey::from_bytes(set, &bytes).unwrap_err().to_string()
    };
    // A column of each matrix, the coefficient of X^33, and the last byte.
    assert!(fault(0..25).ends_with("has no inverse"));
    assert!(fault(5025..5048).ends_with("has no inverse"));
    assert!(fault(9625..9648).ends_with("leading coefficient is zero"));
    assert!(fault(14_984..14_985).ends_with("is not 16"));
    assert!(matches!(
        SigningKey::from_bytes(set, &[]),
        Err(Error::Length { .. })
    ));
    assert!(matches!(
        SigningKey::from_seed(set, &[0; 15]),
        Err(Error::Length {
            item: Item::Seed,
            ..
        })
    ));

    let mut public = key.verifying_key().into_bytes();
    assert!(matches!(
        VerifyingKeyRef::new(set, &public[1..]),
        Err(Error::Length { .. })
    ));
    *public.last_mut().unwrap() = 0;
    assert!(matches!(
        VerifyingKey::from_bytes(set, &public),
        Err(Error::DamagedKey {
            item: Item::PublicKey,
            ..
        })
    ));

    let other = Parameters::all()[1].hasher().finish();
    assert_eq!(key.sign_digest(&other), Err(Error::WrongHash));
    assert_eq!(
        key.verifying_key().verify_digest(&other, &[0; 45]),
        Err(Error::WrongHash)
    );
}

#[test]
fn a_stuck_or_failing_generator_is_an_error() {
    let stuck = || ScriptedRng::new(io::repeat(1));
    let failing = || ScriptedRng::new(io::repeat(1).take(3));
    for key in [key("gui184"), key("gui184-unsalted")] {
        let set = key.parameters();
        assert_eq!(
            SigningKey::try_generate(set, &mut stuck()),
            Err(Error::NoKey)
        );
        assert!(matches!(
            SigningKey::try_generate(set, &mut failing()),
            Err(Error::RandomSource(_))
        ));
        assert!(matches!(
            key.sign_with_rng(&mut failing(), b""),
            Err(Error::RandomSource(_))
        ));
        // One fixed choice signs about one message in seven.
        let gives_up =
            |message| key.sign_with_rng(&mut stuck(), &[message]) == Err(Error::NoPreimage);
        assert!((0..8).any(gives_up));
    }
}
