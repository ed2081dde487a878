//! What the tests and the fuzz targets share: vector files, random sources that follow a script, the
//! naive model, and the comparisons with it.

#![allow(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

pub mod checks;
#[cfg(doctest)]
mod manual;
pub mod model;
mod rng;
mod scheme;
mod vectors;

pub use rng::{AnyRng, ScriptedRng, seeded_rng};
pub use scheme::{Check, Key, Scheme};
pub use vectors::{Record, read_records};
