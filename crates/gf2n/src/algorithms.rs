//! What typed and run-time fields both build from products and squares.

use alloc::vec;
use core::ops::Add;

use ctutils::{Choice, CtEq, CtSelect};
use zeroize::{DefaultIsZeroes, Zeroizing};

use crate::Limbs;

/// The elements of a batch that share one inversion. They and the scratch stay in cache.
const BATCH: usize = 512;

/// The exponent bits that [`Algorithms::power`] takes at once.
const WINDOW: usize = 4;

/// A field, with the algorithms as provided methods.
pub(crate) trait Algorithms: Copy {
    type Value: Add<Output = Self::Value> + CtEq + CtSelect + DefaultIsZeroes;

    const ONE: Self::Value;

    fn value(self, limbs: &Limbs) -> Self::Value;
    fn product(self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    fn squares(self, a: &Self::Value, times: usize) -> Self::Value;
    fn inverse(self, a: &Self::Value) -> Self::Value;
    /// `target[i] *= factors[i]`, for equal lengths.
    fn products(self, target: &mut [Self::Value], factors: &[Self::Value]);

    /// By fixed windows. Each entry of the table is read for each of them.
    fn power(self, a: &Self::Value, exponent: &[u64]) -> Self::Value {
        let mut table = Zeroizing::new([Self::ONE; 1 << WINDOW]);
        for i in 1..table.len() {
            table[i] = self.product(&table[i - 1], a);
        }
        let mut power = Self::ONE;
        for bit in (0..64 * exponent.len()).step_by(WINDOW).rev() {
            let digit = exponent[bit / 64] >> (bit % 64) & ((1 << WINDOW) - 1);
            let factor = (0..).zip(&*table).fold(Self::ONE, |factor, (i, entry)| {
                factor.ct_select(entry, Choice::from_u64_eq(i, digit))
            });
            power = self.product(&self.squares(&power, WINDOW), &factor);
        }
        power
    }

    fn power_vartime(self, a: &Self::Value, exponent: &[u64]) -> Self::Value {
        let bits = (0..64 * exponent.len()).rev();
        let mut ones = bits.filter(|bit| exponent[bit / 64] >> (bit % 64) & 1 == 1);
        let Some(mut previous) = ones.next() else {
            return Self::ONE;
        };
        let mut power = *a;
        for bit in ones {
            power = self.product(&self.squares(&power, previous - bit), a);
            previous = bit;
        }
        self.squares(&power, previous)
    }

    /// If a = e(x)² + x o(x)², its root is e(x) + √x o(x).
    #[inline]
    fn square_root(self, words: &[u64], root_of_x: &Self::Value) -> Self::Value {
        let [even, odd] = Limbs::unzip_bits(words);
        self.value(&even) + self.product(&self.value(&odd), root_of_x)
    }

    fn inverses(self, values: &mut [Self::Value]) {
        let (zero, longest) = (Self::Value::default(), values.len().min(BATCH));
        // Each halving may round up by one.
        let mut scratch = vec![zero; longest + BATCH.ilog2() as usize];
        let mut zeros = [Choice::FALSE; BATCH];
        for batch in values.chunks_mut(BATCH) {
            for (value, is_zero) in batch.iter_mut().zip(&mut zeros) {
                *is_zero = value.ct_eq(&zero);
                *value = value.ct_select(&Self::ONE, *is_zero);
            }
            self.inverses_of_units(batch, &mut scratch);
            for (value, &is_zero) in batch.iter_mut().zip(&zeros) {
                *value = value.ct_select(&zero, is_zero);
            }
        }
        scratch.fill(zero);
        zeros.fill(Choice::FALSE);
        zeroize::optimization_barrier(scratch.as_slice());
        zeroize::optimization_barrier(&zeros);
    }

    /// Montgomery's trick as a tree, so that all products are elementwise: 1/a = b/(ab).
    fn inverses_of_units(self, values: &mut [Self::Value], scratch: &mut [Self::Value]) {
        if let [only] = values {
            *only = self.inverse(only);
            return;
        }
        let half = values.len() / 2;
        let (low, high) = values.split_at_mut(half);
        let (products, scratch) = scratch.split_at_mut(high.len());
        products.copy_from_slice(high);
        self.products(&mut products[..half], low);
        self.inverses_of_units(products, scratch);
        self.products(low, &products[..half]);
        self.products(&mut high[..half], &products[..half]);
        low.swap_with_slice(&mut high[..half]);
        high[half..].copy_from_slice(&products[half..]);
    }
}
