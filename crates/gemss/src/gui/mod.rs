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
use signature::{DigestSigner, DigestVerifier, RandomizedDigestSigner};

use crate::{MessageDigest, MessageHasher};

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

fn digest_by<P: ParameterSet>(
    feed: impl Fn(&mut MessageHasher) -> signature::Result<()>,
) -> signature::Result<MessageDigest> {
    let mut hasher = P::PARAMETERS.hasher();
    feed(&mut hasher).map(|()| hasher.finish())
}

impl<P: ParameterSet> DigestSigner<MessageHasher, Signature<P>> for SigningKey<P> {
    fn try_sign_digest<F: Fn(&mut MessageHasher) -> signature::Result<()>>(
        &self,
        feed: F,
    ) -> signature::Result<Signature<P>> {
        Ok(Signature(
            self.0.sign_digest(&digest_by::<P>(feed)?)?,
            PhantomData,
        ))
    }
}

impl<P: ParameterSet> RandomizedDigestSigner<MessageHasher, Signature<P>> for SigningKey<P> {
    fn try_sign_digest_with_rng<
        R: TryCryptoRng + ?Sized,
        F: Fn(&mut MessageHasher) -> signature::Result<()>,
    >(
        &self,
        rng: &mut R,
        feed: F,
    ) -> signature::Result<Signature<P>> {
        let digest = digest_by::<P>(feed)?;
        Ok(Signature(
            self.0.sign_digest_with_rng(rng, &digest)?,
            PhantomData,
        ))
    }
}

impl<P: ParameterSet> DigestVerifier<MessageHasher, Signature<P>> for VerifyingKey<P> {
    fn verify_digest<F: Fn(&mut MessageHasher) -> signature::Result<()>>(
        &self,
        feed: F,
        signature: &Signature<P>,
    ) -> signature::Result<()> {
        Ok(self.0.verify_digest(&digest_by::<P>(feed)?, &signature.0)?)
    }
}
