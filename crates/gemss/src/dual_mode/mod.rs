//! DualModeMS: public keys of a few hundred bytes, and signatures of tens of kilobytes.
//!
//! The public key is a Merkle commitment to the equations of an inner HFEv- key. **The inner key is
//! broken**, like GeMSS: see [`Parameters::attack_estimate`]. Level 128 matches the code of NIST's
//! first round to the byte. The outer parameters of levels 192 and 256 are reconstructed, and are
//! not known to match any other implementation.
//!
//! ```
//! use gemss::dual_mode::{Parameters, runtime::SigningKey};
//!
//! // A small tree, so that the example is quick. The real set is "dualmodems128".
//! let set: Parameters = "dualmodems128-tau6".parse()?;
//! let key = SigningKey::from_seed_with_progress(set, &[7; 16], &mut |step| {
//!     eprintln!("{} of {}", step.done, step.total);
//! })?;
//! let loaded = SigningKey::from_bytes(set, key.as_bytes())?;
//! key.verifying_key().verify(b"message", &loaded.sign(b"message")?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod challenge;
mod fft;
mod inner;
mod jobs;
mod key;
mod leaves;
mod parameters;
mod points;
mod signing;
mod sliced;
mod tree;
mod verifying;

pub use challenge::{MessageDigest, MessageHasher};
pub use jobs::Progress;
pub use parameters::Parameters;

/// Keys whose parameter set is a value. Here a signature is plain bytes.
pub mod runtime {
    pub use super::key::SigningKey;
    pub use super::verifying::VerifyingKey;
}

crate::own_format::typed_keys! {
    /// DualModeMS128.
    DualModeMs128 = Parameters::all()[0];
    /// DualModeMS192, with reconstructed outer parameters.
    DualModeMs192 = Parameters::all()[1];
    /// DualModeMS256, with reconstructed outer parameters.
    DualModeMs256 = Parameters::all()[2];
}
