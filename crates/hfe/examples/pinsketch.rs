//! PinSketch: two parties learn how their sets differ, from a message the size of the difference.
//!
//! A sketch holds the sums of the odd powers of a set's members. Shared members cancel in the sum of
//! two sketches, and what is left is the syndrome of a BCH code whose errors are the difference.

use std::collections::BTreeSet;

use gf2n::GF2n;
use hfe::Poly;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

type F = GF2n<64>;

/// The most differences that a sketch recovers.
const CAPACITY: usize = 200;

/// The sums of the powers 1, 3, 5 and so on. Zero cannot be a member. The one sum beyond the
/// capacity shows when there are too many differences.
fn sketch(set: &BTreeSet<u64>) -> Result<Vec<F>, gf2n::DecodeError> {
    let mut sums = vec![F::ZERO; CAPACITY + 1];
    for member in set {
        let mut power = F::from_le_bytes(&member.to_le_bytes())?;
        let square = power.square();
        for sum in &mut sums {
            *sum += power;
            power *= square;
        }
    }
    Ok(sums)
}

/// The sums of all powers from 1 on. An even one is the square of an earlier one.
fn power_sums(sketch: &[F]) -> Vec<F> {
    let mut sums = Vec::new();
    for (index, &odd) in sketch.iter().enumerate() {
        sums.push(odd);
        sums.push(sums[index].square());
    }
    sums
}

/// The difference, or `None` if it is larger than the capacity.
fn decode(sketch: &[F]) -> Option<BTreeSet<u64>> {
    // In falling powers of X, the sums are the series of a fraction whose poles are the members.
    // Euclid's algorithm, stopped half-way, finds its denominator.
    let sums = power_sums(sketch);
    let shift = Poly::from_roots(vec![F::ZERO; sums.len()]);
    let (mut high, mut low) = (shift, Poly::from_iter(sums.into_iter().rev()));
    let (mut previous, mut locator) = (Poly::zero(), Poly::one());
    while low.degree() >= locator.degree() {
        let (quotient, remainder) = high.div_rem(&low).ok()?;
        (high, low) = (low, remainder);
        previous += quotient * &locator;
        std::mem::swap(&mut previous, &mut locator);
    }
    if locator.degree() > Some(CAPACITY) {
        return None;
    }
    let members = locator.split().ok()?.into_iter();
    Some(
        members
            .map(|x| u64::from_le_bytes(x.to_le_bytes()))
            .collect(),
    )
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = StdRng::seed_from_u64(1);
    let mut draw = |count| BTreeSet::from_iter((0..count).map(|_| rng.random_range(1..=u64::MAX)));
    let shared = draw(20_000);
    for differences in [0, 1, 150, CAPACITY, CAPACITY + 1, 1000] {
        let alice = &shared | &draw(differences / 2);
        let bob = &shared | &draw(differences.div_ceil(2));

        let message = sketch(&alice)?;
        let sum: Vec<F> = (message.iter().zip(sketch(&bob)?).map(|(&a, b)| a + b)).collect();
        let found = decode(&sum);

        assert_eq!(found, (differences <= CAPACITY).then(|| &alice ^ &bob));
        let (members, bytes) = (alice.len(), size_of_val(&message[..]));
        match found {
            Some(found) => println!("{members} members, {bytes} bytes: {} differ", found.len()),
            None => println!("{members} members, {bytes} bytes: more than {CAPACITY} differ"),
        }
    }
    Ok(())
}
