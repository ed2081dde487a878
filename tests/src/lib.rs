//! What the tests share: the files under `vectors/`, and random sources that follow a script.

#![allow(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

mod rng;
mod vectors;

pub use rng::{ScriptedRng, seeded_rng};
pub use vectors::{Record, read_records};
