//! Generates a key, signs and verifies: `cargo run --release --example quickstart`.

use std::time::Instant;

use gemss::signature::{Keypair, Signer, Verifier};
use gemss::{Backend, ParameterSet, RedGemss128, SigningKey};

fn timed<T>(step: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("{step:<16}{:.0?}", start.elapsed());
    result
}

fn main() -> Result<(), gemss::signature::Error> {
    let set = RedGemss128::PARAMETERS;
    println!("{set} is broken. Our estimate: {}.", set.attack_estimate());
    println!("{:<16}{}", "backend", Backend::current());

    let mut rng = rand::rng();
    let (signing_key, verifying_key) = timed("key generation", || {
        let signing_key = SigningKey::<RedGemss128>::generate(&mut rng);
        let verifying_key = signing_key.verifying_key();
        (signing_key, verifying_key)
    });
    let message = b"Hidden field equations";
    let signature = timed("signing", || signing_key.sign(message));
    timed("verification", || verifying_key.verify(message, &signature))?;

    println!(
        "{:<16}{} bytes",
        "public key",
        verifying_key.as_bytes().len()
    );
    println!("{:<16}{} bytes", "signature", signature.as_ref().len());
    Ok(())
}
