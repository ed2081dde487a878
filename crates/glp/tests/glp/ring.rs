//! The ring against schoolbook arithmetic.

use glp_signature::Backend;
use glp_signature::ring::{DEGREE, MODULUS, Polynomial, Ring, Sampler, Spectrum};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::oracle::{self, P};

/// Random polynomials, and ones whose coefficients or values drive the lazy sums to their bounds.
fn samples() -> Vec<Polynomial> {
    let mut rng = StdRng::seed_from_u64(1);
    let mut samples = Vec::new();
    for extreme in [0, 1, -1, MODULUS / 2, MODULUS / 2 + 1] {
        samples.push(Polynomial::from_fn(|_| extreme));
        samples.push(Polynomial::from_fn(|i| extreme * i32::from(i == 0)));
        samples.push(Polynomial::from_fn(|i| extreme * (i % 2) as i32));
        samples.push(Polynomial::from_fn(|_| rng.next_u32().cast_signed()));
    }
    samples
}

#[test]
fn any_integer_is_reduced() {
    let centres = [
        0,
        1 << 23,
        -(1 << 23),
        MODULUS,
        -MODULUS,
        256 * MODULUS,
        i32::MAX,
    ];
    for centre in centres {
        let integer = |i: usize| centre.wrapping_add(i as i32 - 256);
        let expected = std::array::from_fn(|i| integer(i).rem_euclid(MODULUS));
        assert_eq!(Polynomial::from_fn(integer).coefficients(), &expected);
    }
}

#[test]
fn products_match_schoolbook() {
    let samples = samples();
    for a in &samples {
        for b in &samples {
            let expected = oracle::product(a, b);
            for ring in Backend::available().map(Ring::new) {
                assert_eq!(ring.mul(a, b).coefficients(), expected.coefficients());
                let spectrum = ring.mul_spectra(&ring.ntt(a), &ring.ntt(b));
                assert_eq!(ring.inverse_ntt(&spectrum), expected);
            }
        }
    }
}

#[test]
fn operators_obey_the_ring_laws() {
    let samples = samples();
    let [a, b, c] = [3, 7, 11].map(|index| &samples[index]);
    assert_eq!(&(a + b) * c, &(a * c) + &(b * c));
    assert_eq!(a - b, a + &-b);
    assert_ne!(a, b);
}

#[test]
fn the_transform_evaluates_at_every_root() {
    let roots = Ring::default().ntt(&Polynomial::from_fn(|i| i32::from(i == 1)));
    let mut distinct = roots.values().to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    assert_eq!(distinct.len(), DEGREE);
    for &root in roots.values() {
        assert_eq!((0..9).fold(i64::from(root), |x, _| x * x % P), P - 1);
    }
    for polynomial in samples() {
        let expected = Spectrum::from_fn(|i| {
            let horner = |sum, &next| (sum * i64::from(roots.values()[i]) + i64::from(next)) % P;
            polynomial.coefficients().iter().rfold(0, horner) as i32
        });
        for ring in Backend::available().map(Ring::new) {
            assert_eq!(ring.ntt(&polynomial).values(), expected.values());
            assert_eq!(ring.inverse_ntt(&expected), polynomial);
        }
    }
}

#[test]
fn samples_cover_their_ranges_evenly() {
    let mut sampler = Sampler::new(Ring::default(), &[1; 32]);
    let (mut trits, mut masks) = ([0_u32; 3], vec![0_u32; 1 << 15]);
    for _ in 0..1500 {
        for &trit in sampler.ternary().coefficients() {
            trits[(oracle::centred(trit) + 1) as usize] += 1;
        }
        for &mask in sampler.mask().coefficients() {
            masks[(oracle::centred(mask) + 16383) as usize] += 1;
        }
    }
    // Five standard deviations, and a mean of 23 for each mask value.
    assert!(
        trits.iter().all(|n| n.abs_diff(256_000) < 2100),
        "{trits:?}"
    );
    assert!(masks.iter().all(|n| (1..60).contains(n)));
}
