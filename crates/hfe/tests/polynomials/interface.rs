//! The typed layer, and what bad input gets.

use gf2n::{Field, GF2n, Limbs};
use hfe::{Error, MAX_DEGREE, Poly, SecretPoly, SparsePoly, hfe_exponents, runtime};

use crate::model::Case;

type F = GF2n<174>;

fn element(word: u64) -> F {
    F::truncate(&F::field().truncate_words(&[word]))
}

#[test]
fn operators_agree_with_one_another() {
    let [a, b, c] = [3, 10, 77].map(element);
    let (f, g) = (Poly::from_roots([a, b]), Poly::from_roots([b, c]));
    assert_eq!(
        f,
        Poly::from_coefficients(vec![a * b, a + b, F::ONE, F::ZERO])
    );
    assert_eq!(f, f.coefficients().collect());
    assert_eq!((f.coefficient(1), f.coefficient(9)), (a + b, F::ZERO));
    assert_eq!(&f + &g, Poly::from_roots([b]) * (a + c));
    assert_eq!(&f - &g, [&f, &g].into_iter().sum());
    assert_eq!(&f * &g, [&f, &g].into_iter().product());
    assert_eq!((&f * &g + Poly::x()) / &g, Ok(f.clone()));
    assert_eq!((&f * &g + Poly::x()) % &g, Ok(Poly::x()));
    assert_eq!((&f * c).monic(), -f.clone());
    assert_eq!(f.gcd(&g), Poly::from_roots([b]));
    assert_eq!(f.derivative(), Poly::from_coefficients([a + b]));
    assert_eq!(f.evaluate(c), (c - a) * (c - b));
    assert!((&f * F::ZERO).is_zero() && Poly::default() == &f - &f);

    let mut h = f.clone();
    h *= &g;
    assert_eq!(
        h.roots_with_multiplicities(),
        Ok(vec![(a, 1), (b, 2), (c, 1)])
    );
    h += Poly::one();
    h -= &f * &g;
    assert_eq!(h, Poly::one());
}

#[test]
fn sparse_terms_are_sorted_and_summed() {
    let terms = [(1, 2), (7, 9), (0, 1), (5, 1), (7, 9), (1, 1)];
    let f = SparsePoly::from_terms(terms.map(|(exponent, word)| (exponent, element(word))));
    assert_eq!(f.degree(), Some(5));
    assert_eq!(f.to_string(), "X^5 + 0x3*X + 0x1");
    assert_eq!(f.to_dense().unwrap().to_string(), f.to_string());
    assert_eq!(SparsePoly::from(&f.to_dense().unwrap()), f);
    assert_eq!((Poly::one() * F::ZERO).to_string(), "0x0");
}

#[test]
fn hfe_exponents_have_at_most_two_bits() {
    for bound in [0, 1, 2, 7, 513, 1000] {
        assert!(hfe_exponents(bound).eq((0..=bound).filter(|e| e.count_ones() <= 2)));
    }
    let bits = usize::BITS as usize;
    assert_eq!(hfe_exponents(usize::MAX).count(), 1 + bits * (bits + 1) / 2);
}

#[test]
fn degrees_above_the_limit_evaluate_but_have_no_roots() {
    let (degree, x) = (1 << 30 | 1, element(99));
    let f = SparsePoly::from_terms([(degree, F::ONE)]);
    assert_eq!(f.evaluate(x), x.square_times(30) * x);
    let error = Some(Error::DegreeTooHigh(degree));
    assert_eq!(f.roots().err(), error);
    assert_eq!(f.roots_with_multiplicities().err(), error);
    assert_eq!(f.to_dense().err(), error);
    assert_eq!(SecretPoly::new(&[degree], &[x]).err(), error);

    let at_limit = SparsePoly::from_terms([0, MAX_DEGREE].map(|e| (e, GF2n::<8>::ONE)));
    assert_eq!(at_limit.roots(), Ok(vec![GF2n::ONE]));
    let above = at_limit.to_dense().unwrap() * Poly::x();
    assert_eq!(above.frobenius(), Err(Error::DegreeTooHigh(MAX_DEGREE + 1)));
    assert_eq!(above.split(), Err(Error::DegreeTooHigh(MAX_DEGREE + 1)));
}

#[test]
fn zero_divides_nothing() {
    let (f, zero) = (Poly::from_roots([F::ONE]), Poly::zero());
    for result in [
        &f / &zero,
        &f % &zero,
        f.square_mod(&zero),
        zero.frobenius(),
    ] {
        assert_eq!(result, Err(Error::DivisionByZero));
    }
    assert_eq!((zero.gcd(&zero), zero.gcd(&f)), (zero.monic(), f));
}

#[test]
fn fields_chosen_at_run_time_do_not_mix() {
    let [f, g] = [9, 10].map(|n| Case::new(n).poly(&[Limbs::ONE; 3]));
    assert_ne!(f, g);
    for result in [&f + &g, &f * &g, &f / &g, f.gcd(&g), f.square_mod(&g)] {
        assert_eq!(result, Err(Error::FieldMismatch));
    }
    let (field, outside) = (Field::with_degree(9).unwrap(), Limbs::monomial(9));
    let elements = [Limbs::ONE, outside];
    let errors = [
        runtime::Poly::from_coefficients(&field, elements).err(),
        runtime::Poly::from_roots(&field, elements).err(),
        runtime::SparsePoly::from_terms(&field, elements.map(|x| (3, x))).err(),
        runtime::SecretPoly::new(&field, &[0, 1], &elements).err(),
        f.evaluate_many(&elements).err(),
    ];
    assert_eq!(errors, [Some(Error::NotInField(1)); 5]);
    assert_eq!(f.evaluate(outside), Err(Error::NotInField(0)));
    assert_eq!(f * Limbs::monomial(500), Err(Error::NotInField(0)));
}

#[test]
fn a_secret_polynomial_checks_its_input_and_hides_it() {
    let [a, b, c] = [0xabcd, 10, 77].map(element);
    for exponents in [&[][..], &[1, 1], &[2, 1]] {
        assert_eq!(
            SecretPoly::new(exponents, &[a, b]).err(),
            Some(Error::ExponentOrder)
        );
    }
    let mut f = SecretPoly::new(&[0, 1, 2], &[a * b * c, (a + b) * c, c]).unwrap();
    assert_eq!((f.count_roots(), f.evaluate(a)), (2, F::ZERO));
    assert_eq!(
        format!("{f:?}"),
        "SecretPolynomial { exponents: [0, 1, 2], .. }"
    );

    let (expected, found) = (3, 1);
    assert_eq!(
        f.set_coefficients(&[a]),
        Err(Error::CoefficientCount { expected, found })
    );
    assert_eq!(
        f.set_coefficients(&[a, b, F::ZERO]),
        Err(Error::ZeroLeadingCoefficient)
    );
    assert_eq!(*f.roots(), [b, a]);
    f.set_coefficients(&[c.square(), F::ZERO, F::ONE]).unwrap();
    assert_eq!(*f.roots(), [c]);
}
