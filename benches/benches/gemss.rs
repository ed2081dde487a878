//! Every public operation of the `gemss` crate. Key generation ends with the wire bytes, signing
//! takes a new message each time, and verification goes round many signatures.

#![allow(
    missing_docs,
    reason = "criterion's macros make undocumented functions"
)]

use std::cell::LazyCell;
use std::hint::black_box;
use std::io;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use gemss::kat::{Drbg, SEED_LEN};
use gemss::runtime::{Signature, SigningKey, VerifyingKeyRef};
use gemss::signature::{Keypair, Signer, Verifier};
use gemss::{ParameterSet, Parameters, RedGemss128};

/// Fewer would let the branch predictor learn the signatures.
const SIGNATURES: u32 = 32;
const BATCH: u32 = 1024;

fn key_of(set: Parameters) -> SigningKey {
    SigningKey::generate(set, &mut Drbg::new(&[0; SEED_LEN]))
}

fn fresh_messages() -> impl FnMut() -> [u8; 4] {
    let mut counter = 0_u32;
    move || {
        counter = counter.wrapping_add(1);
        counter.to_le_bytes()
    }
}

fn signed_messages(key: &SigningKey, count: u32) -> Vec<([u8; 4], Signature)> {
    let sign = |message: [u8; 4]| (message, key.sign(&message).unwrap());
    (0..count).map(u32::to_le_bytes).map(sign).collect()
}

fn every_set(criterion: &mut Criterion) {
    for &set in Parameters::all() {
        let mut group = criterion.benchmark_group(set.to_string());
        group.sampling_mode(SamplingMode::Flat);
        let (key, mut message) = (key_of(set), fresh_messages());
        let from_seed = || SigningKey::from_bytes(set, black_box(key.as_bytes())).unwrap();
        group.bench_function("keygen", |bencher| {
            bencher.iter(|| from_seed().verifying_key())
        });
        group.bench_function("sign", |bencher| {
            bencher.iter(|| from_seed().sign(&message()))
        });

        // Made only if the filter on the command line lets the benchmark run.
        let signed = LazyCell::new(|| signed_messages(&key, SIGNATURES));
        let public = LazyCell::new(|| key.verifying_key());
        group.bench_function("verify", |bencher| {
            let (mut pairs, bytes) = (signed.iter().cycle(), public.as_bytes());
            bencher.iter(|| {
                let (message, signature) = pairs.next().unwrap();
                VerifyingKeyRef::new(set, bytes)?.verify(message, signature)
            });
        });
    }
}

fn other_operations(criterion: &mut Criterion) {
    for name in ["redgemss128", "redgemss192", "redgemss256"] {
        let set: Parameters = name.parse().unwrap();
        let mut group = criterion.benchmark_group(name);
        let (key, mut message) = (key_of(set), fresh_messages());
        let (public, mut rng) = (key.verifying_key(), Drbg::new(&[1; SEED_LEN]));
        let signed = LazyCell::new(|| signed_messages(&key, BATCH));

        group.bench_function("expand", |bencher| {
            bencher.iter(|| SigningKey::from_bytes(set, black_box(key.as_bytes())));
        });
        group.bench_function("write_verifying_key", |bencher| {
            bencher.iter(|| key.write_verifying_key(io::sink()));
        });
        group.bench_function("sign_expanded", |bencher| {
            bencher.iter(|| key.sign(&message()))
        });
        group.bench_function("sign_with_rng", |bencher| {
            bencher.iter(|| key.sign_with_rng(&mut rng, &message()));
        });
        group.bench_function("prepare", |bencher| bencher.iter(|| public.prepare()));
        group.bench_function("verify_prepared", |bencher| {
            let (mut pairs, prepared) = (signed.iter().cycle(), public.prepare());
            bencher.iter(|| {
                pairs
                    .next()
                    .map(|(text, signature)| prepared.verify(text, signature))
            });
        });
        group.throughput(Throughput::Elements(BATCH.into()));
        group.bench_function("verify_batch", |bencher| {
            let pairs: Vec<_> = signed
                .iter()
                .map(|(text, sig)| (&text[..], &sig[..]))
                .collect();
            bencher.iter(|| public.verify_batch(&pairs));
        });
        let long_message = vec![0; 1 << 20];
        group.throughput(Throughput::Bytes(long_message.len() as u64));
        group.bench_function("hash", |bencher| {
            bencher.iter(|| {
                let mut hasher = set.hasher();
                hasher.update(black_box(&long_message));
                hasher.finish()
            });
        });
    }
}

fn typed(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("typed/{}", RedGemss128::PARAMETERS));
    let from_seed = || gemss::SigningKey::<RedGemss128>::from_bytes(black_box(&[0; 16])).unwrap();
    let (key, mut message) = (from_seed(), fresh_messages());
    let public = key.verifying_key();
    let messages = (0..SIGNATURES).map(u32::to_le_bytes);
    let signed: Vec<_> = messages.map(|text| (text, key.sign(&text))).collect();
    let mut pairs = signed.iter().cycle();

    group.bench_function("keygen", |bencher| {
        bencher.iter(|| from_seed().verifying_key())
    });
    group.bench_function("sign", |bencher| {
        bencher.iter(|| from_seed().sign(&message()))
    });
    group.bench_function("verify", |bencher| {
        bencher.iter(|| {
            pairs
                .next()
                .map(|(text, signature)| public.verify(text, signature))
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    targets = every_set, other_operations, typed
}
criterion_main!(benches);
