//! The XOR-CNF export against a real solver.

use std::io::Write;
use std::process::{Command, Stdio};

use mq_gf2::{Format, Monomial, System};

use crate::model::random_system;
use crate::text::text;

/// Every solution that CryptoMiniSat finds, in increasing order.
fn solve(system: &System) -> Vec<u64> {
    let mut solver = Command::new("cryptominisat5")
        .args(["--verb", "0", "--maxsol", "100000"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("cryptominisat5 is installed");
    let input = text(system, Format::XorCnf);
    solver
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = String::from_utf8(solver.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        output.trim_end().ends_with("s UNSATISFIABLE"),
        "the list is incomplete: {output}"
    );

    let variables = 1..=system.shape().variables() as i64;
    let point = |answer: &str| {
        let literals = answer.split_whitespace().flat_map(str::parse::<i64>);
        literals
            .filter(|literal| variables.contains(literal))
            .map(|literal| 1 << (literal - 1))
            .sum()
    };
    let mut solutions: Vec<u64> = output.split("s SATISFIABLE").skip(1).map(point).collect();
    solutions.sort_unstable();
    solutions
}

#[test]
#[ignore = "needs cryptominisat5; run .ci/cryptominisat"]
fn cryptominisat_agrees_with_exhaustive_search() {
    let mut total = 0;
    for (m, n) in [
        (1, 1),
        (2, 3),
        (4, 6),
        (9, 10),
        (10, 14),
        (14, 14),
        (20, 12),
    ] {
        let random = random_system(m, n);
        let changed = |change: &dyn Fn(usize, Monomial, bool) -> bool| {
            System::from_fn(random.shape(), |e, x| {
                change(e, x, random.coefficient(e, x))
            })
        };
        let with_one = changed(&|e, x, old| if e == m / 2 { x == Monomial::One } else { old });
        assert_eq!(solve(&with_one), []);
        let systems = [
            changed(&|_, _, old| old),
            changed(&|e, _, old| old && e != m / 2),
            changed(&|_, x, old| old && x != Monomial::One),
            changed(&|_, x, old| old && !matches!(x, Monomial::Product(..))),
            changed(&|_, x, old| old && x.factors().is_none_or(|(_, j)| j + 1 < n)),
            changed(&|e, x, old| {
                if e == 0 {
                    x == Monomial::Variable(0)
                } else {
                    old
                }
            }),
            with_one,
        ];
        for system in systems {
            let expected: Vec<u64> = system.solutions_vartime().unwrap().collect();
            assert_eq!(solve(&system), expected, "{}", text(&system, Format::Anf));
            total += expected.len();
        }
    }
    assert!(total > 100, "too few solutions were compared");
    assert_eq!(
        solve(&System::zero(random_system(2, 3).shape())),
        [0, 1, 2, 3, 4, 5, 6, 7]
    );
}
