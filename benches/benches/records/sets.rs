//! The sets of the table, and the figures that they are compared with.

use std::ops::RangeInclusive;

use gf2n_simd::Backend;

use crate::implementation::Implementation;
use crate::ours;

/// Cycles for key generation, signing and verification.
pub(crate) type Figures = [f64; 3];

/// How a signer's attempts show in its requests for random bytes.
pub(crate) struct Attempts {
    /// The sizes of the requests that each attempt makes, and that nothing else does.
    pub(crate) request_sizes: RangeInclusive<usize>,
    /// How many such requests a signature makes on average.
    pub(crate) expected_requests: f64,
}

/// One row of the table.
pub(crate) struct Set {
    pub(crate) name: &'static str,
    pub(crate) ours: fn(&str, Backend) -> Box<dyn Implementation>,
    /// `None` where signing is quick enough for a plain mean.
    pub(crate) attempts: Option<Attempts>,
    /// Whether a peer can use our keys and signatures, which saves its slow signing.
    pub(crate) shares_keys: bool,
    /// Whether a peer's signed message has the message before the signature.
    pub(crate) message_first: bool,
    /// The authors' figures, from their CPU.
    pub(crate) published: Option<Figures>,
    /// What MQsoft's last version is estimated to take on Zen 3.
    pub(crate) estimate: Option<Figures>,
}

pub(crate) const SETS: &[Set] = &[Set {
    name: glp_signature::NAME,
    ours: ours::glp,
    attempts: None,
    // lattisigns512 has its own polynomial `a`.
    shares_keys: false,
    message_first: false,
    published: Some([31_140.0, 634_988.0, 45_036.0]),
    estimate: None,
}];

/// Where the figures of [`SETS`] come from.
pub(crate) const SOURCES: &str = "Published figures are from other CPUs: for GeMSS, MQsoft on \
    Skylake (round-3 specification, Table 6); for GLP, lattisigns512 on Ivy Bridge (its paper, \
    Table 1). The estimate is of MQsoft's last version, which is not available, and is no \
    measurement: it is the time of the older public code on Zen 3, scaled by the ratio between the \
    two that the specification prints.";
