//! The irreducibility test, and the table of built-in moduli.

use gf2n::{MAX_DEGREE, Modulus, ModulusError};

/// The trinomials and then the pentanomials of a degree, each kind ascending as integers.
fn candidates(n: usize) -> impl Iterator<Item = Vec<usize>> {
    let trinomials = (1..n).map(move |a| vec![n, a, 0]);
    let pentanomials = (3..n)
        .flat_map(move |a| (2..a).flat_map(move |b| (1..b).map(move |c| vec![n, a, b, c, 0])));
    trinomials.chain(pentanomials)
}

fn has_a_factor(polynomial: u32) -> bool {
    (2..2 << (polynomial.ilog2() / 2)).any(|divisor: u32| {
        let mut remainder = polynomial;
        while remainder != 0 && remainder.ilog2() >= divisor.ilog2() {
            remainder ^= divisor << (remainder.ilog2() - divisor.ilog2());
        }
        remainder == 0
    })
}

#[test]
fn irreducibility_agrees_with_trial_division() {
    for exponents in (2..=20).flat_map(candidates) {
        let reducible = has_a_factor(exponents.iter().map(|e| 1 << e).sum());
        let expected = reducible.then_some(ModulusError::Reducible);
        assert_eq!(Modulus::new(&exponents).err(), expected, "{exponents:?}");
    }
}

#[test]
fn builtin_moduli_are_irreducible() {
    for degree in 2..=MAX_DEGREE {
        let modulus = Modulus::builtin(degree).unwrap();
        assert_eq!(modulus.degree(), degree);
        let exponents: Vec<usize> = modulus.exponents().collect();
        assert_eq!(Modulus::new(&exponents), Ok(modulus));
    }
}

fn check_the_rule(degrees: std::ops::RangeInclusive<usize>) {
    const FIXED_BY_SCHEMES: [&[usize]; 7] = [
        &[103, 31, 0],
        &[175, 16, 0],
        &[184, 27, 24, 1, 0],
        &[312, 128, 15, 5, 0],
        &[448, 64, 39, 33, 0],
        &[537, 10, 2, 1, 0],
        &[544, 128, 3, 1, 0],
    ];
    for degree in degrees {
        let fixed = FIXED_BY_SCHEMES.iter().filter(|fixed| fixed[0] == degree);
        // A trinomial is irreducible only if its reciprocal is.
        let lowest = candidates(degree).filter(|e| e.len() == 5 || 2 * e[1] <= degree);
        let mut choices = fixed.map(|fixed| fixed.to_vec()).chain(lowest);
        let expected = choices.find_map(|exponents| Modulus::new(&exponents).ok());
        assert_eq!(Modulus::builtin(degree).ok(), expected);
    }
}

#[test]
fn builtin_moduli_are_the_lowest() {
    check_the_rule(2..=200);
}

#[test]
#[ignore = "tests tens of thousands of polynomials"]
fn large_builtin_moduli_are_the_lowest() {
    check_the_rule(201..=MAX_DEGREE);
}

#[test]
fn malformed_moduli_are_refused() {
    use ModulusError::{Degree, Order, TermCount};
    let cases: [(&[usize], _); 8] = [
        (&[], TermCount),
        (&[1, 0], TermCount),
        (&[8, 4, 3, 0], TermCount),
        (&[0, 1, 7], Order),
        (&[8, 4, 4, 1, 0], Order),
        (&[7, 2, 1], Order),
        (&[577, 25, 0], Degree),
        (&[usize::MAX, 1, 0], Degree),
    ];
    for (exponents, error) in cases {
        assert_eq!(Modulus::new(exponents), Err(error), "{exponents:?}");
    }
    for degree in [0, 1, 577] {
        assert_eq!(Modulus::builtin(degree), Err(Degree));
    }
}
