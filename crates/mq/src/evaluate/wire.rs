//! Evaluation at a public point, straight from an encoding.

use super::leftovers::EvaluateLeftovers;
use super::walk::{Region, Walk};
use super::{Offsets, blocks, list_ones};
use crate::{Layout, SystemRef, bits};

/// Writes the value of `system` to `value`, which is zero.
pub(crate) fn evaluate(system: &SystemRef<'_>, backwards: bool, point: &[u64], value: &mut [u64]) {
    let (shape, layout) = (system.shape, system.layout);
    let cell_bytes = layout.cell_bytes(shape);
    if cell_bytes > 0 {
        add_cells(system, backwards, point, value);
        bits::truncate(value, 8 * cell_bytes);
    }
    if let Some((leftovers, packed)) = system.leftovers() {
        let byte = system.backend.run(EvaluateLeftovers {
            leftovers,
            packed,
            point,
        });
        value[cell_bytes / 8] |= u64::from(byte) << (cell_bytes % 8 * 8);
    }
}

fn add_cells(system: &SystemRef<'_>, backwards: bool, point: &[u64], value: &mut [u64]) {
    let (shape, layout) = (system.shape, system.layout);
    let (variables, cell_bytes) = (shape.variables(), layout.cell_bytes(shape));
    let mut walk = |rows: &[u32], columns: &[u32], region: Region<'_>, loose: &[u32]| {
        let bytes = system.bytes;
        system.backend.run(Walk {
            bytes,
            cell_bytes,
            rows,
            columns,
            region,
            loose,
            backwards,
            value,
        });
    };
    // Every offset is below `Shape::MAX_BYTES`.
    let offset = |cell: usize| cell as u32 * cell_bytes as u32;
    let (mut rows, mut columns, mut loose) = (Offsets::new(), Offsets::new(), Offsets::new());
    loose.push(offset(layout.constant_cell(shape)));
    for late in blocks(variables) {
        for early in blocks(late.end) {
            let is_diagonal = early == late;
            let (row_block, column_block) = match layout {
                Layout::Gui => (late.clone(), early),
                Layout::ByMonomial | Layout::Hybrid => (early, late.clone()),
            };
            list_ones(&mut rows, point, row_block);
            if is_diagonal {
                columns.clone_from(&rows);
            } else {
                list_ones(&mut columns, point, column_block);
            }
            columns.iter_mut().for_each(|j| *j = offset(*j as usize));
            let mut first_column = 0;
            if layout == Layout::Gui {
                rows.iter_mut()
                    .for_each(|i| *i = offset(Layout::gui_row(shape, *i as usize)));
                if is_diagonal && !rows.is_empty() {
                    // A row ends before the diagonal, and the linear terms are a row apart. Read
                    // from its end, that is the same triangle as in the other layouts.
                    loose.extend(columns.iter().copied());
                    rows.reverse();
                    columns.reverse();
                    rows.pop();
                    first_column = 1;
                }
            } else {
                rows.iter_mut()
                    .for_each(|i| *i = offset(shape.by_rows(*i as usize, 0)));
            }
            let region = if is_diagonal {
                Region::Triangle
            } else {
                Region::Steps(&[])
            };
            walk(&rows, &columns[first_column..], region, &loose);
            loose.clear();
        }
    }
}
