//! No branch, address or division depends on a secret.
//!
//! Valgrind's memcheck follows undefined bits and reports each branch or address that they decide,
//! so these tests call secrets undefined. The libraries define them again at each `disclose`.
//! `.ci/constant-time` has the compiler expand divisions into branches, which memcheck then sees.

mod arithmetic;
mod planted;
mod schemes;

use std::convert::Infallible;

use crabgrind::memcheck::{MemState, mark_memory};
use gemss::Backend;
use gemss::kat::Drbg;
use gemss::rand_core::{TryCryptoRng, TryRng, utils};
use gemss_tests::seeded_rng;

/// A generator all of whose output is secret.
struct SecretRng(Drbg);

fn secret_rng(seed: u8) -> SecretRng {
    SecretRng(seeded_rng(seed))
}

impl TryRng for SecretRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)?;
        mark_memory(bytes.as_mut_ptr().cast(), bytes.len(), MemState::Undefined)
            .expect("this test runs under valgrind, from .ci/constant-time");
        Ok(())
    }
}

impl TryCryptoRng for SecretRng {}

/// How many reports `work` draws. The count is the process's, so tests run one at a time.
fn leaks<T>(work: impl FnOnce() -> T) -> usize {
    let before = crabgrind::valgrind::count_errors();
    std::hint::black_box(work());
    crabgrind::valgrind::count_errors() - before
}

fn assert_no_leak<T>(subject: impl std::fmt::Display, work: impl Fn(Backend) -> T) {
    for backend in Backend::available() {
        assert_eq!(leaks(|| work(backend)), 0, "{subject} on {backend}");
        println!("{subject} on {backend}: no leak");
    }
}
