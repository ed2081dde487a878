//! Key expansion, key generation and signing.

use gemss::Backend;
use gemss_tests::Scheme;

use crate::{assert_no_leak, leaks, secret_rng};

/// Verification branches on all that it reads, so it also shows that the outputs were disclosed.
fn whole_life(name: &str, messages: u8) {
    let scheme = Scheme::named(name);
    assert_no_leak(name, |backend| {
        let rng = &mut secret_rng(1);
        let generated = scheme.generate(rng, backend);
        let key = scheme.read_secret_key(generated.secret(), backend).unwrap();
        let public = key.public();
        let accepts = scheme.read_public_key(&public, backend).unwrap();
        assert!(accepts(b"", &key.sign(b"")));
        for message in 0..messages {
            assert!(accepts(&[message], &key.sign_with_rng(rng, &[message])));
        }
    });
}

#[test]
#[ignore = "needs valgrind"]
fn real_sets() {
    whole_life("redgemss128", 3);
    whole_life("magentagemss192", 1);
    whole_life("quartz", 0);
    whole_life("gui184-unsalted", 0);
    whole_life("gui184", 1);
    whole_life("glp512", 3);
}

/// Real degrees over a small field, and the widest field with a low degree.
#[test]
#[ignore = "needs valgrind"]
fn large_degrees_and_fields() {
    whole_life("hfev128-n41-d513-minus3-v4-ite1-s0", 1);
    whole_life("hfev128-n66-d130-minus3-v4-ite1-s3", 1);
    whole_life("hfev256-n354-d5-minus300-v3-ite1-s0", 1);
}

#[test]
#[ignore = "needs valgrind"]
fn every_policy() {
    for policy in [
        "unique",
        "atmost2",
        "atmost3",
        "sha1-affine-leasthash",
        "sha2-salted",
        "freshminus-uniform3",
    ] {
        for n in [40, 41] {
            whole_life(&format!("hfev128-n{n}-d9-minus3-v4-ite1-s0-{policy}"), 16);
        }
    }
}

/// Its 64 inner signatures run the code that the other tests cover on every backend.
#[test]
#[ignore = "needs valgrind"]
fn dual_mode() {
    let (scheme, backend) = (Scheme::small_dual_mode(0), Backend::current());
    let life = || {
        let generated = scheme.generate(&mut secret_rng(1), backend);
        let key = scheme.read_secret_key(generated.secret(), backend).unwrap();
        assert!(scheme.read_public_key(&key.public(), backend).unwrap()(
            b"",
            &key.sign(b"")
        ));
    };
    assert_eq!(leaks(life), 0);
}
