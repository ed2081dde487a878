//! The C programs beside this file.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use gemss::kat::Drbg;
use gemss::rand_core::Rng;
use gemss_tests::{Record, read_records};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

#[derive(Clone, Copy)]
enum Library {
    Static,
    Shared,
}

/// Builds `source` with the flags of the manual. The program lasts as long as the directory.
fn build(source: &str, include: &str, library: Library) -> (Command, TempDir) {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let this_test = env::current_exe().unwrap();
    let libraries = this_test.parent().unwrap();
    let directory = TempDir::new().unwrap();
    let program = directory.path().join("program");

    let mut cc = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    cc.args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o"])
        .arg(&program);
    cc.arg("-I").arg(package.join("include").join(include));
    cc.arg(package.join("tests/c").join(source));
    match library {
        Library::Static => {
            cc.arg(libraries.join("libgemss_capi.a"))
                .args(["-lpthread", "-ldl", "-lm"])
        }
        Library::Shared => cc.arg("-L").arg(libraries).arg("-lgemss_capi"),
    };
    assert!(cc.status().expect("a C compiler").success(), "{cc:?}");

    let mut command = Command::new(program);
    command.env("LD_LIBRARY_PATH", libraries);
    (command, directory)
}

/// Runs `known_answers.c`, serving its random requests, and returns the file that it prints.
fn response_file(set: &str, records: usize, library: Library) -> String {
    let (mut command, _directory) = build("known_answers.c", set, library);
    command.arg(records.to_string());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut replies = child.stdin.take().unwrap();
    let (mut drbg, mut file) = (None, String::new());
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        let line = line.unwrap();
        if let Some(seed) = line.strip_prefix("?seed ") {
            drbg = Some(Drbg::new(&hex::decode(seed).unwrap().try_into().unwrap()));
        } else if let Some(len) = line.strip_prefix("?bytes ") {
            let mut bytes = vec![0; len.parse().unwrap()];
            drbg.as_mut().unwrap().fill_bytes(&mut bytes);
            replies.write_all(&bytes).unwrap();
        } else {
            file.extend([&line, "\n"]);
        }
    }
    assert!(child.wait().unwrap().success(), "{set}");
    file
}

fn digests() -> Vec<Record> {
    read_records("gemss/nist-kat.txt")
}

#[test]
fn shared_library_gives_the_first_record_of_every_set() {
    assert_eq!(digests().len(), gemss_capi::SETS.len());
    for digests in digests() {
        let set = digests.text("set");
        let file = response_file(set, 1, Library::Shared);
        let header = format!("# {}\n\n", digests.text("algorithm_name"));
        let record = file
            .strip_prefix(&header)
            .unwrap()
            .strip_suffix('\n')
            .unwrap();
        let digest = hex::encode(Sha256::digest(record));
        assert_eq!(digest, digests.text("first_record_sha256"), "{set}");
    }
}

#[test]
fn static_library_gives_a_whole_response_file() {
    let set = "redgemss128";
    let digests = digests()
        .into_iter()
        .find(|record| record.text("set") == set);
    let digest = hex::encode(Sha256::digest(response_file(set, 10, Library::Static)));
    assert_eq!(digest, digests.unwrap().text("ten_record_rsp_sha256"));
}

#[test]
fn both_libraries_keep_the_contract() {
    for library in [Library::Static, Library::Shared] {
        let (mut command, _directory) = build("contract.c", "", library);
        assert!(command.status().unwrap().success());
    }
}
