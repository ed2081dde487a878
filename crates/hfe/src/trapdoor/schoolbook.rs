//! A textbook root finder. It is slow and not constant-time, and only stands in for the real one.

use alloc::vec;
use alloc::vec::Vec;

use gf2n::bulk::Span;
use gf2n::{Field, Limbs};

type Poly = Vec<Limbs>;

pub(super) struct RootFinder {
    field: Field,
    exponents: Vec<usize>,
    roots: Vec<Limbs>,
}

impl RootFinder {
    pub(super) fn new(field: &Field, exponents: &[usize]) -> Self {
        Self {
            field: *field,
            exponents: exponents.to_vec(),
            roots: Vec::new(),
        }
    }

    pub(super) fn count_roots(&mut self, coefficients: Span<'_>) -> usize {
        let mut f = vec![Limbs::ZERO; self.exponents[self.exponents.len() - 1] + 1];
        for (&exponent, coefficient) in self.exponents.iter().zip(coefficients.iter()) {
            f[exponent] = coefficient;
        }
        let x = vec![Limbs::ZERO, Limbs::ONE];
        let mut power = (0..self.field.degree()).fold(x, |power, _| self.square(&power, &f));
        power.resize(f.len(), Limbs::ZERO);
        power[1] += Limbs::ONE;
        self.roots.clear();
        self.split(self.gcd(f, power), 0);
        self.roots
            .sort_by(|a, b| a.0.iter().rev().cmp(b.0.iter().rev()));
        self.roots.len()
    }

    pub(super) fn roots(&mut self) -> &[Limbs] {
        &self.roots
    }

    fn remainder(&self, mut a: Poly, monic: &Poly) -> Poly {
        let degree = monic.len() - 1;
        let support: Vec<usize> = (0..degree).filter(|&i| monic[i] != Limbs::ZERO).collect();
        for top in (degree..a.len()).rev() {
            let quotient = a[top];
            for &i in &support {
                a[top - degree + i] += self.field.mul(&quotient, &monic[i]);
            }
        }
        a.truncate(degree);
        a
    }

    fn square(&self, a: &Poly, monic: &Poly) -> Poly {
        let square = a.iter().flat_map(|c| [self.field.square(c), Limbs::ZERO]);
        self.remainder(square.collect(), monic)
    }

    fn gcd(&self, mut a: Poly, mut b: Poly) -> Poly {
        while let Some(degree) = b.iter().rposition(|c| *c != Limbs::ZERO) {
            let scale = self.field.invert_or_zero(&b[degree]);
            let monic: Poly = b[..=degree]
                .iter()
                .map(|c| self.field.mul(c, &scale))
                .collect();
            b = self.remainder(a, &monic);
            a = monic;
        }
        a
    }

    fn split(&mut self, g: Poly, basis: usize) {
        if g.len() <= 2 {
            self.roots.extend(&g[..g.len() - 1]);
            return;
        }
        let mut power = vec![Limbs::ZERO, Limbs::monomial(basis)];
        let mut trace = vec![Limbs::ZERO; g.len()];
        for _ in 0..self.field.degree() {
            trace.iter_mut().zip(&power).for_each(|(sum, c)| *sum += *c);
            power = self.square(&power, &g);
        }
        self.split(self.gcd(g.clone(), trace.clone()), basis + 1);
        trace[0] += Limbs::ONE;
        self.split(self.gcd(g, trace), basis + 1);
    }
}
