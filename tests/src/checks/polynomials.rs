//! Polynomials and their roots.

use gemss::gf2n::bulk::Column;
use gemss::gf2n::{Field, Limbs, MAX_DEGREE};
use gemss::hfe::runtime::{Poly, SecretPoly, SparsePoly};
use gemss::hfe::{Method, RootFinder};

use super::field::on_every_backend;
use super::input::Input;
use crate::model;

/// Dense and sparse polynomials, with planted and repeated factors, mostly over small fields, where
/// the rare paths of a gcd are common.
pub fn polynomials(data: &[u8]) {
    let input = &mut Input::new(data);
    let degree = input.size(24, MAX_DEGREE + 1);
    let field = Field::new(input.modulus(degree));
    let parts = [secret_roots, public_roots, arithmetic];
    input.choose(&parts)(input, &field);
}

/// The largest degree at which the model finds roots in a few milliseconds.
fn affordable_degree(field: &Field) -> usize {
    (1500 / field.degree()).clamp(5, 100)
}

fn monic(input: &mut Input<'_>, field: &Field, degree: usize) -> Vec<Limbs> {
    [input.elements(field, degree), vec![Limbs::ONE]].concat()
}

/// A monic polynomial of degree 1 to `most`.
fn shaped(input: &mut Input<'_>, field: &Field, most: usize) -> Vec<Limbs> {
    let (model, degree) = (model::Field::new(field.modulus()), 1 + input.below(most));
    let mut f = vec![Limbs::ONE];
    match input.below(3) {
        0 => f = monic(input, field, degree),
        1 => {
            f = monic(input, field, degree);
            let dropped = (0..degree).filter(|exponent| exponent.count_ones() > 2);
            dropped.for_each(|exponent| f[exponent] = Limbs::ZERO);
        }
        _ => {
            while f.len() <= degree {
                let room = degree + 1 - f.len();
                let step = input.choose(&[1, 1, 2, 3, 20]).min(room);
                let factor = monic(input, field, step);
                for _ in 0..input.choose(&[1, 1, 2, 3, 8]).min(room / step) {
                    f = model.product(&f, &factor);
                }
            }
        }
    }
    f
}

fn secret_roots(input: &mut Input<'_>, field: &Field) {
    let model = model::Field::new(field.modulus());
    let first = shaped(input, field, affordable_degree(field));
    let lists_zeros = input.below(2) == 1;
    let is_listed = |&exponent: &usize| lists_zeros || first[exponent] != Limbs::ZERO;
    let exponents: Vec<_> = (0..first.len()).filter(is_listed).collect();
    // A second polynomial finds the scratch space that the first has left.
    let mut second = first.clone();
    if exponents.len() > 1 {
        second[exponents[0]] = input.element(field);
    }
    let cases = [first, second].map(|f| (model.roots(&f).unwrap(), f));
    for field in on_every_backend(field) {
        let mut finder = RootFinder::new(&field, &exponents);
        for (roots, f) in &cases {
            let coefficients = Column::from_elements(&field, exponents.iter().map(|&e| f[e]));
            let count = finder.count_roots(coefficients.span(..));
            assert_eq!(count, roots.len(), "{field:?} {f:?}");
            assert_eq!(finder.roots(), roots, "{field:?} {f:?}");
        }
    }
}

fn poly(field: &Field, coefficients: &[Limbs]) -> Poly {
    Poly::from_coefficients(field, coefficients).unwrap()
}

fn public_roots(input: &mut Input<'_>, field: &Field) {
    let model = model::Field::new(field.modulus());
    let monic = shaped(input, field, affordable_degree(field));
    let f = model.product(&monic, &[input.element(field)]);
    let roots = model.roots(&f);
    let multiplicity = |&root: &Limbs| {
        let divided = |f: &Vec<Limbs>| match model.divide(f, &[root, Limbs::ONE])? {
            [quotient, remainder] if remainder.is_empty() => Some(quotient),
            _ => None,
        };
        (root, std::iter::successors(divided(&f), divided).count())
    };
    let counted = (roots.as_ref()).map(|roots| roots.iter().map(multiplicity).collect());
    for field in on_every_backend(field) {
        let dense = poly(&field, &f);
        assert_eq!(dense.roots().ok(), roots, "{field:?} {f:?}");
        assert_eq!(dense.count_roots().ok(), roots.as_ref().map(Vec::len));
        let sparse = SparsePoly::from(&dense);
        assert_eq!(
            sparse.roots_with_multiplicities().ok(),
            counted,
            "{field:?} {f:?}"
        );
        let secret = SecretPoly::new(&field, &Vec::from_iter(0..f.len()), &f);
        assert_eq!(
            secret.ok().map(|mut f| f.roots().to_vec()),
            roots,
            "{field:?} {f:?}"
        );
    }
}

fn arithmetic(input: &mut Input<'_>, field: &Field) {
    let model = model::Field::new(field.modulus());
    let most = affordable_degree(field);
    // With a common factor, so that the gcd is seldom one.
    let common = shaped(input, field, most / 4);
    let [f, g] = [(); 2].map(|()| {
        let len = input.size(most, 4 * most);
        model.product(&input.elements(field, len), &common)
    });
    let (product, division, gcd) = (
        model.product(&f, &g),
        model.divide(&f, &g),
        model.gcd(&f, &g),
    );
    let point = input.element(field);
    let value = (f.iter()).rfold(Limbs::ZERO, |sum, &c| model.mul(&sum, &point) + c);
    let method = input.choose(&[Method::Automatic, Method::Classical, Method::Subquadratic]);
    let listed = |f: Poly| Vec::from_iter(f.coefficients());
    for field in on_every_backend(field) {
        let (f, g) = (poly(&field, &f), poly(&field, &g));
        let context = format!("{field:?}, {method:?}");
        assert_eq!(listed(f.mul_by(&g, method).unwrap()), product, "{context}");
        assert_eq!(listed(f.gcd_by(&g, method).unwrap()), gcd, "{context}");
        let divided = f.div_rem_by(&g, method).ok();
        assert_eq!(
            divided.map(|(q, r)| [q, r].map(listed)),
            division,
            "{context}"
        );
        assert_eq!(f.square(), f.mul_by(&f, method).unwrap(), "{context}");
        assert_eq!(f.evaluate(point), Ok(value), "{context}");
        assert_eq!(
            f.evaluate_many(&[point; 5]),
            Ok(vec![value; 5]),
            "{context}"
        );
    }
}
