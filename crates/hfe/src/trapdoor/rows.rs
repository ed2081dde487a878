//! The public system, one row of coefficients at a time: sections 3 to 5 of
//! `docs/key-generation.md`.

use alloc::vec::Vec;

use gf2n::Limbs;
use gf2n::bulk::{Column, Matrix};
use gf2n_simd::disclose_slice;
use mq_gf2::{SlicedMap, bits};

use super::Trapdoor;
use super::pairs::Pairs;
use super::points::{evaluate, limb_bits, planes_of, split_points};
use super::secret::SecretBytes;
use super::vinegar::{VinegarBits, VinegarForm};

/// What key generation spares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Economy {
    Time,
    Memory,
}

fn add_bytes(sum: &mut [u8], bytes: &[u8]) {
    sum.iter_mut()
        .zip(bytes)
        .for_each(|(sum, byte)| *sum ^= byte);
}

/// The polar form of the public map, between any point and those after it.
struct PolarForm {
    cell_len: usize,
    /// p₀, q₀, p₁, … at every point.
    values: Vec<Column>,
    /// The same values in several times the memory, for a fraction of the multiplications.
    prepared: Option<Matrix>,
    /// q₀, p₀, q₁, … at one point.
    scalars: Column,
    sums: Column,
    vinegar: VinegarBits,
    vinegar_form: VinegarForm,
    /// From a sum and a point's vinegar bits to a cell.
    output: SlicedMap,
}

impl PolarForm {
    /// Writes the cells of `point` with itself and each later point, as [`SlicedMap::apply_split`]
    /// does. Points must be taken in order.
    fn write_row(&mut self, point: usize, cells: &mut [u8], last_bytes: &mut [u8]) {
        let (limbs, points) = (self.sums.field().limb_count(), self.sums.len());
        for limb in 0..limbs {
            let scalars = self.scalars.plane_mut(limb);
            for (index, values) in self.values.iter().enumerate() {
                scalars[index ^ 1] = values.plane(limb)[point];
            }
        }
        let aligned = point - point % self.sums.field().lanes();
        let mut sums = self.sums.span_mut(aligned..);
        if let Some(matrix) = &mut self.prepared {
            matrix.apply(sums, self.scalars.span(..), aligned);
        } else {
            sums.fill(&Limbs::ZERO);
            for (values, scalar) in self.values.iter().zip(self.scalars.span(..).iter()) {
                sums.add_scaled(values.span(aligned..), &scalar);
            }
        }
        let rows = self.vinegar_form.fix_point(&self.vinegar, point);
        self.output.set_rows(limbs, rows, self.cell_len);
        let planes: Vec<&[u64]> = planes_of(&self.sums).chain(self.vinegar.planes()).collect();
        self.output
            .apply_split(&planes, point..points, cells, last_bytes);
    }
}

/// Yields the constant cell, and then for each i the cells of xᵢ·xⱼ for j ≥ i.
pub(super) struct Rows {
    polar: PolarForm,
    /// The constant cell, and then the cell of each xᵢ.
    diagonal: SecretBytes,
    next_point: usize,
    cells: SecretBytes,
    last_bytes: SecretBytes,
}

impl Rows {
    pub(super) fn new(trapdoor: &Trapdoor, economy: Economy) -> Self {
        let (field, cell_len) = (trapdoor.central.field(), trapdoor.shape.cell_bytes());
        let pairs = Pairs::new(&trapdoor.central);
        let (x, vinegar) = split_points(field, &trapdoor.input);
        let mut output = output_map(trapdoor, vinegar.bits);
        let vinegar_cells = cells_of(&mut output, &pairs.vinegar, vinegar.bits, cell_len);
        let mut diagonal = vinegar.quadratic_values(field, &vinegar_cells, cell_len);

        let (values, mut totals) = evaluate(&pairs, x, &vinegar);
        let points = totals.len();
        totals.set(0, &(totals.get(0) + *pairs.constant));
        drop(pairs);
        add_bytes(
            &mut diagonal,
            &cells_of(&mut output, &totals, vinegar.bits, cell_len),
        );

        let mut polar = PolarForm {
            cell_len,
            prepared: (economy == Economy::Time).then(|| Matrix::from_rows(field, points, &values)),
            scalars: Column::zeroed(field, values.len()),
            values,
            sums: totals,
            vinegar_form: VinegarForm::new(field.backend(), vinegar.bits, &vinegar_cells, cell_len),
            vinegar,
            output,
        };
        drop(vinegar_cells);
        let mut cells = SecretBytes::zeroed(points * cell_len);
        polar.write_row(0, &mut cells, &mut []);
        write_cell(
            &mut cells[..cell_len],
            trapdoor.output.offset(),
            trapdoor.shape.equations(),
        );
        add_bytes(&mut diagonal, &cells);
        Self {
            polar,
            diagonal,
            next_point: 0,
            cells,
            last_bytes: SecretBytes::zeroed(points),
        }
    }

    /// The next cells. With `split`, the last byte of each is in the second slice instead.
    pub(super) fn next(&mut self, split: bool) -> Option<(&[u8], &[u8])> {
        let (point, cell_len) = (self.next_point, self.polar.cell_len);
        let first_cell = self.diagonal.chunks_exact(cell_len).nth(point)?;
        self.next_point += 1;
        let count = if point == 0 {
            1
        } else {
            self.last_bytes.len() - point
        };
        let (head, tail) = first_cell.split_at(cell_len - usize::from(split));
        let cells = &mut self.cells[..count * head.len()];
        let last_bytes = &mut self.last_bytes[..count * tail.len()];
        if point > 0 {
            self.polar.write_row(point, cells, last_bytes);
        }
        cells[..head.len()].copy_from_slice(head);
        last_bytes[..tail.len()].copy_from_slice(tail);
        disclose_slice(cells);
        disclose_slice(last_bytes);
        Some((cells, last_bytes))
    }
}

fn write_cell(cell: &mut [u8], words: &[u64], equations: usize) {
    bits::to_le_bytes(cell, words);
    if let Some(partial) = cell.get_mut(equations / 8) {
        *partial &= (1 << (equations % 8)) - 1;
    }
}

/// The first m columns of T, followed by zero rows for the vinegar bits.
fn output_map(trapdoor: &Trapdoor, vinegar: usize) -> SlicedMap {
    let (matrix, cell_len) = (trapdoor.output.matrix(), trapdoor.shape.cell_bytes());
    let mut rows = SecretBytes::zeroed(matrix.rows() * cell_len);
    for (index, cell) in rows.chunks_exact_mut(cell_len).enumerate() {
        write_cell(cell, matrix.row(index), trapdoor.shape.equations());
    }
    let widths: Vec<usize> = limb_bits(matrix.rows()).chain(limb_bits(vinegar)).collect();
    let mut map = SlicedMap::new(trapdoor.backend(), &widths, cell_len);
    map.set_rows(0, &rows, cell_len);
    map
}

/// Each element times T. The vinegar rows of `output` are still zero, so any planes do for them.
fn cells_of(
    output: &mut SlicedMap,
    elements: &Column,
    vinegar: usize,
    cell_len: usize,
) -> SecretBytes {
    let fillers = limb_bits(vinegar).map(|_| elements.plane(0));
    let planes: Vec<&[u64]> = planes_of(elements).chain(fillers).collect();
    let mut cells = SecretBytes::zeroed(elements.len() * cell_len);
    output.apply(&planes, 0..elements.len(), &mut cells);
    cells
}
