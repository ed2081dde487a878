//! Checks that need a process of their own.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use gf2n::Backend;

/// Typed elements always use the default backend, which a process chooses once.
#[test]
fn typed_elements_work_on_every_backend() {
    for backend in Backend::available() {
        let mut tests = Command::new(env::current_exe().unwrap());
        let output = tests
            .arg("typed::")
            .env("GF2N_BACKEND", backend.name())
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{backend}: {report}");
        assert!(!report.contains(" 0 passed"), "{report}");
    }
}

#[test]
fn cargo_check_refuses_bad_moduli_that_are_never_used() {
    let gf2n = Path::new(env!("CARGO_MANIFEST_DIR"));
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bad-moduli");
    fs::create_dir_all(package.join("src")).unwrap();
    let manifest = format!(
        "[workspace]\n[package]\nname = 'bad-moduli'\nedition = '2024'\n\
         [dependencies]\ngf2n.path = {gf2n:?}\n"
    );
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(gf2n.join("../../Cargo.lock"), package.join("Cargo.lock")).unwrap();

    for (exponents, complaint) in [
        ("[571, 569, 566, 561, 0]", None),
        ("[576, 1, 0]", Some("is reducible")),
        ("[8, 4, 3, 0]", Some("three or five terms")),
        ("[7, 0, 1]", Some("fall strictly")),
        ("[577, 25, 0]", Some("from 2 to 576")),
    ] {
        let source = format!("gf2n::define_field! {{ F, M = {exponents}; }}");
        fs::write(package.join("src/lib.rs"), source).unwrap();
        let output = Command::new(env!("CARGO"))
            .args(["check", "--offline", "--quiet", "--target-dir", "target"])
            .current_dir(&package)
            .output()
            .unwrap();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.success(), complaint.is_none(), "{messages}");
        assert!(
            complaint.is_none_or(|text| messages.contains(text)),
            "{messages}"
        );
    }
}
