//! Constant-time arithmetic on many elements of a [`Field`](crate::Field) at once.
//!
//! This is the layer that root finding and key generation are built on. Storage is wiped on drop
//! and hidden from `Debug`. As with slices, an index out of range or operands of different lengths
//! are a bug in the caller, and panic.

#![expect(
    clippy::missing_panics_doc,
    reason = "the module states one rule for all"
)]

mod column;
mod combination;
mod matrix;

pub use column::{Column, Span, SpanMut};
pub use combination::{Combination, Scalars, Spread, Term};
pub use matrix::Matrix;
