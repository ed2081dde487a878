//! Matrices that are multiplied by many vectors.

use alloc::vec::Vec;

use super::{Column, Combination, Scalars, Span, SpanMut, Spread, Term};
use crate::Field;
use crate::kernel::vectors;

/// A matrix of field elements, prepared so that a product with a vector costs half the usual
/// multiplications: rows 0 and 1, 2 and 3 and so on are Winograd pairs (see [`Term::Pair`]).
#[derive(Clone, Debug)]
pub struct Matrix {
    row_count: usize,
    rows: Spread,
    /// The sum over the pairs of one row times the other.
    row_products: Column,
    combination: Combination,
    scalars: Scalars,
    /// The sum over the pairs of one scalar times the other.
    scalar_products: Column,
}

impl Matrix {
    /// Room for `row_count` rows of `width` elements, all zero until [`Matrix::load`] is called.
    pub fn zeroed(field: &Field, row_count: usize, width: usize) -> Self {
        let stride = width.next_multiple_of(field.lanes());
        let mut terms = Vec::with_capacity(row_count / 2 + 3);
        terms.extend([Term::Addend(0), Term::Constant(0)].map(|term| (term, 0..width)));
        terms.extend((0..row_count).step_by(2).map(|row| {
            let term = if row + 1 < row_count {
                Term::Pair {
                    scalars: row,
                    sources: [row * stride, (row + 1) * stride],
                }
            } else {
                Term::Product {
                    scalar: row,
                    source: row * stride,
                }
            };
            (term, 0..width)
        }));
        Self {
            row_count,
            rows: Spread::zeroed(field, row_count * stride),
            row_products: Column::zeroed(field, width),
            combination: Combination::new(field, &terms),
            scalars: Scalars::zeroed(field, row_count),
            scalar_products: Column::zeroed(field, 1),
        }
    }

    /// The matrix with the given rows, each of `width` elements.
    pub fn from_rows(field: &Field, width: usize, rows: &[Column]) -> Self {
        let mut matrix = Self::zeroed(field, rows.len(), width);
        matrix.load(rows.iter().map(|row| row.span(..)));
        matrix
    }

    /// Replaces all the rows.
    pub fn load<'a>(&mut self, rows: impl IntoIterator<Item = Span<'a>>) {
        let stride = self
            .row_products
            .len()
            .next_multiple_of(self.row_products.field().lanes());
        let mut products = self.row_products.span_mut(..);
        products.fill(&crate::Limbs::ZERO);
        let (mut count, mut unpaired) = (0, None);
        for row in rows {
            assert_eq!(row.len(), products.len(), "a row has the wrong width");
            self.rows.write(count * stride, row);
            match unpaired.take() {
                Some(first) => products.add_products(first, row),
                None => unpaired = Some(row),
            }
            count += 1;
        }
        assert_eq!(count, self.row_count, "wrong number of rows");
    }

    /// `target[i]` becomes the sum over the rows `r` of `scalars[r] * row[r][start + i]`.
    pub fn apply(&mut self, target: SpanMut<'_>, scalars: Span<'_>, start: usize) {
        assert_eq!(scalars.len(), self.row_count, "one scalar for each row");
        self.scalars.write(scalars);
        self.scalar_products
            .set(0, &vectors::dot(scalars.field, scalars.source, None));
        let row_products = self.row_products.span(start..start + target.len());
        self.combination.apply(
            target,
            &self.scalars,
            &self.rows,
            start,
            row_products,
            self.scalar_products.span(..),
        );
    }
}
