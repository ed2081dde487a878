//! Root rules and salts.

use std::collections::HashMap;

use gemss::mq_gf2::bits;
use gemss::{ParameterSet, Quartz, QuartzV1};
use gemss_tests::{ScriptedRng, seeded_rng};
use sha3::{Digest, Sha3_256};
use shake::{ExtendableOutput, Shake128, Update};

use crate::{key, set};

#[test]
fn attempts_average_what_is_expected() {
    let policies = [
        "ite3-s0",
        "ite2-s0-unique",
        "ite2-s0-atmost2",
        "ite2-s0-atmost3",
        "ite2-s0-leasthash",
        "ite2-s0-salted-unique",
        "ite2-s0-freshminus",
        "ite1-s0-freshminus-uniform2",
        "ite1-s0-freshminus-uniform7",
    ];
    for policies in policies {
        let set = set(&format!("hfev128-n41-d17-minus8-v8-{policies}"));
        let (key, mut rng) = (key(set, 0), seeded_rng(1));
        let (public, mut total) = (key.verifying_key(), 0);
        for message in (0..1000_u16).map(u16::to_le_bytes) {
            let (signature, attempts) = key.sign_counting_attempts(&mut rng, &message).unwrap();
            assert_eq!(public.verify(&message, &signature), Ok(()), "{set}");
            total += attempts;
        }
        let ratio = total as f64 / 1000.0 / set.expected_attempts();
        assert!((0.92..1.08).contains(&ratio), "{set}: {ratio}");
    }
}

/// With no minus or vinegar, a signature is a root in disguise and the search has one attempt.
#[test]
fn each_rule_takes_the_root_that_it_names() {
    for n in [12, 13] {
        let with_rule = |rule| key(set(&format!("hfev128-n{n}-d33-minus0-v0-ite1-s0{rule}")), 0);
        let key = with_rule("");
        let (public, trapdoor) = (key.verifying_key(), key.trapdoor());
        let (s, t_inverse) = (
            trapdoor.input().matrix(),
            trapdoor.output().inverse_matrix(),
        );
        let times = |matrix: &gemss::mq_gf2::BitMatrix, vector: u64| {
            let mut image = [0];
            matrix.vector_times(&[vector], &mut image);
            image[0]
        };
        let mut roots_of = HashMap::<u64, Vec<u64>>::new();
        for point in 0..1 << n {
            let mut value = [0];
            public.system().evaluate_vartime(&[point], &mut value);
            roots_of.entry(value[0]).or_default().push(times(&s, point));
        }
        let first_word = |bytes: &[u8]| {
            let mut word = [0];
            bits::from_le_bytes(&mut word, bytes);
            word[0]
        };
        let hash = |element: u64| first_word(&Sha3_256::digest(&element.to_le_bytes()[..2]));

        let mut most_roots = 0;
        let keys = ["", "-unique", "-atmost2", "-atmost3", "-leasthash"].map(with_rule);
        for message in (0..400_u16).map(u16::to_le_bytes) {
            let target = first_word(&Sha3_256::digest(message)) % (1 << n);
            let mut roots = roots_of.get(&target).cloned().unwrap_or_default();
            roots.sort_unstable();
            most_roots = most_roots.max(roots.len());
            let by_target = |most: usize| {
                let index = || hash(times(&t_inverse, target)) % roots.len() as u64;
                (1..=most)
                    .contains(&roots.len())
                    .then(|| roots[index() as usize])
            };
            let least = roots.iter().copied().min_by_key(|&root| hash(root));
            let expected = [
                by_target(33),
                by_target(1),
                by_target(2),
                by_target(3),
                least,
            ];
            for (key, expected) in keys.iter().zip(expected) {
                let root = key
                    .sign(&message)
                    .ok()
                    .map(|sig| times(&s, first_word(&sig)));
                assert_eq!(root, expected, "{key:?} with roots {roots:?}");
            }
        }
        assert!(most_roots > 3);
    }
}

#[test]
fn both_versions_of_quartz_share_keys_and_verification() {
    let keys = [Quartz::PARAMETERS, QuartzV1::PARAMETERS].map(|set| key(set, 0));
    let [first, second] = [0, 1].map(|index| keys[index].verifying_key());
    assert_eq!(first.as_bytes(), second.as_bytes());
    for key in keys {
        let signature = key.sign(b"128 bits").unwrap();
        assert_eq!(first.verify(b"128 bits", &signature), Ok(()));
        assert_eq!(second.verify(b"128 bits", &signature), Ok(()));
    }
}

#[test]
fn the_salt_comes_first_and_is_hashed_with_the_digest() {
    let salted = key(set("hfev128-n41-d17-minus8-v8-ite2-s0-salted"), 0);
    let plain = key(set("hfev128-n41-d17-minus8-v8-ite2-s0"), 0).verifying_key();
    let signature = salted.sign(b"text").unwrap();
    let (salt, rest) = signature.split_at(16);
    assert_eq!(
        plain.verify(&[&Sha3_256::digest(b"text"), salt].concat(), rest),
        Ok(())
    );
}

#[test]
fn deterministic_signatures_use_the_documented_stream() {
    let key = key(set("hfev128-n41-d18-minus8-v7-ite3-s2-affine-atmost2"), 0);
    let mut sponge = Shake128::default();
    sponge.update(b"GeMSS sign");
    for number in [128_u16, 41, 18, 8, 7, 3, 2, 0, 0, 1, 2, 0] {
        sponge.update(&number.to_le_bytes());
    }
    sponge.update(key.as_bytes());
    sponge.update(&Sha3_256::digest(b"text"));
    let mut script = [0; 1000];
    sponge.finalize_xof_into(&mut script);
    let replayed = key.sign_with_rng(&mut ScriptedRng::new(&script[..]), b"text");
    assert_eq!(key.sign(b"text").unwrap(), replayed.unwrap());
}
