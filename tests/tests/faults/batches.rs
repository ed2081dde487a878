//! A batch must answer exactly as single verifications do.

use gemss::runtime::SigningKey;
use gemss::{Backend, Parameters};
use gemss_tests::seeded_rng;

use crate::flipped;

/// Each batch is given as whether each of its pairs is bad.
fn compare(name: &str, batches: &[Vec<bool>]) {
    let set: Parameters = name.parse().unwrap();
    let key = SigningKey::generate(set, &mut seeded_rng(1));
    let public = key.verifying_key();
    let longest = batches.iter().map(Vec::len).max().unwrap();
    // For each position, a good pair and a bad one, with their single answers.
    let choices = (0..longest).map(|position| {
        let message = vec![7; position];
        let signature = key.sign(&message).unwrap().to_vec();
        let bad = match position % 5 {
            0 => (vec![8], signature.clone()),
            1 => (message.clone(), signature[1..].to_vec()),
            2 => (
                message.clone(),
                flipped(&signature, 8 * signature.len() - 1),
            ),
            _ => (
                message.clone(),
                flipped(&signature, 37 * position % set.signature_bits()),
            ),
        };
        let pairs = [(message, signature), bad].map(|(m, s)| (public.verify(&m, &s), m, s));
        assert!(pairs[0].0.is_ok() && pairs[1].0.is_err());
        pairs
    });
    let choices: Vec<_> = choices.collect();

    for backend in Backend::available() {
        let public = public.clone().with_backend(backend);
        let prepared = public.prepare();
        for is_bad in batches {
            let chosen = choices
                .iter()
                .zip(is_bad)
                .map(|(both, &bad)| &both[usize::from(bad)]);
            let (expected, pairs): (Vec<_>, Vec<_>) = chosen
                .map(|(answer, m, s)| (answer.clone(), (&m[..], &s[..])))
                .unzip();
            assert_eq!(public.verify_batch(&pairs), expected, "{set} on {backend}");
            assert_eq!(
                prepared.verify_batch(&pairs),
                expected,
                "{set} on {backend}"
            );
        }
    }
}

fn batch(len: usize, is_bad: impl Fn(usize) -> bool) -> Vec<bool> {
    (0..len).map(is_bad).collect()
}

#[test]
fn a_bad_signature_at_each_position() {
    let lone = |len| (0..=len).map(move |bad| batch(len, |position| position == bad));
    let batches: Vec<_> = [0, 1, 2, 3, 4, 5, 9, 33, 130]
        .into_iter()
        .flat_map(lone)
        .collect();
    compare("hfev128-n70-d9-minus3-v6-ite3-s0", &batches);
    compare("hfev128-n70-d9-minus3-v6-ite2-s0-sha2-salted", &batches);
}

#[test]
fn many_bad_signatures_at_full_size() {
    let every = |step| batch(300, |position| position % step == step - 1);
    compare("redgemss128", &[1, 2, 7, 300, 301].map(every));
}
