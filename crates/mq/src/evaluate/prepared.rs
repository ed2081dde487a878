//! Systems prepared for many evaluations.

use core::fmt;

use gf2n_simd::Backend;

use super::tables::{EvaluateTables, Plan, TableRows};
use super::{Order, batch};
use crate::aligned::AlignedBytes;
use crate::{Layout, Shape, SystemRef, bits};

/// A public system with tables for faster evaluation, made by [`SystemRef::prepare`].
///
/// The tables take at most 4.5 times the bytes of the encoding, and at most 14 MiB. Where none fit
/// or none would gain, it holds a plain copy.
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

impl PreparedSystem {
    pub(crate) fn new(system: &SystemRef<'_>) -> Self {
        let (form, bytes) = match Plan::choose(system) {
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
                    order: Order::of_round(round),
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
        // The tables halve the work of the walk.
        let break_even = 2 * batch::break_even(self.shape);
        match &self.form {
            Form::Copy(layout) => self.view(*layout).evaluate_batch_vartime(points, values),
            Form::Tables(_) if batch::count(self.shape, points, values) < break_even => {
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

impl fmt::Debug for PreparedSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedSystem")
            .field("shape", &self.shape)
            .finish_non_exhaustive()
    }
}
