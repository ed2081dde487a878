//! GLP: its ring against the schoolbook product, and its signatures across the backends.

use glp_signature::ring::{DEGREE, MODULUS, Polynomial, Ring};
use glp_signature::signature::{Keypair, RandomizedSigner, Signer, Verifier};
use glp_signature::{Backend, Parameters, Signature, SigningKey, VerifyingKey};

use super::input::Input;

fn on(backend: Backend) -> Parameters {
    Parameters::default().with_backend(backend)
}

/// Any key that decodes, the extreme ones included.
fn key(input: &mut Input<'_>) -> SigningKey {
    let key = SigningKey::generate(&mut input.rng());
    let bytes = match input.below(4) {
        3 => vec![input.byte(); key.as_bytes().len()],
        _ => input.damage(key.as_bytes()),
    };
    let decoded = SigningKey::from_bytes(&bytes);
    decoded
        .inspect(|key| assert_eq!(key.as_bytes()[..], bytes))
        .unwrap_or(key)
}

pub(super) fn signatures(input: &mut Input<'_>) {
    let (key, len, rng) = (key(input), input.below(300), input.rng());
    let message = input.bits(8 * len);
    let outputs = |backend| {
        let key = key.clone().with_parameters(on(backend));
        let signatures = [
            key.sign(&message),
            key.sign_with_rng(&mut rng.clone(), &message),
        ];
        let public = key.verifying_key();
        assert!(
            signatures
                .iter()
                .all(|s| public.verify(&message, s).is_ok()),
            "{backend}"
        );
        (*public.as_bytes(), signatures)
    };
    let expected = outputs(Backend::PORTABLE);
    Backend::available().for_each(|backend| assert_eq!(outputs(backend), expected, "{backend}"));
    ring(input);
}

fn ring(input: &mut Input<'_>) {
    let [a, b] = [(); 2].map(|()| {
        let bytes = input.bits(32 * DEGREE);
        Polynomial::from_fn(|i| i32::from_le_bytes(bytes.as_chunks().0[i]))
    });
    // One coefficient of the product depends on every value of both transforms.
    let k = input.below(DEGREE);
    let term = |i: usize| {
        let other = b.coefficients()[(DEGREE + k - i) % DEGREE];
        i64::from(a.coefficients()[i]) * i64::from(if i <= k { other } else { -other })
    };
    let expected = (0..DEGREE)
        .map(term)
        .sum::<i64>()
        .rem_euclid(MODULUS.into());
    let product = Ring::new(Backend::PORTABLE).mul(&a, &b);
    assert_eq!(i64::from(product.coefficients()[k]), expected);
    for ring in Backend::available().map(Ring::new) {
        assert_eq!(ring.mul(&a, &b), product, "{ring:?}");
        assert_eq!(
            ring.mul_prepared(&a, &ring.prepare(&b)),
            product,
            "{ring:?}"
        );
    }
}

/// Whatever decodes must encode to the same bytes, and the strict verifier takes no other signature.
pub(super) fn decoders(input: &mut Input<'_>) {
    let key = key(input);
    let (public, signature) = (key.verifying_key(), key.sign(b"message"));
    let key_bytes = match input.below(2) {
        0 => public.as_bytes().to_vec(),
        _ => input.damage(public.as_bytes()),
    };
    let bytes = input.damage(signature.as_bytes());
    let decoded = (
        VerifyingKey::from_bytes(&key_bytes),
        Signature::from_bytes(&bytes),
    );
    let (Ok(other_key), Ok(other)) = decoded else {
        return;
    };
    assert_eq!(
        (other_key.as_ref(), other.as_ref()),
        (&key_bytes[..], &bytes[..])
    );
    let answers = |backend| {
        let key = other_key.clone().with_parameters(on(backend));
        [
            key.verify(b"message", &other),
            key.verify_compatible(b"message", &other),
        ]
        .map(|answer| answer.is_ok())
    };
    let [strict, compatible] = answers(Backend::PORTABLE);
    assert!(Backend::available().all(|backend| answers(backend) == [strict, compatible]));
    assert!(compatible || !strict);
    if other_key == public {
        assert_eq!(strict, other == signature);
    }
}
