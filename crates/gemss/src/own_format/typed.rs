//! The typed layer over a scheme's run-time keys.

/// Declares the typed keys of the scheme in whose module it stands, around that module's `runtime`
/// keys and `Parameters`, and a marker type for each set.
macro_rules! typed_keys {
    ($($(#[$doc:meta])* $set:ident = $parameters:expr;)*) => {
        use alloc::vec::Vec;
        use core::fmt;
        use core::marker::PhantomData;

        use ctutils::{Choice, CtEq};
        use rand_core::TryCryptoRng;
        use signature::{MultipartVerifier, SignatureEncoding, Verifier};

        use crate::{Backend, Error};

        /// A parameter set as a type.
        pub trait ParameterSet: Copy + fmt::Debug + Eq + Send + Sync + 'static {
            /// The set as a value.
            const PARAMETERS: Parameters;
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $set;

            impl ParameterSet for $set {
                const PARAMETERS: Parameters = $parameters;
            }
        )*

        /// A signature of the set `P`: of the right length, and with no spare bit set.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct Signature<P>(Vec<u8>, PhantomData<P>);

        impl<P> Signature<P> {
            fn wrap(bytes: Vec<u8>) -> Self {
                Self(bytes, PhantomData)
            }
        }

        impl<P: ParameterSet> TryFrom<&[u8]> for Signature<P> {
            type Error = Error;

            fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                P::PARAMETERS.check_signature(bytes)?;
                Ok(Self::wrap(bytes.to_vec()))
            }
        }

        impl<P> From<Signature<P>> for Vec<u8> {
            fn from(signature: Signature<P>) -> Self {
                signature.0
            }
        }

        impl<P: ParameterSet> SignatureEncoding for Signature<P> {
            type Repr = Vec<u8>;
        }

        impl<P> AsRef<[u8]> for Signature<P> {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }

        /// A secret key of the set `P`. It is wiped on drop, and compared in constant time.
        ///
        /// [`Signer`](signature::Signer) is deterministic, and
        /// [`RandomizedSigner`](signature::RandomizedSigner) makes exactly the random requests
        /// of the reference implementation.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct SigningKey<P>(runtime::SigningKey, PhantomData<P>);

        impl<P: ParameterSet> SigningKey<P> {
            /// Draws a key with exactly the random requests of the reference implementation.
            ///
            /// # Errors
            ///
            /// Those of [`runtime::SigningKey::try_generate`].
            pub fn try_generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
                Ok(Self(runtime::SigningKey::try_generate(P::PARAMETERS, rng)?, PhantomData))
            }

            /// The key that a seed of [`Parameters::seed_len`] bytes expands to.
            ///
            /// # Errors
            ///
            /// [`Error::Length`].
            pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
                Ok(Self(runtime::SigningKey::from_seed(P::PARAMETERS, seed)?, PhantomData))
            }

            /// Reads a stored key.
            ///
            /// # Errors
            ///
            /// Those of [`runtime::SigningKey::from_bytes`].
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Ok(Self(runtime::SigningKey::from_bytes(P::PARAMETERS, bytes)?, PhantomData))
            }

            /// The same key, computing with `backend`. Its verifying key inherits the backend.
            #[must_use]
            pub fn with_backend(self, backend: Backend) -> Self {
                Self(self.0.with_backend(backend), PhantomData)
            }

            /// The key as it is stored.
            pub fn as_bytes(&self) -> &[u8] {
                self.0.as_bytes()
            }

            /// The same key with its set as a value.
            pub fn as_runtime(&self) -> &runtime::SigningKey {
                &self.0
            }
        }

        crate::typed::traits::signers!();

        impl<P> CtEq for SigningKey<P> {
            fn ct_eq(&self, other: &Self) -> Choice {
                self.0.ct_eq(&other.0)
            }
        }

        impl<P> zeroize::ZeroizeOnDrop for SigningKey<P> {}

        /// A public key of the set `P`. Verifying is public work, and takes variable time.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct VerifyingKey<P>(runtime::VerifyingKey, PhantomData<P>);

        impl<P: ParameterSet> VerifyingKey<P> {
            fn wrap(key: runtime::VerifyingKey) -> Self {
                Self(key, PhantomData)
            }

            /// Reads a key.
            ///
            /// # Errors
            ///
            /// Those of [`runtime::VerifyingKey::from_bytes`].
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                runtime::VerifyingKey::from_bytes(P::PARAMETERS, bytes).map(Self::wrap)
            }

            /// The same key, computing with `backend`.
            #[must_use]
            pub fn with_backend(self, backend: Backend) -> Self {
                Self(self.0.with_backend(backend), PhantomData)
            }

            /// The bytes.
            pub fn as_bytes(&self) -> &[u8] {
                self.0.as_bytes()
            }

            /// The same key with its set as a value.
            pub fn as_runtime(&self) -> &runtime::VerifyingKey {
                &self.0
            }
        }

        impl<P: ParameterSet> Verifier<Signature<P>> for VerifyingKey<P> {
            fn verify(&self, message: &[u8], signature: &Signature<P>) -> signature::Result<()> {
                self.multipart_verify(&[message], signature)
            }
        }

        impl<P: ParameterSet> MultipartVerifier<Signature<P>> for VerifyingKey<P> {
            fn multipart_verify(
                &self,
                pieces: &[&[u8]],
                signature: &Signature<P>,
            ) -> signature::Result<()> {
                Ok(self.0.verify_digest(&P::PARAMETERS.digest(pieces), &signature.0)?)
            }
        }
    };
}

pub(crate) use typed_keys;
