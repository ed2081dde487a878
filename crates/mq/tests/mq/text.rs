use std::io::{self, Read};

use mq_gf2::{ChallengeError, Error, Format, Monomial, Shape, System};

use crate::model::random_system;

const HEADER: &str = "Galois Field : GF(2)
Number of variables (n) : 3
Number of polynomials (m) : 4
Seed : 0
Order : graded reverse lex order

*********************
";
const BODY: &str = "0 1 0 0 1 0 1 0 0 1 ;
0 0 0 0 0 0 0 0 0 0 ;
0 0 0 0 0 0 0 0 0 1 ;
0 1 0 0 0 0 0 0 1 0 ;
";

/// x0·x1 + x1·x2 + x0 + 1, then 0, then 1, then x0·x1 + x2.
fn sample() -> System {
    use Monomial::{One, Product, Variable};
    let terms: [&[Monomial]; 4] = [
        &[Product(0, 1), Product(1, 2), Variable(0), One],
        &[],
        &[One],
        &[Product(0, 1), Variable(2)],
    ];
    System::from_fn(Shape::new(4, 3).unwrap(), |e, monomial| {
        terms[e].contains(&monomial)
    })
}

pub(crate) fn text(system: &System, format: Format) -> String {
    let mut bytes = Vec::new();
    system.write_text(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn problem(text: &str) -> String {
    System::read_challenge(text.as_bytes())
        .unwrap_err()
        .to_string()
}

#[test]
fn each_format_is_written_as_documented() {
    let manual = [
        (Format::Challenge, &*format!("{HEADER}{BODY}")),
        (
            Format::Msolve,
            "x0,x1,x2\n2\nx0*x1+x1*x2+x0+1,\n1,\nx0*x1+x2,\nx0^2+x0,\nx1^2+x1,\nx2^2+x2\n",
        ),
        (
            Format::Sage,
            "from sage.rings.polynomial.pbori.pbori import BooleanPolynomialRing
R = BooleanPolynomialRing(3, names='x0,x1,x2', order='deglex')
[x0,x1,x2] = R.gens()
F = [
    sum([x0*x1, x1*x2, x0, 1], R(0)),
    sum([], R(0)),
    sum([1], R(0)),
    sum([x0*x1, x2], R(0)),
]
I = R.ideal(F)
",
        ),
        (
            Format::Magma,
            "R<x0,x1,x2> := BooleanPolynomialRing(3, \"grevlex\");
I := ideal<R |
    x0*x1 + x1*x2 + x0 + 1,
    0,
    1,
    x0*x1 + x2>;
",
        ),
        (Format::Anf, "x0*x1 + x1*x2 + x0 + 1\n1\nx0*x1 + x2\n"),
        (
            Format::XorCnf,
            "p cnf 5 9\n-4 1 0\n-4 2 0\n4 -1 -2 0\n-5 2 0\n-5 3 0\n5 -2 -3 0\nx1 4 5 0\n0\nx-4 3 0\n",
        ),
    ];
    for (format, expected) in manual {
        assert_eq!(text(&sample(), format), expected);
        assert_eq!(format.name().to_uppercase().parse(), Ok(format));
    }
    assert!(
        "cnf"
            .parse::<Format>()
            .unwrap_err()
            .to_string()
            .ends_with("anf xor-cnf")
    );
}

#[test]
fn long_polynomials_name_every_term_once() {
    let system = random_system(9, 131);
    let mut parsed = System::zero(system.shape());
    for (equation, line) in text(&system, Format::Anf).lines().enumerate() {
        for term in line.split(" + ") {
            let factors: Vec<usize> = term
                .split('*')
                .flat_map(|x| x.strip_prefix('x')?.parse().ok())
                .collect();
            let monomial = factors
                .last()
                .map_or(Monomial::One, |&j| Monomial::Product(factors[0], j));
            parsed.add_to_cell(monomial, &[1 << equation]);
        }
    }
    assert_eq!(parsed, system);
}

#[test]
fn a_ring_needs_a_variable_and_a_failing_writer_is_reported() {
    for format in [Format::Msolve, Format::Sage, Format::Magma] {
        let mut written = Vec::new();
        let error = random_system(2, 0)
            .write_text(format, &mut written)
            .unwrap_err();
        assert_eq!(
            (error.kind(), written.len()),
            (io::ErrorKind::InvalidInput, 0)
        );
    }
    for format in Format::ALL {
        let error = sample().write_text(format, &mut [0; 10][..]).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    }
}

#[test]
fn challenges_are_read_back() {
    for (m, n) in [(0, 0), (0, 4), (3, 0), (1, 1), (9, 10), (70, 131)] {
        let system = random_system(m, n);
        assert_eq!(
            System::read_challenge(text(&system, Format::Challenge).as_bytes()).unwrap(),
            system
        );
    }
}

#[test]
fn squares_count_as_variables_and_the_typing_does_not_matter() {
    let clean = format!("{HEADER}{BODY}");
    let variants = [
        clean.replace("0 1 0 0 1 0 1 0 0 1 ;", "1 1 1 0 1 0 0 1 0 1;"),
        clean.replace('\n', " \r\n\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        clean.to_uppercase(),
        format!("\u{feff}{}", clean.trim_end()),
        format!("*** A title ***\n\n{clean}"),
    ];
    for variant in variants {
        assert_eq!(
            System::read_challenge(variant.as_bytes()).unwrap(),
            sample(),
            "{variant}"
        );
    }
}

#[test]
fn malformed_challenges_are_refused_with_the_line_and_the_cause() {
    let clean = format!("{HEADER}{BODY}");
    let cases = [
        ("GF(2)", "GF(31)", "line 1: the field is not GF(2)"),
        (": 3", ": -3", "line 2: bad count"),
        (
            ": 3",
            ": 99999999999999999999999",
            "line 2: bad count: number too large",
        ),
        (
            "Seed",
            "Number of variables",
            "line 4: the count is given twice",
        ),
        ("graded reverse lex", "lex", "line 5: the order is not"),
        (
            "Galois",
            "Other",
            "line 7: the header has no line \"Galois Field\"",
        ),
        (
            "polynomials",
            "things",
            "line 7: the header has no line \"Number of polynomials (m)\"",
        ),
        (
            ": 4",
            ": 5",
            "line 12: the text ends after 4 of 5 polynomials",
        ),
        (
            ": 4",
            ": 3",
            "line 11: there is more than the header's 3 polynomials",
        ),
        (
            "0 1 ;",
            "0 ;",
            "line 8: a polynomial in 3 variables has 10 coefficients before its ';', not 9",
        ),
        (
            "0 1 ;",
            "0 1",
            "line 9: a polynomial in 3 variables has 10 coefficients before its ';', not more",
        ),
        ("0 1 ;", "01 ;", "line 8: a coefficient is not 0 or 1"),
        ("0 1 ;", "0 2 ;", "line 8: a coefficient is not 0 or 1"),
        (
            "0 1 ;",
            "0 \u{1b} ;",
            "line 8: expected 0, 1 or ; but found '\\x1b'",
        ),
    ];
    for (from, to, expected) in cases {
        let message = problem(&clean.replacen(from, to, 1));
        assert!(message.starts_with(expected), "{message}");
    }
    for len in 0..clean.trim_end().len() {
        assert!(!problem(&clean[..len]).is_empty());
    }
}

#[test]
fn absurd_headers_and_endless_input_are_refused_at_once() {
    let huge = HEADER.replace(": 3", ": 4000000000");
    let error = System::read_challenge(huge.as_bytes().chain(io::repeat(b' '))).unwrap_err();
    assert!(matches!(
        error,
        ChallengeError::TooLarge(Error::TooLarge { equations: 4, .. })
    ));
    for byte in [0, b'\n', b'*'] {
        assert!(matches!(
            System::read_challenge(io::repeat(byte)),
            Err(ChallengeError::NoHeader)
        ));
    }
    let unbacked = HEADER.replace(": 3", ": 16000").replace(": 4", ": 64");
    assert_eq!(
        problem(&unbacked),
        "line 8: the text ends after 0 of 64 polynomials"
    );
}
