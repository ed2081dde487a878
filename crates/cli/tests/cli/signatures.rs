//! `keygen`, `sign` and `verify`.

use std::fs::File;

use gemss::runtime::SigningKey;
use gemss_cli::Set;
use gemss_tests::read_records;

use crate::{KEYGEN, SIGN, Sandbox, VERIFY, finish};

fn check_round_trip(set: &str) {
    for (raw, encoding) in [("", String::new()), ("--raw", format!("--raw --set {set}"))] {
        let sandbox = Sandbox::new();
        let keygen = KEYGEN.replace("redgemss128", &set.to_uppercase());
        let warning = sandbox.ok(&format!("{keygen} {raw}"));
        assert!(warning.contains(set) && warning.contains("2^"), "{warning}");
        sandbox.ok(&format!("{SIGN} {encoding}"));
        assert!(
            sandbox
                .ok(&format!("{VERIFY} {encoding}"))
                .starts_with("valid")
        );
        sandbox.write("message", "a massage\n");
        sandbox.fails(&format!("{VERIFY} {encoding}"), 1, "invalid signature");
    }
}

#[test]
fn a_set_of_each_scheme_signs_and_verifies() {
    let toy = "hfev128-n40-d17-minus3-v4-ite2-s0-salted-unique";
    for set in [
        "redgemss128",
        "inner-dualmodems128",
        "quartz",
        "gui184",
        "gui184-unsalted",
        "dualmodems128-tau6",
        "glp512",
        toy,
    ] {
        check_round_trip(set);
    }
}

#[test]
#[ignore = "the largest sets take seconds each"]
fn every_set_signs_and_verifies() {
    Set::all().for_each(|set| check_round_trip(&set.name()));
}

#[test]
fn raw_files_are_the_bytes_of_the_reference() {
    for record in read_records("gemss/redgemss128.txt") {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{KEYGEN} --raw --seed {}", record.text("sk")));
        assert_eq!(sandbox.read("sk"), record.bytes("sk"));
        sandbox.write("message", record.bytes("msg"));
        sandbox.write("sig", record.bytes("sig"));
        sandbox.ok(&format!("{VERIFY} --raw --set redgemss128"));
    }
}

#[test]
fn a_long_message_is_signed_alike_from_a_file_and_from_standard_input() {
    let sandbox = Sandbox::new();
    let message: Vec<u8> = (0..300_001).map(|i| (i % 251) as u8).collect();
    sandbox.write("message", &message);
    sandbox.ok(&format!("{KEYGEN} --raw"));
    let key = SigningKey::from_bytes("redgemss128".parse().unwrap(), &sandbox.read("sk")).unwrap();
    for source in ["message", "-", ""] {
        let sign = SIGN.replace("message", source) + " --force --raw --set redgemss128";
        let input = File::open(sandbox.path("message")).unwrap();
        finish(sandbox.command(&sign).stdin(input), 0);
        assert_eq!(sandbox.read("sig"), *key.sign(&message).unwrap());
    }
}

#[test]
fn mistaken_files_are_named_for_what_they_are() {
    let sandbox = Sandbox::signed();
    sandbox.ok("keygen --set magentagemss128 --secret-key sk2 --public-key pk2");
    sandbox.ok("keygen --set redgemss128 --secret-key sk.bin --public-key pk.bin --raw");
    sandbox.write("short", &sandbox.read("pk")[..5000]);
    sandbox.write("short.bin", &sandbox.read("pk.bin")[..5000]);
    for (key, message) in [
        ("sk", "sk: this is a secret key, not a public key"),
        ("sig", "this is a signature, not a public key"),
        (
            "pk2",
            "the set magentagemss128, but the signature is of redgemss128",
        ),
        (
            "pk --set gemss128",
            "a public key of redgemss128, not of gemss128",
        ),
        ("short", "short: the public key is truncated"),
        ("pk.bin", "use --raw"),
        ("pk --raw --set redgemss128", "leave out --raw"),
        ("pk.bin --raw", "--set"),
        (
            "pk.bin --raw --set gemss128",
            "another set, such as redgemss128",
        ),
        ("sk.bin --raw --set redgemss128", "looks like a secret key"),
        ("short.bin --raw --set redgemss128", "truncated"),
        ("absent", "absent: "),
        (".", "directory"),
    ] {
        sandbox.fails(&VERIFY.replace("pk", key), 2, message);
    }
    let swapped = "sign --secret-key pk --signature new message";
    sandbox.fails(swapped, 2, "this is a public key, not a secret key");
    sandbox.fails("sign --secret-key - --signature new", 2, "only one input");
}

#[test]
fn a_set_spare_bit_makes_a_signature_invalid() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{KEYGEN} --raw"));
    sandbox.ok(&format!("{SIGN} --raw --set redgemss128"));
    let mut signature = sandbox.read("sig");
    signature[35] ^= 0x80;
    sandbox.write("sig", signature);
    sandbox.fails(&format!("{VERIFY} --raw --set redgemss128"), 1, "invalid");
}

#[test]
fn bad_arguments_write_nothing() {
    let sandbox = Sandbox::new();
    sandbox.fails("keygen --secret-key sk --public-key pk", 2, "--set");
    sandbox.fails(&format!("{KEYGEN}/"), 2, "names a directory");
    sandbox.fails(
        "kat --set hfev128-n8-d3-minus0-v0-ite4-s0 -o new",
        2,
        "error: no signature",
    );
    sandbox.fails(&KEYGEN.replace("128", "127"), 2, "unknown set");
    sandbox.fails(
        &format!("{KEYGEN} --seed 00"),
        2,
        "32 hexadecimal digits, not 2",
    );
    sandbox.fails(
        &format!("{KEYGEN} --seed {}", "g".repeat(32)),
        2,
        "not hexadecimal",
    );
    let (_, errors) = finish(sandbox.command(KEYGEN).env("GF2N_BACKEND", "abacus"), 2);
    assert!(errors.contains("GF2N_BACKEND"), "{errors}");
    assert_eq!(sandbox.names(), ["message"]);
}

#[test]
fn dual_mode_signs_a_file_and_a_stream_of_unknown_length_alike() {
    let sandbox = Sandbox::new();
    sandbox.ok(&KEYGEN.replace("redgemss128", "dualmodems128-tau6"));
    sandbox.ok(SIGN);
    let input = File::open(sandbox.path("message")).unwrap();
    let mut sign = sandbox.command("sign --secret-key sk --signature -");
    assert_eq!(finish(sign.stdin(input), 0).0, sandbox.text("sig"));
}
