//! Key generation, signing and verification.

use gemss::rand_core::Rng;
use gemss::runtime::SigningKey;
use gemss::{Backend, Error, Numbers, Parameters, RootRule, Variant};

use super::input::Input;
use super::lattice;
use crate::model::Gemss;

const VARIANTS: [Variant; 8] = [
    Variant::GEMSS,
    Variant::EUF_CMA,
    Variant::MQSOFT_GUI,
    Variant::MQSOFT_GUI_SALTED,
    Variant::QUARTZ,
    Variant::QUARTZ_V1,
    Variant::GEMSS.with_root_rule(RootRule::AtMostTwo),
    Variant::GEMSS.with_root_rule(RootRule::AtMostThree),
];

/// Toy sets of GeMSS against the model; its relatives and GLP across the backends.
pub fn signatures(data: &[u8]) {
    let input = &mut Input::new(data);
    let variant = match input.below(8) {
        0..4 => Variant::GEMSS,
        4..7 => input.choose(&VARIANTS),
        _ => return lattice::signatures(input),
    };
    let n = 8 + input.size(28, 72);
    let high = 1 + input.size(4, 7);
    let numbers = Numbers {
        level: input.choose(&[128, 192, 256]),
        n,
        degree: (1 << high) + (1 << input.below(high + 1)),
        minus: input.size(8, n),
        // With few free bits most targets have no preimage, and each search runs to its limit.
        vinegar: (4 + input.size(8, 70)) % 72,
        iterations: 1 + input.below(4),
        sparsity: input.size(1, 4),
    };
    if let Ok(set) = Parameters::with_variant(numbers, variant) {
        compare(input, set);
    }
}

/// [`signatures`] for a given set.
pub fn compare_signatures(set: Parameters, data: &[u8]) {
    compare(&mut Input::new(data), set);
}

fn compare(input: &mut Input<'_>, set: Parameters) {
    let (seed, len) = (input.bits(8 * set.secret_key_len()), input.below(300));
    let (message, rng) = (input.bits(8 * len), input.rng());
    let keys: Vec<_> = Backend::available()
        .map(|backend| SigningKey::from_bytes_with_backend(set, &seed, backend).unwrap())
        .collect();
    let outputs = |key: &SigningKey| {
        let mut rng = rng.clone();
        let signature = key.sign_with_rng(&mut rng, &message);
        // What the generator gives next tells whether the requests were the same.
        (
            key.verifying_key(),
            signature,
            rng.next_u64(),
            key.sign(&message),
        )
    };
    let all: Vec<_> = keys.iter().map(outputs).collect();
    assert!(all.iter().all(|other| *other == all[0]), "{set}: {all:?}");
    let (public, signature, next, deterministic) = &all[0];

    let model = Gemss::new(set);
    if let Some(model) = &model {
        assert!(model.public_key(&seed) == public.as_bytes(), "{set}");
        let mut rng = rng.clone();
        if let Some(expected) = model.sign(&seed, &mut rng, &message) {
            assert_eq!(signature.as_deref(), Ok(&expected[..]), "{set}");
            assert_eq!(*next, rng.next_u64(), "{set}");
        }
    }

    let mut candidates = Vec::new();
    for signature in [signature, deterministic] {
        let Ok(signature) = signature else {
            assert_eq!(*signature, Err(Error::NoPreimage), "{set}");
            continue;
        };
        assert_eq!(public.verify(&message, signature), Ok(()), "{set}");
        candidates.extend([signature.to_vec(), input.damage(signature)]);
    }
    // At toy sizes a damaged signature may be valid too, so only the model can tell.
    let pairs: Vec<_> = candidates.iter().map(|s| (&message[..], &s[..])).collect();
    let answers: Vec<_> = pairs.iter().map(|(m, s)| public.verify(m, s)).collect();
    if let Some(model) = &model {
        for ((m, s), answer) in pairs.iter().zip(&answers) {
            assert_eq!(
                model.verify(public.as_bytes(), m, s),
                answer.is_ok(),
                "{set}"
            );
        }
    }
    for (public, ..) in &all {
        assert_eq!(public.verify_batch(&pairs), answers, "{set}");
        assert_eq!(public.prepare().verify_batch(&pairs), answers, "{set}");
    }
}
