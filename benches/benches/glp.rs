//! GLP and its ring. The first eight are Table 1 of *Software Speed Records for Lattice-Based
//! Signatures*, under its names and with its message length.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use glp_signature::ring::{Ring, Sampler};
use glp_signature::signature::{Keypair, RandomizedSigner, Signer, Verifier};
use glp_signature::{Parameters, Signature, SigningKey, VerifyingKey};
use rand::SeedableRng;
use rand::rngs::StdRng;

fn time<T>(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, mut work: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .configure_from_args();
    let mut group = criterion.benchmark_group("glp");

    let (mut rng, message) = (StdRng::seed_from_u64(1), [7; 59]);
    let key = SigningKey::generate(&mut rng);
    let public = key.verifying_key();
    let signatures: Vec<_> = (0..64)
        .map(|_| key.sign_with_rng(&mut rng, &message))
        .collect();
    let mut signatures = signatures.iter().cycle();
    let mut next = || signatures.next().expect("a cycle");
    let ring = Ring::default();
    let mut sampler = Sampler::new(ring, &[1; 32]);
    let (a, y) = (key.parameters().a(), sampler.mask());
    let (prepared, spectrum) = (ring.prepare(a), ring.ntt(a));

    let g = &mut group;
    time(g, "crypto_sign_keypair", || {
        SigningKey::generate(&mut rng).verifying_key()
    });
    time(g, "crypto_sign", || {
        SigningKey::from_bytes(key.as_bytes()).map(|key| key.sign_with_rng(&mut rng, &message))
    });
    time(g, "crypto_sign_open", || {
        VerifyingKey::from_bytes(public.as_bytes())?
            .verify(&message, &Signature::from_bytes(next().as_ref())?)
    });
    time(g, "ntt", || ring.ntt(black_box(&y)));
    time(g, "poly_mul", || ring.mul(black_box(&y), a));
    time(g, "poly_mul_a", || {
        ring.mul_prepared(black_box(&y), &prepared)
    });
    time(g, "poly_setrandom_maxk", || sampler.mask());
    time(g, "poly_setrandom_max1", || sampler.ternary());

    time(g, "inverse_ntt", || ring.inverse_ntt(black_box(&spectrum)));
    time(g, "mul_spectra", || {
        ring.mul_spectra(black_box(&spectrum), &spectrum)
    });
    time(g, "prepare", || ring.prepare(black_box(a)));
    time(g, "add", || black_box(a) + &y);
    time(g, "parameters_from_seed", || {
        Parameters::from_seed(black_box(b"seed"))
    });
    time(g, "verify", || public.verify(&message, next()));
    time(g, "verify_compatible", || {
        public.verify_compatible(&message, next())
    });

    let mut long = vec![0_u8; 1 << 16];
    let signature = key.sign(&long);
    time(g, "verify_64_kib", || public.verify(&long, &signature));
    time(g, "sign_64_kib", || {
        // Another message each time, or every call would make the same attempts.
        long[0] = long[0].wrapping_add(1);
        key.sign(&long)
    });

    group.finish();
    criterion.final_summary();
}
