//! Every operation of NIST Gui and of DualModeMS. A key is made only if one of its rows is chosen.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use gemss::{dual_mode, gui};
use rand::SeedableRng;
use rand::rngs::StdRng;

const MESSAGE: &[u8] = &[7; 32];

/// The two schemes have the same methods, on types of their own.
macro_rules! time_scheme {
    ($criterion:ident, $scheme:ident, signatures: $count:literal) => {
        for &set in $scheme::Parameters::all() {
            use $scheme::runtime::{SigningKey, VerifyingKey};

            let mut group = $criterion.benchmark_group(set.to_string());
            group.sampling_mode(SamplingMode::Flat);
            let rng = &mut StdRng::seed_from_u64(1);
            let key = LazyCell::new(|| {
                SigningKey::from_seed(set, &vec![1; set.seed_len()]).expect("a seed")
            });
            let public = LazyCell::new(|| key.verifying_key());
            let signed = LazyCell::new(|| {
                let sign = |message: u8| ([message], key.sign(&[message]).expect("a preimage"));
                (0..$count).map(sign).collect::<Vec<_>>()
            });
            group.bench_function("generate", |b| {
                b.iter(|| SigningKey::try_generate(set, rng))
            });
            group.bench_function("verifying_key", |b| {
                let key = &*key;
                b.iter(|| key.verifying_key());
            });
            group.bench_function("load_signing_key", |b| {
                let bytes = key.as_bytes();
                b.iter(|| SigningKey::from_bytes(set, bytes));
            });
            group.bench_function("load_verifying_key", |b| {
                let bytes = public.as_bytes();
                b.iter(|| VerifyingKey::from_bytes(set, bytes));
            });
            let mut counter = 0_u64;
            group.bench_function("sign", |b| {
                let key = &*key;
                b.iter(|| {
                    counter += 1;
                    key.sign(&counter.to_le_bytes())
                });
            });
            group.bench_function("sign_with_rng", |b| {
                let key = &*key;
                b.iter(|| key.sign_with_rng(rng, MESSAGE));
            });
            group.bench_function("verify", |b| {
                let (public, mut signed) = (&*public, signed.iter().cycle());
                b.iter(|| {
                    let (message, signature) = signed.next().expect("a cycle");
                    public
                        .verify(message, signature)
                        .expect("a valid signature");
                });
            });
        }
    };
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(10)
        .configure_from_args();
    time_scheme!(criterion, gui, signatures: 32);
    time_scheme!(criterion, dual_mode, signatures: 3);
    criterion.final_summary();
}
