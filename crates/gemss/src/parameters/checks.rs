//! What makes a parameter set nonsense.

use core::fmt;

use super::{Numbers, Parameters, RootRule, Salting};

/// Why numbers or a name give no [`Parameters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParameterError {
    /// The level is not 128, 192 or 256.
    Level,
    /// n is out of range.
    FieldDegree,
    /// D is out of range or has more than two bits set.
    Degree,
    /// Δ leaves no equation.
    Minus,
    /// v is out of range.
    Vinegar,
    /// nb_ite is out of range.
    Iterations,
    /// s removes more terms than there are, or the leading one.
    Sparsity,
    /// The digest is shorter than what is cut from it.
    ShortDigest,
    /// The signature would be too long.
    LongSignature,
    /// The uniform root rule lacks what it needs.
    UniformRule,
    /// FGeMSS(n) is not defined for this n.
    FgemssRange,
    /// No set has the name.
    UnknownName,
}

impl ParameterError {
    pub(super) const fn message(self) -> &'static str {
        match self {
            Self::Level => "the level must be 128, 192 or 256",
            Self::FieldDegree => "n must be from 8 to 576",
            Self::Degree => {
                "the degree D must be a power of two or a sum of two, from 3 to 16384 and below 2^n"
            }
            Self::Minus => "minus must be less than n",
            Self::Vinegar => "there may be at most 192 vinegar variables",
            Self::Iterations => "there must be 1 to 16 iterations, and at most 4 with a salt",
            Self::Sparsity => {
                "a sparsity above 0 needs an even degree D with that many odd-degree terms below it"
            }
            Self::ShortDigest => {
                "the digest has too few bits for n - minus equations, or for hashed minus bits"
            }
            Self::LongSignature => "a signature may take at most 512 bytes",
            Self::UniformRule => {
                "the uniform root rule needs fresh-minus salting, one iteration and a threshold \
                 from 1 to 16384"
            }
            Self::FgemssRange => "FGeMSS(n) is defined for n from 266 to 537",
            Self::UnknownName => {
                "unknown parameter set: expected a name such as redgemss128, fgemss-n300 or \
                 hfev128-n23-d17-minus2-v3-ite4-s0"
            }
        }
    }
}

impl fmt::Display for ParameterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for ParameterError {}

/// Each check may rely on those before it, so no arithmetic overflows.
pub(super) const fn first_fault(parameters: &Parameters) -> Option<ParameterError> {
    let Numbers {
        level,
        n,
        degree,
        minus,
        vinegar,
        iterations,
        sparsity,
    } = parameters.numbers;
    let fresh_minus = matches!(parameters.variant.salting, Salting::FreshMinus);
    let most_iterations = match parameters.variant.salting {
        Salting::None => Parameters::MAX_ITERATIONS,
        _ => Parameters::MAX_ITERATIONS / 4,
    };
    let digest_bits = 8 * parameters.hash_function().len();

    Some(if !matches!(level, 128 | 192 | 256) {
        ParameterError::Level
    } else if !matches!(n, 8..=576) {
        ParameterError::FieldDegree
    } else if !matches!(degree, 3..=Parameters::MAX_DEGREE)
        || degree.count_ones() > 2
        || degree.ilog2() as usize >= n
    {
        ParameterError::Degree
    } else if minus >= n {
        ParameterError::Minus
    } else if vinegar > Parameters::MAX_VINEGAR {
        ParameterError::Vinegar
    } else if iterations == 0 || iterations > most_iterations {
        ParameterError::Iterations
    } else if sparsity > 0 && (degree % 2 == 1 || sparsity > (degree - 1).ilog2() as usize + 1) {
        ParameterError::Sparsity
    } else if n - minus > digest_bits || (fresh_minus && minus > digest_bits) {
        ParameterError::ShortDigest
    } else if parameters.signature_len() > Parameters::MAX_SIGNATURE_LEN {
        ParameterError::LongSignature
    } else if let RootRule::Uniform(threshold) = parameters.variant.root_rule
        && !(fresh_minus && iterations == 1 && matches!(threshold, 1..=Parameters::MAX_DEGREE))
    {
        ParameterError::UniformRule
    } else {
        return None;
    })
}
