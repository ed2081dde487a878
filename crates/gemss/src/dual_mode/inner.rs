//! The inner key as it is stored: F, S⁻¹ and T⁻¹, with each element and row padded to words.

use gf2n::{Field, Modulus};
use gf2n_simd::disclose;
use hfe::trapdoor::{AffineMap, CentralMap, Support, Trapdoor};
use mq_gf2::{BitMatrix, Layout, SystemRef, TriangleProduct, bits};
use zeroize::Zeroizing;

use super::challenge::words_of;
use super::parameters::{padded_len, spare_bits};
use crate::own_format::{KeyBytes, SINGULAR, read_matrix, write_matrix};
use crate::randomness::Randomness;
use crate::{Backend, Error, Item, Numbers};

const FIXED: &str = "the sets are fixed";

/// The bytes in F, in S⁻¹ and in T⁻¹. D is one more than a power of two, and F is monic.
const fn section_lens(
    Numbers {
        n, degree, vinegar, ..
    }: Numbers,
) -> [usize; 3] {
    let powers = degree.ilog2() as usize;
    let exponents = 1 + (powers + 1) + powers * (powers - 1) / 2;
    let terms = exponents + (powers + 1) * vinegar + vinegar * (vinegar + 1) / 2;
    [
        terms * padded_len(n),
        (n + vinegar) * padded_len(n + vinegar),
        n * padded_len(n),
    ]
}

pub(super) const fn key_len(numbers: Numbers) -> usize {
    let [central, input, output] = section_lens(numbers);
    central + input + output
}

/// Fills `key` with the requests of the reference implementation.
pub(super) fn draw(
    numbers: Numbers,
    key: &mut [u8],
    randomness: &mut Randomness<'_>,
) -> Result<(), Error> {
    let (n, [central_len, input_len, _]) = (numbers.n, section_lens(numbers));
    let (central, maps) = key.split_at_mut(central_len);
    randomness.fill(central)?;
    for element in central.chunks_exact_mut(padded_len(n)) {
        element[n / 8] &= (1 << (n % 8)) - 1;
        element[n / 8 + 1..].fill(0);
    }
    let (input, output) = maps.split_at_mut(input_len);
    for (rows, dimension) in [(input, n + numbers.vinegar), (output, n)] {
        let triangle_len = 4 * TriangleProduct::words_for(dimension);
        let mut triangles = KeyBytes(alloc::vec![0; 2 * triangle_len]);
        for triangle in triangles.0.chunks_exact_mut(triangle_len) {
            randomness.fill(triangle)?;
        }
        let words = Zeroizing::new(words_of(&triangles.0));
        write_matrix(
            rows,
            &TriangleProduct::from_words(dimension, &words).inverse(),
        );
    }
    Ok(())
}

pub(super) fn trapdoor(numbers: Numbers, key: &[u8], backend: Backend) -> Result<Trapdoor, Error> {
    let (n, variables) = (numbers.n, numbers.n + numbers.vinegar);
    let [central_len, input_len, output_len] = section_lens(numbers);
    let (central, maps) = key.split_at(central_len);
    let (input, output) = maps[..input_len + output_len].split_at(input_len);
    let spare = [(central, n), (input, variables), (output, n)]
        .map(|(items, bits)| spare_bits(items, padded_len(bits), bits % 64));
    if disclose(spare) != [0; 3] {
        return Err(Error::SpareBits(Item::SecretKey));
    }
    let field = Field::with_backend(Modulus::builtin(n).expect(FIXED), backend);
    let support = Support::new(numbers.degree, numbers.vinegar).expect(FIXED);
    let central = CentralMap::monic(field, support, |words| bits::from_le_bytes(words, central));
    let input = AffineMap::from_inverse_matrix(read_matrix(input, variables, backend));
    // T acts on columns, and S on rows.
    let output = AffineMap::from_inverse_matrix(read_matrix(output, n, backend).transpose());
    let (input, output) = input.zip(output).ok_or(SINGULAR)?;
    Ok(Trapdoor::new(input, central, output, numbers.minus).expect(FIXED))
}

/// The inner public key, whose cells are whole bytes at every level, as a row for each equation.
pub(super) fn equations(trapdoor: &Trapdoor, cells: &[u8]) -> BitMatrix {
    let system = SystemRef::new(trapdoor.shape(), Layout::ByMonomial, cells).expect(FIXED);
    system
        .with_backend(trapdoor.backend())
        .to_system()
        .to_equations()
}
