//! A parameter set as a row of data.

mod checks;
mod families;
mod names;
mod table;
mod variant;

use core::hash::{Hash, Hasher};

pub use checks::ParameterError;
pub use table::{EXHAUSTIVE_TABLE, TableRow};
pub use variant::{HashFamily, RootRule, Salting, Variant};

use crate::AttackEstimate;
use crate::hash::{HashFunction, MessageHasher};

/// The bytes in a salt.
pub(crate) const SALT_LEN: usize = 16;

/// The seven numbers by which the GeMSS specification names a parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numbers {
    /// λ: 128, 192 or 256. It fixes the seed and the hash, and says nothing of strength.
    pub level: usize,
    /// The degree of the field GF(2^n), from 8 to 576.
    pub n: usize,
    /// D, the degree of the secret polynomial: a power of two or a sum of two, from 3.
    pub degree: usize,
    /// Δ, the number of equations left out of the public key.
    pub minus: usize,
    /// v, the number of vinegar variables.
    pub vinegar: usize,
    /// nb_ite, the number of inversions chained in a signature.
    pub iterations: usize,
    /// s, the number of odd-degree terms left out of the secret polynomial, the highest first.
    pub sparsity: usize,
}

impl Numbers {
    /// From a row `(λ, n, D, Δ, v, nb_ite, s)`.
    pub(crate) const fn from_row(row: [usize; 7]) -> Self {
        let [level, n, degree, minus, vinegar, iterations, sparsity] = row;
        Self {
            level,
            n,
            degree,
            minus,
            vinegar,
            iterations,
            sparsity,
        }
    }

    pub(crate) const fn to_row(self) -> [usize; 7] {
        let Self {
            level,
            n,
            degree,
            minus,
            vinegar,
            iterations,
            sparsity,
        } = self;
        [level, n, degree, minus, vinegar, iterations, sparsity]
    }
}

/// A valid parameter set. Two sets are equal if they are the same scheme, whatever their names.
///
/// [`Display`](core::fmt::Display) gives a name for any set, which [`str::parse`] reads back in any
/// letter case.
///
/// ```
/// use gemss::{Numbers, Parameters};
///
/// let red: Parameters = "RedGeMSS128".parse()?;
/// assert_eq!(red.public_key_len(), 375_213);
///
/// let toy = Parameters::new(Numbers { n: 23, minus: 2, vinegar: 3, ..red.numbers() })?;
/// assert_eq!(toy.to_string(), "hfev128-n23-d17-minus2-v3-ite4-s0");
/// # Ok::<(), gemss::ParameterError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    name: Option<&'static str>,
    numbers: Numbers,
    variant: Variant,
}

impl Parameters {
    /// The largest degree D.
    pub const MAX_DEGREE: usize = 16_384;
    /// The most vinegar variables.
    pub const MAX_VINEGAR: usize = 192;
    /// The most iterations. A salted set, whose cost is exponential in them, may have a quarter.
    pub const MAX_ITERATIONS: usize = 16;
    /// The most bytes in a signature.
    pub const MAX_SIGNATURE_LEN: usize = 512;

    /// GeMSS with the given numbers.
    ///
    /// # Errors
    ///
    /// The numbers make no scheme, or pass one of the limits above.
    pub const fn new(numbers: Numbers) -> Result<Self, ParameterError> {
        Self::with_variant(numbers, Variant::GEMSS)
    }

    /// Any relative of GeMSS.
    ///
    /// # Errors
    ///
    /// As for [`Parameters::new`], or the policies do not suit each other or the numbers.
    pub const fn with_variant(numbers: Numbers, variant: Variant) -> Result<Self, ParameterError> {
        let parameters = Self {
            name: None,
            numbers,
            variant,
        };
        match checks::first_fault(&parameters) {
            None => Ok(parameters),
            Some(fault) => Err(fault),
        }
    }

    /// [`Parameters::with_variant`] for constants.
    ///
    /// # Panics
    ///
    /// The parameters are refused. In a constant, that is a compile error with the cause.
    pub const fn declare(numbers: Numbers, variant: Variant) -> Self {
        match Self::with_variant(numbers, variant) {
            Ok(parameters) => parameters,
            Err(fault) => panic!("{}", fault.message()),
        }
    }

    pub(crate) const fn named(name: &'static str, row: [usize; 7], variant: Variant) -> Self {
        Self {
            name: Some(name),
            ..Self::declare(Numbers::from_row(row), variant)
        }
    }

    /// Every named set, the 18 of the NIST submission first.
    pub const fn all() -> &'static [Self] {
        crate::sets::ALL
    }

    /// The 18 sets of the third-round NIST submission.
    pub const fn round3() -> &'static [Self] {
        crate::sets::ALL.split_at(18).0
    }

    /// The lower-case name of a named set.
    pub const fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The numbers.
    pub const fn numbers(&self) -> Numbers {
        self.numbers
    }

    /// The policies.
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// m = n − Δ, the number of public equations.
    pub const fn equations(&self) -> usize {
        self.numbers.n - self.numbers.minus
    }

    /// N = n + v, the number of public variables.
    pub const fn variables(&self) -> usize {
        self.numbers.n + self.numbers.vinegar
    }

    /// The bytes in a secret key, which is a seed.
    pub const fn secret_key_len(&self) -> usize {
        self.numbers.level / 8
    }

    /// The bytes in a public key.
    pub const fn public_key_len(&self) -> usize {
        self.public_key_bits().div_ceil(8)
    }

    pub(crate) const fn public_key_bits(&self) -> usize {
        self.equations() * (self.variables() * (self.variables() + 1) / 2 + 1)
    }

    /// The bits in a signature, salt included.
    pub const fn signature_bits(&self) -> usize {
        8 * self.salt_len() + self.equations() + self.numbers.iterations * self.extra_bits()
    }

    /// The bytes in a signature.
    pub const fn signature_len(&self) -> usize {
        self.signature_bits().div_ceil(8)
    }

    /// Starts the digest of a message that comes in pieces.
    pub fn hasher(&self) -> MessageHasher {
        self.hash_function().hasher()
    }

    /// What breaking this set should cost.
    pub fn attack_estimate(&self) -> AttackEstimate {
        AttackEstimate::new(self.numbers)
    }

    /// The mean number of root findings in a signature, away from toy sizes.
    pub fn expected_attempts(&self) -> f64 {
        // The number of roots follows a Poisson law of mean 1.
        const E: f64 = core::f64::consts::E;
        let per_round = match self.variant.root_rule {
            RootRule::Any | RootRule::LeastHash => E / (E - 1.0),
            RootRule::Unique => E,
            RootRule::AtMostTwo => E / (1.0 + 1.0 / 2.0),
            RootRule::AtMostThree => E / (1.0 + 1.0 / 2.0 + 1.0 / 6.0),
            RootRule::Uniform(threshold) => uniform_attempts(threshold),
        };
        let rounds = 0..self.numbers.iterations;
        match self.variant.salting {
            Salting::None => per_round * rounds.len() as f64,
            _ => rounds.fold(0.0, |earlier, _| (earlier + 1.0) * per_round),
        }
    }

    /// Δ + v, the bits by which a preimage is longer than its target.
    pub(crate) const fn extra_bits(&self) -> usize {
        self.numbers.minus + self.numbers.vinegar
    }

    pub(crate) const fn salt_len(&self) -> usize {
        match self.variant.salting {
            Salting::None => 0,
            Salting::FixedMinus | Salting::FreshMinus => SALT_LEN,
        }
    }

    pub(crate) fn digest(&self, pieces: &[&[u8]]) -> crate::MessageDigest {
        self.hash_function().digest(pieces)
    }

    pub(crate) const fn hash_function(&self) -> HashFunction {
        HashFunction::new(self.variant.hash, self.numbers.level)
    }
}

/// One over the chance that a random index below `threshold` is less than the number of roots.
fn uniform_attempts(threshold: usize) -> f64 {
    let mut probability = 1.0 / core::f64::consts::E;
    let mut mean_usable_roots = 0.0;
    for roots in 1..32 {
        probability /= roots as f64;
        mean_usable_roots += probability * roots.min(threshold) as f64;
    }
    threshold as f64 / mean_usable_roots
}

impl PartialEq for Parameters {
    fn eq(&self, other: &Self) -> bool {
        (self.numbers, self.variant) == (other.numbers, other.variant)
    }
}

impl Eq for Parameters {}

impl Hash for Parameters {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.numbers, self.variant).hash(state);
    }
}
