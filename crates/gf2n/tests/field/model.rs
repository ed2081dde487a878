//! Arithmetic one bit at a time, and seeded inputs.

use gf2n::{Backend, Field, Limbs, Modulus};

pub(crate) fn mul(field: &Field, a: &Limbs, b: &Limbs) -> Limbs {
    let degree = field.degree();
    let tail = field
        .modulus()
        .exponents()
        .skip(1)
        .fold(Limbs::ZERO, |sum, e| sum + Limbs::monomial(e));
    (0..degree).rev().fold(Limbs::ZERO, |product, i| {
        let overflows = product.bit(degree - 1).to_bool();
        let doubled: [u64; 9] = std::array::from_fn(|k| {
            product.0[k] << 1 | k.checked_sub(1).map_or(0, |k| product.0[k] >> 63)
        });
        let terms = [
            (true, field.truncate_words(&doubled)),
            (overflows, tail),
            (b.bit(i).to_bool(), *a),
        ];
        terms
            .iter()
            .filter(|term| term.0)
            .fold(Limbs::ZERO, |sum, term| sum + term.1)
    })
}

/// SplitMix64.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub(crate) fn element(&mut self, field: &Field) -> Limbs {
        field.truncate_words(&[(); 9].map(|()| self.word()))
    }

    pub(crate) fn elements(&mut self, field: &Field, len: usize) -> Vec<Limbs> {
        (0..len).map(|_| self.element(field)).collect()
    }
}

/// The reciprocal of an irreducible polynomial is irreducible, and has high middle terms.
fn reciprocal(modulus: Modulus) -> Modulus {
    let mut exponents: Vec<usize> = modulus.exponents().map(|e| modulus.degree() - e).collect();
    exponents.reverse();
    Modulus::new(&exponents).unwrap()
}

/// The built-in modulus of each degree and its reciprocal, on every backend.
pub(crate) fn fields(degrees: impl IntoIterator<Item = usize>) -> impl Iterator<Item = Field> {
    let moduli = degrees
        .into_iter()
        .map(|degree| Modulus::builtin(degree).unwrap());
    moduli
        .flat_map(|modulus| [modulus, reciprocal(modulus)])
        .flat_map(|modulus| {
            Backend::available().map(move |backend| Field::with_backend(modulus, backend))
        })
}

/// Every limb count, with full and nearly empty top limbs, and each shape of modulus.
pub(crate) const SOME_DEGREES: [usize; 20] = [
    2, 3, 8, 63, 64, 65, 128, 174, 192, 233, 265, 312, 354, 402, 448, 449, 512, 537, 544, 576,
];
