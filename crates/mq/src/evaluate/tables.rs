//! Evaluation from stored sums of rows.
//!
//! The variables are cut into *digits* of four, or of three if memory is short. For each digit and each nonzero value of it,
//! the sum of the rows that the value selects is stored, so one row is read in place of two on
//! average. The digits of one step of the walker make a *band*, and all its rows start at the same
//! column, with zeros left of the diagonal.

use alloc::vec::Vec;
use core::ops::Range;

use gf2n_simd::{Kernel, Simd};

use super::PADDING;
use super::ones::{List, blocks, list_ones};
use super::walk::{Order, Region, STEP_ROWS, Walk};
use crate::aligned::{AlignedBytes, CACHE_LINE};
use crate::packed::{RowSource, copy_cells};
use crate::{SystemRef, bits};

/// Tables beyond this size would leave a typical last-level cache, and lose to the bare system.
const MOST_TABLE_BYTES: usize = 14 << 20;
/// A typical second-level cache.
const SECOND_LEVEL_BYTES: usize = 512 << 10;

/// Where things are in the tables: the constant, a row of zeros, and then the bands.
#[derive(Clone)]
pub(super) struct Plan {
    variables: usize,
    digit_bits: usize,
    /// The distance between cells.
    stride: usize,
    /// The offset of each band, and that of the end.
    bands: Vec<usize>,
}

impl Plan {
    /// The fastest plan within the limits, if any is faster than the encoding.
    pub(super) fn choose(system: &SystemRef<'_>) -> Option<Self> {
        let (shape, encoding_bytes) = (system.shape, system.as_bytes().len());
        let is_tiny = shape.variables() < 64 && system.leftovers().is_none();
        // Wide cells waste little of a cache line, which does not repay leaving the cache.
        let is_cached = shape.cell_bytes() > 48 && encoding_bytes < SECOND_LEVEL_BYTES;
        if system.is_by_equation() || is_tiny || is_cached || encoding_bytes > MOST_TABLE_BYTES {
            return None;
        }
        let budget = MOST_TABLE_BYTES.min(encoding_bytes.saturating_mul(9) / 2);
        let (size, rounded) = (shape.cell_bytes(), shape.cell_bytes().next_power_of_two());
        // A little padding pays if it keeps cells from straddling cache lines.
        let padded = if 8 * rounded <= 9 * size {
            rounded
        } else {
            size
        };
        let choices = [4, 3]
            .into_iter()
            .flat_map(|bits| [(bits, padded), (bits, size)]);
        choices
            .map(|(digit_bits, stride)| Self::new(shape.variables(), digit_bits, stride))
            .find(|plan| plan.byte_len() + CACHE_LINE + size_of_val(&plan.bands[..]) <= budget)
    }

    fn new(variables: usize, digit_bits: usize, stride: usize) -> Self {
        let band_variables = STEP_ROWS * digit_bits;
        let mut end = (1 + variables) * stride;
        let bands = (0..=variables.div_ceil(band_variables)).map(|band| {
            let (start, columns) = (end, variables.saturating_sub(band * band_variables));
            end += STEP_ROWS * ((1 << digit_bits) - 1) * columns * stride;
            start
        });
        Self {
            variables,
            digit_bits,
            stride,
            bands: bands.collect(),
        }
    }

    fn byte_len(&self) -> usize {
        self.bands[self.bands.len() - 1] + PADDING
    }

    #[inline]
    fn band_variables(&self) -> usize {
        STEP_ROWS * self.digit_bits
    }

    /// The offset that column 0 would have in the row for a `value` of one digit of a band.
    #[inline]
    fn row(&self, band: usize, digit: usize, value: usize) -> usize {
        let first = band * self.band_variables();
        let index = (digit << self.digit_bits) - digit + value;
        let end = self.bands[band] + index * (self.variables - first) * self.stride;
        let start = end - self.variables * self.stride;
        core::hint::select_unpredictable(value == 0, self.stride, start)
    }

    /// The band and the digit of a variable, and the value that selects it alone.
    fn locate(&self, variable: usize) -> (usize, usize, usize) {
        let digit = variable / self.digit_bits;
        (
            digit / STEP_ROWS,
            digit % STEP_ROWS,
            1 << (variable % self.digit_bits),
        )
    }

    pub(super) fn fill(&self, system: &SystemRef<'_>) -> AlignedBytes {
        let mut tables = AlignedBytes::zeroed(self.byte_len());
        let (rows, cell, stride) = (system.rows(), 0..system.shape.cell_bytes(), self.stride);
        rows.copy_constant(&mut tables[cell.clone()]);
        for i in 0..self.variables {
            let (band, digit, value) = self.locate(i);
            let row = &mut tables[self.row(band, digit, value)..][..self.variables * stride];
            rows.copy_row(
                i,
                i..self.variables,
                cell.clone(),
                &mut row[i * stride..],
                stride,
            );

            let stored = band * self.band_variables() * stride..self.variables * stride;
            for lower in 1..value {
                let [sum, single, rest] = [value + lower, value, lower].map(|value| {
                    let row = self.row(band, digit, value);
                    row + stored.start..row + stored.end
                });
                let (known, unknown) = tables.split_at_mut(sum.start);
                for (sum, (a, b)) in unknown
                    .iter_mut()
                    .zip(known[single].iter().zip(&known[rest]))
                {
                    *sum = a ^ b;
                }
            }
        }
        tables
    }
}

/// Adds the value of the tables to `value`.
pub(super) struct EvaluateTables<'a> {
    pub(super) plan: &'a Plan,
    pub(super) tables: &'a [u8],
    pub(super) cell_bytes: usize,
    pub(super) order: Order,
    pub(super) point: &'a [u64],
    pub(super) value: &'a mut [u64],
}

impl Kernel for EvaluateTables<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            plan,
            tables,
            cell_bytes,
            order,
            point,
            value,
        } = self;
        let (mut rows, mut columns, mut skips) = (List::new(), List::new(), List::new());
        let (mut loose, width): (&[u32], _) = (&[0], plan.band_variables());
        for late in blocks(0..plan.variables) {
            list_ones(&mut columns, point, late.clone(), |j| {
                j * plan.stride as u32
            });
            for early in blocks(0..late.end) {
                rows.clear();
                skips.clear();
                let mut ones = 0;
                for band in early.start / width..early.end.div_ceil(width) {
                    let first = band * width;
                    let digits = bits::read(point, first, width.min(early.end - first));
                    for digit in 0..STEP_ROWS {
                        let value =
                            digits >> (digit * plan.digit_bits) & ((1 << plan.digit_bits) - 1);
                        rows.push(plan.row(band, digit, value as usize) as u32);
                    }
                    skips.push(ones);
                    ones += digits.count_ones();
                }
                let region = Region::Steps(if early == late { &skips } else { &[] });
                Walk {
                    bytes: tables,
                    cell_bytes,
                    rows: &rows,
                    columns: &columns,
                    region,
                    loose,
                    order,
                }
                .add_to(simd, value);
                loose = &[];
            }
        }
    }
}

/// The system's own rows are among the sums.
pub(super) struct TableRows<'a> {
    pub(super) plan: &'a Plan,
    pub(super) tables: &'a [u8],
}

impl RowSource for TableRows<'_> {
    fn copy_constant(&self, target: &mut [u8]) {
        target.copy_from_slice(&self.tables[..target.len()]);
    }

    fn copy_row(
        &self,
        i: usize,
        columns: Range<usize>,
        part: Range<usize>,
        target: &mut [u8],
        stride: usize,
    ) {
        let (band, digit, value) = self.plan.locate(i);
        let start = self.plan.row(band, digit, value) + columns.start * self.plan.stride;
        let source = &self.tables[start + part.start..];
        copy_cells(
            (target, stride),
            (source, self.plan.stride),
            part.len(),
            columns.len(),
        );
    }
}
