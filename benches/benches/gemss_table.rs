//! The exhaustive table of the GeMSS specification, QUARTZ and MQsoft's Gui, beside the published
//! figures. Arguments keep only the sets whose names contain them all.

use std::time::Duration;

use gemss::runtime::{SigningKey, VerifyingKeyRef};
use gemss::{EXHAUSTIVE_TABLE, Parameters};
use gemss_benches::{Cell, Cost, Format, Race, Report, Table};

const BUDGET: Duration = Duration::from_millis(100);
const SIGNATURES: usize = 32;

/// MQsoft's cycles on Skylake, from Table 32 of its paper.
const GUI_CYCLES: [(&str, [f64; 3]); 5] = [
    ("mqsoft-gui184", [48.6e6, 16.7e6, 81e3]),
    ("mqsoft-gui185", [48.9e6, 13.1e6, 81e3]),
    ("mqsoft-gui312", [307e6, 285e6, 126e3]),
    ("mqsoft-gui313", [310e6, 260e6, 128e3]),
    ("mqsoft-gui448", [1340e6, 4390e6, 327e3]),
];

/// MQsoft's seconds, from its slides.
const QUARTZ_SECONDS: [f64; 3] = [2.0e-3, 20e-3, 6.4e-6];

/// Key generation, signing from the seed, and verification from the wire key.
fn measure(set: Parameters) -> [Cost; 3] {
    let seed = vec![1; set.secret_key_len()];
    let from_seed = || SigningKey::from_bytes(set, &seed).unwrap();
    let mut rng = gemss::kat::Drbg::new(&[2; _]);
    let mut signed = Vec::new();
    let mut sign = || {
        let message = [signed.len() as u8; 32];
        let (signature, attempts) = from_seed()
            .sign_counting_attempts(&mut rng, &message)
            .unwrap();
        signed.push((message, signature));
        attempts as f64 / set.expected_attempts()
    };
    let keygen = Race::new()
        .enter(|| from_seed().verifying_key())
        .at_least_turns(5)
        .run(BUDGET);
    let signing = Race::new()
        .enter_counted(&mut sign)
        .at_least_turns(SIGNATURES)
        .run(BUDGET);

    let (public, mut pairs) = (from_seed().verifying_key(), signed.iter().cycle());
    let verify = || {
        let (message, signature) = pairs.next().unwrap();
        let key = VerifyingKeyRef::new(set, public.as_bytes()).unwrap();
        key.verify(message, signature).unwrap();
    };
    [
        keygen[0].median,
        signing[0].mean,
        Race::new().enter(verify).run(BUDGET / 4)[0].median,
    ]
}

fn table(
    title: &str,
    rows: impl IntoIterator<Item = (Parameters, [f64; 3])>,
    unit: fn(Cost) -> f64,
    cell: fn(f64) -> Cell,
) -> Table {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let columns = ["keygen", "sign", "verify"]
        .into_iter()
        .flat_map(|step| ["", " published", " gain"].map(|suffix| format!("{step}{suffix}")));
    let mut table = Table::new(title, ["set".to_owned()].into_iter().chain(columns));
    for (set, published) in rows {
        let name = set.to_string();
        if words.iter().all(|word| name.contains(word)) {
            let figures = measure(set).map(unit).into_iter().zip(published);
            let cells = figures
                .flat_map(|(ours, theirs)| [cell(ours), cell(theirs), Cell::Ratio(theirs / ours)]);
            table.push([name.as_str().into()].into_iter().chain(cells));
        }
    }
    table
}

fn main() {
    let named = |(name, figures): (&str, [f64; 3])| (name.parse().unwrap(), figures);
    let exhaustive = EXHAUSTIVE_TABLE.iter().map(|row| {
        (
            row.parameters,
            [row.keygen_cycles, row.sign_cycles, row.verify_cycles],
        )
    });
    let quartz = [named(("quartz", QUARTZ_SECONDS))];
    let mut report = Report::new([
        table(
            "The exhaustive table",
            exhaustive,
            |cost| cost.cycles,
            Cell::Cycles,
        ),
        table(
            "MQsoft's Gui",
            GUI_CYCLES.map(named),
            |cost| cost.cycles,
            Cell::Cycles,
        ),
        table("QUARTZ", quartz, |cost| cost.seconds, Cell::Seconds),
    ]);
    report.notes.push(
        "The published figures are MQsoft's, from another processor. Signing starts from the seed, \
         and is a mean over at least 32 signatures, scaled to the expected number of attempts."
            .to_owned(),
    );
    println!("{}", report.render(Format::from_args()));
}
