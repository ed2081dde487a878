//! Reads whole cells, row by row, out of any layout.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Layout, SystemRef};
use crate::shape::column_start;

/// A system whose cells can be copied out.
pub(crate) trait RowSource {
    /// Copies the cell of 1, which `target` is the size of.
    fn copy_constant(&self, target: &mut [u8]);

    /// Copies the bytes in `part` of the cell of x<sub>i</sub>x<sub>j</sub> for each j in `columns`,
    /// which starts at i or later. The copies are `stride` bytes apart, with garbage between.
    fn copy_row(
        &self,
        i: usize,
        columns: Range<usize>,
        part: Range<usize>,
        target: &mut [u8],
        stride: usize,
    );
}

pub(crate) struct PackedRows<'a> {
    system: SystemRef<'a>,
    /// By columns. Empty if there are no leftover equations.
    last_bytes: Vec<u8>,
}

impl<'a> PackedRows<'a> {
    pub(super) fn new(system: SystemRef<'a>) -> Self {
        let last_bytes = system
            .leftovers()
            .map(|(leftovers, packed)| leftovers.unpack(packed));
        Self {
            system,
            last_bytes: last_bytes.unwrap_or_default(),
        }
    }
}

impl RowSource for PackedRows<'_> {
    fn copy_constant(&self, target: &mut [u8]) {
        let SystemRef {
            shape,
            layout,
            bytes,
            ..
        } = self.system;
        let size = layout.cell_bytes(shape);
        target[..size].copy_from_slice(&bytes[layout.constant_cell(shape) * size..][..size]);
        if let Some(&byte) = self.last_bytes.first() {
            target[size] = byte;
        }
    }

    fn copy_row(
        &self,
        i: usize,
        columns: Range<usize>,
        part: Range<usize>,
        target: &mut [u8],
        stride: usize,
    ) {
        let SystemRef {
            shape,
            layout,
            bytes,
            ..
        } = self.system;
        let size = layout.cell_bytes(shape);
        let len = part.end.min(size) - part.start;
        let source = |j| &bytes[layout.cell(shape, i, j) * size + part.start..];
        let target = &mut target[..columns.len() * stride];
        if layout == Layout::Gui {
            for (cell, j) in target.chunks_exact_mut(stride).zip(columns) {
                cell[..len].copy_from_slice(&source(j)[..len]);
            }
            return;
        }
        copy_cells(
            (target, stride),
            (source(columns.start), size),
            len,
            columns.len(),
        );
        if len < part.len() {
            let mut index = column_start(columns.start) + i;
            for (cell, j) in target.chunks_exact_mut(stride).zip(columns) {
                cell[len] = self.last_bytes[index];
                index += j + 1;
            }
        }
    }
}

/// Copies `count` pieces of `len` bytes between slices, each given with the distance between its
/// pieces. It may write garbage between the copies, but nothing after the last.
pub(crate) fn copy_cells(
    (target, target_stride): (&mut [u8], usize),
    (source, source_stride): (&[u8], usize),
    len: usize,
    count: usize,
) {
    if count == 0 || len == 0 {
        return;
    }
    let target = &mut target[..(count - 1) * target_stride + len];
    if target_stride == source_stride {
        return target.copy_from_slice(&source[..target.len()]);
    }
    let strides = (target_stride, source_stride);
    // A copy of a fixed size needs no call. What it spills, the next one overwrites.
    let done = match len {
        ..=32 => copy_while_in_bounds(target, source, strides, 32, 0..count),
        33..=64 => copy_while_in_bounds(target, source, strides, 64, 0..count),
        _ => 0,
    };
    copy_while_in_bounds(target, source, strides, len, done..count);
}

/// Returns the index of the first piece not copied.
#[inline(always)]
fn copy_while_in_bounds(
    target: &mut [u8],
    source: &[u8],
    (target_stride, source_stride): (usize, usize),
    len: usize,
    pieces: Range<usize>,
) -> usize {
    for i in pieces.clone() {
        let (to, from) = (i * target_stride, i * source_stride);
        match (target.get_mut(to..to + len), source.get(from..from + len)) {
            (Some(to), Some(from)) => to.copy_from_slice(from),
            _ => return i,
        }
    }
    pieces.end
}
