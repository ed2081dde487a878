use mq_gf2::{Backend, Layout, SystemRef};

use crate::model::{self, LAYOUTS, random_system};
use crate::{random_words, rng};

/// Every width of cell and count of leftovers, and sizes on both sides of each block.
fn shapes() -> impl Iterator<Item = (usize, usize)> {
    let tiny = (0..=17).flat_map(|m| (0..=24).map(move |n| (m, n)));
    let widths = (1..=140).map(|bytes| (8 * bytes - bytes % 8, 50 + bytes % 23));
    let long = [
        (15, 247),
        (7, 248),
        (14, 249),
        (3, 500),
        (23, 768),
        (9, 769),
        (16, 1600),
    ];
    let real = [
        (100, 107),
        (162, 186),
        (247, 295),
        (333, 393),
        (256, 277),
        (512, 200),
        (2100, 70),
    ];
    tiny.chain(widths).chain(long).chain(real)
}

/// Zero, all ones and random points, with bits set beyond the last variable.
fn points(words: usize) -> [Vec<u64>; 5] {
    let random = |seed| random_words(words, &mut rng(seed));
    [
        vec![0; words],
        vec![u64::MAX; words],
        random(1),
        random(2),
        random(3),
    ]
}

#[test]
fn every_method_matches_the_model() {
    for (m, n) in shapes() {
        let system = random_system(m, n);
        let shape = system.shape();
        let cases = points(shape.point_words()).map(|point| {
            let mut padded = model::evaluate(&system, &point);
            padded.push(0);
            (point, padded)
        });
        let encodings = LAYOUTS.map(|layout| (layout, system.to_bytes(layout)));
        for backend in Backend::available() {
            let check = |method: &str, evaluate: &dyn Fn(&[u64], &mut [u64])| {
                for (point, expected) in &cases {
                    let mut value = vec![u64::MAX; expected.len()];
                    evaluate(point, &mut value);
                    assert_eq!(&value, expected, "{m} {n} {backend} {method}");
                }
            };
            let system = system.clone().with_backend(backend);
            check("constant time", &|x, y| system.evaluate(x, y));
            check("variable time", &|x, y| system.evaluate_vartime(x, y));
            for (layout, bytes) in &encodings {
                let view = SystemRef::new(shape, *layout, bytes)
                    .unwrap()
                    .with_backend(backend);
                let prepared = view.prepare();
                assert!(2 * prepared.heap_bytes() <= 9 * bytes.len());
                for round in 0..2 {
                    check("wire", &|x, y| view.evaluate_round_vartime(round, x, y));
                    check("prepared", &|x, y| {
                        prepared.evaluate_round_vartime(round, x, y)
                    });
                }
            }
        }
    }
}

#[test]
fn a_batch_gives_the_values_of_its_points() {
    let sizes = [0, 1, 95, 96, 191, 192, 1024, 2000, 4096, 4097];
    let small = [
        (0, 5),
        (5, 0),
        (1, 1),
        (7, 16),
        (70, 33),
        (263, 47),
        (513, 20),
        (1100, 19),
    ];
    let cases = small
        .into_iter()
        .flat_map(|shape| sizes.map(|count| (shape, count)));
    let large = [
        ((162, 186), 56),
        ((162, 186), 300),
        ((333, 393), 130),
        ((12, 800), 100),
        ((20, 20), 100_000),
    ];
    for ((m, n), count) in cases.chain(large) {
        let system = random_system(m, n);
        let (shape, words) = (system.shape(), system.shape().point_words());
        let points = random_words(count * words, &mut rng(count));
        let expected: Vec<u64> = (0..count)
            .flat_map(|i| model::evaluate(&system, &points[i * words..]))
            .collect();
        for layout in LAYOUTS {
            let bytes = system.to_bytes(layout);
            for backend in Backend::available() {
                let view = SystemRef::new(shape, layout, &bytes)
                    .unwrap()
                    .with_backend(backend);
                let mut values = vec![u64::MAX; expected.len()];
                view.evaluate_batch_vartime(&points, &mut values);
                assert!(values == expected, "{m} {n} {count} {layout:?} {backend}");
                values.fill(u64::MAX);
                view.prepare().evaluate_batch_vartime(&points, &mut values);
                assert!(values == expected, "{m} {n} {count} prepared {backend}");
            }
        }
    }
}

#[test]
#[should_panic(expected = "the numbers of points and values differ")]
fn a_ragged_batch_is_a_bug() {
    random_system(70, 10).evaluate_batch_vartime(&[0; 2], &mut [0; 3]);
}

#[test]
#[should_panic(expected = "the input vector is too short")]
fn a_short_point_is_a_bug() {
    random_system(8, 65).evaluate_vartime(&[0], &mut [0]);
}

/// The encoding lies against an unreadable page, so a stray read ends the process.
#[cfg(unix)]
#[test]
fn nothing_is_read_outside_the_encoding_at_any_alignment() {
    let mut pages = crate::guard::GuardedPages::new(1 << 20);
    let widths =
        (1..=132).flat_map(|bytes| [(8 * bytes, 19), (8 * bytes - 1 - bytes % 7, 1 + bytes % 40)]);
    for (m, n) in widths.chain([(162, 186), (163, 187), (8, 800)]) {
        let system = random_system(m, n);
        let (shape, point) = (system.shape(), vec![u64::MAX; system.shape().point_words()]);
        let expected = model::evaluate(&system, &point);
        for layout in LAYOUTS {
            let (bytes, room) = (system.to_bytes(layout), pages.bytes());
            let last = room.len() - bytes.len();
            let shifts = if layout == Layout::Hybrid && m % 5 == 2 {
                32
            } else {
                1
            };
            for start in (0..shifts).flat_map(|shift| [shift, last - shift]) {
                let placed = &mut room[start..start + bytes.len()];
                placed.copy_from_slice(&bytes);
                for backend in Backend::available() {
                    let view = SystemRef::new(shape, layout, placed)
                        .unwrap()
                        .with_backend(backend);
                    for round in 0..2 {
                        let mut value = vec![0; expected.len()];
                        view.evaluate_round_vartime(round, &point, &mut value);
                        assert_eq!(value, expected, "{m} {n} {layout:?} {backend} at {start}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_small_stack_is_enough() {
    let work = || {
        let system = random_system(333, 399);
        let bytes = system.to_bytes(Layout::Hybrid);
        let view = SystemRef::new(system.shape(), Layout::Hybrid, &bytes).unwrap();
        let (points, mut batch, mut values) = (
            random_words(7 * 64, &mut rng(0)),
            vec![0; 6 * 64],
            [[0; 6]; 3],
        );
        view.evaluate_batch_vartime(&points, &mut batch);
        view.evaluate_vartime(&points, &mut values[0]);
        view.prepare().evaluate_vartime(&points, &mut values[1]);
        system.evaluate(&points, &mut values[2]);
        assert!(values.iter().all(|value| value == &batch[..6]));
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    thread.spawn(work).unwrap().join().unwrap();
}
