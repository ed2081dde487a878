//! Table 10 of the MQsoft paper (CHES 2019) beside our figures and those of other libraries.
//! `--features ntl` adds NTL, and the argument `--sweep` times every degree.

use std::hint::black_box;
use std::time::Duration;

use gemss_benches::{Cell, Format, Race, Report, Table};
use gf2n::bulk::Column;
use gf2n::{Builtin, Element, Field, Limbs, MAX_LIMBS, StaticModulus};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tc_binpoly::{BinField, FixedBinPoly};

const BUFFER: usize = 256;
const BUDGET: Duration = Duration::from_millis(15);

/// The cycles of another library for one operation: in a dependent chain, and on a buffer.
type Quoted = [Option<f64>; 2];

fn quoted(square: [f64; 2], product: [f64; 2], inverse: f64) -> [Quoted; 3] {
    [square.map(Some), product.map(Some), [None, Some(inverse)]]
}

/// Repeats `step` on its own result.
fn chain<T: Clone>(start: T, step: impl Fn(T) -> T) -> impl FnMut(u64) -> f64 {
    move |count| {
        let mut value = black_box(start.clone());
        for _ in 0..count {
            value = step(value);
        }
        black_box(value);
        count as f64
    }
}

/// Repeats `pass` on a copy of `elements`.
fn passes<T: Clone>(elements: &[T], pass: impl Fn(&mut [T])) -> impl FnMut() -> f64 {
    let mut buffer = elements.to_vec();
    move || {
        pass(black_box(&mut buffer));
        buffer.len() as f64
    }
}

/// The squaring, the product and the inversion of NTL.
#[cfg(feature = "ntl")]
fn ntl_chains(field: &Field, [a, b]: [Limbs; 2]) -> [Box<dyn FnMut(u64) -> f64>; 3] {
    use gemss_benches::ntl;
    let modulus = field.modulus();
    assert_eq!(
        ntl::Field::new(modulus).mul_chain(&a, &b, 1),
        field.mul(&a, &b)
    );
    [0, 1, 2].map(|operation| -> Box<dyn FnMut(u64) -> f64> {
        let field = ntl::Field::new(modulus);
        Box::new(move |count| {
            black_box(match operation {
                0 => field.square_chain(&a, count as usize),
                1 => field.mul_chain(&a, &b, count as usize),
                _ => field.invert_chain(&a, count as usize),
            });
            count as f64
        })
    })
}

/// Adds the three rows of a field with a trinomial.
fn compare<M: StaticModulus<Words = [u64; W]>, const W: usize>(
    table: &mut Table,
    quoted: [Quoted; 3],
) {
    let rng = &mut StdRng::seed_from_u64(1);
    let elements: Vec<Element<M>> = (0..BUFFER).map(|_| Element::random(rng)).collect();
    let (a, b, all) = (elements[0], elements[1], &elements[..]);
    let exponents: Vec<u32> = M::MODULUS.exponents().map(|e| e as u32).collect();
    let their_field = BinField::trinomial(exponents[0], exponents[1]).expect("a trinomial");
    let theirs = |element: Element<M>| {
        FixedBinPoly::<W>::from_le(their_field, element.to_le_bytes().as_ref()).expect("an element")
    };
    let (their_a, their_b) = (theirs(a), theirs(b));
    assert!(their_a.multiply(&their_b.invert()) == theirs(a / b));

    let multiply = |slice: &mut [Element<M>]| Element::mul_elementwise(slice, all).expect("equal");
    let races = [
        Race::new()
            .enter_loop(chain(a, |x| x.square()))
            .enter_counted(passes(all, |xs| {
                xs.iter_mut().for_each(|x| *x = x.square())
            }))
            .enter_loop(chain(their_a.clone(), |x| x.square())),
        Race::new()
            .enter_loop(chain(a, |x| x * b))
            .enter_counted(passes(all, |xs| {
                xs.iter_mut().zip(all).for_each(|(x, y)| *x *= y)
            }))
            .enter_loop(chain(their_a.clone(), |x| x.multiply(&their_b)))
            .enter_counted(passes(all, multiply)),
        Race::new()
            .enter_loop(chain(a, Element::invert_or_zero))
            .enter_counted(passes(all, |xs| {
                xs.iter_mut().for_each(|x| *x = x.invert_or_zero())
            }))
            .enter_loop(chain(their_a.clone(), |x| x.invert()))
            .enter_counted(passes(all, Element::invert_batch)),
    ];
    #[cfg(feature = "ntl")]
    let races = (races.into_iter())
        .zip(ntl_chains(
            &Element::<M>::field(),
            [a, b].map(Element::to_limbs),
        ))
        .map(|(race, ntl)| race.enter_loop(ntl));

    let operations = ["square", "product", "inverse"].into_iter().zip(quoted);
    for (race, (operation, quoted)) in races.into_iter().zip(operations) {
        let mut cycles: Vec<f64> = race.run(BUDGET).iter().map(|t| t.median.cycles).collect();
        let ntl = cycles.pop_if(|_| cfg!(feature = "ntl"));
        let timed = |cycles: Option<f64>| Cell::from(cycles.map(Cell::Cycles));
        table.push([
            format!("({}, {})", exponents[0], exponents[1]).into(),
            operation.into(),
            Cell::Cycles(cycles[0]),
            Cell::Cycles(cycles[1]),
            timed(cycles.get(3).copied()),
            timed(quoted[0]),
            timed(quoted[1]),
            Cell::Cycles(cycles[2]),
            Cell::Ratio(cycles[2] / cycles[0]),
            timed(ntl),
            ntl.map(|ntl| Cell::Ratio(ntl / cycles[0])).into(),
        ]);
    }
}

fn comparison(title: &str, source: &str) -> Table {
    #[cfg(feature = "ntl")]
    let ntl = gemss_benches::ntl::name();
    #[cfg(not(feature = "ntl"))]
    let ntl = "NTL";
    let [chain, buffer] = ["chain", "buffer"].map(|kind| format!("{source} {kind}"));
    let ours = ["(n, k)", "operation", "chain", "buffer", "slice"];
    let others = [
        &chain,
        &buffer,
        "tc_binpoly",
        "gain on it",
        ntl,
        "gain on NTL",
    ];
    Table::new(title, ours.into_iter().chain(others))
}

/// For each limb count, the range of the run-time field's cycles over its built-in moduli.
fn sweep() -> Table {
    const OPERATIONS: [&str; 4] = ["squaring", "product", "product in a column", "inverse"];
    let columns = [
        "limbs",
        "operation",
        "fastest",
        "median",
        "slowest",
        "slowest n",
    ];
    let mut table = Table::new("Every degree, chosen at run time, in cycles", columns);
    let rng = &mut StdRng::seed_from_u64(2);
    for limbs in 1..=MAX_LIMBS {
        let degrees = 64 * limbs - 63..=64 * limbs;
        let fields: Vec<Field> = degrees.flat_map(Field::with_degree).collect();
        let mut race = Race::new().at_least_turns(3);
        for field in &fields {
            let (a, times) = (field.random(rng), field.degree() - 1);
            let mut column = Column::from_elements(field, vec![a; BUFFER]);
            race = race
                .enter_counted(move || {
                    black_box(field.square_times(&a, times));
                    times as f64
                })
                .enter_loop(chain(a, move |x: Limbs| field.mul(&x, &a)))
                .enter_counted(move || {
                    column.span_mut(..).scale(&a);
                    BUFFER as f64
                })
                .enter(move || field.invert_or_zero(&a));
        }
        let timings = race.run(Duration::from_micros(1));
        for (index, operation) in OPERATIONS.into_iter().enumerate() {
            let timings = timings[index..].iter().step_by(OPERATIONS.len());
            let mut results: Vec<_> = timings.map(|t| t.minimum.cycles).zip(&fields).collect();
            results.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (slowest, field) = results[results.len() - 1];
            table.push([
                Cell::Number(limbs as f64),
                operation.into(),
                Cell::Cycles(results[0].0),
                Cell::Cycles(results[results.len() / 2].0),
                Cell::Cycles(slowest),
                Cell::Number(field.degree() as f64),
            ]);
        }
    }
    table
}

macro_rules! rows {
    ($table:ident; $($degree:literal: $square:expr, $product:expr, $inverse:expr;)+) => {$(
        compare::<Builtin<$degree>, _>(&mut $table, quoted($square, $product, $inverse));
    )+};
}

fn main() {
    let mut paper = comparison("Table 10, in cycles", "MQsoft");
    rows! { paper;
        62: [14.9, 7.6], [17.3, 8.5], 1154.0;
        126: [18.6, 10.0], [26.6, 14.8], 1731.0;
        191: [23.3, 14.1], [32.8, 25.9], 2706.0;
        252: [23.9, 14.7], [40.2, 35.6], 3647.0;
        314: [25.2, 22.0], [55.0, 51.5], 5096.0;
        375: [25.8, 21.3], [65.9, 65.8], 6364.0;
        441: [27.4, 25.1], [80.2, 82.8], 7755.0;
        511: [26.7, 24.2], [90.7, 91.5], 8825.0;
        574: [29.7, 31.2], [114.9, 120.3], 11329.0;
    }
    let mut gemss = comparison("The fields of GeMSS, in cycles", "GeMSS C");
    rows! { gemss;
        174: [41.0, 28.0], [50.0, 34.0], 7010.0;
        265: [46.0, 43.0], [70.0, 64.0], 8080.0;
        354: [48.0, 46.0], [83.0, 87.0], 14900.0;
    }
    let mut report = Report::new([paper, gemss]);
    if std::env::args().any(|argument| argument == "--sweep") {
        report.tables.push(sweep());
    }
    report.notes.push(
        "The modulus is x^n + x^k + 1. In a chain each operation waits for the last, and on a \
         buffer they are independent; a slice is one call of `mul_elementwise` or `invert_batch`. \
         tc_binpoly and NTL run chains in the same race, and gains compare chains. NTL inverts in \
         variable time. Two pairs of columns are quoted, not run: MQsoft's are the paper's, from \
         Skylake, and those of the round-3 GeMSS C code were measured on Zen 3."
            .into(),
    );
    println!("{}", report.render(Format::from_args()));
}
