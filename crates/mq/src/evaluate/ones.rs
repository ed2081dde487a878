//! Lists the variables that are 1, without a branch that depends on them.

use core::ops::Range;

use arrayvec::ArrayVec;

use crate::bits;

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

/// Makes `list` hold `entry(i)` for each variable i of `block` that is 1, in increasing order.
/// `entry` is also called with other variables of the block.
#[inline(always)]
pub(super) fn list_ones(
    list: &mut List,
    point: &[u64],
    block: Range<usize>,
    entry: impl Fn(u32) -> u32,
) {
    let (mut len, slots) = (0, list.as_mut_ptr());
    assert!(block.len() <= BLOCK);
    for start in block.clone().step_by(64) {
        let count = (block.end - start).min(64);
        let mut word = bits::read(point, start, count);
        for first in (start as u32..(start + count) as u32).step_by(8) {
            let mut entries = [0; 8];
            for (slot, &position) in entries.iter_mut().zip(&POSITIONS[usize::from(word as u8)]) {
                *slot = entry(first + u32::from(position));
            }
            // SAFETY: `len` is at most the number of variables before `first`, so below `BLOCK`.
            unsafe { slots.add(len).cast::<[u32; 8]>().write(entries) };
            len += (word as u8).count_ones() as usize;
            word >>= 8;
        }
    }
    // SAFETY: each step wrote at least as many entries as it counted.
    unsafe { list.set_len(len) };
}
