//! The trace, and the equation x² + x = a.

use ctutils::{Choice, CtEq, CtOption};

use super::Field;
use crate::Limbs;

impl Field {
    /// The trace down to GF(2): the sum of all the conjugates of `a`.
    pub fn trace(&self, a: &Limbs) -> Choice {
        // By Euler's formula it is the top coefficient of `a` times the modulus's derivative.
        let odd_exponents = self
            .modulus
            .exponents()
            .filter(|exponent| exponent % 2 == 1);
        let derivative = odd_exponents.fold(Limbs::ZERO, |sum, exponent| {
            sum + Limbs::monomial(exponent - 1)
        });
        self.mul(a, &derivative).bit(self.degree() - 1)
    }

    /// The sum of a^(4^i) for i up to (n - 1) / 2, which exists only for odd n. It solves
    /// x² + x = a + trace(a).
    pub fn half_trace(&self, a: &Limbs) -> Option<Limbs> {
        if self.degree().is_multiple_of(2) {
            return None;
        }
        let terms = self.degree().div_ceil(2);
        // As for the inverse: `sum` has `count` terms, where `count` is the top bits of `terms`.
        let (mut sum, mut count) = (*a, 1);
        for bit in (0..terms.ilog2()).rev() {
            sum += self.square_times(&sum, 2 * count);
            count *= 2;
            if terms >> bit & 1 == 1 {
                sum = self.square_times(&sum, 2) + *a;
                count += 1;
            }
        }
        Some(sum)
    }

    /// The x without a constant term for which x² + x = `a`. The other solution is x + 1.
    /// There is none if `a` has trace 1.
    pub fn solve_quadratic(&self, a: &Limbs) -> CtOption<Limbs> {
        let mut x = self
            .half_trace(a)
            .unwrap_or_else(|| self.solve_by_hilbert_90(a));
        x.0[0] &= !1;
        CtOption::new(x, (self.square(&x) + x).ct_eq(a))
    }

    /// For even n: the sum of a^(2^i) t^(2^j) over i < j < n, where t has trace 1.
    fn solve_by_hilbert_90(&self, a: &Limbs) -> Limbs {
        // In even degree, the first power of x with trace 1 comes from the highest odd exponent.
        let highest_odd = self.modulus.exponents().find(|exponent| exponent % 2 == 1);
        let t = Limbs::monomial(self.degree() - highest_odd.unwrap_or(1));
        // The sums over i < count of a^(2^i), of t^(2^i), and the double sum.
        let join = |low: [Limbs; 3], high: [Limbs; 3], low_count: usize| {
            let [a, t, both] = high.map(|sum| self.square_times(&sum, low_count));
            [
                low[0] + a,
                low[1] + t,
                low[2] + both + self.mul(&low[0], &t),
            ]
        };
        let (single, half) = ([*a, t, Limbs::ZERO], self.degree() / 2);
        let (mut sums, mut count) = (single, 1);
        for bit in (0..half.ilog2()).rev() {
            sums = join(sums, sums, count);
            count *= 2;
            if half >> bit & 1 == 1 {
                sums = join(single, sums, 1);
                count += 1;
            }
        }
        // The last join is the longest. The two halves of the sum for t add up to its trace, which
        // spares their squarings.
        let [a, t, both] = sums;
        both + self.square_times(&both, half) + self.mul(&a, &(t + Limbs::ONE))
    }
}
