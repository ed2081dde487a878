//! Tables 15 and 16 of the MQsoft paper (CHES 2019): one evaluation of m equations in m variables.

use std::collections::HashSet;
use std::time::Duration;

use gemss_benches::{Cell, Format, Race, Report, Table};
use gf2n_simd::{Backend, Kernel, Simd};
use mq_gf2::{Monomial, Shape, System, bits};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

/// m, and the paper's thousands of cycles in constant and in variable time: each on Haswell
/// (Table 15) and on Skylake (Table 16).
const PAPER: [(usize, [[f64; 2]; 2]); 8] = [
    (64, [[2.01, 1.49], [1.15, 0.841]]),
    (128, [[14.1, 7.04], [6.46, 3.87]]),
    (192, [[44.7, 30.1], [17.1, 12.3]]),
    (256, [[89.1, 55.5], [37.3, 23.2]]),
    (320, [[196.0, 142.0], [74.5, 51.0]]),
    (384, [[318.0, 202.0], [120.0, 75.5]]),
    (448, [[478.0, 341.0], [191.0, 133.0]]),
    (512, [[853.0, 610.0], [205.0, 144.0]]),
];

const CACHE_LINE: usize = 64;
/// Enough points that the branch predictor cannot learn them.
const POINTS: usize = 4096;

/// Reads a vector from every cache line, in several streams: no method that needs them is faster.
struct ReadLines<'a>(&'a [u8]);

impl Kernel for ReadLines<'_> {
    type Output = [u64; 4];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [u64; 4] {
        const STREAMS: usize = 4;
        let (lines, _) = self.0.as_chunks::<CACHE_LINE>();
        let len = lines.len() / STREAMS;
        let streams: [_; STREAMS] = std::array::from_fn(|stream| &lines[stream * len..][..len]);
        let mut sums = [simd.zero(); STREAMS];
        for index in 0..len {
            for (sum, stream) in sums.iter_mut().zip(streams) {
                *sum = *sum ^ simd.load_bytes(&stream[index].as_chunks().0[0]);
            }
        }
        simd.to_array(sums[0] ^ sums[1] ^ sums[2] ^ sums[3])
    }
}

/// The share of the cache lines that holds a cell which `point` selects.
fn share_needed(shape: Shape, point: &[u64]) -> f64 {
    let size = shape.cell_bytes();
    let mut lines = HashSet::new();
    for i in bits::ones_vartime(point, 0..shape.variables()) {
        for j in bits::ones_vartime(point, i..shape.variables()) {
            let start = shape.index_of(Monomial::Product(i, j)) * size;
            lines.extend([start / CACHE_LINE, (start + size - 1) / CACHE_LINE]);
        }
    }
    (lines.len() * CACHE_LINE) as f64 / (shape.monomials() * size) as f64
}

fn main() -> Result<(), mq_gf2::Error> {
    let columns = [
        "m = n",
        "ours",
        "Table 15",
        "Table 16",
        "gain on Table 16",
        "cache limit",
        "ours over limit",
    ];
    let mut tables = ["constant", "variable"]
        .map(|kind| Table::new(&format!("Evaluation in {kind} time, in cycles"), columns));
    let rng = &mut StdRng::seed_from_u64(1);
    for (size, paper) in PAPER {
        let shape = Shape::new(size, size)?;
        let system = System::random(shape, rng);
        let words: Vec<u64> = (0..POINTS * shape.point_words())
            .map(|_| rng.next_u64())
            .collect();
        let points = || words.chunks(shape.point_words());
        let at_each_point = |evaluate: fn(&System, &[u64], &mut [u64])| {
            let (system, mut points, mut value) =
                (&system, points().cycle(), vec![0; shape.value_words()]);
            move || evaluate(system, points.next().expect("a cycle"), &mut value)
        };
        let timings = Race::new()
            .enter(at_each_point(System::evaluate))
            .enter(at_each_point(System::evaluate_vartime))
            .enter(|| Backend::current().run(ReadLines(system.view().as_bytes())))
            .run(Duration::from_millis(100));

        let share = points()
            .take(64)
            .map(|point| share_needed(shape, point))
            .sum::<f64>()
            / 64.0;
        for (kind, share) in [1.0, share].into_iter().enumerate() {
            let (ours, limit) = (
                timings[kind].median.cycles,
                share * timings[2].median.cycles,
            );
            let [haswell, skylake] = paper[kind].map(|thousands| 1e3 * thousands);
            tables[kind].push([
                Cell::Number(size as f64),
                Cell::Cycles(ours),
                Cell::Cycles(haswell),
                Cell::Cycles(skylake),
                Cell::Ratio(skylake / ours),
                Cell::Cycles(limit),
                Cell::Number(ours / limit),
            ]);
        }
    }
    let mut report = Report::new(tables);
    report.notes.push(
        "Table 15 was measured on Haswell and Table 16 on Skylake. The cache limit is the time, in \
         the same run, to read one vector from each cache line of the system. For variable time it \
         is scaled to the share of the lines that a random point needs."
            .into(),
    );
    println!("{}", report.render(Format::from_args()));
    Ok(())
}
