//! Plants a solution in a random system, and finds it again by guessing and searching.
//!
//! `cargo run --release -p mq-gf2 --example solve`

use mq_gf2::{Error, Monomial, Shape, System};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const VARIABLES: usize = 30;

fn main() -> Result<(), Error> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut system = System::random(Shape::new(2 * VARIABLES, VARIABLES)?, rng);
    let (planted, mut value) = (rng.next_u64() >> (64 - VARIABLES), [0]);
    system.evaluate(&[planted], &mut value);
    system.add_to_cell(Monomial::One, &value);
    println!("planted {planted:0VARIABLES$b}");

    // Each guess is a job of its own, which another thread or machine could take.
    for guess in 0..4 {
        let rest = system.fix_variables(&[(0, guess & 1 == 1), (1, guess & 2 == 2)])?;
        for solution in rest.solutions_vartime()? {
            println!("found   {:0VARIABLES$b}", solution << 2 | guess);
        }
    }
    Ok(())
}
