use mq_gf2::{Backend, BitMatrix, Error, Monomial, Shape, System, bits};
use zeroize::Zeroize;

use crate::model::{evaluate, random_system};
use crate::{random_words, rng, words_from_fn};

const SHAPES: [(usize, usize); 8] = [
    (0, 3),
    (3, 0),
    (1, 1),
    (9, 10),
    (64, 64),
    (2, 300),
    (300, 7),
    (70, 66),
];

fn systems() -> impl Iterator<Item = (usize, usize, System)> {
    Backend::available()
        .flat_map(|backend| SHAPES.map(|(m, n)| (m, n, random_system(m, n).with_backend(backend))))
}

fn points() -> impl Iterator<Item = Vec<u64>> {
    (0..12).map(|seed| random_words(6, &mut rng(seed)))
}

#[test]
fn coefficients_are_set_and_read_under_every_name() {
    let mut system = System::zero(Shape::new(10, 3).unwrap());
    system.set_coefficient(9, Monomial::Product(2, 0), true);
    system.set_coefficient(1, Monomial::Product(1, 1), true);
    system.set_coefficient(0, Monomial::One, true);
    system.set_coefficient(0, Monomial::One, false);
    system.add_to_cell(Monomial::Variable(2), &[u64::MAX << 8]);
    let expected = System::from_fn(system.shape(), |equation, monomial| {
        let ones = [(9, Monomial::Product(0, 2)), (1, Monomial::Variable(1))];
        ones.contains(&(equation, monomial)) || equation >= 8 && monomial == Monomial::Variable(2)
    });
    assert_eq!(system, expected);
    assert_eq!(
        system.view().as_bytes(),
        [0, 0, 0, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0, 3]
    );
    assert_eq!(
        format!("{system:?}"),
        "System { shape: Shape { equations: 10, variables: 3 }, .. }"
    );
    system.zeroize();
    assert_ne!(system, expected);
    assert_eq!(system, System::zero(expected.shape()));
}

#[test]
fn the_form_by_equation_holds_the_same_coefficients() {
    for (m, n, system) in systems() {
        let monomials: Vec<Monomial> = system.shape().monomials_by_rows().collect();
        let expected = BitMatrix::from_fn(m, monomials.len(), |e, i| {
            system.coefficient(e, monomials[i])
        });
        assert_eq!(system.to_equations(), expected);
        assert_eq!(System::from_equations(n, &expected).unwrap(), system);
    }
}

#[test]
fn an_affine_change_of_variables_commutes_with_evaluation() {
    for (_, n, system) in systems() {
        for rows in [0, 5, n, n + 3] {
            let (matrix, offset) = (
                BitMatrix::random(rows, n, &mut rng(n)),
                random_words(6, &mut rng(99)),
            );
            let changed = system.translate(&offset).change_variables(&matrix).unwrap();
            for y in points() {
                let mut x = [0; 6];
                matrix.vector_times(&y, &mut x);
                bits::xor(&mut x, &offset);
                assert_eq!(evaluate(&changed, &y), evaluate(&system, &x));
            }
        }
    }
}

#[test]
fn mixing_equations_commutes_with_evaluation() {
    for (m, _, system) in systems() {
        for columns in [0, 5, m, m + 70] {
            let matrix = BitMatrix::random(m, columns, &mut rng(m));
            let mixed = system.mix_equations(&matrix).unwrap();
            for x in points() {
                let mut expected = vec![0; bits::words_for(columns)];
                matrix.vector_times(&evaluate(&system, &x), &mut expected);
                assert_eq!(evaluate(&mixed, &x), expected);
            }
        }
    }
}

#[test]
fn fixing_variables_commutes_with_evaluation() {
    for (_, n, system) in systems() {
        for (x, period) in points().zip(1..) {
            let (fixed, free): (Vec<_>, Vec<_>) = (0..n).partition(|i| i % period == 0);
            let values: Vec<_> = fixed.iter().rev().map(|&i| (i, bits::get(&x, i))).collect();
            let rest = system.fix_variables(&values).unwrap();
            let y = words_from_fn(free.len(), |i| bits::get(&x, free[i]));
            assert_eq!(rest.shape().variables(), free.len());
            assert_eq!(evaluate(&rest, &y), evaluate(&system, &x));
        }
    }
    let system = random_system(3, 3);
    assert_eq!(
        system.fix_variables(&[(3, true)]),
        Err(Error::NoSuchVariable {
            index: 3,
            variables: 3
        })
    );
    assert_eq!(
        system.fix_variables(&[(1, true), (1, false)]),
        Err(Error::RepeatedVariable { index: 1 })
    );
}

#[test]
fn the_search_finds_exactly_the_zeros() {
    for (m, n) in [
        (0, 3),
        (1, 0),
        (2, 1),
        (5, 9),
        (6, 10),
        (7, 11),
        (9, 15),
        (70, 13),
    ] {
        let random = random_system(m, n);
        // Zero equations in front must not blind the search, nor let a wrong point through.
        let sparse = System::from_fn(random.shape(), |e, x| {
            e + 5 >= m && random.coefficient(e, x)
        });
        for system in [random, sparse] {
            let is_zero = |&x: &u64| evaluate(&system, &[x]).iter().all(|&word| word == 0);
            let expected: Vec<u64> = (0..1 << n).filter(is_zero).collect();
            for backend in Backend::available() {
                let system = system.clone().with_backend(backend);
                assert_eq!(
                    system.solutions_vartime().unwrap().collect::<Vec<_>>(),
                    expected
                );
            }
        }
    }
}

#[test]
fn the_search_finds_a_planted_solution_and_knows_its_limit() {
    let (mut system, planted) = (random_system(60, 26), 0x2b5_93c7);
    system.add_to_cell(Monomial::One, &evaluate(&system, &[planted]));
    assert_eq!(
        system.solutions_vartime().unwrap().collect::<Vec<_>>(),
        [planted]
    );
    let error = random_system(1, 45).solutions_vartime().unwrap_err();
    assert_eq!(error, Error::TooLargeToSearch { variables: 45 });
}
