//! A name for every parameter set.

use alloc::string::String;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::{HashFamily, Numbers, ParameterError, Parameters, RootRule, Salting, Variant};

/// What precedes each of the seven numbers.
const PREFIXES: [&str; 7] = ["hfev", "n", "d", "minus", "v", "ite", "s"];
const UNIFORM: &str = "uniform";

/// The word for each departure from [`Variant::GEMSS`], and how to make it.
type Departure = (&'static str, fn(&mut Variant));
const DEPARTURES: [Departure; 9] = [
    ("sha2", |variant| variant.hash = HashFamily::Sha2),
    ("sha1", |variant| variant.hash = HashFamily::Sha1),
    ("affine", |variant| variant.affine_output = true),
    ("salted", |variant| variant.salting = Salting::FixedMinus),
    ("freshminus", |variant| {
        variant.salting = Salting::FreshMinus
    }),
    ("unique", |variant| variant.root_rule = RootRule::Unique),
    ("atmost2", |variant| variant.root_rule = RootRule::AtMostTwo),
    ("atmost3", |variant| {
        variant.root_rule = RootRule::AtMostThree
    }),
    ("leasthash", |variant| {
        variant.root_rule = RootRule::LeastHash
    }),
];

impl Parameters {
    /// The numbers of a set, and then its departures from GeMSS.
    fn spelled_out(&self) -> Result<String, fmt::Error> {
        let mut name = String::new();
        for (prefix, number) in PREFIXES.into_iter().zip(self.numbers.to_row()) {
            write!(name, "{prefix}{number}-")?;
        }
        for (word, depart) in DEPARTURES {
            let mut departed = self.variant;
            depart(&mut departed);
            if departed == self.variant {
                write!(name, "{word}-")?;
            }
        }
        if let RootRule::Uniform(threshold) = self.variant.root_rule {
            write!(name, "{UNIFORM}{threshold}-")?;
        }
        name.pop();
        Ok(name)
    }

    /// Sets the randomness of deterministic signatures apart, from other uses of the seed and from
    /// that of every other scheme. Stored signatures depend on it, so it never changes.
    pub(crate) fn signing_label(&self) -> [u8; 34] {
        let Variant {
            hash,
            root_rule,
            salting,
            affine_output,
        } = self.variant;
        let (rule, threshold) = match root_rule {
            RootRule::Any => (0, 0),
            RootRule::Unique => (1, 0),
            RootRule::AtMostTwo => (2, 0),
            RootRule::AtMostThree => (3, 0),
            RootRule::LeastHash => (4, 0),
            RootRule::Uniform(threshold) => (5, threshold),
        };
        let policies = [
            hash as usize,
            salting as usize,
            affine_output.into(),
            rule,
            threshold,
        ];
        let mut label = [0; 34];
        let (text, numbers) = label.split_at_mut(10);
        text.copy_from_slice(b"GeMSS sign");
        let values = self.numbers.to_row().into_iter().chain(policies);
        for (bytes, value) in numbers.as_chunks_mut().0.iter_mut().zip(values) {
            *bytes = (value as u16).to_le_bytes();
        }
        label
    }
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => f.pad(name),
            None => f.pad(&self.spelled_out()?),
        }
    }
}

impl FromStr for Parameters {
    type Err = ParameterError;

    fn from_str(name: &str) -> Result<Self, ParameterError> {
        let name = name.trim();
        let matches = |set: &&Self| set.name.is_some_and(|own| own.eq_ignore_ascii_case(name));
        if let Some(set) = Self::all().iter().find(matches) {
            return Ok(*set);
        }
        if let Ok(n) = number_after("fgemss-n", name) {
            return Self::fgemss(n);
        }
        let mut words = name.split('-');
        let mut row = [0; 7];
        for (number, prefix) in row.iter_mut().zip(PREFIXES) {
            *number = number_after(prefix, words.next().unwrap_or_default())?;
        }
        let mut variant = Variant::GEMSS;
        for word in words {
            match DEPARTURES
                .iter()
                .find(|(own, _)| own.eq_ignore_ascii_case(word))
            {
                Some((_, depart)) => depart(&mut variant),
                None => variant.root_rule = RootRule::Uniform(number_after(UNIFORM, word)?),
            }
        }
        Self::with_variant(Numbers::from_row(row), variant)
    }
}

fn number_after(prefix: &str, word: &str) -> Result<usize, ParameterError> {
    word.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .and_then(|(_, digits)| digits.parse().ok())
        .ok_or(ParameterError::UnknownName)
}
