//! The sets of the table, and the figures that they are compared with.

use std::f64::consts::E;
use std::ops::RangeInclusive;

use gf2n_simd::Backend;

use crate::implementation::Implementation;
use crate::{ours, own_formats};

/// Cycles for key generation, signing and verification.
pub(crate) type Figures = [f64; 3];

/// How a peer's attempts show in its requests for random bytes.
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
    /// `None` takes a plain mean of a peer's signing.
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

/// From millions, millions and thousands of cycles.
const fn cycles([keygen, sign, verify]: Figures) -> Option<Figures> {
    Some([keygen * 1e6, sign * 1e6, verify * 1e3])
}

/// A set that has no public code.
const fn unrivalled(name: &'static str, published: Option<Figures>) -> Set {
    Set {
        name,
        ours: ours::hfe,
        attempts: None,
        shares_keys: true,
        message_first: false,
        published,
        estimate: None,
    }
}

/// Each round retries until there is a root, and each attempt draws the minus and the vinegar
/// bits. Splitting the roots draws too, but whole field elements.
const fn gemss(name: &'static str, rounds: u8, published: Figures, estimate: Figures) -> Set {
    Set {
        attempts: Some(Attempts {
            request_sizes: 1..=15,
            expected_requests: 2.0 * rounds as f64 / (1.0 - 1.0 / E),
        }),
        estimate: cycles(estimate),
        ..unrivalled(name, cycles(published))
    }
}

/// A peer draws a salt for each pass through the two rounds, which both succeed once in e².
const fn nist_gui(name: &'static str) -> Set {
    Set {
        ours: own_formats::gui,
        attempts: Some(Attempts {
            request_sizes: 16..=16,
            expected_requests: E * E,
        }),
        message_first: true,
        ..unrivalled(name, None)
    }
}

const fn dual_mode(name: &'static str, published: Figures) -> Set {
    Set {
        ours: own_formats::dual_mode,
        ..unrivalled(name, cycles(published))
    }
}

pub(crate) const SETS: &[Set] = &[
    gemss("gemss128", 4, [19.6, 608.0, 106.0], [17.4, 511.0, 126.0]),
    gemss("bluegemss128", 4, [18.4, 67.2, 134.0], [16.1, 71.1, 152.0]),
    gemss("redgemss128", 4, [16.3, 2.05, 141.0], [16.9, 1.9, 159.0]),
    gemss(
        "whitegemss128",
        3,
        [20.0, 436.0, 91.7],
        [17.7, 440.0, 121.0],
    ),
    gemss("cyangemss128", 3, [18.5, 49.8, 91.0], [16.0, 50.7, 119.0]),
    gemss(
        "magentagemss128",
        3,
        [16.7, 1.82, 101.0],
        [17.1, 1.66, 129.0],
    ),
    gemss("gemss192", 4, [69.4, 1760.0, 304.0], [48.7, 1640.0, 262.0]),
    gemss(
        "bluegemss192",
        4,
        [65.0, 173.0, 325.0],
        [45.8, 154.0, 276.0],
    ),
    gemss("redgemss192", 4, [57.1, 5.55, 335.0], [51.0, 5.03, 290.0]),
    gemss(
        "whitegemss192",
        3,
        [73.1, 1330.0, 263.0],
        [50.2, 1160.0, 239.0],
    ),
    gemss(
        "cyangemss192",
        3,
        [68.2, 131.0, 269.0],
        [46.9, 117.0, 241.0],
    ),
    gemss(
        "magentagemss192",
        3,
        [60.3, 4.53, 274.0],
        [55.2, 4.14, 248.0],
    ),
    gemss("gemss256", 4, [158.0, 2490.0, 665.0], [85.8, 2380.0, 466.0]),
    gemss(
        "bluegemss256",
        4,
        [152.0, 248.0, 680.0],
        [92.9, 242.0, 473.0],
    ),
    gemss("redgemss256", 4, [143.0, 8.76, 709.0], [103.0, 8.02, 504.0]),
    gemss(
        "whitegemss256",
        3,
        [163.0, 1920.0, 516.0],
        [91.5, 1960.0, 380.0],
    ),
    gemss(
        "cyangemss256",
        3,
        [159.0, 190.0, 535.0],
        [84.1, 191.0, 378.0],
    ),
    gemss(
        "magentagemss256",
        3,
        [148.0, 7.61, 535.0],
        [106.0, 7.07, 381.0],
    ),
    nist_gui("gui184"),
    nist_gui("gui312"),
    nist_gui("gui448"),
    unrivalled("mqsoft-gui184", cycles([48.6, 16.7, 81.0])),
    unrivalled("mqsoft-gui185", cycles([48.9, 13.1, 81.0])),
    unrivalled("mqsoft-gui312", cycles([307.0, 285.0, 126.0])),
    unrivalled("mqsoft-gui313", cycles([310.0, 260.0, 128.0])),
    unrivalled("mqsoft-gui448", cycles([1340.0, 4390.0, 327.0])),
    unrivalled("inner-dualmodems128", cycles([171.0, 68.5, 30.0])),
    unrivalled("inner-dualmodems192", cycles([850.0, 153.0, 98.0])),
    unrivalled("inner-dualmodems256", cycles([3400.0, 292.0, 204.0])),
    dual_mode("dualmodems128", [1.58e6, 4570.0, 7790.0]),
    dual_mode("dualmodems192", [5.72e6, 15_800.0, 15_200.0]),
    dual_mode("dualmodems256", [14.4e6, 80_600.0, 24_900.0]),
    unrivalled("quartz", None),
    Set {
        name: glp_signature::NAME,
        ours: ours::glp,
        attempts: None,
        // lattisigns512 has its own polynomial `a`.
        shares_keys: false,
        message_first: false,
        published: Some([31_140.0, 634_988.0, 45_036.0]),
        estimate: None,
    },
];

/// Where the figures of [`SETS`] come from.
pub(crate) const SOURCES: &str = "Published figures are from other CPUs: MQsoft on Skylake for \
    GeMSS (round-3 specification, Table 6) and for Gui and DualModeMS (MQsoft paper, Table 32), and \
    lattisigns512 on Ivy Bridge for GLP (its paper, Table 1). The estimate is of MQsoft's last \
    version, which is not available, and is no measurement: it is the time of the older public code \
    on Zen 3, scaled by the ratio between the two that the specification prints.";
