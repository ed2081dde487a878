//! The bytes of a secret key: how they are drawn, and the trapdoor that they stand for.

use alloc::vec;

use gf2n::{Field, Limbs, Modulus};
use hfe::trapdoor::{AffineMap, CentralMap, Support, Term, Trapdoor, VinegarMonomial};
use mq_gf2::{BitMatrix, bits};
use zeroize::Zeroizing;

use super::tower::changes_of_basis;
use crate::chain::first_bits;
use crate::own_format::{KeyBytes, SINGULAR, damaged_secret_key, read_matrix, write_matrix};
use crate::parameters::SALT_LEN;
use crate::randomness::Randomness;
use crate::{Backend, Error, Item, Numbers};

/// A working generator gives this many singular matrices in a row with probability below 2^−250.
const MOST_DRAWS: usize = 512;

/// Where the parts of a key are. An affine map is the columns of its inverse, and then its offset.
#[derive(Clone, Copy)]
pub(super) struct Sections {
    n: usize,
    vinegar: usize,
    /// r = ⌊log₂ D⌋.
    powers: usize,
}

impl Sections {
    pub(super) const fn new(numbers: Numbers) -> Self {
        Self {
            n: numbers.n,
            vinegar: numbers.vinegar,
            powers: numbers.degree.ilog2() as usize,
        }
    }

    const fn map_len(dimension: usize) -> usize {
        (dimension + 1) * dimension.div_ceil(8)
    }

    /// The index of the first of the coefficients B, β and γ, and the number of all. A comes first.
    const fn coefficient_starts(self) -> [usize; 4] {
        let beta = self.powers * (self.powers + 1) / 2 + 1;
        let gamma = beta + (self.powers + 1) * self.vinegar;
        [
            self.powers,
            beta,
            gamma,
            gamma + self.vinegar * (self.vinegar + 1) / 2,
        ]
    }

    pub(super) const fn key_len(self) -> usize {
        let maps = Self::map_len(self.n + self.vinegar) + Self::map_len(self.n);
        maps + self.coefficient_starts()[3] * self.n / 8 + 1
    }

    /// Which stored coefficient belongs to `term`. Those of 1 and X are zero, and not stored.
    fn index_of(self, Term { exponent, vinegar }: Term) -> Option<usize> {
        let [b, beta, gamma, _] = self.coefficient_starts();
        let (high, low) = (
            exponent.max(1).ilog2() as usize,
            exponent.trailing_zeros() as usize,
        );
        match vinegar {
            VinegarMonomial::One if exponent < 2 => None,
            VinegarMonomial::One if high == low => Some(high - 1),
            VinegarMonomial::One => Some(b + high * (high - 1) / 2 + low),
            VinegarMonomial::Bit(j) => Some(beta + high * self.vinegar + j),
            VinegarMonomial::Product(j, i) => Some(gamma + i * (i + 1) / 2 + j),
        }
    }
}

/// Draws a key with the requests of the reference implementation.
pub(super) fn draw(
    numbers: Numbers,
    mut randomness: Randomness<'_>,
    backend: Backend,
) -> Result<KeyBytes, Error> {
    let mut key = KeyBytes(vec![SALT_LEN as u8; Sections::new(numbers).key_len()]);
    let mut rest = &mut key.0[..];
    for dimension in [numbers.n + numbers.vinegar, numbers.n] {
        let map;
        (map, rest) = rest.split_at_mut(Sections::map_len(dimension));
        let (columns, offset) = map.split_at_mut(dimension * dimension.div_ceil(8));
        let inverse = draw_inverse(columns, dimension, &mut randomness, backend)?;
        write_matrix(columns, &inverse);
        randomness.fill(offset)?;
    }
    let coefficients_len = rest.len() - 1;
    randomness.fill(&mut rest[..coefficients_len])?;
    Ok(key)
}

fn draw_inverse(
    columns: &mut [u8],
    dimension: usize,
    randomness: &mut Randomness<'_>,
    backend: Backend,
) -> Result<BitMatrix, Error> {
    for _ in 0..MOST_DRAWS {
        for column in columns.chunks_exact_mut(dimension.div_ceil(8)) {
            randomness.fill(column)?;
        }
        if let Some(inverse) = read_matrix(columns, dimension, backend).inverse() {
            return Ok(inverse);
        }
    }
    Err(Error::NoKey)
}

/// Both keys end in the length of the salt.
pub(super) fn check_key(item: Item, bytes: &[u8], len: usize) -> Result<(), Error> {
    item.check_len(bytes, len)?;
    let fault = "its last byte, the length of the salt, is not 16";
    (usize::from(gf2n_simd::disclose(bytes[len - 1])) == SALT_LEN)
        .then_some(())
        .ok_or(Error::DamagedKey { item, fault })
}

/// Reads a key, and folds the change of basis into its two maps.
pub(super) fn trapdoor(numbers: Numbers, key: &[u8], backend: Backend) -> Result<Trapdoor, Error> {
    const FIXED: &str = "the sets are fixed";
    let sections = Sections::new(numbers);
    check_key(Item::SecretKey, key, sections.key_len())?;
    let (n, variables) = (numbers.n, numbers.n + numbers.vinegar);
    let field = Field::with_backend(Modulus::builtin(n).expect(FIXED), backend);
    let [from_tower, to_tower] = changes_of_basis(&field);

    // Gui's columns are the rows of a map that acts on row vectors.
    let read_map = |map: &[u8], dimension: usize| {
        let (columns, offset) = map.split_at(dimension * dimension.div_ceil(8));
        let offset = Zeroizing::new(first_bits(offset, dimension));
        (read_matrix(columns, dimension, backend), offset)
    };
    let (input, rest) = key.split_at(Sections::map_len(variables));
    let (output, coefficients) = rest.split_at(Sections::map_len(n));

    let (inverse, mut offset) = read_map(input, variables);
    let mut element = Zeroizing::new(Limbs::ZERO);
    from_tower.vector_times(&*offset, &mut element.0);
    bits::copy(&mut *offset, 0, &element.0, 0, n);
    let keeping_vinegar =
        BitMatrix::from_rows(variables, variables, |index, row| match index < n {
            true => bits::xor(row, to_tower.row(index)),
            false => bits::set(row, index, true),
        });
    let input =
        AffineMap::from_inverse_matrix(keeping_vinegar.with_backend(backend).product(&inverse))
            .ok_or(SINGULAR)?
            .with_offset(&*offset);

    let (inverse, offset) = read_map(output, n);
    let output = AffineMap::from_inverse_matrix(inverse.product(&from_tower))
        .ok_or(SINGULAR)?
        .with_offset(&*offset);

    let in_tower = BitMatrix::from_rows(coefficients.len() / (n / 8), n, |index, row| {
        bits::from_le_bytes(row, &coefficients[index * n / 8..][..n / 8]);
    });
    let coefficients = in_tower.with_backend(backend).product(&from_tower);
    let support = Support::new(numbers.degree, numbers.vinegar).expect(FIXED);
    let central = CentralMap::from_fn(field, support, |term| {
        let stored = |index| field.truncate_words(coefficients.row(index));
        sections.index_of(term).map_or(Limbs::ZERO, stored)
    });
    Trapdoor::new(input, central, output, numbers.minus)
        .map_err(|_| damaged_secret_key("its leading coefficient is zero"))
}
