//! Evaluation at many public points.
//!
//! The variables are cut into digits twice over: a few bits each for the rows, and nibbles for the
//! columns. For one row digit, the points are sorted into buckets by its value. The rows that a
//! value selects add up to a linear form, which is tabulated nibble by nibble and then looked up by
//! every point in the bucket. The values are taken in Gray order, so that each step adds one row to
//! the tables.

mod points;

use alloc::vec;
use core::ops::Range;

use gf2n_simd::{Backend, Kernel, LANES, Simd};

use super::VECTOR;
use crate::aligned::AlignedBytes;
use crate::packed::RowSource;
use crate::{Shape, bits};
use points::{Buckets, GROUP, Points};

/// The most points done together, which bounds the scratch space.
const MOST_POINTS: usize = 4096;
/// The bytes of tables in use at once, which have to stay in the first-level cache.
const TABLE_BYTES: usize = 20 << 10;
/// The bytes of a cell that are done together. Wider cells take several rounds.
const STRIP: usize = 64;

/// The number of points in a batch.
#[track_caller]
pub(crate) fn count(shape: Shape, points: &[u64], values: &[u64]) -> usize {
    let (point_words, value_words) = (shape.point_words(), shape.value_words());
    let count = (values.len().checked_div(value_words))
        .or(points.len().checked_div(point_words))
        .unwrap_or(0);
    assert!(
        count.checked_mul(point_words) == Some(points.len()) && count * value_words == values.len(),
        "the numbers of points and values differ"
    );
    count
}

/// The fewest points for which a batch beats the walk over an encoding. The walk is harder to beat
/// the nearer the cache that it fits in.
pub(crate) fn break_even(shape: Shape) -> usize {
    match (shape.monomials() * shape.cell_bytes()) >> 10 {
        ..128 => 96,
        128..512 => 56,
        _ => 40,
    }
}

/// Calls `evaluate` with the index, the point and the value of each member of a batch.
pub(crate) fn one_by_one(
    shape: Shape,
    points: &[u64],
    values: &mut [u64],
    mut evaluate: impl FnMut(usize, &[u64], &mut [u64]),
) {
    for (index, value) in values.chunks_mut(shape.value_words().max(1)).enumerate() {
        evaluate(index, &points[index * shape.point_words()..], value);
    }
}

/// Evaluates a batch that [`count`] has accepted.
pub(crate) fn evaluate(
    backend: Backend,
    shape: Shape,
    rows: &dyn RowSource,
    points: &[u64],
    values: &mut [u64],
) {
    let (point_words, value_words) = (shape.point_words(), shape.value_words());
    let Some(count) = values.len().checked_div(value_words) else {
        return;
    };
    let mut constant = vec![0; shape.cell_bytes().next_multiple_of(STRIP)];
    rows.copy_constant(&mut constant[..shape.cell_bytes()]);
    let share = count.div_ceil(count.div_ceil(MOST_POINTS));
    for (index, values) in values.chunks_mut(share * value_words).enumerate() {
        let count = values.len() / value_words;
        let points = Points::new(shape, &points[index * share * point_words..], count);
        for start in (0..shape.cell_bytes()).step_by(STRIP) {
            let part = start..shape.cell_bytes().min(start + STRIP);
            backend.run(Strip {
                shape,
                rows,
                constant: &constant[start..],
                part,
                points: &points,
                values,
            });
        }
        for value in values.chunks_exact_mut(value_words) {
            bits::truncate(value, shape.equations());
        }
    }
}

/// For each nibble of a group and each value of it, a sum of cells.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct GroupTables<Words, const WIDTH: usize>([[[Words; WIDTH]; 16]; 4]);

/// Writes the bytes in `part` of every value.
struct Strip<'a> {
    shape: Shape,
    rows: &'a dyn RowSource,
    constant: &'a [u8],
    part: Range<usize>,
    points: &'a Points,
    values: &'a mut [u64],
}

impl Kernel for Strip<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if self.part.len() <= VECTOR {
            self.run_with::<S, 1>(simd);
        } else {
            self.run_with::<S, 2>(simd);
        }
    }
}

impl Strip<'_> {
    #[inline(always)]
    fn run_with<S: Simd, const WIDTH: usize>(self, simd: S) {
        let (points, variables, cell_bytes) = (self.points, self.shape.variables(), VECTOR * WIDTH);
        let most_groups = TABLE_BYTES / size_of::<GroupTables<S::Words, WIDTH>>();
        let blank = GroupTables([[[simd.zero(); WIDTH]; 16]; 4]);
        let mut tables = vec![blank; most_groups.min(points.groups)];
        let row_bytes = most_groups * GROUP * cell_bytes;
        let mut tile = AlignedBytes::zeroed(points.digit_bits() * row_bytes);
        let mut sums = vec![load::<S, WIDTH>(simd, self.constant); points.count];
        let mut buckets = Buckets::new(points);

        for first in (0..variables).step_by(points.digit_bits()) {
            let digit = first..variables.min(first + points.digit_bits());
            buckets.sort(points, digit.clone());
            let first_group = (first + points.lead) / GROUP;
            let active = points.groups - first_group;
            let share = active.div_ceil(active.div_ceil(most_groups));
            for start in (first_group..points.groups).step_by(share) {
                let groups = start..points.groups.min(start + share);
                for (i, row) in digit.clone().zip(tile.chunks_exact_mut(row_bytes)) {
                    self.copy_row(i, groups.clone(), row, cell_bytes);
                }
                let tables = &mut tables[..groups.len()];
                for step in 1..1_usize << digit.len() {
                    let row = &tile[step.trailing_zeros() as usize * row_bytes..];
                    let (bucket, nibbles) = (buckets.get(step ^ step >> 1), &points.data[start..]);
                    simd.outline(
                        #[inline(always)]
                        || match step {
                            1 => tabulate::<S, WIDTH, false>(simd, tables, row),
                            _ => tabulate::<S, WIDTH, true>(simd, tables, row),
                        },
                    );
                    simd.outline(
                        #[inline(always)]
                        || look_up::<S, WIDTH>(tables, bucket, nibbles, points.groups, &mut sums),
                    );
                }
            }
        }

        for (value, sum) in self
            .values
            .chunks_exact_mut(self.shape.value_words())
            .zip(sums)
        {
            for (words, vector) in value[self.part.start / 8..].chunks_mut(LANES).zip(sum) {
                words.copy_from_slice(&simd.to_array(vector)[..words.len()]);
            }
        }
    }

    /// Copies the cells of row `i` in `groups`, with zeros left of the diagonal.
    fn copy_row(&self, i: usize, groups: Range<usize>, target: &mut [u8], stride: usize) {
        let (start, end, lead) = (groups.start * GROUP, groups.end * GROUP, self.points.lead);
        let first = (i + lead).clamp(start, end);
        let (zeros, cells) = target.split_at_mut((first - start) * stride);
        zeros.fill(0);
        if first < end {
            self.rows.copy_row(
                i,
                first - lead..end - lead,
                self.part.clone(),
                cells,
                stride,
            );
        }
    }
}

#[inline(always)]
fn load<S: Simd, const WIDTH: usize>(simd: S, bytes: &[u8]) -> [S::Words; WIDTH] {
    let mut cell = [simd.zero(); WIDTH];
    for (vector, bytes) in cell.iter_mut().zip(bytes[..VECTOR * WIDTH].as_chunks().0) {
        *vector = simd.load_bytes(bytes);
    }
    cell
}

/// Writes the sums of each four cells of `row` to `tables`, or with `ADD` adds them.
#[inline(always)]
fn tabulate<S: Simd, const WIDTH: usize, const ADD: bool>(
    simd: S,
    tables: &mut [GroupTables<S::Words, WIDTH>],
    row: &[u8],
) {
    for (group, cells) in tables
        .iter_mut()
        .zip(row.chunks_exact(GROUP * VECTOR * WIDTH))
    {
        for (table, cells) in group
            .0
            .iter_mut()
            .zip(cells.chunks_exact(4 * VECTOR * WIDTH))
        {
            let mut columns = [[simd.zero(); WIDTH]; 4];
            for (column, cell) in columns.iter_mut().zip(cells.chunks_exact(VECTOR * WIDTH)) {
                *column = load(simd, cell);
            }
            let mut sum = [simd.zero(); WIDTH];
            for step in 1..16_usize {
                let (entry, column) = (
                    &mut table[step ^ step >> 1],
                    columns[step.trailing_zeros() as usize],
                );
                for v in 0..WIDTH {
                    sum[v] = sum[v] ^ column[v];
                    entry[v] = if ADD { entry[v] ^ sum[v] } else { sum[v] };
                }
            }
        }
    }
}

/// Adds to the sum of each point in `bucket` the entries that its nibbles select.
#[inline(always)]
fn look_up<S: Simd, const WIDTH: usize>(
    tables: &[GroupTables<S::Words, WIDTH>],
    bucket: &[u16],
    points: &[u16],
    point_stride: usize,
    sums: &mut [[S::Words; WIDTH]],
) {
    for &index in bucket {
        let index = usize::from(index);
        let mut sum = sums[index];
        for (group, &nibbles) in tables
            .iter()
            .zip(&points[index * point_stride..][..tables.len()])
        {
            for (place, table) in group.0.iter().enumerate() {
                let entry = &table[usize::from(nibbles) >> (4 * place) & 15];
                for v in 0..WIDTH {
                    sum[v] = sum[v] ^ entry[v];
                }
            }
        }
        sums[index] = sum;
    }
}
