//! Races with NTL in them, when the `ntl` feature is on.

use std::time::Duration;

use gemss_benches::Race;
use hfe::runtime::Poly;

/// What NTL is asked for, given the polynomials of a race.
#[derive(Clone, Copy)]
pub(crate) enum Job {
    Frobenius,
    Gcd,
    Roots,
    /// `FindRoots` alone, which takes it on trust that the polynomial splits.
    Split,
}

pub(crate) fn cycles(race: Race<'_>) -> Vec<f64> {
    let timings = race.run(Duration::from_millis(20));
    timings.iter().map(|timing| timing.median.cycles).collect()
}

/// The cycles of each contender, and of NTL on the same polynomials.
#[cfg(feature = "ntl")]
pub(crate) fn beside_ntl(race: Race<'_>, job: Job, inputs: &[&Poly]) -> (Vec<f64>, Option<f64>) {
    let field = gemss_benches::ntl::Field::new(inputs[0].field().modulus());
    let inputs = Vec::from_iter(inputs.iter().map(|f| field.poly(f.coefficients())));
    let mut cycles = cycles(race.enter(|| match job {
        Job::Frobenius => drop(inputs[0].frobenius()),
        Job::Gcd => drop(inputs[0].gcd(&inputs[1])),
        Job::Roots => drop(inputs[0].roots()),
        Job::Split => drop(inputs[0].split()),
    }));
    let theirs = cycles.pop();
    (cycles, theirs)
}

#[cfg(not(feature = "ntl"))]
pub(crate) fn beside_ntl(race: Race<'_>, _: Job, _: &[&Poly]) -> (Vec<f64>, Option<f64>) {
    (cycles(race), None)
}

pub(crate) fn note() -> String {
    #[cfg(feature = "ntl")]
    return format!("The peer is {}.", gemss_benches::ntl::name());
    #[cfg(not(feature = "ntl"))]
    "NTL was not timed: that takes `--features ntl`.".into()
}
