//! The typed interface, streaming, and bad input.

use std::error::Error as _;
use std::io::{self, Read};

use gemss::signature::{
    DigestSigner, DigestVerifier, Keypair, MultipartSigner, MultipartVerifier,
    RandomizedDigestSigner, RandomizedSigner, SignatureEncoding, Signer, Verifier,
};
use gemss::{Error, Item, RedGemss128, Signature, SigningKey, VerifyingKey, VerifyingKeyRef};
use gemss_tests::{ScriptedRng, seeded_rng};

use crate::{key, set};

gemss::parameter_set! {
    Small { level: 128, n: 70, degree: 17, minus: 3, vinegar: 6, iterations: 3, sparsity: 0 }
}

fn small_key() -> SigningKey<Small> {
    SigningKey::generate(&mut seeded_rng(1))
}

#[test]
fn a_declared_type_gives_the_bytes_of_the_same_numbers_at_run_time() {
    let (typed, runtime) = (
        small_key(),
        key(set("hfev128-n70-d17-minus3-v6-ite3-s0"), 1),
    );
    assert_eq!(
        typed.verifying_key().as_bytes(),
        runtime.verifying_key().as_bytes()
    );
    assert_eq!(
        typed.sign(b"same").to_bytes(),
        runtime.sign(b"same").unwrap()
    );
    assert_eq!(
        typed.sign_with_rng(&mut seeded_rng(2), b"same").to_bytes(),
        runtime.sign_with_rng(&mut seeded_rng(2), b"same").unwrap(),
    );
}

#[test]
fn every_form_of_public_key_verifies() {
    let key = SigningKey::<RedGemss128>::from_bytes(&[3; 16]).unwrap();
    let (public, signature) = (key.verifying_key(), key.sign(b"text"));
    let signature = Signature::<RedGemss128>::try_from(signature.as_ref()).unwrap();
    let copy = VerifyingKey::<RedGemss128>::from_bytes(public.as_bytes()).unwrap();
    let view = VerifyingKeyRef::<RedGemss128>::new(public.as_bytes()).unwrap();
    assert_eq!(copy, public);
    let verifiers: [&dyn Verifier<_>; 3] = [&copy, &view, &public.prepare()];
    for verifier in verifiers {
        assert!(verifier.verify(b"text", &signature).is_ok());
        assert!(verifier.verify(b"test", &signature).is_err());
    }
    let results = public.verify_batch(&[(b"text", &signature), (b"other", &signature)]);
    assert!(matches!(results[..], [Ok(()), Err(_)]));
}

#[test]
fn pieces_sign_like_the_whole() {
    let (key, message) = (small_key(), [7; 1000]);
    let (public, whole) = (key.verifying_key(), key.sign(&message));
    let pieces = [&message[..1], &[], &message[1..]];
    let feed = |hasher: &mut gemss::MessageHasher| {
        io::copy(&mut io::repeat(7).take(1000), hasher).unwrap();
    };
    assert_eq!(key.multipart_sign(&pieces), whole);
    assert_eq!(key.sign_digest(feed), whole);
    assert_eq!(
        key.sign_digest_with_rng(&mut seeded_rng(2), feed),
        key.sign_with_rng(&mut seeded_rng(2), &message),
    );
    public.multipart_verify(&pieces, &whole).unwrap();
    let try_feed = |hasher: &mut gemss::MessageHasher| {
        feed(hasher);
        Ok(())
    };
    public.verify_digest(try_feed, &whole).unwrap();
}

#[test]
fn a_digest_of_another_hash_is_refused() {
    let key = key(set("redgemss128"), 1);
    let digest = set("mqsoft-gui184").hasher().finish();
    assert_eq!(key.sign_digest(&digest), Err(Error::WrongHash));
    assert_eq!(
        key.verifying_key().verify_digest(&digest, &[0; 36]),
        Err(Error::WrongHash)
    );
}

#[test]
fn signed_messages_open() {
    let key = small_key();
    let public = key.verifying_key();
    for message in [&b""[..], b"text"] {
        let mut signed = key.sign(message).attach(message);
        assert_eq!(public.open(&signed), Ok(message));
        signed.push(0);
        assert_eq!(public.open(&signed), Err(Error::InvalidSignature));
    }
    let short = Error::ShortSignedMessage {
        least: 12,
        found: 11,
    };
    assert_eq!(public.open(&[0; 11]), Err(short));
}

#[test]
fn wrong_lengths_and_spare_bits_name_their_cause() {
    let length = |item, expected, found| Error::Length {
        item,
        expected,
        found,
    };
    let error = SigningKey::<RedGemss128>::from_bytes(&[0; 17]).unwrap_err();
    assert_eq!(error, length(Item::SecretKey, 16, 17));
    assert_eq!(
        error.to_string(),
        "the secret key has 17 bytes, but this set needs 16"
    );
    let error = Signature::<RedGemss128>::try_from(&[0; 35][..]).unwrap_err();
    assert_eq!(error, length(Item::Signature, 36, 35));
    let error = VerifyingKey::<RedGemss128>::from_bytes(&[]).unwrap_err();
    assert_eq!(error, length(Item::PublicKey, 375_213, 0));

    // Both end in two bits of data and six spare ones.
    let (mut signature, mut public) = ([0; 36], vec![0; 375_213]);
    for bit in 0..8 {
        (signature[35], public[375_212]) = (1 << bit, 1 << bit);
        let expected = |item| (bit >= 2).then_some(Error::SpareBits(item));
        let error = Signature::<RedGemss128>::try_from(&signature[..]).err();
        assert_eq!(error, expected(Item::Signature));
        assert_eq!(
            VerifyingKeyRef::<RedGemss128>::new(&public).err(),
            expected(Item::PublicKey)
        );
    }
}

#[test]
fn batches_answer_like_single_verifications() {
    for policies in ["", "-sha2-salted", "-sha1-affine", "-salted"] {
        let key = key(
            set(&format!("hfev128-n70-d9-minus3-v6-ite3-s0{policies}")),
            1,
        );
        let public = key.verifying_key();
        let mut signed: Vec<(Vec<u8>, Vec<u8>)> = (0..150)
            .map(|len| vec![1; 3 * len])
            .map(|message| (message.clone(), key.sign(&message).unwrap().to_vec()))
            .collect();
        signed[0].0.push(1);
        signed[7].1[2] ^= 1;
        signed[64].1.clear();
        *signed[149].1.last_mut().unwrap() |= 0x80;
        let pairs = signed
            .iter()
            .map(|(message, signature)| (&message[..], &signature[..]));
        let singles: Vec<_> = pairs
            .clone()
            .map(|(text, sig)| public.verify(text, sig))
            .collect();
        assert_eq!(singles.iter().filter(|result| result.is_err()).count(), 4);
        for count in [0, 1, 9, 150, 4097] {
            let pairs: Vec<_> = pairs.clone().cycle().take(count).collect();
            let expected: Vec<_> = singles.iter().cloned().cycle().take(count).collect();
            assert_eq!(public.verify_batch(&pairs), expected);
            assert_eq!(public.prepare().verify_batch(&pairs), expected);
        }
    }
}

#[test]
fn a_failing_random_source_is_an_error() {
    assert!(SigningKey::<Small>::try_generate(&mut ScriptedRng::new(&[0; 15][..])).is_err());
    let error = small_key()
        .try_sign_with_rng(&mut ScriptedRng::new(&[0; 3][..]), b"")
        .unwrap_err();
    let cause = error.source().unwrap().downcast_ref();
    assert!(matches!(cause, Some(Error::RandomSource(_))), "{error:?}");
}

#[test]
fn a_stuck_random_source_gives_a_signature_or_an_error() {
    for policies in ["ite2-s0", "ite2-s0-salted", "ite1-s0-freshminus-uniform3"] {
        let key = key(set(&format!("hfev128-n70-d17-minus3-v6-{policies}")), 1);
        let public = key.verifying_key();
        let mut outcomes = [0; 2];
        for byte in 0..100 {
            let message = [byte];
            match key.sign_counting_attempts(&mut ScriptedRng::new(io::repeat(byte)), &message) {
                Ok((signature, attempts)) => {
                    assert_eq!(public.verify(&message, &signature), Ok(()));
                    assert_eq!(attempts, key.parameters().numbers().iterations);
                    outcomes[0] += 1;
                }
                Err(error) => {
                    assert_eq!(error, Error::NoPreimage);
                    outcomes[1] += 1;
                }
            }
        }
        assert!(
            outcomes.iter().all(|&count| count > 0),
            "{policies}: {outcomes:?}"
        );
    }
}

#[test]
fn a_streamed_key_is_the_same_key() {
    for name in [
        "redgemss128",
        "mqsoft-gui184",
        "hfev128-n8-d3-minus1-v0-ite1-s0",
    ] {
        let (key, mut written) = (key(set(name), 1), Vec::new());
        key.write_verifying_key(&mut written).unwrap();
        assert_eq!(written, key.verifying_key().as_bytes());
        let (_, one_short) = written.split_first_mut().unwrap();
        let error = key.write_verifying_key(one_short).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    }
}

#[test]
fn debug_shows_no_secret() {
    let key = SigningKey::<RedGemss128>::from_bytes(&[3; 16]).unwrap();
    assert_eq!(format!("{key:?}"), "SigningKey(redgemss128, ..)");
    assert_eq!(key, key.clone());
    assert_ne!(key, SigningKey::from_bytes(&[4; 16]).unwrap());
}
