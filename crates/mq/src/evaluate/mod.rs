//! The ways to evaluate a system.
//!
//! | module | for | work at a random point |
//! | --- | --- | --- |
//! | `wire`, `leftovers` | one public point, from the bytes as they are | n²/8 cells |
//! | `prepared` | one public point, from sums of four rows | n²/16 cells |
//! | `batch` | many public points | n²/32 cells, all in the first-level cache |
//! | `masked` | a secret point | all n²/2 cells |
//!
//! The first two only list rows and columns, and leave the adding to `walk`.

pub(crate) mod batch;
mod leftovers;
pub(crate) mod masked;
mod prepared;
mod walk;
pub(crate) mod wire;

use core::ops::Range;

use arrayvec::ArrayVec;
use gf2n_simd::Simd;

use crate::bits;
pub use prepared::PreparedSystem;

/// The bytes in a vector.
const VECTOR: usize = 32;

/// The most bytes that a kernel would like to read beyond the last cell.
pub(crate) const PADDING: usize = VECTOR;

/// The variables whose rows and columns are listed at once, on the stack.
const BLOCK: usize = 768;

/// Byte offsets: at most one for each variable of a block, and one for the constant.
type Offsets = ArrayVec<u32, { BLOCK + 1 }>;

#[inline(always)]
fn vector_at<S: Simd>(simd: S, bytes: &[u8], offset: usize) -> S::Words {
    simd.load_bytes(&bytes[offset..offset + VECTOR].as_chunks().0[0])
}

/// The blocks that cover the first `variables` variables: at least one.
#[inline]
fn blocks(variables: usize) -> impl Iterator<Item = Range<usize>> {
    (0..variables.div_ceil(BLOCK).max(1)).map(move |i| i * BLOCK..variables.min((i + 1) * BLOCK))
}

/// Visits the variables in `range` that are 1, in increasing order.
#[inline(always)]
fn for_each_one(point: &[u64], range: Range<usize>, mut visit: impl FnMut(usize)) {
    let mut start = range.start;
    while start < range.end {
        let len = (range.end - start).min(64);
        let mut word = bits::read(point, start, len);
        while word != 0 {
            visit(start + word.trailing_zeros() as usize);
            word &= word - 1;
        }
        start += len;
    }
}

/// The variables in `block` that are 1.
#[inline(always)]
fn list_ones(list: &mut Offsets, point: &[u64], block: Range<usize>) {
    list.clear();
    for_each_one(point, block, |variable| list.push(variable as u32));
}
