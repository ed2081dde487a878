//! The largest sets on a small stack. An overflow aborts the process.
//!
//! `.ci/unoptimised` runs these at opt-level 0 too, where frames are at their largest.

use std::thread;

use gemss::signature::{Keypair, Signer, Verifier};
use gemss::{Backend, InnerDualModeMs256, SigningKey, VerifyingKey};
use gemss_tests::{Scheme, seeded_rng};

use crate::MESSAGE;

fn on_small_stack(name: String, work: impl FnOnce() + Send + 'static) {
    let builder = thread::Builder::new().name(name).stack_size(256 << 10);
    builder.spawn(work).unwrap().join().unwrap();
}

fn whole_life(scheme: Scheme, backend: Backend) {
    on_small_stack(format!("{scheme} on {backend}"), move || {
        let key = scheme.generate(&mut seeded_rng(1), backend);
        let (copy, public) = (key.clone(), key.public());
        let decoded = scheme.read_secret_key(copy.secret(), backend).unwrap();
        let signature = decoded.sign_with_rng(&mut seeded_rng(2), MESSAGE);
        assert!(scheme.read_public_key(&public, backend).unwrap()(
            MESSAGE, &signature
        ));
    });
}

#[test]
fn the_largest_typed_key() {
    on_small_stack("typed".into(), || {
        let key = SigningKey::<InnerDualModeMs256>::generate(&mut seeded_rng(1));
        let (signature, public) = (key.clone().sign(MESSAGE), key.verifying_key());
        let decoded = VerifyingKey::from_bytes(public.clone().as_bytes()).unwrap();
        decoded.verify(MESSAGE, &signature).unwrap();
        decoded.prepare().verify(MESSAGE, &signature).unwrap();
        let answers = decoded.verify_batch(&[(MESSAGE, &signature); 64]);
        assert!(answers.iter().all(Result::is_ok));
    });
}

#[test]
fn each_family() {
    for name in ["fgemss256", "magentagemss256", "gui184"] {
        whole_life(Scheme::named(name), Backend::current());
    }
}

#[test]
#[ignore = "hundreds of large root findings"]
fn the_largest_of_gui_and_dual_mode() {
    for scheme in [Scheme::named("gui448"), Scheme::small_dual_mode(2)] {
        whole_life(scheme, Backend::current());
    }
}

#[test]
fn dual_mode() {
    whole_life(Scheme::small_dual_mode(0), Backend::current());
}

/// A frame depends on the backend, the limbs of an element and the root finder's method. Few
/// equations and a low degree keep the slow backends quick.
#[test]
fn the_widest_field_on_every_backend() {
    for backend in Backend::available() {
        for name in [
            "hfev256-n576-d5-minus565-v1-ite1-s0",
            "hfev256-n513-d48-minus502-v1-ite1-s0",
            "glp512",
        ] {
            whole_life(Scheme::named(name), backend);
        }
    }
}
