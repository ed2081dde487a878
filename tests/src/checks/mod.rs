//! Comparisons of every backend with the naive model, each driven by a byte string.
//!
//! The fuzz targets and the seeded property tests run the same functions. Each panics on a fault.

mod decoders;
mod evaluation;
mod field;
mod input;
mod lattice;
mod polynomials;
mod signatures;

pub use decoders::decoders;
pub use evaluation::{compare_evaluation, evaluation};
pub use field::field;
pub use input::Input;
pub use polynomials::polynomials;
pub use signatures::{compare_signatures, signatures};
