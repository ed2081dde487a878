//! Every backend against the naive C model, on seeded inputs.

use gemss::Parameters;
use gemss::mq_gf2::Shape;
use gemss::rand_core::{Rng, UnwrapErr};
use gemss_tests::model::Gemss;
use gemss_tests::{ScriptedRng, checks, read_records, seeded_rng};
use sha3::{Digest, Sha3_256};

/// Runs `check` on inputs of every length up to 255, and names the one that fails.
fn run(cases: usize, check: fn(&[u8])) {
    let mut rng = seeded_rng(1);
    for case in 0..cases {
        let mut data = vec![0; 255 - case % 256];
        rng.fill_bytes(&mut data);
        let passed = std::panic::catch_unwind(|| check(&data)).is_ok();
        assert!(passed, "on the input {}", hex::encode(data));
    }
}

#[test]
fn fields() {
    run(1000, checks::field);
}

#[test]
fn polynomials() {
    run(100, checks::polynomials);
}

#[test]
fn evaluation() {
    run(200, checks::evaluation);
}

#[test]
fn signatures() {
    run(80, checks::signatures);
}

#[test]
fn decoders() {
    run(3000, checks::decoders);
}

#[test]
fn evaluation_at_real_sizes() {
    for set in ["gemss128", "whitegemss192", "cyangemss256", "fgemss128"] {
        let set: Parameters = set.parse().unwrap();
        let shape = Shape::new(set.equations(), set.variables()).unwrap();
        checks::compare_evaluation(shape, &[1, 0, 39, 5]);
    }
}

#[test]
fn signatures_of_a_real_set() {
    checks::compare_signatures("redgemss128".parse().unwrap(), &[1, 0, 33]);
}

#[test]
#[ignore = "the model takes a minute"]
fn signatures_of_each_real_degree() {
    for set in ["magentagemss192", "cyangemss128", "whitegemss128", "quartz"] {
        checks::compare_signatures(set.parse().unwrap(), &[2, 0, 33]);
    }
}

/// The last record has retries and several roots, in a field of even degree.
#[test]
fn the_model_gives_the_answers_of_the_reference() {
    let model = Gemss::new("magentagemss128".parse().unwrap()).unwrap();
    let record = read_records("gemss/magentagemss128.txt").pop().unwrap();
    let [seed, message, script] = ["sk", "msg", "rng"].map(|key| record.bytes(key));
    let key = model.public_key(&seed);
    assert_eq!(Sha3_256::digest(&key)[..], record.bytes("pk_sha3_256"));
    let mut rng = UnwrapErr(ScriptedRng::new(&script[..]));
    let signature = model.sign(&seed, &mut rng, &message).unwrap();
    assert_eq!(signature, record.bytes("sig"));
    assert!(rng.0.script.is_empty());
    assert!(model.verify(&key, &message, &signature));
    assert!(!model.verify(&key, b"another message", &signature));
}
