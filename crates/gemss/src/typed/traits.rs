//! The signing traits, for the `SigningKey`, `VerifyingKey` and `Signature` of any scheme's module.

macro_rules! signers {
    () => {
        /// Each call computes the public key anew.
        impl<P: ParameterSet> ::signature::Keypair for SigningKey<P> {
            type VerifyingKey = VerifyingKey<P>;

            fn verifying_key(&self) -> VerifyingKey<P> {
                VerifyingKey::wrap(self.0.verifying_key())
            }
        }

        impl<P: ParameterSet> ::signature::Signer<Signature<P>> for SigningKey<P> {
            fn try_sign(&self, message: &[u8]) -> ::signature::Result<Signature<P>> {
                ::signature::MultipartSigner::try_multipart_sign(self, &[message])
            }
        }

        impl<P: ParameterSet> ::signature::MultipartSigner<Signature<P>> for SigningKey<P> {
            fn try_multipart_sign(&self, pieces: &[&[u8]]) -> ::signature::Result<Signature<P>> {
                let digest = P::PARAMETERS.digest(pieces);
                Ok(Signature::wrap(self.0.sign_digest(&digest)?))
            }
        }

        impl<P: ParameterSet> ::signature::RandomizedSigner<Signature<P>> for SigningKey<P> {
            fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[u8],
            ) -> ::signature::Result<Signature<P>> {
                ::signature::RandomizedMultipartSigner::try_multipart_sign_with_rng(
                    self,
                    rng,
                    &[message],
                )
            }
        }

        impl<P: ParameterSet> ::signature::RandomizedMultipartSigner<Signature<P>>
            for SigningKey<P>
        {
            fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                pieces: &[&[u8]],
            ) -> ::signature::Result<Signature<P>> {
                let digest = P::PARAMETERS.digest(pieces);
                Ok(Signature::wrap(self.0.sign_digest_with_rng(rng, &digest)?))
            }
        }
    };
}

/// For the schemes that can hash a message without knowing its length.
macro_rules! digest_signers {
    () => {
        impl<P: ParameterSet> ::signature::DigestSigner<crate::MessageHasher, Signature<P>>
            for SigningKey<P>
        {
            fn try_sign_digest<F: Fn(&mut crate::MessageHasher) -> ::signature::Result<()>>(
                &self,
                feed: F,
            ) -> ::signature::Result<Signature<P>> {
                let digest = P::PARAMETERS.hasher().fed_by(feed)?;
                Ok(Signature::wrap(self.0.sign_digest(&digest)?))
            }
        }

        impl<P: ParameterSet>
            ::signature::RandomizedDigestSigner<crate::MessageHasher, Signature<P>>
            for SigningKey<P>
        {
            fn try_sign_digest_with_rng<
                R: TryCryptoRng + ?Sized,
                F: Fn(&mut crate::MessageHasher) -> ::signature::Result<()>,
            >(
                &self,
                rng: &mut R,
                feed: F,
            ) -> ::signature::Result<Signature<P>> {
                let digest = P::PARAMETERS.hasher().fed_by(feed)?;
                Ok(Signature::wrap(self.0.sign_digest_with_rng(rng, &digest)?))
            }
        }
    };
}

pub(crate) use {digest_signers, signers};
