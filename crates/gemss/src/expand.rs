//! From a seed to its trapdoor.

use alloc::vec;

use gf2n::{Field, Modulus};
use hfe::trapdoor::{AffineMap, CentralMap, Support, Trapdoor};
use mq_gf2::{TriangleProduct, bits};
use zeroize::Zeroizing;

use crate::chain::Vector;
use crate::hash::Stream;
use crate::{Backend, Numbers, Parameters};

const CHECKED: &str = "parameters are checked when they are made";

pub(crate) fn expand(parameters: &Parameters, seed: &[u8], backend: Backend) -> Trapdoor {
    let Numbers {
        level,
        n,
        degree,
        minus,
        vinegar,
        sparsity,
        ..
    } = parameters.numbers();
    let field = Field::with_backend(Modulus::builtin(n).expect(CHECKED), backend);
    let support = Support::new(degree, vinegar)
        .expect(CHECKED)
        .without_odd_terms(sparsity);

    let stream = &mut Stream::new(level, &[seed]);
    let central = CentralMap::monic(field, support, |words| stream.read_words(words));
    let input = read_linear_map(stream, n + vinegar);
    let mut output = read_linear_map(stream, n);
    if parameters.variant().affine_output {
        let mut offset = Zeroizing::new(Vector::default());
        stream.read_words(&mut offset[..bits::words_for(n)]);
        output = output.with_offset(&*offset);
    }
    Trapdoor::new(input, central, output, minus).expect(CHECKED)
}

fn read_linear_map(stream: &mut Stream, dimension: usize) -> AffineMap {
    let mut words =
        Zeroizing::new(vec![0; TriangleProduct::words_for(dimension)].into_boxed_slice());
    stream.read_words(&mut words);
    AffineMap::from_inverse_factors(TriangleProduct::from_words(dimension, &words))
}
