//! Every operation of `gf2n`: typed, at run time, and in bulk.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use gf2n::bulk::{Column, Combination, Matrix, Scalars, Spread, Term};
use gf2n::ctutils::{Choice, CtEq, CtSelect};
use gf2n::{Builtin, Element, Field, Limbs, Modulus, StaticModulus};
use rand::SeedableRng;
use rand::rngs::StdRng;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// The elements in a slice or a column.
const LEN: usize = 256;
const EXPONENT: [u64; 2] = [0x0123_4567_89ab_cdef, 0xfedc_ba98_7654_3210];

/// Times each expression under its name.
macro_rules! time {
    ($group:expr; $($name:literal => $work:expr,)+) => {$(
        $group.bench_function($name, |bencher| bencher.iter(|| $work));
    )+};
}

fn typed<M: StaticModulus>(criterion: &mut Criterion, rng: &mut StdRng) {
    let mut group = criterion.benchmark_group(format!("gf2n/typed/{}", M::MODULUS.degree()));
    let source: Vec<Element<M>> = (0..LEN).map(|_| Element::random(rng)).collect();
    let (mut target, b) = (source.clone(), source[1]);
    let a = || black_box(source[0]);
    let (bytes, text) = (b.to_le_bytes(), b.to_string());
    time! { group;
        "add" => a() + b,
        "mul" => a() * b,
        "div" => a().checked_div(b),
        "square" => a().square(),
        "square_times" => a().square_times(100),
        "sqrt" => a().sqrt(),
        "invert" => a().invert(),
        "pow" => a().pow(&EXPONENT),
        "pow_vartime" => a().pow_vartime(&EXPONENT),
        "trace" => a().trace(),
        "solve_quadratic" => a().solve_quadratic(),
        "ct_eq" => a().ct_eq(&b),
        "ct_select" => a().ct_select(&b, black_box(Choice::TRUE)),
        "cmp" => a().cmp(&b),
        "random" => Element::<M>::random(rng),
        "to_le_bytes" => a().to_le_bytes(),
        "from_le_bytes" => Element::<M>::from_le_bytes(black_box(bytes.as_ref())),
        "to_string" => a().to_string(),
        "parse" => black_box(&text).parse::<Element<M>>(),
        "sum" => black_box(&source).iter().sum::<Element<M>>(),
        "product" => black_box(&source).iter().product::<Element<M>>(),
        "dot" => Element::dot(&source, black_box(&target)),
        "add_scaled" => Element::add_scaled(&mut target, &source, a()),
        "mul_elementwise" => Element::mul_elementwise(&mut target, &source),
        "invert_batch" => Element::invert_batch(&mut target),
    }
}

fn run_time(group: &mut Group<'_>, field: &Field, source: &[Limbs]) {
    let (mut target, b) = (source.to_vec(), &source[1]);
    let a = || black_box(&source[0]);
    let exponents: Vec<usize> = field.modulus().exponents().collect();
    let sqrt = field.prepare_sqrt();
    time! { group;
        "with_degree" => Field::with_degree(black_box(field.degree())),
        "check_modulus" => Modulus::new(black_box(&exponents)),
        "mul" => field.mul(a(), b),
        "div" => field.div(a(), b),
        "square" => field.square(a()),
        "square_times" => field.square_times(a(), 100),
        "sqrt" => field.sqrt(a()),
        "prepared_sqrt" => sqrt(a()),
        "invert" => field.invert(a()),
        "pow" => field.pow(a(), &EXPONENT),
        "pow_vartime" => field.pow_vartime(a(), &EXPONENT),
        "trace" => field.trace(a()),
        "solve_quadratic" => field.solve_quadratic(a()),
        "dot" => field.dot(source, black_box(&target)),
        "add_scaled" => field.add_scaled(&mut target, source, a()),
        "mul_elementwise" => field.mul_elementwise(&mut target, source),
        "invert_batch" => field.invert_batch(&mut target),
    }
    if field.degree() % 2 == 1 {
        time! { group; "half_trace" => field.half_trace(a()), }
    }
}

fn columns(group: &mut Group<'_>, field: &Field, elements: &[Limbs]) {
    let column = Column::from_elements(field, elements.iter().copied());
    let (mut target, source, a) = (column.clone(), column.span(..), &elements[0]);
    let masks: Vec<u64> = elements.iter().map(|e| e.bit(0).to_u64_mask()).collect();
    time! { group;
        "from_elements" => Column::from_elements(field, elements.iter().copied()),
        "iter" => source.iter().sum::<Limbs>(),
        "to_column" => source.to_column(),
        "dot" => source.dot(source),
        "masked_sum" => source.masked_sum(black_box(&masks)),
        "fill" => target.span_mut(..).fill(a),
        "copy" => target.span_mut(..).copy(source),
        "copy_alternate" => target.span_mut(..LEN / 2).copy_alternate(source),
        "add" => target.span_mut(..).add(source),
        "add_spaced" => target.span_mut(..).add_spaced(source.span(..LEN / 2)),
        "add_masked" => target.span_mut(..).add_masked(a, &masks),
        "set_products" => target.span_mut(..).set_products(source, source),
        "add_products" => target.span_mut(..).add_products(source, source),
        "add_scaled" => target.span_mut(..).add_scaled(source, a),
        "scale" => target.span_mut(..).scale(a),
        "square" => target.span_mut(..).square_times(1),
    }
}

fn combinations(group: &mut Group<'_>, field: &Field, elements: &[Limbs]) {
    const TERMS: usize = 16;
    let column = Column::from_elements(field, elements.iter().copied());
    let (mut target, source) = (column.clone(), column.span(..));
    let multipliers = source.span(..TERMS);
    let terms: Vec<_> = (0..TERMS)
        .map(|i| {
            (
                Term::Product {
                    scalar: i,
                    source: i,
                },
                0..LEN,
            )
        })
        .collect();
    let combination = Combination::new(field, &terms);
    let mut spread = Spread::zeroed(field, LEN + TERMS);
    let mut scalars = Scalars::zeroed(field, TERMS);
    let mut matrix = Matrix::from_rows(field, LEN, &vec![column.clone(); TERMS]);
    time! { group;
        "spread/write" => spread.write(0, source),
        "scalars/write" => scalars.write(multipliers),
        "combination/new" => Combination::new(field, &terms),
        "combination/apply" =>
            combination.apply(target.span_mut(..), &scalars, &spread, 0, source, source),
        "matrix/load" => matrix.load([source; TERMS]),
        "matrix/apply" => matrix.apply(target.span_mut(..), multipliers, 0),
    }
}

fn main() -> Result<(), gf2n::ModulusError> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(20))
        .measurement_time(Duration::from_millis(100))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    let rng = &mut StdRng::seed_from_u64(1);
    typed::<Builtin<128>>(&mut criterion, rng);
    typed::<Builtin<174>>(&mut criterion, rng);
    typed::<Builtin<571>>(&mut criterion, rng);
    for degree in [177, 266, 354, 571] {
        let field = Field::with_degree(degree)?;
        let elements: Vec<Limbs> = (0..LEN).map(|_| field.random(rng)).collect();
        let mut group = criterion.benchmark_group(format!("gf2n/run-time/{degree}"));
        run_time(&mut group, &field, &elements);
        group.finish();
        let mut group = criterion.benchmark_group(format!("gf2n/bulk/{degree}"));
        columns(&mut group, &field, &elements);
        combinations(&mut group, &field, &elements);
    }
    criterion.final_summary();
    Ok(())
}
