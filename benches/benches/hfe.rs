//! Every operation on the polynomials of `hfe`, over the field of GeMSS128.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use gf2n::GF2n;
use hfe::{Error, Poly, SecretPoly, SparsePoly, hfe_exponents};
use rand::SeedableRng;
use rand::rngs::StdRng;

type F = GF2n<174>;
type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn time<T>(group: &mut Group<'_>, name: &str, mut work: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn elements(count: usize, rng: &mut StdRng) -> Vec<F> {
    (0..count).map(|_| F::random(rng)).collect()
}

fn dense(g: &mut Group<'_>, degree: usize, rng: &mut StdRng) {
    let points = elements(degree, rng);
    let [f, h, long] =
        [degree + 1, degree, 2 * degree].map(|len| Poly::from_iter(elements(len, rng)));
    time(g, "from_coefficients", || Poly::from_coefficients(&points));
    time(g, "from_roots", || Poly::from_roots(&points));
    time(g, "coefficients", || f.coefficients().collect::<Vec<_>>());
    time(g, "evaluate", || f.evaluate(black_box(points[0])));
    time(g, "evaluate_many", || f.evaluate_many(&points));
    time(g, "add", || &f + &h);
    time(g, "scale", || &f * points[0]);
    time(g, "mul", || &f * &h);
    time(g, "square", || f.square());
    time(g, "monic", || f.monic());
    time(g, "derivative", || f.derivative());
    time(g, "div_rem", || long.div_rem(&f));
    time(g, "gcd", || f.gcd(&h));
    time(g, "square_mod", || h.square_mod(&f));
    time(g, "frobenius", || f.frobenius());
    time(g, "count_roots", || f.count_roots());
    time(g, "roots", || f.roots());

    let (split, half) = (Poly::from_roots(&points), &points[..degree / 2]);
    let repeated = Poly::from_roots(half).square();
    time(g, "split", || split.split());
    time(g, "roots_with_multiplicities", || {
        repeated.roots_with_multiplicities()
    });
}

fn sparse(g: &mut Group<'_>, degree: usize, rng: &mut StdRng) -> Result<(), Error> {
    let exponents: Vec<usize> = hfe_exponents(degree).collect();
    let (coefficients, point) = (elements(exponents.len(), rng), F::random(rng));
    let terms = || exponents.iter().copied().zip(coefficients.iter().copied());
    let f = SparsePoly::from_terms(terms());
    time(g, "from_terms", || SparsePoly::from_terms(terms()));
    time(g, "evaluate", || f.evaluate(black_box(point)));
    time(g, "to_dense", || f.to_dense());
    time(g, "count_roots", || f.count_roots());
    time(g, "roots", || f.roots());

    let mut secret = SecretPoly::new(&exponents, &coefficients)?;
    time(g, "secret/new", || {
        SecretPoly::new(&exponents, &coefficients)
    });
    time(g, "secret/evaluate", || secret.evaluate(black_box(point)));
    // New coefficients keep it from answering out of its last result.
    time(g, "secret/count_roots", || {
        (secret.set_coefficients(&coefficients), secret.count_roots())
    });
    time(g, "secret/roots", || {
        (secret.set_coefficients(&coefficients), secret.roots())
    });
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(300))
        .sample_size(10)
        .configure_from_args();
    let rng = &mut StdRng::seed_from_u64(1);
    for degree in [4, 64, 1024] {
        dense(
            &mut criterion.benchmark_group(format!("hfe/dense{degree}")),
            degree,
            rng,
        );
    }
    for degree in [17, 129, 513] {
        sparse(
            &mut criterion.benchmark_group(format!("hfe/sparse{degree}")),
            degree,
            rng,
        )?;
    }
    criterion.final_summary();
    Ok(())
}
