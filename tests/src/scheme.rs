//! Every signature scheme behind one interface of plain bytes.

use std::fmt;

use gemss::signature::{Keypair, RandomizedSigner, Signer, Verifier};
use gemss::{Backend, Parameters, dual_mode, gui, runtime};
use glp_signature as glp;

use crate::AnyRng;

/// A parameter set of any scheme.
#[derive(Clone, Debug)]
pub enum Scheme {
    /// GeMSS or a relative with the same formats.
    Gemss(Parameters),
    /// Gui as submitted to NIST.
    Gui(gui::Parameters),
    /// DualModeMS.
    DualMode(dual_mode::Parameters),
    /// GLP.
    Glp(glp::Parameters),
}

/// A secret key of any scheme.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "tests hold few keys")]
#[expect(missing_docs, reason = "the variants are those of `Scheme`")]
pub enum Key {
    Gemss(runtime::SigningKey),
    Gui(gui::runtime::SigningKey),
    DualMode(dual_mode::runtime::SigningKey),
    Glp(glp::SigningKey),
}

/// Tells whether a message has a signature.
pub type Check<'a> = Box<dyn Fn(&[u8], &[u8]) -> bool + Sync + 'a>;

impl Scheme {
    /// The set with this name.
    pub fn named(name: &str) -> Self {
        (name.parse().map(Self::Gui))
            .or_else(|_| name.parse().map(Self::DualMode))
            .or_else(|_| name.parse().map(Self::Gemss))
            .unwrap_or_else(|error| {
                assert_eq!(name, glp::NAME, "{error}");
                Self::Glp(glp::Parameters::default())
            })
    }

    /// A level of DualModeMS, from 0 to 2, with the smallest tree.
    pub fn small_dual_mode(level: usize) -> Self {
        Self::DualMode(
            dual_mode::Parameters::all()[level]
                .with_log2_points(6)
                .unwrap(),
        )
    }

    /// Every named set, and of DualModeMS the lowest level with the smallest tree.
    pub fn all() -> impl Iterator<Item = Self> {
        (Parameters::all().iter().copied().map(Self::Gemss))
            .chain(gui::Parameters::all().iter().copied().map(Self::Gui))
            .chain([Self::small_dual_mode(0), Self::named(glp::NAME)])
    }

    /// A small set of each scheme but DualModeMS, which has none.
    pub fn quick() -> impl Iterator<Item = Self> {
        ["redgemss128", "gui184", glp::NAME]
            .into_iter()
            .map(Self::named)
    }

    /// Draws a key.
    pub fn generate(&self, rng: &mut AnyRng<'_>, backend: Backend) -> Key {
        match self {
            Self::Gemss(set) => {
                let key = runtime::SigningKey::generate(*set, rng);
                Key::Gemss(key.with_backend(backend))
            }
            Self::Gui(set) => {
                let key = gui::runtime::SigningKey::try_generate(*set, rng);
                Key::Gui(key.unwrap().with_backend(backend))
            }
            Self::DualMode(set) => {
                let key = dual_mode::runtime::SigningKey::try_generate(*set, rng);
                Key::DualMode(key.unwrap().with_backend(backend))
            }
            Self::Glp(set) => {
                let key = glp::SigningKey::generate(rng);
                Key::Glp(key.with_parameters(set.clone().with_backend(backend)))
            }
        }
    }

    /// Reads a secret key, unless it is malformed.
    pub fn read_secret_key(&self, bytes: &[u8], backend: Backend) -> Option<Key> {
        Some(match self {
            Self::Gemss(set) => {
                let key = runtime::SigningKey::from_bytes_with_backend(*set, bytes, backend);
                Key::Gemss(key.ok()?)
            }
            Self::Gui(set) => {
                let key = gui::runtime::SigningKey::from_bytes_with_backend(*set, bytes, backend);
                Key::Gui(key.ok()?)
            }
            Self::DualMode(set) => {
                let key = dual_mode::runtime::SigningKey::from_bytes(*set, bytes);
                Key::DualMode(key.ok()?.with_backend(backend))
            }
            Self::Glp(set) => {
                let key = glp::SigningKey::from_bytes(bytes).ok()?;
                Key::Glp(key.with_parameters(set.clone().with_backend(backend)))
            }
        })
    }

    /// Reads a public key, unless it is malformed. Where the scheme allows, there is no copy.
    pub fn read_public_key<'a>(&self, bytes: &'a [u8], backend: Backend) -> Option<Check<'a>> {
        Some(match self {
            Self::Gemss(set) => {
                let key = runtime::VerifyingKeyRef::new(*set, bytes)
                    .ok()?
                    .with_backend(backend);
                Box::new(move |message, signature| key.verify(message, signature).is_ok())
            }
            Self::Gui(set) => {
                let key = gui::runtime::VerifyingKeyRef::new(*set, bytes)
                    .ok()?
                    .with_backend(backend);
                Box::new(move |message, signature| key.verify(message, signature).is_ok())
            }
            Self::DualMode(set) => {
                let key = dual_mode::runtime::VerifyingKey::from_bytes(*set, bytes)
                    .ok()?
                    .with_backend(backend);
                Box::new(move |message, signature| key.verify(message, signature).is_ok())
            }
            Self::Glp(set) => {
                let key = glp::VerifyingKey::from_bytes(bytes).ok()?;
                let key = key.with_parameters(set.clone().with_backend(backend));
                Box::new(move |message, signature| {
                    glp::Signature::from_bytes(signature)
                        .is_ok_and(|s| key.verify(message, &s).is_ok())
                })
            }
        })
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gemss(set) => set.fmt(f),
            Self::Gui(set) => set.fmt(f),
            Self::DualMode(set) => set.fmt(f),
            Self::Glp(_) => f.write_str(glp::NAME),
        }
    }
}

impl Key {
    /// The encoded secret key.
    pub fn secret(&self) -> &[u8] {
        match self {
            Self::Gemss(key) => key.as_bytes(),
            Self::Gui(key) => key.as_bytes(),
            Self::DualMode(key) => key.as_bytes(),
            Self::Glp(key) => key.as_bytes(),
        }
    }

    /// Computes the encoded public key.
    pub fn public(&self) -> Vec<u8> {
        match self {
            Self::Gemss(key) => key.verifying_key().into_bytes(),
            Self::Gui(key) => key.verifying_key().as_bytes().to_vec(),
            Self::DualMode(key) => key.verifying_key().as_bytes().to_vec(),
            Self::Glp(key) => key.verifying_key().as_bytes().to_vec(),
        }
    }

    /// Signs deterministically.
    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        match self {
            Self::Gemss(key) => key.sign(message).unwrap().to_vec(),
            Self::Gui(key) => key.sign(message).unwrap(),
            Self::DualMode(key) => key.sign(message).unwrap(),
            Self::Glp(key) => key.sign(message).as_bytes().to_vec(),
        }
    }

    /// Signs with randomness from `rng`.
    pub fn sign_with_rng(&self, rng: &mut AnyRng<'_>, message: &[u8]) -> Vec<u8> {
        match self {
            Self::Gemss(key) => key.sign_with_rng(rng, message).unwrap().to_vec(),
            Self::Gui(key) => key.sign_with_rng(rng, message).unwrap(),
            Self::DualMode(key) => key.sign_with_rng(rng, message).unwrap(),
            Self::Glp(key) => key.sign_with_rng(rng, message).as_bytes().to_vec(),
        }
    }
}
