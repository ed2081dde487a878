//! Adds up the cells where listed rows and columns meet.
//!
//! The time goes into fetching cache lines, so several rows are read in each pass: the hardware
//! then prefetches as many streams, and the rows share the list of columns.

use gf2n_simd::{LANES, Simd};

use super::VECTOR;
use crate::bits;

/// The rows in a pass.
const PASS_ROWS: usize = 8;
/// The rows in a step.
pub(super) const STEP_ROWS: usize = PASS_ROWS / 2;
/// The interleaved sweeps of a pass that takes its columns out of order.
const SWEEPS: usize = 4;
/// The bytes of a cell that are summed in registers. Wider cells take several walks.
const STRIP: usize = 128;

/// The way through memory. It affects only the time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Forwards,
    Backwards,
    /// With the columns out of order, so that the prefetcher sees no stream and leaves the unwanted
    /// cells alone. That gains if they fill whole cache lines and come from the third-level cache,
    /// and loses badly if they come from main memory.
    Scattered,
}

impl Order {
    /// Each round starts where the one before ended.
    pub(crate) fn of_round(round: usize) -> Self {
        if round.is_multiple_of(2) {
            Self::Forwards
        } else {
            Self::Backwards
        }
    }
}

/// The columns that each row meets.
#[derive(Clone, Copy)]
pub(super) enum Region<'a> {
    /// Row r meets the columns from number r on. There are as many rows as columns.
    Triangle,
    /// Each [`STEP_ROWS`] rows skip as many columns as their entry says, which never decreases.
    /// With no entries, nothing is skipped.
    Steps(&'a [u32]),
}

/// The cell at the byte offset `row + column` for each pair in a region, and the cells at the
/// `loose` offsets.
pub(super) struct Walk<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) cell_bytes: usize,
    pub(super) rows: &'a [u32],
    pub(super) columns: &'a [u32],
    pub(super) region: Region<'a>,
    pub(super) loose: &'a [u32],
    pub(super) order: Order,
}

impl Walk<'_> {
    /// Adds the cells to `value`, whose bits beyond a cell receive garbage.
    #[inline(always)]
    pub(super) fn add_to<S: Simd>(&self, simd: S, value: &mut [u64]) {
        for start in (0..self.cell_bytes).step_by(STRIP) {
            let strip = match self.cell_bytes - start {
                ..=16 => Self::strip::<S, 0, 1>,
                17..=32 => Self::strip::<S, 1, 0>,
                33..=48 => Self::strip::<S, 1, 1>,
                49..=64 => Self::strip::<S, 2, 0>,
                65..=96 => Self::strip::<S, 3, 0>,
                _ => Self::strip::<S, 4, 0>,
            };
            strip(self, simd, &self.bytes[start..], &mut value[start / 8..]);
        }
    }

    fn strip<S: Simd, const FULL: usize, const HALF: usize>(
        &self,
        simd: S,
        bytes: &[u8],
        value: &mut [u64],
    ) {
        simd.outline(
            #[inline(always)]
            || self.sum::<S, FULL, HALF>(simd, bytes).add_to(value),
        );
    }

    #[inline(always)]
    fn sum<S: Simd, const FULL: usize, const HALF: usize>(
        &self,
        simd: S,
        bytes: &[u8],
    ) -> Sum<S, FULL, HALF> {
        let Self { rows, columns, .. } = *self;
        // Two sums halve the chain of dependent additions.
        let mut sums = [Sum::zero(simd); 2];
        for &offset in self.loose {
            sums[0].add_checked(bytes, offset as usize);
        }
        let reach = columns.iter().fold(0, |last, &column| column.max(last)) as usize
            + Sum::<S, FULL, HALF>::BYTES;
        // Rows that start before this can be read in whole vectors at every column.
        let limit = (bytes.len() + 1).saturating_sub(reach);
        let passes = rows.len().div_ceil(PASS_ROWS);
        for pass in 0..passes {
            let first = PASS_ROWS
                * if self.order == Order::Backwards {
                    passes - 1 - pass
                } else {
                    pass
                };
            let skipped = |row: usize| match self.region {
                Region::Triangle => row.min(columns.len()),
                Region::Steps(skips) => skips.get(row / STEP_ROWS).map_or(0, |&skip| skip as usize),
            };
            let is_whole =
                first + PASS_ROWS <= rows.len() || matches!(self.region, Region::Triangle);
            let Some(starts) = row_starts(bytes, &rows[first..], limit).filter(|_| is_whole) else {
                for (index, &row) in rows.iter().enumerate().skip(first).take(PASS_ROWS) {
                    sums[0].add_row_checked(bytes, row, &columns[skipped(index)..]);
                }
                continue;
            };
            let (corner, shared) = columns.split_at(skipped(first + PASS_ROWS - 1));
            let corner = &corner[skipped(first)..];
            // SAFETY: the rows start before `limit`.
            unsafe {
                match self.region {
                    Region::Triangle => add_corner(&mut sums, starts, corner),
                    Region::Steps(_) => add_rows(&mut sums, &starts[..STEP_ROWS], corner),
                }
                if self.order == Order::Scattered {
                    for sweep in 0..SWEEPS {
                        add_rows(
                            &mut sums,
                            &starts,
                            shared.iter().skip(sweep).step_by(SWEEPS),
                        );
                    }
                } else {
                    add_rows(&mut sums, &starts, shared);
                }
            }
        }
        let [mut sum, other] = sums;
        sum.add(other);
        sum
    }
}

/// Pointers to the rows of a pass, if they all start before `limit`. Missing rows start at 0.
#[inline(always)]
fn row_starts(bytes: &[u8], rows: &[u32], limit: usize) -> Option<[*const u8; PASS_ROWS]> {
    let pass = match rows.first_chunk() {
        Some(&pass) => pass,
        None => core::array::from_fn(|r| rows.get(r).map_or(0, |&row| row)),
    };
    let mut starts = [bytes.as_ptr(); PASS_ROWS];
    for (start, row) in starts.iter_mut().zip::<[u32; PASS_ROWS]>(pass) {
        if row as usize >= limit {
            return None;
        }
        *start = start.wrapping_add(row as usize);
    }
    Some(starts)
}

/// Adds the start of a triangle: the columns that only some of the rows meet.
///
/// # Safety
///
/// [`Sum::BYTES`] bytes must be readable at each column of each row.
#[inline(always)]
unsafe fn add_corner<S: Simd, const FULL: usize, const HALF: usize>(
    sums: &mut [Sum<S, FULL, HALF>; 2],
    rows: [*const u8; PASS_ROWS],
    columns: &[u32],
) {
    // Written out, so that the rows stay in registers and no loop has to be predicted.
    macro_rules! add_columns {
        ($($index:literal)*) => {$(
            let Some(&column) = columns.get($index) else { return };
            // SAFETY: the caller vouches for every row at every column.
            unsafe { add_column(sums, &rows[..$index + 1], column) };
        )*};
    }
    add_columns!(0 1 2 3 4 5 6);
}

/// # Safety
///
/// [`Sum::BYTES`] bytes must be readable at each column of each row.
#[inline(always)]
unsafe fn add_rows<'a, S: Simd, const FULL: usize, const HALF: usize>(
    sums: &mut [Sum<S, FULL, HALF>; 2],
    rows: &[*const u8],
    columns: impl IntoIterator<Item = &'a u32>,
) {
    for &column in columns {
        // SAFETY: the caller vouches for every row at every column.
        unsafe { add_column(sums, rows, column) };
    }
}

/// # Safety
///
/// [`Sum::BYTES`] bytes must be readable at `column` of each row.
#[inline(always)]
unsafe fn add_column<S: Simd, const FULL: usize, const HALF: usize>(
    sums: &mut [Sum<S, FULL, HALF>; 2],
    rows: &[*const u8],
    column: u32,
) {
    for (r, row) in rows.iter().enumerate() {
        // SAFETY: the caller vouches for these bytes.
        let cell = unsafe {
            core::slice::from_raw_parts(row.add(column as usize), Sum::<S, FULL, HALF>::BYTES)
        };
        sums[if FULL < 2 { r % 2 } else { 0 }].add_bytes(cell);
    }
}

/// A sum of cells in `FULL` vectors and then `HALF` half vectors.
#[derive(Clone, Copy)]
struct Sum<S: Simd, const FULL: usize, const HALF: usize> {
    simd: S,
    full: [S::Words; FULL],
    half: [S::Words; HALF],
}

impl<S: Simd, const FULL: usize, const HALF: usize> Sum<S, FULL, HALF> {
    const BYTES: usize = VECTOR * FULL + VECTOR / 2 * HALF;

    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self {
            simd,
            full: [simd.zero(); FULL],
            half: [simd.zero(); HALF],
        }
    }

    #[inline(always)]
    fn add(&mut self, other: Self) {
        for i in 0..FULL {
            self.full[i] = self.full[i] ^ other.full[i];
        }
        for i in 0..HALF {
            self.half[i] = self.half[i] ^ other.half[i];
        }
    }

    #[inline(always)]
    fn add_bytes(&mut self, cell: &[u8]) {
        let (vectors, rest) = cell[..Self::BYTES].as_chunks();
        for (sum, bytes) in self.full.iter_mut().zip(vectors) {
            *sum = *sum ^ self.simd.load_bytes(bytes);
        }
        for (sum, bytes) in self.half.iter_mut().zip(rest.as_chunks().0) {
            *sum = *sum ^ self.simd.splat_bytes(bytes);
        }
    }

    /// Adds a cell that may be too near the end of `bytes` to be read in whole vectors.
    #[inline(always)]
    fn add_checked(&mut self, bytes: &[u8], offset: usize) {
        let cell = &bytes[offset..];
        if cell.len() >= Self::BYTES {
            self.add_bytes(cell);
        } else {
            let mut padded = [0; STRIP];
            padded[..cell.len()].copy_from_slice(cell);
            self.add_bytes(&padded);
        }
    }

    #[inline(always)]
    fn add_row_checked(&mut self, bytes: &[u8], row: u32, columns: &[u32]) {
        for &column in columns {
            self.add_checked(bytes, row as usize + column as usize);
        }
    }

    #[inline(always)]
    fn add_to(self, value: &mut [u64]) {
        let mut targets = value.chunks_mut(LANES);
        for (sum, target) in self.full.into_iter().zip(&mut targets) {
            bits::xor(target, &self.simd.to_array(sum));
        }
        for (sum, target) in self.half.into_iter().zip(targets) {
            bits::xor(target, &self.simd.to_array(sum)[..LANES / 2]);
        }
    }
}
