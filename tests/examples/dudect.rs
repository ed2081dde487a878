//! Looks for timing leaks natively, after Reparaz, Balasch and Verbauwhede's dudect.
//!
//! Each operation is timed on one fixed secret and on random ones, in random order. Welch's t
//! compares the two classes, whole and with the slowest times cropped. Only this check can run the
//! VPCLMULQDQ and AVX-512 backends, which valgrind hides.
//!
//! `cargo run --release -p gemss-tests --example dudect [SECONDS_FOR_EACH]`

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use gemss::gf2n::bulk::Column;
use gemss::gf2n::{Field, GF2n, Limbs};
use gemss::mq_gf2::{Shape, System};
use gemss::runtime::SigningKey;
use gemss::signature::Keypair;
use gemss::{Backend, Parameters};
use gemss_tests::seeded_rng;
use glp_signature::ring::{Polynomial, Ring};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

/// dudect's bound for a certain leak.
const LIMIT: f64 = 10.0;
/// The least difference, as a share of the time, that is put down to the code. On Zen 5 even a bare
/// loop of vector multiplications is 0.05% faster on zeros.
const LEAST_DIFFERENCE: f64 = 0.001;
const BATCH: usize = 128;

type Secret = [u8; 32];

/// Welch's |t| between the classes and their relative difference, over the times up to `ceiling`.
fn welch(samples: &[(bool, f64)], ceiling: f64) -> (f64, f64) {
    let [(first, first_error), (second, second_error)] = [false, true].map(|class| {
        let kept = samples.iter().filter(|s| s.0 == class && s.1 <= ceiling);
        let times: Vec<f64> = kept.map(|sample| sample.1).collect();
        let count = times.len() as f64;
        let mean = times.iter().sum::<f64>() / count;
        let squares: f64 = times.iter().map(|time| (time - mean).powi(2)).sum();
        (mean, squares / (count - 1.0) / count)
    });
    let difference = (first - second).abs();
    (
        difference / (first_error + second_error).sqrt(),
        difference / second,
    )
}

struct Experiment {
    duration: Duration,
    rng: SmallRng,
}

impl Experiment {
    /// Whether the time of `operation` depends on the secret. The fixed secret is `pool[0]`, and
    /// `prepare` turns a secret into the operation's input, off the clock.
    fn leaks<I, O>(
        &mut self,
        name: &str,
        pool: &[Secret],
        prepare: impl Fn(&Secret) -> I,
        operation: impl Fn(&I) -> O,
    ) -> bool {
        let (begun, mut samples) = (Instant::now(), Vec::new());
        while begun.elapsed() < self.duration {
            // Drawing a whole batch first keeps the choice of class away from the timed code.
            let batch = [(); BATCH].map(|()| {
                let (is_random, index) = (self.rng.next_u32() % 2, self.rng.next_u32());
                (
                    is_random == 1,
                    pool[(is_random * index) as usize % pool.len()],
                )
            });
            for (is_random, secret) in black_box(&batch) {
                let input = black_box(prepare(secret));
                let start = Instant::now();
                let _output = black_box(operation(black_box(&input)));
                samples.push((*is_random, start.elapsed().as_nanos() as f64));
            }
        }
        samples.sort_by(|a, b| a.1.total_cmp(&b.1));
        let ceilings =
            [50, 75, 90, 99, 100].map(|share| samples[(samples.len() - 1) * share / 100].1);
        let results = ceilings.map(|ceiling| welch(&samples, ceiling));
        let (t, difference) =
            results.into_iter().fold(
                (0.0, 0.0),
                |best, next| if next.0 > best.0 { next } else { best },
            );
        println!(
            "| {name} | {} | {t:.1} | {:.3}% |",
            samples.len(),
            100.0 * difference
        );
        results
            .iter()
            .any(|&(t, difference)| t > LIMIT && difference > LEAST_DIFFERENCE)
    }

    /// Zeros and then random secrets, without those that `keep` refuses.
    fn pool(&mut self, len: usize, keep: impl Fn(&Secret) -> bool) -> Vec<Secret> {
        let random = |_: &Secret| {
            let mut secret = [0; 32];
            self.rng.fill_bytes(&mut secret);
            Some(secret)
        };
        std::iter::successors(Some([0; 32]), random)
            .filter(keep)
            .take(len)
            .collect()
    }
}

fn key(set: Parameters, secret: &Secret) -> SigningKey {
    SigningKey::from_bytes(set, &secret[..16]).unwrap()
}

fn point(secret: &Secret) -> [u64; 3] {
    std::array::from_fn(|i| u64::from_le_bytes(secret.as_chunks().0[i]))
}

fn arithmetic(experiment: &mut Experiment, pool: &[Secret]) -> [bool; 4] {
    let field = Field::with_degree(177).unwrap();
    let element = |secret: &Secret| field.truncate_le_bytes(secret);
    let typed = |secret: &Secret| GF2n::<177>::truncate(&element(secret));
    let column = |secret: &Secret| Column::from_elements(&field, [element(secret); 256]);
    let dot = |column: &Column| -> Limbs { column.span(..).dot(column.span(..)) };
    let spread = |secret: &Secret| Polynomial::from_fn(|i| i32::from(secret[i % 32]) << 15);
    [
        experiment.leaks("32 field products", pool, typed, |&a| {
            (0..32).fold(a, |x, _| x * a)
        }),
        experiment.leaks("field inversion", pool, element, |a| field.invert(a)),
        experiment.leaks("256 products in bulk", pool, column, dot),
        experiment.leaks("glp512 ring product", pool, spread, |a| {
            Ring::default().mul(a, a)
        }),
    ]
}

fn keys(experiment: &mut Experiment, pool: &[Secret]) -> [bool; 3] {
    let red: Parameters = "redgemss128".parse().unwrap();
    let lattice = |seed: &Secret| glp_signature::SigningKey::from_seed(seed).verifying_key();
    [
        experiment.leaks("redgemss128 key expansion", pool, |s| *s, |s| key(red, s)),
        experiment.leaks(
            "redgemss128 public key",
            pool,
            |s| key(red, s),
            SigningKey::verifying_key,
        ),
        experiment.leaks("glp512 key generation", pool, |s| *s, lattice),
    ]
}

/// The numbers of attempts and of roots are disclosed by design, so every key here signs at the
/// first attempt, with one root.
fn signing(experiment: &mut Experiment, degree: usize) -> bool {
    let name = format!("hfev128-n177-d{degree}-minus15-v15-ite1-s0-unique");
    let (set, rng) = (name.parse().unwrap(), seeded_rng(1));
    let sign = |key: &SigningKey| key.sign_counting_attempts(&mut rng.clone(), b"").unwrap().1;
    let pool = experiment.pool(64, |secret| sign(&key(set, secret)) == 1);
    experiment.leaks(
        &format!("signing, n = 177, D = {degree}"),
        &pool,
        |s| key(set, s),
        sign,
    )
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let seconds = std::env::args()
        .nth(1)
        .map_or(Ok(5.0), |text| text.parse())?;
    let experiment = &mut Experiment {
        duration: Duration::try_from_secs_f64(seconds)?,
        rng: SmallRng::seed_from_u64(1),
    };
    Backend::requested()?;
    println!(
        "Backend {}. A |t| above {LIMIT} with a difference above {}% is a leak.\n",
        Backend::current(),
        100.0 * LEAST_DIFFERENCE
    );
    println!(
        "| operation | timings | largest \\|t\\| | difference |\n| --- | ---: | ---: | ---: |"
    );

    let pool = &experiment.pool(1024, |_| true);
    let mut leaks = [&arithmetic(experiment, pool)[..], &keys(experiment, pool)].concat();
    leaks.extend([17, 129].map(|degree| signing(experiment, degree)));

    let system = System::random(Shape::new(162, 192)?, &mut experiment.rng);
    let by = |evaluate: fn(&System, &[u64], &mut [u64])| {
        let system = &system;
        move |point: &[u64; 3]| evaluate(system, point, black_box(&mut [0; 3]))
    };
    leaks.push(experiment.leaks("evaluation", pool, point, by(System::evaluate)));
    let name = "planted leak: variable-time evaluation";
    // Unlike zero, a random point is no cheaper than the others on average.
    if !experiment.leaks(name, &pool[1..], point, by(System::evaluate_vartime)) {
        return Err(
            "the planted leak was missed: the machine is too noisy, or the run too short".into(),
        );
    }
    Ok(ExitCode::from(u8::from(leaks.contains(&true))))
}
