//! Exhaustive search.
//!
//! The equations are hashed to 32, so that a value is one word. A table holds the values for all
//! settings of the low variables, less a constant; a change of a high variable adds a fixed table to
//! it. The few points that the hashed equations accept are checked against the whole system.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use gf2n_simd::{Kernel, Simd};

use super::System;
use crate::{Error, Monomial};

const MOST_LOW_VARIABLES: usize = 10;

impl System {
    /// The most variables for [`System::solutions_vartime`].
    pub const MAX_SEARCH_VARIABLES: usize = 44;

    /// Every point where all the equations are zero, in increasing order, found by trying all. Bit i
    /// of a point is x<sub>i</sub>. The search goes only as far as the iterator is taken.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToSearch`] beyond [`System::MAX_SEARCH_VARIABLES`].
    pub fn solutions_vartime(&self) -> Result<Solutions<'_>, Error> {
        let variables = self.shape.variables();
        if variables > Self::MAX_SEARCH_VARIABLES {
            return Err(Error::TooLargeToSearch { variables });
        }
        let low = variables.min(MOST_LOW_VARIABLES);
        let hashed = |i, j| hash(self.cell(Monomial::Product(i, j)));
        let mut table = vec![0];
        for j in 0..low {
            let (cross, linear) = (linear_table(j, |i| hashed(i, j)), hashed(j, j));
            let upper: Vec<u32> = table
                .iter()
                .zip(cross)
                .map(|(a, b)| a ^ b ^ linear)
                .collect();
            table.extend(upper);
        }
        let carry = |top| linear_table(low, |i| (low..=top).fold(0, |sum, j| sum ^ hashed(i, j)));
        Ok(Solutions {
            system: self,
            carries: (low..variables).map(carry).collect(),
            products: (low..variables)
                .map(|i| (low..variables).map(|j| hashed(i, j)).collect())
                .collect(),
            constant: hash(self.cell(Monomial::One)),
            high: 0,
            next_low: 0,
            table,
            value: vec![0; self.shape.value_words()],
        })
    }
}

/// A linear map that keeps the first 32 bits, and adds a fixed, random-looking word for each other.
fn hash(cell: &[u8]) -> u32 {
    let image = |bit: usize| {
        let mixed = (bit as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        if bit < 32 {
            1 << bit
        } else {
            (mixed >> 32) as u32
        }
    };
    (0..8 * cell.len()).fold(0, |sum, bit| {
        sum ^ (image(bit) * u32::from(cell[bit / 8] >> (bit % 8) & 1))
    })
}

/// The values of a linear form in `variables` variables, at every point.
fn linear_table(variables: usize, coefficient: impl Fn(usize) -> u32) -> Vec<u32> {
    let mut table = vec![0];
    for i in 0..variables {
        let term = coefficient(i);
        table.extend_from_within(..);
        table[1 << i..].iter_mut().for_each(|value| *value ^= term);
    }
    table
}

/// The iterator that [`System::solutions_vartime`] returns.
#[derive(Clone)]
pub struct Solutions<'a> {
    system: &'a System,
    /// The terms with a low variable, at each setting of those.
    table: Vec<u32>,
    /// What `table` gains when the first 1, 2, … high variables flip.
    carries: Vec<Vec<u32>>,
    /// The coefficients among the high variables, as a symmetric matrix.
    products: Vec<Vec<u32>>,
    /// The terms with no low variable.
    constant: u32,
    high: u64,
    next_low: usize,
    value: Vec<u64>,
}

impl Iterator for Solutions<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        loop {
            while let Some(&entry) = self.table.get(self.next_low) {
                let point = self.high * self.table.len() as u64 + self.next_low as u64;
                self.next_low += 1;
                if entry == self.constant && self.is_solution(point) {
                    return Some(point);
                }
            }
            self.system.backend.run(Advance(self))?;
            self.next_low = 0;
        }
    }
}

impl core::iter::FusedIterator for Solutions<'_> {}

impl Solutions<'_> {
    fn is_solution(&mut self, point: u64) -> bool {
        self.system.shape.equations() <= 32 || {
            self.system.evaluate_vartime(&[point], &mut self.value);
            self.value.iter().all(|&word| word == 0)
        }
    }
}

/// Counts the high variables up until the table holds a candidate, or they run out.
struct Advance<'a, 'b>(&'a mut Solutions<'b>);

impl Kernel for Advance<'_, '_> {
    type Output = Option<()>;

    // The compiler vectorises these loops for the backend.
    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Option<()> {
        let Solutions {
            table,
            carries,
            products,
            constant,
            high,
            ..
        } = self.0;
        loop {
            let top = high.trailing_ones() as usize;
            let carry = carries.get(top)?;
            for (i, row) in products[..=top].iter().enumerate() {
                let mut factors = *high | 1 << i;
                while factors != 0 {
                    *constant ^= row[factors.trailing_zeros() as usize];
                    factors &= factors - 1;
                }
                *high ^= 1 << i;
            }
            let (target, mut least) = (*constant, u32::MAX);
            for (entry, change) in table.iter_mut().zip(carry) {
                *entry ^= change;
                least = least.min(*entry ^ target);
            }
            if least == 0 {
                return Some(());
            }
        }
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions")
            .field("system", self.system)
            .finish_non_exhaustive()
    }
}
