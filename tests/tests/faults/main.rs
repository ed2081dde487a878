//! Faults that other implementations have shipped, and the wiping of secrets.

mod allocator;
mod batches;
#[cfg(unix)]
mod bounds;
mod malformed;
mod memory;
mod small_stack;
mod volume;
mod wiping;

use gemss::Backend;
use gemss_tests::{Key, Scheme, seeded_rng};

const MESSAGE: &[u8] = b"a message";

fn key(scheme: &Scheme) -> Key {
    scheme.generate(&mut seeded_rng(1), Backend::current())
}

fn flipped(bytes: &[u8], bit: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[bit / 8] ^= 1 << (bit % 8);
    bytes
}
