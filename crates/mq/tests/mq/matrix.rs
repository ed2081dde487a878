use mq_gf2::{Backend, BitMatrix, TriangleProduct, bits};
use zeroize::Zeroize;

use crate::{parity, random_words, rng, words_from_fn};

const SIZES: [usize; 9] = [0, 1, 5, 63, 64, 65, 256, 387, 801];

#[test]
fn bit_ranges_are_copied_and_nothing_else_changes() {
    let rng = &mut rng(1);
    let (source, before) = (random_words(5, rng), random_words(5, rng));
    for (to, from) in [(0, 0), (1, 0), (0, 63), (64, 7), (61, 70), (127, 128)] {
        for len in 0..=192 {
            let mut target = before.clone();
            bits::copy(&mut target, to, &source, from, len);
            let expected = words_from_fn(320, |i| match (to..to + len).contains(&i) {
                true => bits::get(&source, i - to + from),
                false => bits::get(&before, i),
            });
            assert_eq!(target, expected);
        }
    }
}

#[test]
fn bytes_and_words_are_cut_or_padded() {
    let source = random_words(3, &mut rng(2));
    for len in 0..40 {
        let (mut bytes, mut words, mut expected) = (vec![0xff; len], [u64::MAX; 4], [0; 4]);
        bits::to_le_bytes(&mut bytes, &source);
        bits::from_le_bytes(&mut words, &bytes);
        expected[..3].copy_from_slice(&source);
        bits::truncate(&mut expected, 8 * len);
        assert_eq!(words, expected);
        assert!(len == 0 || bytes[0] == source[0] as u8);
    }
}

#[test]
fn vector_products_and_transposes_match_the_definitions() {
    for backend in Backend::available() {
        for (rows, columns) in SIZES.into_iter().flat_map(|a| SIZES.map(|b| (a, b))) {
            let rng = &mut rng(rows + columns);
            let a = BitMatrix::random(rows, columns, rng).with_backend(backend);
            let x = random_words(13, rng);
            let mut image = vec![u64::MAX; bits::words_for(columns)];
            a.vector_times(&x, &mut image);
            let entry = |j| parity((0..rows).map(|i| bits::get(&x, i) & a.get(i, j)));
            assert_eq!(image, words_from_fn(columns, entry));

            let transpose = a.transpose();
            assert_eq!(
                transpose,
                BitMatrix::from_fn(columns, rows, |i, j| a.get(j, i))
            );
            let mut same = vec![u64::MAX; image.len()];
            transpose.times_vector(&x, &mut same);
            assert_eq!(same, image);
        }
    }
}

#[test]
fn products_match_the_definition() {
    let rng = &mut rng(3);
    for (rows, inner, columns) in [(9, 130, 300), (131, 70, 9), (64, 0, 5), (64, 5, 0)] {
        let (a, b) = (
            BitMatrix::random(rows, inner, rng),
            BitMatrix::random(inner, columns, rng),
        );
        let entry = |i, j| parity((0..inner).map(|k| a.get(i, k) & b.get(k, j)));
        let expected = BitMatrix::from_fn(rows, columns, entry);
        for backend in Backend::available() {
            assert_eq!(a.clone().with_backend(backend).product(&b), expected);
        }
    }
}

#[test]
fn exactly_the_regular_matrices_have_inverses() {
    for backend in Backend::available() {
        let all =
            (0..512).map(|code| BitMatrix::from_fn(3, 3, |i, j| code >> (3 * i + j) & 1 == 1));
        let regular =
            all.filter_map(|a| Some(a.clone().with_backend(backend).inverse()?.product(&a)));
        assert_eq!(
            regular.collect::<Vec<_>>(),
            vec![BitMatrix::identity(3); 168]
        );
    }
    assert_eq!(BitMatrix::zero(2, 3).inverse(), None);
}

#[test]
fn triangle_products_match_the_definition() {
    for (backend, dimension) in Backend::available().flat_map(|b| SIZES.map(|d| (b, d))) {
        let rng = &mut rng(dimension);
        let words = random_words(TriangleProduct::words_for(dimension), rng);
        let mut rest = &words[..];
        let [left, right] = [(); 2].map(|()| {
            let rows: Vec<_> = (0..dimension)
                .map(|i| rest.split_off(..=i / 64).unwrap())
                .collect();
            BitMatrix::from_fn(dimension, dimension, |i, j| {
                i == j || j < i && bits::get(rows[i], j)
            })
        });
        assert!(rest.is_empty());
        let expected = left.product(&right.transpose()).with_backend(backend);

        let product = TriangleProduct::from_words(dimension, &words).with_backend(backend);
        assert_eq!(product.to_matrix(), expected);
        assert_eq!(
            product.inverse().product(&expected),
            BitMatrix::identity(dimension)
        );
        assert_eq!(expected.inverse(), Some(product.inverse()));
        let (x, mut actual, mut wanted) = (random_words(13, rng), [1; 14], [2; 14]);
        product.vector_times(&x, &mut actual);
        expected.vector_times(&x, &mut wanted);
        assert_eq!(actual, wanted);
        assert_eq!(product.transpose().to_matrix(), expected.transpose());
    }
}

#[test]
fn entries_are_hidden_and_can_be_wiped() {
    let mut matrix = BitMatrix::identity(70);
    assert_eq!(
        format!("{matrix:?}"),
        "BitMatrix { rows: 70, columns: 70, .. }"
    );
    assert_ne!(matrix, BitMatrix::zero(70, 70));
    matrix.zeroize();
    assert_eq!(matrix, BitMatrix::zero(70, 70));
}
