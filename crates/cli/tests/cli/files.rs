//! Nothing is replaced by accident, left half written or shown to others.

use std::io;

use crate::{KEYGEN, SIGN, Sandbox, VERIFY, finish};

#[test]
fn files_are_replaced_only_with_force() {
    let sandbox = Sandbox::signed();
    let contents = || ["sk", "pk", "sig"].map(|name| sandbox.read(name));
    let before = contents();
    for arguments in [
        KEYGEN,
        SIGN,
        "keygen --set quartz --secret-key new --public-key pk",
        "kat --set quartz --output sig",
        "export --public-key pk --format anf --output sig",
        "instance -n 9 -d 5 --seed 1 --output new --secret sk",
    ] {
        sandbox.fails(arguments, 2, "use --force");
    }
    assert_eq!(contents(), before);

    sandbox.ok(&format!("{KEYGEN} --force"));
    sandbox.fails(VERIFY, 1, "invalid");
    sandbox.ok(&format!("{SIGN} --force"));
    sandbox.ok(VERIFY);
    assert_eq!(sandbox.names(), ["message", "pk", "sig", "sk"]);
}

#[test]
fn even_force_spares_the_files_in_use() {
    let sandbox = Sandbox::signed();
    for arguments in [
        "keygen --set quartz --secret-key new --public-key ./new",
        "sign --secret-key sk --signature ./sk message",
        "sign --secret-key sk --signature message message",
        "export --public-key pk --format anf --output pk",
    ] {
        sandbox.fails(&format!("{arguments} --force"), 2, "named twice");
    }
    sandbox.ok(VERIFY);
    assert_eq!(sandbox.names(), ["message", "pk", "sig", "sk"]);
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let sandbox = Sandbox::signed();
    for (arguments, status) in [
        ("list", 0),
        ("completions bash", 0),
        ("kat --set redgemss128", 0),
        ("export --public-key pk --format anf", 0),
        ("instance -n 9 -d 5 --seed 1 --solution x", 0),
        (VERIFY, 0),
        ("verify --public-key pk --signature sig", 1),
        ("keygen --set quartz --secret-key - --public-key new", 2),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let mut command = sandbox.command(arguments);
        command.stdout(closed.try_clone().unwrap()).stderr(closed);
        finish(&mut command, status);
    }
    assert_eq!(sandbox.names(), ["message", "pk", "sig", "sk", "x"]);
}

#[cfg(unix)]
#[test]
fn a_secret_key_is_private_even_in_place_of_a_public_file() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    sandbox.write("sk", "");
    sandbox.ok(&format!("{KEYGEN} --force"));
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("sk"), mode("pk")), (0o600, mode("message")));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_keys() {
    let sandbox = Sandbox::signed();
    // The size limit kills the process in the middle of the public key, unless the signal is ignored.
    for (trap, status) in [(":", None), ("trap '' XFSZ", Some(2))] {
        let script = format!("{trap}; ulimit -c 0; ulimit -f 20; exec \"$0\" {KEYGEN} --force");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_gemss")]);
        let output = shell.current_dir(sandbox.path("")).output().unwrap();
        assert_eq!(output.status.code(), status);
        assert_eq!(sandbox.names(), ["message", "pk", "sig", "sk"]);
        sandbox.ok(&format!("{SIGN} --force"));
        sandbox.ok(VERIFY);
    }
}
