//! What the published attacks should cost.

use core::fmt;

use libm::log2;

use crate::Numbers;

/// Estimated costs of breaking a parameter set, each as a base-2 logarithm.
///
/// These are this project's estimates, from formulas fitted to the MinRank attacks of Tao, Petzoldt
/// and Ding (CRYPTO 2021) and of Baena, Briaud, Cabarcas, Perlner, Smith-Tone and Verbel (CRYPTO
/// 2022). Only 2^72 for GeMSS128 is a published figure. They count field multiplications, ignore
/// memory, and mean little at toy sizes, where exhaustive search is cheaper.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttackEstimate {
    /// d, the rank that key recovery looks for. Minus and vinegar do not raise it.
    pub rank: usize,
    /// Key recovery by minors modelling.
    pub minors: f64,
    /// Key recovery by support minors, with Strassen's elimination.
    pub support_minors_strassen: f64,
    /// Key recovery by support minors, with Wiedemann's algorithm.
    pub support_minors_wiedemann: f64,
    /// Forgery without the trapdoor, in hashes or evaluations.
    pub generic_forgery: f64,
}

/// Below this, the last step of key recovery, which the formulas leave out, may cost the most.
const LAST_STEP_BOUND: f64 = 60.0;

impl AttackEstimate {
    /// The estimate for any HFEv- signature with these numbers.
    pub fn new(numbers: Numbers) -> Self {
        Self::with_projection(numbers, 0)
    }

    /// The estimate if the scheme were repaired by a projection of the given corank, which makes
    /// signing 2^corank times slower.
    pub fn with_projection(numbers: Numbers, corank: u8) -> Self {
        let degree_bits = usize::BITS - numbers.degree.saturating_sub(1).leading_zeros();
        let rank = degree_bits as usize + usize::from(corank);
        let (n, d) = (numbers.n as f64, rank as f64);
        let variables = n + numbers.vinegar as f64;
        let unknowns = log2(variables) + log2_binomial(2.0 * d + 1.0, rank);
        let iterations = numbers.iterations as f64;
        Self {
            rank,
            minors: 2.38 * log2_binomial(variables + d + 1.0, rank + 1),
            support_minors_strassen: log2(7.0) + 2.81 * unknowns,
            support_minors_wiedemann: log2(3.0 * n * variables * (d + 1.0)) + 2.0 * unknowns,
            generic_forgery: (n - numbers.minus as f64) * iterations / (iterations + 1.0),
        }
    }

    /// The cheapest of the three key recoveries. Read a figure under 60 as "below 2^60": the
    /// attack's last step, which is left out, may then cost more than the rest.
    pub fn key_recovery(&self) -> f64 {
        self.minors
            .min(self.support_minors_strassen)
            .min(self.support_minors_wiedemann)
    }
}

fn log2_binomial(top: f64, count: usize) -> f64 {
    (0..count)
        .map(|k| log2((top - k as f64) / (k + 1) as f64))
        .sum()
}

impl fmt::Display for AttackEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.key_recovery() {
            cost if cost < LAST_STEP_BOUND => write!(f, "key recovery below 2^{LAST_STEP_BOUND}")?,
            cost => write!(f, "key recovery about 2^{cost:.0}")?,
        }
        write!(f, ", generic forgery about 2^{:.0}", self.generic_forgery)
    }
}
