//! The secret changes of variables and of equations.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use mq_gf2::{BitMatrix, TriangleProduct, bits};
use zeroize::Zeroizing;

#[derive(Clone)]
enum Linear {
    /// Signing needs neither A nor the product, so they are computed on demand.
    InverseFactors(TriangleProduct),
    Dense {
        matrix: BitMatrix,
        inverse: BitMatrix,
    },
}

/// An invertible map x ↦ x·A + c on bit vectors. It is wiped on drop.
#[derive(Clone)]
pub struct AffineMap {
    linear: Linear,
    offset: Zeroizing<Vec<u64>>,
}

impl AffineMap {
    /// The linear map whose inverse is the product of two triangles.
    pub fn from_inverse_factors(factors: TriangleProduct) -> Self {
        Self::linear(factors.dimension(), Linear::InverseFactors(factors))
    }

    /// The linear map with the matrix A, or `None` if that has no inverse.
    pub fn from_matrix(matrix: BitMatrix) -> Option<Self> {
        let inverse = matrix.inverse()?;
        Some(Self::linear(
            matrix.rows(),
            Linear::Dense { matrix, inverse },
        ))
    }

    /// The linear map with the inverse matrix A⁻¹, or `None` if that has no inverse.
    pub fn from_inverse_matrix(inverse: BitMatrix) -> Option<Self> {
        let matrix = inverse.inverse()?;
        Some(Self::linear(
            matrix.rows(),
            Linear::Dense { matrix, inverse },
        ))
    }

    fn linear(dimension: usize, linear: Linear) -> Self {
        let offset = Zeroizing::new(vec![0; bits::words_for(dimension)]);
        Self { linear, offset }
    }

    /// The same matrix with the offset c, which is cut or padded with zeros to fit.
    #[must_use]
    pub fn with_offset(mut self, offset: &[u64]) -> Self {
        let dimension = self.dimension();
        self.offset.fill(0);
        bits::xor(&mut self.offset, offset);
        bits::truncate(&mut self.offset, dimension);
        self
    }

    pub(super) fn with_backend(self, backend: mq_gf2::Backend) -> Self {
        let linear = match self.linear {
            Linear::InverseFactors(factors) => {
                Linear::InverseFactors(factors.with_backend(backend))
            }
            Linear::Dense { matrix, inverse } => Linear::Dense {
                matrix,
                inverse: inverse.with_backend(backend),
            },
        };
        Self { linear, ..self }
    }

    /// The bits in a vector.
    pub fn dimension(&self) -> usize {
        match &self.linear {
            Linear::InverseFactors(factors) => factors.dimension(),
            Linear::Dense { inverse, .. } => inverse.rows(),
        }
    }

    /// Computes A.
    pub fn matrix(&self) -> BitMatrix {
        match &self.linear {
            Linear::InverseFactors(factors) => factors.inverse(),
            Linear::Dense { matrix, .. } => matrix.clone(),
        }
    }

    /// Computes A⁻¹.
    pub fn inverse_matrix(&self) -> BitMatrix {
        match &self.linear {
            Linear::InverseFactors(factors) => factors.to_matrix(),
            Linear::Dense { inverse, .. } => inverse.clone(),
        }
    }

    /// The offset c.
    pub fn offset(&self) -> &[u64] {
        &self.offset
    }

    /// Writes the x that maps to `image`, which is overwritten.
    pub(super) fn invert(&self, image: &mut [u64], x: &mut [u64]) {
        bits::xor(image, &self.offset);
        match &self.linear {
            Linear::InverseFactors(factors) => factors.vector_times(image, x),
            Linear::Dense { inverse, .. } => inverse.vector_times(image, x),
        }
    }
}

impl fmt::Debug for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AffineMap")
            .field("dimension", &self.dimension())
            .finish_non_exhaustive()
    }
}
