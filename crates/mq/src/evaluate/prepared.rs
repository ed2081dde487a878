//! Evaluation from stored sums of rows.
//!
//! The variables are cut into *digits* of up to four. For each digit and each nonzero value of it,
//! the sum of the rows that the value selects is stored, so one row is read in place of two on
//! average. The digits of one step of the walker make a *band*, and all its rows start at the same
//! column, with zeros left of the diagonal.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use gf2n_simd::{Backend, Kernel, Simd};

use super::ones::{List, blocks, list_ones};
use super::walk::{Region, STEP_ROWS, Walk};
use super::{PADDING, batch};
use crate::aligned::{AlignedBytes, CACHE_LINE};
use crate::packed::{RowSource, copy_cells};
use crate::{Layout, Shape, SystemRef, bits};

/// Tables beyond this size would leave a typical last-level cache, and lose to the bare system.
const MOST_TABLE_BYTES: usize = 20 << 20;

/// A public system with tables for faster evaluation, made by [`SystemRef::prepare`].
///
/// The tables take at most 4.5 times the bytes of the encoding, and at most 20 MiB. Where none fit,
/// it holds a plain copy.
#[derive(Clone)]
pub struct PreparedSystem {
    shape: Shape,
    backend: Backend,
    form: Form,
    bytes: AlignedBytes,
}

#[derive(Clone)]
enum Form {
    Copy(Layout),
    Tables(Plan),
}

/// Where things are in the tables: the constant, a row of zeros, and then the bands.
#[derive(Clone)]
struct Plan {
    variables: usize,
    digit_bits: usize,
    /// The distance between cells.
    stride: usize,
    /// The offset of each band, and that of the end.
    bands: Vec<usize>,
}

impl Plan {
    /// The fastest plan within the limits, if there is one.
    fn choose(shape: Shape, encoding_bytes: usize) -> Option<Self> {
        let budget = MOST_TABLE_BYTES.min(encoding_bytes.saturating_mul(9) / 2);
        let (size, rounded) = (shape.cell_bytes(), shape.cell_bytes().next_power_of_two());
        // A little padding pays if it keeps cells from straddling cache lines.
        let padded = if 8 * rounded <= 9 * size {
            rounded
        } else {
            size
        };
        let choices = [4, 3, 2]
            .into_iter()
            .flat_map(|bits| [(bits, padded), (bits, size)]);
        choices
            .filter(|_| size > 0 && encoding_bytes < budget)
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

    fn fill(&self, system: &SystemRef<'_>) -> AlignedBytes {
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

impl PreparedSystem {
    pub(crate) fn new(system: &SystemRef<'_>) -> Self {
        let (form, bytes) = match Plan::choose(system.shape, system.as_bytes().len()) {
            Some(plan) => {
                let tables = plan.fill(system);
                (Form::Tables(plan), tables)
            }
            None => (
                Form::Copy(system.layout),
                AlignedBytes::copy_of(system.as_bytes()),
            ),
        };
        Self {
            shape: system.shape,
            backend: system.backend,
            form,
            bytes,
        }
    }

    /// The numbers of equations and variables.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The bytes that the tables take.
    pub fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }

    /// Like [`SystemRef::evaluate_vartime`].
    ///
    /// # Panics
    ///
    /// `point` or `value` is too short for the shape.
    pub fn evaluate_vartime(&self, point: &[u64], value: &mut [u64]) {
        self.evaluate_round_vartime(0, point, value);
    }

    /// Like [`SystemRef::evaluate_round_vartime`].
    ///
    /// # Panics
    ///
    /// `point` or `value` is too short for the shape.
    pub fn evaluate_round_vartime(&self, round: usize, point: &[u64], value: &mut [u64]) {
        match &self.form {
            Form::Copy(layout) => self
                .view(*layout)
                .evaluate_round_vartime(round, point, value),
            Form::Tables(plan) => {
                self.shape.check_lengths(point, value);
                value.fill(0);
                self.backend.run(EvaluateTables {
                    plan,
                    tables: &self.bytes,
                    cell_bytes: self.shape.cell_bytes(),
                    backwards: round % 2 == 1,
                    point,
                    value,
                });
                bits::truncate(value, self.shape.equations());
            }
        }
    }

    /// Like [`SystemRef::evaluate_batch_vartime`].
    ///
    /// # Panics
    ///
    /// The slices do not hold the same whole number of points and values.
    pub fn evaluate_batch_vartime(&self, points: &[u64], values: &mut [u64]) {
        /// The fewest points for which a batch beats the tables.
        const LEAST_BATCH: usize = 96;

        match &self.form {
            Form::Copy(layout) => self.view(*layout).evaluate_batch_vartime(points, values),
            Form::Tables(_) if batch::count(self.shape, points, values) < LEAST_BATCH => {
                batch::one_by_one(self.shape, points, values, |round, point, value| {
                    self.evaluate_round_vartime(round, point, value);
                });
            }
            Form::Tables(plan) => {
                let rows = TableRows {
                    plan,
                    tables: &self.bytes,
                };
                batch::evaluate(self.backend, self.shape, &rows, points, values);
            }
        }
    }

    fn view(&self, layout: Layout) -> SystemRef<'_> {
        SystemRef {
            shape: self.shape,
            layout,
            bytes: &self.bytes,
            backend: self.backend,
        }
    }
}

/// Adds the value of the tables to `value`.
struct EvaluateTables<'a> {
    plan: &'a Plan,
    tables: &'a [u8],
    cell_bytes: usize,
    backwards: bool,
    point: &'a [u64],
    value: &'a mut [u64],
}

impl Kernel for EvaluateTables<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            plan,
            tables,
            cell_bytes,
            backwards,
            point,
            value,
        } = self;
        let (mut rows, mut columns, mut skips) = (List::new(), List::new(), List::new());
        let (mut loose, width): (&[u32], _) = (&[0], plan.band_variables());
        for late in blocks(0..plan.variables) {
            columns.clear();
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
                    backwards,
                }
                .add_to(simd, value);
                loose = &[];
            }
        }
    }
}

/// The system's own rows are among the sums.
struct TableRows<'a> {
    plan: &'a Plan,
    tables: &'a [u8],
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

impl fmt::Debug for PreparedSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedSystem")
            .field("shape", &self.shape)
            .finish_non_exhaustive()
    }
}
