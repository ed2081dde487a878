//! Parameter sets by name, whatever their scheme.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Error, Result, bail, ensure};
use gemss::{ParameterError, Parameters, dual_mode, gui};

use crate::schemes::{Glp, Scheme};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A secret key.
    SecretKey,
    /// A public key.
    PublicKey,
    /// A detached signature.
    Signature,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::SecretKey, Self::PublicKey, Self::Signature];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SecretKey => "secret key",
            Self::PublicKey => "public key",
            Self::Signature => "signature",
        })
    }
}

/// A parameter set of any scheme. It displays as the name that [`str::parse`] reads.
#[derive(Clone)]
pub struct Set(Arc<dyn Scheme>);

impl Set {
    fn new(scheme: impl Scheme + 'static) -> Self {
        Self(Arc::new(scheme))
    }

    /// Every named set.
    pub fn all() -> impl Iterator<Item = Self> {
        let relatives = Parameters::all().iter().copied().map(Self::new);
        let guis = gui::Parameters::all().iter().copied().map(Self::new);
        let dual_modes = dual_mode::Parameters::all().iter().copied().map(Self::new);
        (relatives.chain(guis).chain(dual_modes)).chain([Self::new(Glp)])
    }

    /// Checks that `bytes` have the length of a `kind`.
    ///
    /// # Errors
    ///
    /// They do not. The message says what they may be instead.
    pub fn check_len(&self, kind: Kind, bytes: &[u8]) -> Result<()> {
        let (expected, found) = (self.len_of(kind), bytes.len());
        if found == expected {
            return Ok(());
        }
        let sizes = format!("it has {found} bytes, but a {self} {kind} has {expected}");
        if let Some(other) = Kind::ALL.iter().find(|&&kind| self.len_of(kind) == found) {
            bail!("this looks like a {other}, not a {kind}: {sizes}");
        }
        if let Some(other) = Self::all().find(|set| set.len_of(kind) == found) {
            bail!("this looks like a {kind} of another set, such as {other}: {sizes}");
        }
        ensure!(found > expected, "the {kind} is truncated: {sizes}");
        bail!("the {kind} is too long: {sizes}")
    }
}

impl Deref for Set {
    type Target = dyn Scheme;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl FromStr for Set {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Ok(parameters) = name.parse::<dual_mode::Parameters>() {
            return Ok(Self::new(parameters));
        }
        match name.parse::<Parameters>() {
            Ok(parameters) => Ok(Self::new(parameters)),
            Err(ParameterError::UnknownName) => Self::all()
                .find(|set| set.name().eq_ignore_ascii_case(name.trim()))
                .ok_or_else(|| Error::msg("unknown set; `gemss list` shows the names")),
            Err(fault) => Err(fault.into()),
        }
    }
}

/// Two names of one scheme, such as `fgemss128` and `fgemss-n266`, are equal.
impl PartialEq for Set {
    fn eq(&self, other: &Self) -> bool {
        match (self.parameters(), other.parameters()) {
            (None, None) => self.name() == other.name(),
            (own, others) => own == others,
        }
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
