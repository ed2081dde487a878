//! The rules by which the specification derives one set from a number or from another set.

use super::{Numbers, ParameterError, Parameters};

impl Parameters {
    /// FGeMSS(n), of section 9.8, at the lowest level whose digest covers its equations.
    ///
    /// # Errors
    ///
    /// `n` is not from 266 to 537.
    pub const fn fgemss(n: usize) -> Result<Self, ParameterError> {
        if !matches!(n, 266..=537) {
            return Err(ParameterError::FgemssRange);
        }
        let extra_bits = 21 + (11 * (n - 266)).div_ceil(100);
        let minus = extra_bits / 2;
        let mut degree = 129 + (42 * (n - 266)).div_ceil(10);
        while degree.count_ones() > 2 {
            degree &= degree - 1;
        }
        Self::new(Numbers {
            level: 64 * (n - minus).div_ceil(128),
            n,
            degree,
            minus,
            vinegar: extra_bits - minus,
            iterations: 1,
            sparsity: 0,
        })
    }

    /// The SparseGeMSS form of this set, of section 9.9: D is rounded up to even, and s is 3.
    ///
    /// # Errors
    ///
    /// D is too small to have three terms of odd degree.
    pub const fn sparse(&self) -> Result<Self, ParameterError> {
        let numbers = Numbers {
            degree: self.numbers.degree.next_multiple_of(2),
            sparsity: 3,
            ..self.numbers
        };
        Self::with_variant(numbers, self.variant)
    }
}
