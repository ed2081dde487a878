//! Typed signatures.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use signature::SignatureEncoding;

use crate::{Error, ParameterSet, runtime};

/// A signature of the set `P`: of the right length, with no spare bit set, and not on the heap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature<P>(runtime::Signature, PhantomData<P>);

impl<P: ParameterSet> Signature<P> {
    pub(super) fn wrap(signature: runtime::Signature) -> Self {
        Self(signature, PhantomData)
    }

    /// The signed message of the NIST interface: this signature, and then `message`.
    pub fn attach(&self, message: &[u8]) -> Vec<u8> {
        self.0.attach(message)
    }
}

impl<P: ParameterSet> TryFrom<&[u8]> for Signature<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        runtime::Signature::from_bytes(P::PARAMETERS, bytes).map(Self::wrap)
    }
}

impl<P> From<Signature<P>> for runtime::Signature {
    fn from(signature: Signature<P>) -> Self {
        signature.0
    }
}

impl<P: ParameterSet> SignatureEncoding for Signature<P> {
    type Repr = runtime::Signature;
}

impl<P> AsRef<[u8]> for Signature<P> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<P> fmt::Debug for Signature<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
