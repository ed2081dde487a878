//! Recovers the base point of the curve K-163, y² + xy = x³ + x² + 1, from its x coordinate.

use std::error::Error;

use gf2n::standard::Nist163 as F;

fn main() -> Result<(), Box<dyn Error>> {
    let x: F = "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8".parse()?;
    // With y = xz, the curve's equation becomes z² + z = x + 1 + 1/x².
    let z = (x + F::ONE + F::ONE / x.square())
        .solve_quadratic()
        .ok_or("no point has this x")?;
    println!("x = {x}");
    for y in [x * z, x * (z + F::ONE)] {
        assert_eq!(y * (y + x), x.square() * (x + F::ONE) + F::ONE);
        println!("y = {y}");
    }
    Ok(())
}
