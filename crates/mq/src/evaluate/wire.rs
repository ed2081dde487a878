//! Evaluation at a public point, straight from an encoding.

use gf2n_simd::{Kernel, Simd};

use super::leftovers;
use super::ones::{List, blocks, list_ones};
use super::walk::{Order, Region, Walk};
use crate::shape::row_start;
use crate::{Layout, SystemRef, bits};

/// Writes the value of `system` to `value`, which is zero.
pub(crate) struct EvaluateWire<'a> {
    pub(crate) system: &'a SystemRef<'a>,
    pub(crate) order: Order,
    pub(crate) point: &'a [u64],
    pub(crate) value: &'a mut [u64],
}

impl Kernel for EvaluateWire<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let cell_bytes = self.system.layout.cell_bytes(self.system.shape);
        if cell_bytes > 0 {
            self.add_cells(simd, cell_bytes);
            bits::truncate(self.value, 8 * cell_bytes);
        }
        if let Some((leftovers, packed)) = self.system.leftovers() {
            let byte = leftovers::evaluate(simd, leftovers, packed, self.point);
            self.value[cell_bytes / 8] |= u64::from(byte) << (cell_bytes % 8 * 8);
        }
    }
}

impl EvaluateWire<'_> {
    #[inline(always)]
    fn add_cells<S: Simd>(&mut self, simd: S, cell_bytes: usize) {
        let SystemRef {
            shape,
            layout,
            bytes,
            ..
        } = *self.system;
        // Every offset is below `Shape::MAX_BYTES`, and 32 bits make twice the lanes.
        let (variables, size, point) = (shape.variables() as u32, cell_bytes as u32, self.point);
        let (mut rows, mut columns, mut loose) = (List::new(), List::new(), List::new());
        loose.push(layout.constant_cell(shape) as u32 * size);
        for late in blocks(0..shape.variables()) {
            for early in blocks(0..late.end) {
                let is_diagonal = early == late;
                let mut first_column = 0;
                if layout == Layout::Gui {
                    list_ones(&mut rows, point, late.clone(), |j| {
                        Layout::gui_row(variables, j) * size
                    });
                    list_ones(&mut columns, point, early, |i| i * size);
                    if is_diagonal && !rows.is_empty() {
                        // A row ends before the diagonal, and the linear terms are a row apart.
                        // Read from its end, that is the same triangle as in the other layouts.
                        loose.extend(columns.iter().copied());
                        rows.reverse();
                        columns.reverse();
                        rows.pop();
                        first_column = 1;
                    }
                } else {
                    list_ones(&mut rows, point, early, |i| row_start(variables, i) * size);
                    list_ones(&mut columns, point, late.clone(), |j| j * size);
                }
                let walk = Walk {
                    bytes,
                    cell_bytes,
                    rows: &rows,
                    columns: &columns[first_column..],
                    region: if is_diagonal {
                        Region::Triangle
                    } else {
                        Region::Steps(&[])
                    },
                    loose: &loose,
                    order: self.order,
                };
                walk.add_to(simd, self.value);
                loose.clear();
            }
        }
    }
}
