//! Shamir's secret sharing over GF(2^256): any three of five shares give the secret back.

use std::error::Error;

use gf2n::GF2n;
use rand::SeedableRng;
use rand::rngs::StdRng;

type F = GF2n<256>;

const THRESHOLD: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    // A fixed seed makes the output repeat. Real shares need the system's randomness.
    let rng = &mut StdRng::seed_from_u64(1);
    let secret = F::from_le_bytes(b"thirty-two bytes that are secret")?;

    // The shares are values of a random polynomial with the secret as its constant term.
    let points: Vec<F> = (0..5).map(|i| F::X.pow_vartime(&[i])).collect();
    let mut shares = vec![secret; points.len()];
    let mut powers = points.clone();
    for _ in 1..THRESHOLD {
        F::add_scaled(&mut shares, &powers, F::random(rng))?;
        F::mul_elementwise(&mut powers, &points)?;
    }
    for (point, share) in points.iter().zip(&shares) {
        println!("{point:>4}: {share:064x}");
    }

    // Lagrange's formula at zero, from the last three shares.
    let (points, shares) = (&points[2..], &shares[2..]);
    let denominator = |&x: &F| -> F {
        let others = points.iter().filter(|&&other| other != x);
        x * others.map(|other| other + x).product::<F>()
    };
    let mut weights: Vec<F> = points.iter().map(denominator).collect();
    F::invert_batch(&mut weights);
    let recovered = F::dot(&weights, shares)? * points.iter().product::<F>();
    assert_eq!(recovered, secret);
    println!("{}", str::from_utf8(&recovered.to_le_bytes())?);
    Ok(())
}
