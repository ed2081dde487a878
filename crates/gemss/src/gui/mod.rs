//! Gui as submitted to NIST's first round: Gui-184, Gui-312 and Gui-448, salted and unsalted.
//!
//! **It is broken**, like GeMSS: see [`Parameters::attack_estimate`]. Keys and signatures match the
//! reference implementation to the byte. MQsoft's Gui is another scheme with the same numbers, and
//! is among the sets at the root of the crate.
//!
//! ```
//! use gemss::gui::{Gui184, SigningKey, runtime};
//! use gemss::signature::{Keypair, Signer, Verifier};
//!
//! let key = SigningKey::<Gui184>::try_generate(&mut rand::rng())?;
//! let (public, signature) = (key.verifying_key(), key.sign(b"message"));
//! public.verify(b"message", &signature)?;
//!
//! // With the set chosen at run time, and the key not copied.
//! runtime::VerifyingKeyRef::new("gui184".parse()?, public.as_bytes())?
//!     .verify(b"message", signature.as_ref())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod parameters;
mod secret;
mod signing;
mod tower;
mod verifying;

pub use parameters::Parameters;
use signature::DigestVerifier;

use crate::MessageHasher;

/// Keys whose parameter set is a value. Here a signature is plain bytes.
pub mod runtime {
    pub use super::signing::SigningKey;
    pub use super::verifying::{VerifyingKey, VerifyingKeyRef};
}

crate::own_format::typed_keys! {
    /// Gui-184.
    Gui184 = Parameters::all()[0];
    /// Gui-312.
    Gui312 = Parameters::all()[1];
    /// Gui-448.
    Gui448 = Parameters::all()[2];
    /// Gui-184 without a salt.
    Gui184Unsalted = Gui184::PARAMETERS.unsalted();
    /// Gui-312 without a salt.
    Gui312Unsalted = Gui312::PARAMETERS.unsalted();
    /// Gui-448 without a salt.
    Gui448Unsalted = Gui448::PARAMETERS.unsalted();
}

crate::typed::traits::digest_signers!();

impl<P: ParameterSet> DigestVerifier<MessageHasher, Signature<P>> for VerifyingKey<P> {
    fn verify_digest<F: Fn(&mut MessageHasher) -> signature::Result<()>>(
        &self,
        feed: F,
        signature: &Signature<P>,
    ) -> signature::Result<()> {
        Ok(self
            .0
            .verify_digest(&P::PARAMETERS.hasher().fed_by(feed)?, &signature.0)?)
    }
}
