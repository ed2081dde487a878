//! Every operation of `mq-gf2`, at the sizes of GeMSS128 and GeMSS256.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use mq_gf2::{
    BitMatrix, Format, HybridPacker, Layout, Monomial, Shape, System, SystemRef, TriangleProduct,
};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// Enough points that the branch predictor cannot learn them.
const POINTS: usize = 1024;

fn time<T>(group: &mut Group<'_>, name: &str, mut work: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn words(len: usize, rng: &mut StdRng) -> Vec<u64> {
    (0..len).map(|_| rng.next_u64()).collect()
}

fn matrices(g: &mut Group<'_>, dimension: usize, rng: &mut StdRng) {
    let source = words(TriangleProduct::words_for(dimension), rng);
    let triangles = TriangleProduct::from_words(dimension, &source);
    let (matrix, x, mut y) = (triangles.to_matrix(), words(8, rng), [0; 8]);
    time(g, "triangles/from_words", || {
        TriangleProduct::from_words(dimension, &source)
    });
    time(g, "triangles/vector_times", || {
        triangles.vector_times(&x, black_box(&mut y))
    });
    time(g, "triangles/to_matrix", || triangles.to_matrix());
    time(g, "triangles/inverse", || triangles.inverse());
    time(g, "matrix/vector_times", || {
        matrix.vector_times(&x, black_box(&mut y))
    });
    time(g, "matrix/times_vector", || {
        matrix.times_vector(&x, black_box(&mut y))
    });
    time(g, "matrix/transpose", || matrix.transpose());
    time(g, "matrix/product", || matrix.product(&matrix));
    time(g, "matrix/inverse", || matrix.inverse());
}

fn evaluation(g: &mut Group<'_>, system: &System, rng: &mut StdRng) {
    let shape = system.shape();
    let points = words(POINTS * shape.point_words(), rng);
    let mut values = vec![0; POINTS * shape.value_words()];
    let mut one_by_one = |g: &mut Group<'_>, name: &str, evaluate: &dyn Fn(&[u64], &mut [u64])| {
        let mut points = points.chunks(shape.point_words()).cycle();
        time(g, name, || {
            evaluate(
                points.next().expect("a cycle"),
                &mut values[..shape.value_words()],
            )
        });
    };
    one_by_one(g, "evaluate", &|x, y| system.evaluate(x, y));
    one_by_one(g, "evaluate_vartime", &|x, y| system.evaluate_vartime(x, y));
    let [hybrid, gui] =
        [Layout::Hybrid, Layout::Gui].map(|layout| (layout, system.to_bytes(layout)));
    let [hybrid, gui] = [&hybrid, &gui]
        .map(|(layout, bytes)| SystemRef::new(shape, *layout, bytes).expect("an encoding"));
    let prepared = hybrid.prepare();
    one_by_one(g, "evaluate_vartime/hybrid", &|x, y| {
        hybrid.evaluate_vartime(x, y)
    });
    one_by_one(g, "evaluate_vartime/gui", &|x, y| {
        gui.evaluate_vartime(x, y)
    });
    one_by_one(g, "evaluate_vartime/prepared", &|x, y| {
        prepared.evaluate_vartime(x, y)
    });
    time(g, "prepare", || hybrid.prepare());
    for count in [64, POINTS] {
        let (points, values) = (
            &points[..count * shape.point_words()],
            &mut values[..count * shape.value_words()],
        );
        time(g, &format!("batch/{count}"), || {
            hybrid.evaluate_batch_vartime(points, values)
        });
    }
}

fn transformations(g: &mut Group<'_>, system: &System, rng: &mut StdRng) {
    let (shape, offset) = (system.shape(), words(8, rng));
    let [s, t] =
        [shape.variables(), shape.equations()].map(|size| BitMatrix::random(size, size, rng));
    time(g, "random", || System::random(shape, rng));
    time(g, "from_fn", || {
        System::from_fn(shape, |e, x| (e % 2 == 0) != (x == Monomial::One))
    });
    time(g, "change_variables", || system.change_variables(&s));
    time(g, "mix_equations", || system.mix_equations(&t));
    time(g, "translate", || system.translate(&offset));
    time(g, "fix_variables", || {
        system.fix_variables(&[(0, true), (7, false)])
    });
}

fn conversions(g: &mut Group<'_>, system: &System) {
    let (shape, equations) = (system.shape(), system.to_equations());
    time(g, "to_equations", || system.to_equations());
    time(g, "from_equations", || {
        System::from_equations(shape.variables(), &equations)
    });
    for layout in [Layout::ByMonomial, Layout::Hybrid, Layout::Gui] {
        let bytes = system.to_bytes(layout);
        time(g, &format!("to_bytes/{layout:?}"), || {
            system.to_bytes(layout)
        });
        time(g, &format!("from_bytes/{layout:?}"), || {
            System::from_bytes(shape, layout, &bytes)
        });
    }
    let last_bytes = vec![0x5a; shape.monomials()];
    time(g, "pack_leftovers", || {
        let mut packer = HybridPacker::new(shape);
        packer.push_leftovers(&last_bytes);
        packer.finish()
    });
}

fn text(g: &mut Group<'_>, system: &System) {
    for format in Format::ALL {
        time(g, &format!("write/{format}"), || {
            system.write_text(format, io::sink())
        });
    }
    let mut challenge = Vec::new();
    system
        .write_text(Format::Challenge, &mut challenge)
        .expect("room in memory");
    time(g, "read_challenge", || {
        System::read_challenge(&challenge[..])
    });
}

fn main() -> Result<(), mq_gf2::Error> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(300))
        .sample_size(10)
        .configure_from_args();
    let rng = &mut StdRng::seed_from_u64(1);
    for (equations, variables) in [(162, 186), (324, 387)] {
        let system = System::random(Shape::new(equations, variables)?, rng);
        let g = &mut criterion.benchmark_group(format!("mq/{equations}x{variables}"));
        matrices(g, variables, rng);
        evaluation(g, &system, rng);
        transformations(g, &system, rng);
        conversions(g, &system);
        if equations == 162 {
            text(g, &system);
        }
    }
    let toy = System::random(Shape::new(24, 24)?, rng);
    time(
        &mut criterion.benchmark_group("mq/24x24"),
        "solutions_vartime",
        || toy.solutions_vartime().map(Iterator::count),
    );
    criterion.final_summary();
    Ok(())
}
