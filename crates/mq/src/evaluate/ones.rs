//! Lists the variables that are 1, without a branch that depends on them.

use core::ops::Range;

use arrayvec::ArrayVec;

/// The variables that are listed at once, on the stack.
const BLOCK: usize = 768;

/// A number for each variable of a block at most, and room to add eight.
pub(super) type List = ArrayVec<u32, { BLOCK + 8 }>;

/// The positions of the set bits of the index, and then zeros.
static POSITIONS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 8 * 256 {
        let (byte, bit) = (i / 8, i % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        i += 1;
    }
    table
};

/// The blocks that cover `variables`: at least one.
#[inline(always)]
pub(super) fn blocks(variables: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let Range { start, end } = variables;
    let count = (end - start).div_ceil(BLOCK).max(1);
    (0..count).map(move |i| start + i * BLOCK..end.min(start + (i + 1) * BLOCK))
}

/// Appends `entry(i)` to `list` for each variable i of `block` that is 1, in increasing order. The
/// block starts at a multiple of 8. `entry` is also called with variables that are not listed.
#[inline(always)]
pub(super) fn list_ones(
    list: &mut List,
    point: &[u64],
    block: Range<usize>,
    entry: impl Fn(u32) -> u32,
) {
    for first in block.clone().step_by(8) {
        let byte = (point[first / 64] >> (first % 64)) as u8
            & u8::MAX >> (first + 8).saturating_sub(block.end);
        let mut entries = [0; 8];
        for (slot, &position) in entries.iter_mut().zip(&POSITIONS[usize::from(byte)]) {
            *slot = entry(first as u32 + u32::from(position));
        }
        let len = list.len() + byte.count_ones() as usize;
        list.try_extend_from_slice(&entries)
            .expect("the list has room for a block");
        // SAFETY: a byte has at most eight ones, and eight entries were added.
        unsafe { list.set_len(len) };
    }
}
