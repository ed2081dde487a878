//! `list`, `estimate`, `speed`, `kat` and `completions`.

use gemss::{dual_mode, gui};
use gemss_tests::read_records;
use sha2::{Digest, Sha256};

use crate::Sandbox;

fn check_response_files(wanted: impl Fn(&str) -> bool) {
    let mut records = read_records("gemss/nist-kat.txt");
    records.retain(|record| wanted(record.text("set")));
    assert!(!records.is_empty());
    for record in records {
        let set = record.text("set");
        let file = Sandbox::new().ok(&format!("kat --set {set} --count 10"));
        let digest = hex::encode(Sha256::digest(file));
        assert_eq!(digest, record.text("ten_record_rsp_sha256"), "{set}");
    }
}

#[test]
fn a_response_file_is_that_of_the_reference() {
    check_response_files(|set| set == "redgemss128");
}

#[test]
#[ignore = "240 keys and a gigabyte of hexadecimal"]
fn every_response_file_is_that_of_the_reference() {
    check_response_files(|_| true);
}

#[test]
fn a_response_file_has_100_records_by_default() {
    let file = Sandbox::new().ok("kat --set glp512");
    assert_eq!(file.matches("count = ").count(), 100);
}

#[test]
fn the_list_has_sizes_and_estimates() {
    let sandbox = Sandbox::new();
    let (table, sets) = (sandbox.ok("list"), sandbox.json("list"));
    assert_eq!(sets[0]["name"], "gemss128");
    assert_eq!(sets[0]["public_key_bytes"], 352_188);
    assert_eq!(sets[0]["log2_costs"]["key_recovery"], 72.0);
    for (set, line) in sets.as_array().unwrap().iter().zip(table.lines().skip(1)) {
        assert!(line.starts_with(set["name"].as_str().unwrap()));
        assert!(line.contains(&format!(" {} ", set["signature_bytes"])));
        assert!(line.contains("2^"));
    }
}

#[test]
fn estimates_give_the_published_figures() {
    let sandbox = Sandbox::new();
    let cost = |arguments| sandbox.json(&format!("estimate {arguments}"))["log2_costs"].clone();
    assert_eq!(
        cost("--set gemss128 --projection 14")["key_recovery"],
        128.0
    );
    assert_eq!(
        cost("-n 174 -d 513 --minus 12 --vinegar 12 --iterations 4"),
        cost("--set gemss128")
    );
    assert!(sandbox.ok("estimate --set gemss128").contains("about 2^72"));
    assert!(sandbox.ok("estimate --set glp512").contains("2^75"));
    sandbox.fails("estimate", 2, "required");
    sandbox.fails("estimate -n 9 -d 5 --minus 9", 2, "less than n");
    sandbox.fails("estimate --set glp512 -n 9", 2, "not an HFEv- set");
}

#[test]
fn speed_reports_each_operation_of_each_set() {
    let sandbox = Sandbox::new();
    let sets = sandbox.json("speed --set glp512,redgemss128 --seconds 0");
    assert_eq!(sets[1]["set"], "redgemss128");
    for operation in ["keygen", "sign", "verify"] {
        assert_eq!(sets[0][operation]["runs"], 1);
    }
    sandbox.fails("speed", 2, "--set");
    sandbox.fails("speed --all --seconds nan", 2, "--seconds");
}

#[test]
fn completions_know_the_sets_and_formats() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Sandbox::new().ok(&format!("completions {shell}"));
        assert!(script.contains("magentagemss192") && script.contains("xor-cnf"));
    }
}

#[test]
fn the_signed_messages_of_other_schemes_open() {
    let record = |set: &str| {
        let file = Sandbox::new().ok(&format!("kat --set {set} --count 1"));
        ["pk = ", "sm = ", "msg = "].map(|name| {
            let digits = file.lines().find_map(|line| line.strip_prefix(name));
            hex::decode(digits.unwrap()).unwrap()
        })
    };
    let [key, signed, message] = record("gui184");
    let key = gui::runtime::VerifyingKey::from_bytes("gui184".parse().unwrap(), &key);
    assert_eq!(key.unwrap().open(&signed).unwrap(), message);

    let set = "dualmodems128-tau6";
    let [key, signed, message] = record(set);
    let key = dual_mode::runtime::VerifyingKey::from_bytes(set.parse().unwrap(), &key);
    assert_eq!(key.unwrap().open(&signed).unwrap(), message);
}
