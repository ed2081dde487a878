//! Key generation and inversion against the definition.

use alloc::vec;
use alloc::vec::Vec;

use gf2n::{Backend, Field, Limbs, Modulus};
use mq_gf2::{BitMatrix, Layout, SystemRef, bits};

use super::*;

struct Noise(u64);

impl Noise {
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let mixed = (self.0 ^ self.0 >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    }

    fn vector(&mut self, len: usize) -> Vec<u64> {
        let mut words: Vec<u64> = (0..bits::words_for(len)).map(|_| self.word()).collect();
        bits::truncate(&mut words, len);
        words
    }

    fn map(&mut self, len: usize) -> AffineMap {
        loop {
            let matrix = BitMatrix::from_rows(len, len, |_, row| row.fill_with(|| self.word()));
            if let Some(map) = AffineMap::from_inverse_matrix(matrix) {
                return map.with_offset(&self.vector(len));
            }
        }
    }

    /// One coefficient in `zeros` is zero, so that pivots vanish in every field.
    fn trapdoor(
        &mut self,
        [n, degree, minus, v]: [usize; 4],
        zeros: u64,
        backend: Backend,
    ) -> Trapdoor {
        let field = Field::with_backend(Modulus::builtin(n).unwrap(), backend);
        let central = CentralMap::from_fn(field, Support::new(degree, v).unwrap(), |term| {
            let mut element = field.truncate_words(&self.vector(n));
            if term.exponent == degree {
                element.0[0] |= 1;
            } else if self.word().is_multiple_of(zeros) {
                element = Limbs::ZERO;
            }
            element
        });
        Trapdoor::new(self.map(n + v), central, self.map(n), minus).unwrap()
    }
}

fn apply(map: &AffineMap, x: &[u64]) -> Vec<u64> {
    let mut image = vec![0; map.offset().len()];
    map.matrix().vector_times(x, &mut image);
    bits::xor(&mut image, map.offset());
    image
}

/// T(F(S(x))), with all n bits.
fn by_definition(trapdoor: &Trapdoor, x: &[u64]) -> Vec<u64> {
    let (field, y) = (trapdoor.central().field(), apply(trapdoor.input(), x));
    let bit = |a| bits::get(&y, field.degree() + a);
    let present = trapdoor
        .central()
        .terms()
        .filter(|(term, _)| match term.vinegar {
            VinegarMonomial::One => true,
            VinegarMonomial::Bit(a) => bit(a),
            VinegarMonomial::Product(a, b) => bit(a) && bit(b),
        });
    let value = present.fold(Limbs::ZERO, |sum, (term, coefficient)| {
        let factors = (0..16).filter(|power| term.exponent >> power & 1 == 1);
        sum + factors.fold(coefficient, |product, power| {
            field.mul(
                &product,
                &field.square_times(&field.truncate_words(&y), power),
            )
        })
    });
    apply(trapdoor.output(), &value.0)
}

/// n, D, Δ and v.
const SIZES: [[usize; 4]; 12] = [
    [2, 3, 0, 0],
    [3, 17, 1, 2],
    [8, 4, 0, 1],
    [9, 16, 8, 5],
    [13, 6, 2, 0],
    [16, 129, 0, 7],
    [31, 640, 3, 33],
    [64, 33, 0, 64],
    [65, 12, 1, 3],
    [20, 9, 5, 131],
    [140, 17, 5, 9],
    [263, 5, 0, 2],
];

fn each_trapdoor(mut check: impl FnMut(&Trapdoor, &mut Noise)) {
    for backend in Backend::available() {
        let noise = &mut Noise(1);
        for (size, zeros) in SIZES
            .into_iter()
            .flat_map(|size| [1, 2, 3, 1000].map(|z| (size, z)))
        {
            check(&noise.trapdoor(size, zeros, backend), noise);
        }
    }
}

#[test]
fn public_systems_follow_the_definition() {
    each_trapdoor(|trapdoor, noise| {
        let (shape, key, mut cells) = (trapdoor.shape(), trapdoor.public_key(), Vec::new());
        let Ok(()) = trapdoor.write_public_rows(|row| {
            cells.extend_from_slice(row);
            Ok::<(), Infallible>(())
        });
        let mut streamed = Vec::new();
        let Ok(()) = trapdoor.write_public_key(|bytes| {
            streamed.extend_from_slice(bytes);
            Ok::<(), Infallible>(())
        });
        assert_eq!(streamed, key);
        for _ in 0..12 {
            let x = noise.vector(shape.variables());
            let mut expected = by_definition(trapdoor, &x);
            bits::truncate(&mut expected, shape.equations());
            for (layout, bytes) in [(Layout::Hybrid, &key), (Layout::ByMonomial, &cells)] {
                let mut value = vec![0; expected.len()];
                SystemRef::new(shape, layout, bytes)
                    .unwrap()
                    .evaluate_vartime(&x, &mut value);
                assert_eq!(value, expected, "{trapdoor:?}");
            }
        }
    });
}

#[test]
fn inversion_finds_a_planted_preimage_and_only_preimages() {
    each_trapdoor(|trapdoor, noise| {
        let (shape, n) = (trapdoor.shape(), trapdoor.central().field().degree());
        let planted = noise.vector(shape.variables());
        let (image, y) = (
            by_definition(trapdoor, &planted),
            apply(trapdoor.input(), &planted),
        );
        let (mut minus, mut vinegar) = ([0; 3], [0; 3]);
        bits::copy(
            &mut minus,
            0,
            &image,
            shape.equations(),
            n - shape.equations(),
        );
        bits::copy(&mut vinegar, 0, &y, n, shape.variables() - n);

        let mut inverter = trapdoor.inverter();
        let count = inverter.attempt(&image, &minus, &vinegar);
        let roots = inverter.roots().to_vec();
        assert_eq!(roots.len(), count);
        let preimage = |root| {
            let mut x = vec![0; planted.len()];
            inverter.preimage(root, &mut x);
            assert_eq!(by_definition(trapdoor, &x), image, "{trapdoor:?}");
            x
        };
        assert!(
            roots
                .iter()
                .map(preimage)
                .collect::<Vec<_>>()
                .contains(&planted)
        );
    });
}

#[test]
fn supports_list_their_exponents() {
    let support = Support::new(18, 0).unwrap();
    assert_eq!(
        support.exponents(),
        [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 16, 17, 18]
    );
    let sparse = support.without_odd_terms(3);
    assert_eq!(sparse.exponents(), [0, 1, 2, 3, 4, 6, 8, 10, 12, 16, 18]);
    assert_eq!(
        sparse.without_odd_terms(9).exponents(),
        [0, 2, 4, 6, 8, 10, 12, 16, 18]
    );
}

#[test]
fn parts_that_do_not_fit_are_refused() {
    for degree in [0, 2, 7, 16_385] {
        assert_eq!(Support::new(degree, 0), Err(TrapdoorError::Degree));
    }
    assert_eq!(Support::new(3, 1025), Err(TrapdoorError::Vinegar));
    let noise = &mut Noise(2);
    let mut join = |inputs, coefficient, outputs, minus| {
        let (field, support) = (Field::with_degree(9).unwrap(), Support::new(5, 2).unwrap());
        let central = CentralMap::from_fn(field, support, |_| coefficient);
        Trapdoor::new(noise.map(inputs), central, noise.map(outputs), minus).err()
    };
    assert_eq!(join(11, Limbs::ONE, 9, 8), None);
    assert_eq!(join(11, Limbs::ONE, 9, 9), Some(TrapdoorError::Minus));
    assert_eq!(join(9, Limbs::ONE, 9, 0), Some(TrapdoorError::Dimension));
    assert_eq!(join(11, Limbs::ONE, 11, 0), Some(TrapdoorError::Dimension));
    assert_eq!(
        join(11, Limbs::ZERO, 9, 0),
        Some(TrapdoorError::LeadingZero)
    );
}
