//! The ways to evaluate a system.
//!
//! | module | for | work at a random point |
//! | --- | --- | --- |
//! | `wire`, `leftovers` | one public point, from the bytes as they are | n²/8 cells |
//! | `prepared`, `tables` | one public point, from sums of four rows | n²/16 cells |
//! | `batch` | many public points | n²/32 cells, all in the first-level cache |
//! | `masked` | a secret point | all n²/2 cells |
//!
//! The first two only list rows and columns, and leave the adding to `walk`.

pub(crate) mod batch;
mod leftovers;
pub(crate) mod masked;
mod ones;
mod prepared;
mod tables;
mod walk;
pub(crate) mod wire;

use gf2n_simd::Simd;

pub use prepared::PreparedSystem;
pub(crate) use walk::Order;

/// The bytes in a vector.
const VECTOR: usize = 32;

/// The most bytes that a kernel would like to read beyond the last cell.
pub(crate) const PADDING: usize = VECTOR;

#[inline(always)]
fn vector_at<S: Simd>(simd: S, bytes: &[u8], offset: usize) -> S::Words {
    simd.load_bytes(&bytes[offset..offset + VECTOR].as_chunks().0[0])
}
