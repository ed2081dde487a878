//! Sizes at which the rare events happen, against exhaustive search.

use std::collections::HashSet;

use gemss::mq_gf2::SystemRef;
use gemss::{Backend, Error, Numbers, Parameters, RootRule, Variant};

use crate::{key, set};

fn image(system: SystemRef<'_>) -> HashSet<u64> {
    let value_at = |point: u64| {
        let mut value = [0];
        system.evaluate_vartime(&[point], &mut value);
        value[0]
    };
    (0..1 << system.shape().variables()).map(value_at).collect()
}

fn toy_numbers() -> impl Iterator<Item = Numbers> {
    let shapes = [(8, 0, 0), (9, 1, 0), (8, 0, 2), (10, 1, 1), (11, 2, 0)];
    let degrees = [3, 4, 5, 6, 8, 9, 12, 17, 24, 32, 33, 129, 192].map(|degree| (degree, 0));
    let sparse = [(4, 1), (4, 2), (18, 3), (18, 5), (130, 3)];
    degrees
        .into_iter()
        .chain(sparse)
        .flat_map(move |(degree, sparsity)| {
            shapes.map(|(n, minus, vinegar)| Numbers {
                level: 128,
                n,
                degree,
                minus,
                vinegar,
                iterations: 1,
                sparsity,
            })
        })
}

#[test]
fn a_message_is_signed_exactly_when_its_target_has_a_preimage() {
    let mut outcomes = [0; 2];
    for (index, numbers) in toy_numbers().enumerate() {
        let set = Parameters::new(numbers).unwrap();
        let key = key(set, index as u8);
        let public = key.verifying_key();
        let image = image(public.system());
        for message in (0..12).map(|byte| [byte]) {
            let mut hasher = set.hasher();
            hasher.update(&message);
            let first_word = u64::from_le_bytes(*hasher.finish().as_bytes().first_chunk().unwrap());
            let reachable = image.contains(&(first_word % (1 << set.equations())));
            let outcome = key
                .sign(&message)
                .and_then(|sig| public.verify(&message, &sig));
            let expected = if reachable {
                Ok(())
            } else {
                Err(Error::NoPreimage)
            };
            assert_eq!(outcome, expected, "{set}, {message:?}");
            outcomes[usize::from(reachable)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn every_rule_and_backend_agrees_on_toys() {
    use RootRule::*;
    for (index, numbers) in toy_numbers()
        .filter(|numbers| numbers.degree < 34)
        .enumerate()
    {
        let numbers = Numbers {
            vinegar: numbers.vinegar + 4,
            iterations: 2,
            ..numbers
        };
        for rule in [Any, Unique, AtMostTwo, AtMostThree, LeastHash] {
            let set =
                Parameters::with_variant(numbers, Variant::GEMSS.with_root_rule(rule)).unwrap();
            let outcome = |backend| {
                let key = key(set, index as u8).with_backend(backend);
                let mut rng = gemss_tests::seeded_rng(0);
                (key.verifying_key(), key.sign_with_rng(&mut rng, b"toy"))
            };
            let expected = outcome(Backend::PORTABLE);
            match &expected {
                (public, Ok(signature)) => assert_eq!(public.verify(b"toy", signature), Ok(())),
                (_, Err(error)) => assert_eq!(*error, Error::NoPreimage),
            }
            for backend in Backend::available().skip(1) {
                assert_eq!(outcome(backend), expected, "{set} on {backend}");
            }
        }
    }
}

#[test]
fn a_salt_signs_what_has_no_unsalted_signature() {
    let plain = key(set("hfev128-n12-d9-minus0-v0-ite1-s0"), 0);
    let salted = key(set("hfev128-n12-d9-minus0-v0-ite1-s0-salted"), 0);
    let message = (0..=255)
        .map(|byte| [byte])
        .find(|text| plain.sign(text).is_err())
        .unwrap();
    let signature = salted.sign(&message).unwrap();
    assert_eq!(salted.verifying_key().verify(&message, &signature), Ok(()));
}
