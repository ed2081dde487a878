//! Tests of the public interface, on every backend.

mod bad_input;
mod interoperability;
mod oracle;
mod ring;
mod signatures;

use std::error::Error as _;

use glp_signature::{Error, signature};

/// The cause of a refusal.
fn cause<T>(result: signature::Result<T>) -> Option<Error> {
    result.err()?.source()?.downcast_ref().copied()
}
