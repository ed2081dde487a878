//! Leaks that the check must find, which also show that the marks reach the end of each computation.

use std::hint::black_box;

use gemss::Backend;
use gemss::mq_gf2::{Shape, System};
use gemss::rand_core::Rng;
use gemss::runtime::SigningKey;
use gemss_tests::Scheme;

use crate::{leaks, secret_rng};

#[inline(never)]
fn branch_on(secret: u64) {
    if secret & 1 == 1 {
        black_box(secret);
    }
}

#[test]
#[ignore = "needs valgrind"]
fn a_branch_on_a_root() {
    for backend in Backend::available() {
        let key = SigningKey::generate("redgemss128".parse().unwrap(), &mut secret_rng(1));
        let key = key.with_backend(backend);
        let mut inverter = key.trapdoor().inverter();
        (0..).find(|&vinegar| inverter.attempt(&[0; 3], &[0], &[vinegar]) > 0);
        let root = inverter.roots()[0];
        assert!(leaks(|| branch_on(root.0[0])) > 0, "{backend}");
    }
}

#[test]
#[ignore = "needs valgrind"]
fn an_address_from_each_kind_of_key() {
    for scheme in Scheme::quick() {
        let key = scheme.generate(&mut secret_rng(1), Backend::current());
        let table = black_box([0u8; 256]);
        assert!(
            leaks(|| table[usize::from(key.secret()[9])]) > 0,
            "{scheme}"
        );
    }
}

#[test]
#[ignore = "needs valgrind"]
fn a_division_of_a_secret() {
    let secret = secret_rng(1).next_u32();
    assert!(leaks(|| secret / black_box(3329)) > 0);
}

#[test]
#[ignore = "needs valgrind"]
fn variable_time_evaluation_at_a_secret_point() {
    let (system, point) = (
        System::zero(Shape::new(64, 64).unwrap()),
        secret_rng(1).next_u64(),
    );
    assert!(leaks(|| system.evaluate_vartime(&[point], &mut [0])) > 0);
}
