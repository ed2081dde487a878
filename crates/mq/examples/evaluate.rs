//! Evaluates one system of the size of a GeMSS128 key in each way, and prints the times.
//!
//! `cargo run --release -p mq-gf2 --example evaluate`

use std::time::Instant;

use mq_gf2::{Backend, Error, Layout, Shape, System, SystemRef};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const POINTS: usize = 2000;

fn main() -> Result<(), Error> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let shape = Shape::new(162, 186)?;
    let system = System::random(shape, rng);
    let bytes = system.to_bytes(Layout::Hybrid);
    let wire = SystemRef::new(shape, Layout::Hybrid, &bytes)?;
    let prepared = wire.prepare();
    println!(
        "{} bytes, {} prepared; backend {}",
        bytes.len(),
        prepared.heap_bytes(),
        Backend::current()
    );

    let points: Vec<u64> = (0..POINTS * shape.point_words())
        .map(|_| rng.next_u64())
        .collect();
    let mut values = vec![0; POINTS * shape.value_words()];
    let report = |name: &str, start: Instant| {
        println!("{name:14} {:.1?} a point", start.elapsed() / POINTS as u32)
    };
    let start = Instant::now();
    wire.evaluate_batch_vartime(&points, &mut values);
    report("batch", start);

    let one_by_one = |name: &str, evaluate: &dyn Fn(&[u64], &mut [u64])| {
        let (start, mut value) = (Instant::now(), vec![0; shape.value_words()]);
        for (point, expected) in points
            .chunks(shape.point_words())
            .zip(values.chunks(value.len()))
        {
            evaluate(point, &mut value);
            assert_eq!(value, expected);
        }
        report(name, start);
    };
    one_by_one("prepared", &|x, y| prepared.evaluate_vartime(x, y));
    one_by_one("from the bytes", &|x, y| wire.evaluate_vartime(x, y));
    one_by_one("constant time", &|x, y| system.evaluate(x, y));
    Ok(())
}
