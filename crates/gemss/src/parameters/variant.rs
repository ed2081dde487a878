//! The policies that a scheme adds to the trapdoor.

/// Which hash makes the digests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HashFamily {
    /// SHA-3 with 2λ bits of output, as in GeMSS.
    Sha3 = 0,
    /// SHA-2 with 2λ bits of output, as in Gui.
    Sha2 = 1,
    /// SHA-1, as in QUARTZ.
    Sha1 = 2,
}

/// When a signing attempt succeeds, and which root it takes. A verifier cannot tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RootRule {
    /// Any number of roots, of which a hash of the target picks one, as in GeMSS.
    Any,
    /// Exactly one root, as in Gui and the first QUARTZ.
    Unique,
    /// One or two roots, found in a time that depends only on their number (section 2.8 of the
    /// specification).
    AtMostTwo,
    /// One, two or three roots, likewise.
    AtMostThree,
    /// Any number of roots, of which the one with the least hash is taken, as in the second QUARTZ.
    LeastHash,
    /// The root with a random index below this threshold, if there is one, so that all preimages
    /// are equally likely (section 6.2). It needs [`Salting::FreshMinus`].
    Uniform(usize),
}

/// Whether a signature starts with a salt of 16 bytes. If so, a failed attempt draws a new salt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Salting {
    /// No salt. A failed attempt draws new minus and vinegar bits.
    None = 0,
    /// The minus and vinegar bits of each round are drawn once, as in MQsoft's salted Gui.
    FixedMinus = 1,
    /// The vinegar bits are drawn once, and the minus bits are a hash of the target and the salt
    /// (section 6.2 of the specification).
    FreshMinus = 2,
}

/// The policies that tell GeMSS from its relatives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The hash of messages and targets.
    pub hash: HashFamily,
    /// How a root is chosen.
    pub root_rule: RootRule,
    /// Whether signatures are salted.
    pub salting: Salting,
    /// Whether a secret constant is added to the public equations.
    pub affine_output: bool,
}

impl Variant {
    /// GeMSS as submitted.
    pub const GEMSS: Self = Self {
        hash: HashFamily::Sha3,
        root_rule: RootRule::Any,
        salting: Salting::None,
        affine_output: false,
    };

    /// The salted GeMSS of section 6.2, with its threshold of 30. It takes one iteration only.
    pub const EUF_CMA: Self = Self {
        root_rule: RootRule::Uniform(30),
        salting: Salting::FreshMinus,
        ..Self::GEMSS
    };

    /// Gui as MQsoft runs it.
    pub const MQSOFT_GUI: Self = Self {
        hash: HashFamily::Sha2,
        root_rule: RootRule::Unique,
        ..Self::GEMSS
    };

    /// Salted Gui as MQsoft runs it.
    pub const MQSOFT_GUI_SALTED: Self = Self {
        salting: Salting::FixedMinus,
        ..Self::MQSOFT_GUI
    };

    /// The second version of QUARTZ as MQsoft runs it.
    pub const QUARTZ: Self = Self {
        hash: HashFamily::Sha1,
        root_rule: RootRule::LeastHash,
        salting: Salting::None,
        affine_output: true,
    };

    /// The first version of QUARTZ as MQsoft runs it. It shares keys with the second.
    pub const QUARTZ_V1: Self = Self::QUARTZ.with_root_rule(RootRule::Unique);

    /// This variant with another root rule.
    #[must_use]
    pub const fn with_root_rule(self, root_rule: RootRule) -> Self {
        Self { root_rule, ..self }
    }
}
