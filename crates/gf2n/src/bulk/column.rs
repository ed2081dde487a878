//! Vectors of field elements, stored limb by limb.

use core::fmt;
use core::ops::{Bound, Range, RangeBounds};

use crate::kernel::moves::Move;
use crate::kernel::planes::{Planes, Source, Target};
use crate::kernel::vectors::{self, Factor};
use crate::{Field, Limbs};

#[inline]
fn resolve(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&start) => start + 1,
        Bound::Unbounded => 0,
    };
    match range.end_bound() {
        Bound::Included(&end) => start..end + 1,
        Bound::Excluded(&end) => start..end,
        Bound::Unbounded => start..len,
    }
}

/// A fixed number of field elements. Each limb has a plane of its own, so that one load takes the
/// same limb of several elements. Arithmetic is done on its [`Span`]s and [`SpanMut`]s.
#[derive(Clone)]
pub struct Column {
    field: Field,
    planes: Planes,
}

impl Column {
    /// `len` zeros.
    pub fn zeroed(field: &Field, len: usize) -> Self {
        Self {
            field: *field,
            planes: Planes::zeroed(field.limb_count(), len),
        }
    }

    /// A copy of `elements`.
    pub fn from_elements(
        field: &Field,
        elements: impl IntoIterator<Item = Limbs, IntoIter: ExactSizeIterator>,
    ) -> Self {
        let elements = elements.into_iter();
        let mut column = Self::zeroed(field, elements.len());
        for (index, element) in elements.enumerate() {
            column.set(index, &element);
        }
        column
    }

    /// The field of the elements.
    #[inline]
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.planes.len()
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Limbs {
        self.span(..).get(index)
    }

    /// Replaces the element at `index`.
    #[inline]
    pub fn set(&mut self, index: usize, element: &Limbs) {
        self.span_mut(..).set(index, element);
    }

    /// Limb number `limb` of every element.
    #[inline]
    pub fn plane(&self, limb: usize) -> &[u64] {
        self.planes.plane(limb)
    }

    /// Limb number `limb` of every element. Bits at and above the field's degree must stay zero.
    #[inline]
    pub fn plane_mut(&mut self, limb: usize) -> &mut [u64] {
        self.planes.plane_mut(limb)
    }

    /// Some of the elements, to read.
    #[inline]
    pub fn span(&self, range: impl RangeBounds<usize>) -> Span<'_> {
        Span {
            field: &self.field,
            source: self.planes.source(),
        }
        .span(range)
    }

    /// Some of the elements, to write.
    #[inline]
    pub fn span_mut(&mut self, range: impl RangeBounds<usize>) -> SpanMut<'_> {
        let range = resolve(range, self.len());
        SpanMut {
            field: &self.field,
            target: self.planes.target().narrow(range),
        }
    }
}

/// Consecutive elements of a [`Column`].
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub(super) field: &'a Field,
    pub(super) source: Source<'a>,
}

impl<'a> Span<'a> {
    /// The field of the elements.
    #[inline]
    pub fn field(self) -> &'a Field {
        self.field
    }

    /// The number of elements.
    #[inline]
    pub fn len(self) -> usize {
        self.source.len()
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Some of the elements.
    #[inline]
    #[must_use]
    pub fn span(self, range: impl RangeBounds<usize>) -> Self {
        Self {
            source: self.source.narrow(resolve(range, self.len())),
            ..self
        }
    }

    /// The element at `index`.
    #[inline]
    pub fn get(self, index: usize) -> Limbs {
        let mut element = Limbs::ZERO;
        for (limb, word) in element
            .0
            .iter_mut()
            .enumerate()
            .take(self.field.limb_count())
        {
            *word = self.source.plane(limb)[index];
        }
        element
    }

    /// The elements in order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Limbs> + ExactSizeIterator + 'a {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// A copy in a column of its own.
    pub fn to_column(self) -> Column {
        let mut column = Column::zeroed(self.field, self.len());
        column.span_mut(..).copy(self);
        column
    }

    /// The sum of the products `self[i] * other[i]`.
    #[inline]
    pub fn dot(self, other: Span<'_>) -> Limbs {
        vectors::dot(self.field, self.source, Some(other.source))
    }

    /// The sum of the elements whose mask is all ones. Every other mask must be zero.
    pub fn masked_sum(self, masks: &[u64]) -> Limbs {
        assert_eq!(masks.len(), self.len(), "one mask for each element");
        let mut sum = Limbs::ZERO;
        for (limb, sum) in sum.0.iter_mut().enumerate().take(self.field.limb_count()) {
            *sum = self
                .source
                .plane(limb)
                .iter()
                .zip(masks)
                .fold(0, |sum, (word, mask)| sum ^ word & mask);
        }
        sum
    }
}

/// Consecutive elements of a [`Column`], to write.
pub struct SpanMut<'a> {
    pub(super) field: &'a Field,
    pub(super) target: Target<'a>,
}

impl SpanMut<'_> {
    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.target.len()
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Some of the elements.
    #[inline]
    pub fn span_mut(&mut self, range: impl RangeBounds<usize>) -> SpanMut<'_> {
        let range = resolve(range, self.len());
        SpanMut {
            field: self.field,
            target: self.target.reborrow().narrow(range),
        }
    }

    /// Replaces the element at `index`.
    #[inline]
    pub fn set(&mut self, index: usize, element: &Limbs) {
        for (limb, word) in element.0.iter().enumerate().take(self.field.limb_count()) {
            self.target.plane_mut(limb)[index] = *word;
        }
    }

    /// `self[i] = element`
    pub fn fill(&mut self, element: &Limbs) {
        for (limb, word) in element.0.iter().enumerate().take(self.field.limb_count()) {
            self.target.plane_mut(limb).fill(*word);
        }
    }

    /// `self[i] = source[i]`
    #[inline]
    pub fn copy(&mut self, source: Span<'_>) {
        Move::Copy.apply(self.field, self.target.reborrow(), source.source);
    }

    /// `self[i] = source[2 i]`, for every even position of `source`.
    #[inline]
    pub fn copy_alternate(&mut self, source: Span<'_>) {
        Move::Gather.apply(self.field, self.target.reborrow(), source.source);
    }

    /// `self[i] += source[i]`
    #[inline]
    pub fn add(&mut self, source: Span<'_>) {
        Move::Add.apply(self.field, self.target.reborrow(), source.source);
    }

    /// `self[2 i] += source[i]`, for every even position of `self`.
    #[inline]
    pub fn add_spaced(&mut self, source: Span<'_>) {
        Move::AddSpaced.apply(self.field, self.target.reborrow(), source.source);
    }

    /// `self[i] += element & masks[i]`, where each mask is zero or all ones.
    pub fn add_masked(&mut self, element: &Limbs, masks: &[u64]) {
        assert_eq!(masks.len(), self.len(), "one mask for each element");
        for (limb, word) in element.0.iter().enumerate().take(self.field.limb_count()) {
            for (sum, mask) in self.target.plane_mut(limb).iter_mut().zip(masks) {
                *sum ^= word & mask;
            }
        }
    }

    /// `self[i] = a[i] * b[i]`
    #[inline]
    pub fn set_products(&mut self, a: Span<'_>, b: Span<'_>) {
        vectors::multiply(
            self.field,
            self.target.reborrow(),
            Some(a.source),
            Factor::Each(b.source),
            false,
        );
    }

    /// `self[i] += a[i] * b[i]`
    #[inline]
    pub fn add_products(&mut self, a: Span<'_>, b: Span<'_>) {
        vectors::multiply(
            self.field,
            self.target.reborrow(),
            Some(a.source),
            Factor::Each(b.source),
            true,
        );
    }

    /// `self[i] += source[i] * scalar`
    #[inline]
    pub fn add_scaled(&mut self, source: Span<'_>, scalar: &Limbs) {
        vectors::multiply(
            self.field,
            self.target.reborrow(),
            Some(source.source),
            Factor::Same(scalar),
            true,
        );
    }

    /// `self[i] *= scalar`
    #[inline]
    pub fn scale(&mut self, scalar: &Limbs) {
        vectors::multiply(
            self.field,
            self.target.reborrow(),
            None,
            Factor::Same(scalar),
            false,
        );
    }

    /// Squares every element, `times` times over.
    #[inline]
    pub fn square_times(&mut self, times: usize) {
        vectors::square_times(self.field, self.target.reborrow(), times);
    }
}

macro_rules! debug_length_only {
    ($($name:ident $(<$lifetime:lifetime>)?),+) => {$(
        impl fmt::Debug for $name $(<$lifetime>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("len", &self.len()).finish_non_exhaustive()
            }
        }
    )+};
}
debug_length_only!(Column, Span<'_>, SpanMut<'_>);
