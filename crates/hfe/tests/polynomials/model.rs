//! Inputs, and the slow and plain arithmetic that judges results.

use gf2n::{Backend, Field, Limbs, Modulus};
use hfe::runtime::Poly;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// A field, and a seeded source of its elements.
pub(crate) struct Case {
    pub(crate) field: Field,
    pub(crate) rng: StdRng,
}

impl Case {
    pub(crate) fn new(n: usize) -> Self {
        Self::on(n, Backend::current())
    }

    fn on(n: usize, backend: Backend) -> Self {
        Self {
            field: Field::with_backend(Modulus::builtin(n).unwrap(), backend),
            rng: StdRng::seed_from_u64(n as u64),
        }
    }

    pub(crate) fn on_every_backend(degrees: &[usize]) -> impl Iterator<Item = Self> {
        let on_each = |&n: &usize| Backend::available().map(move |backend| Self::on(n, backend));
        degrees.iter().flat_map(on_each)
    }

    pub(crate) fn element(&mut self) -> Limbs {
        let Ok(element) = self.field.try_random(&mut self.rng);
        element
    }

    pub(crate) fn unit(&mut self) -> Limbs {
        let mut elements = std::iter::repeat_with(|| self.element());
        elements.find(|x| *x != Limbs::ZERO).unwrap()
    }

    pub(crate) fn elements(&mut self, count: usize) -> Vec<Limbs> {
        (0..count).map(|_| self.element()).collect()
    }

    pub(crate) fn integers(&self, range: std::ops::Range<u64>) -> Vec<Limbs> {
        range.map(|x| self.field.truncate_words(&[x])).collect()
    }

    pub(crate) fn poly(&self, coefficients: &[Limbs]) -> Poly {
        Poly::from_coefficients(&self.field, coefficients).unwrap()
    }

    pub(crate) fn with_roots(&self, roots: &[Limbs]) -> Poly {
        Poly::from_roots(&self.field, roots).unwrap()
    }

    /// Exactly `len` coefficients.
    pub(crate) fn random(&mut self, len: usize) -> Poly {
        let mut coefficients = self.elements(len.saturating_sub(1));
        coefficients.extend((len > 0).then(|| self.unit()));
        self.poly(&coefficients)
    }

    /// A product of `count` irreducible quadratics.
    pub(crate) fn rootless(&mut self, count: usize) -> Poly {
        let mut factors = vec![self.poly(&[Limbs::ONE])];
        while factors.len() <= count {
            let (b, c) = (self.unit(), self.element());
            if self.field.trace(&c).to_bool() {
                let constant = self.field.mul(&c, &self.field.square(&b));
                factors.push(self.poly(&[constant, b, Limbs::ONE]));
            }
        }
        let product = factors.into_iter().reduce(|a, b| (a * b).unwrap());
        product.unwrap()
    }
}

pub(crate) fn sorted_set(elements: &[Limbs]) -> Vec<Limbs> {
    let mut set = elements.to_vec();
    set.sort_by(|a, b| a.0.iter().rev().cmp(b.0.iter().rev()));
    set.dedup();
    set
}

pub(crate) fn horner(f: &Poly, x: &Limbs) -> Limbs {
    let coefficients = f.coefficients().rev();
    coefficients.fold(Limbs::ZERO, |sum, term| f.field().mul(&sum, x) + term)
}

pub(crate) fn product(f: &Poly, g: &Poly) -> Poly {
    let mut sums = vec![Limbs::ZERO; f.coefficients().len() + g.coefficients().len()];
    for (i, a) in f.coefficients().enumerate() {
        for (j, b) in g.coefficients().enumerate() {
            sums[i + j] += f.field().mul(&a, &b);
        }
    }
    Poly::from_coefficients(f.field(), sums).unwrap()
}

/// Tries every element, and divides by X - r as often as that leaves no remainder.
pub(crate) fn brute_force(f: &Poly) -> Vec<(Limbs, usize)> {
    let field = f.field();
    let multiplicity = |root: &Limbs| {
        let mut rest: Vec<Limbs> = f.coefficients().rev().collect();
        let divides = |_: &usize| {
            (1..rest.len()).for_each(|i| rest[i] = rest[i] + field.mul(&rest[i - 1], root));
            rest.pop() == Some(Limbs::ZERO)
        };
        (0..).take_while(divides).count()
    };
    let elements = (0..1 << field.degree()).map(|x| field.truncate_words(&[x]));
    let counted = elements.map(|x| (x, multiplicity(&x)));
    counted.filter(|root| root.1 > 0).collect()
}
