//! Times one set: our backends and the peer's variants, in turns.

use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use gemss_benches::peer::{Peer, Sizes};
use gemss_benches::{Cost, Race, Timing};
use gf2n_simd::Backend;
use rand::{Rng, SeedableRng};

use crate::Options;
use crate::implementation::{BATCH, Fixture, Implementation, Library, Random};
use crate::sets::{Figures, Set};

const MESSAGE_BYTES: usize = 32;

/// Even a contender that takes seconds gets this many turns.
const LEAST_TURNS: usize = 3;

pub(crate) const METHOD: &str = "In CPU time, summed over any threads, on 32-byte messages. Key generation \
    ends with wire bytes; signing and verifying start from them. Signing is a mean, scaled to the \
    expected number of attempts where they can be counted (samples then counts \
    signatures of average luck). The rest are medians. Verifying cycles through 32 to 1024 distinct \
    signatures, or at least 3 of DualModeMS, whose prepared key is a loaded one. Prepared keys \
    and batches are compared with the peer's only verifier. The peer \
    is the fastest variant for each operation, timed in turns with ours.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Operation {
    Keygen,
    Sign,
    Verify,
    Prepared,
    Batch,
}

impl Operation {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Keygen => "Key generation",
            Self::Sign => "Signing",
            Self::Verify => "Verifying",
            Self::Prepared => "Verifying with a prepared key",
            Self::Batch => "Verifying in a batch of 1024",
        }
    }

    /// The figure that this operation is compared with.
    pub(crate) fn figure(self, [keygen, sign, verify]: Figures) -> f64 {
        match self {
            Self::Keygen => keygen,
            Self::Sign => sign,
            Self::Verify | Self::Prepared | Self::Batch => verify,
        }
    }

    fn is_verification(self) -> bool {
        !matches!(self, Self::Keygen | Self::Sign)
    }

    fn cost(self, timing: &Timing) -> Cost {
        match self {
            Self::Sign => timing.mean,
            _ => timing.median,
        }
    }
}

/// One operation of one set on one backend.
pub(crate) struct Record {
    pub(crate) set: &'static Set,
    pub(crate) operation: Operation,
    pub(crate) backend: Backend,
    pub(crate) cost: Cost,
    pub(crate) samples: f64,
    /// The fastest variant's name and cycles.
    pub(crate) peer: Option<(String, f64)>,
}

fn fixture(side: &dyn Implementation, signing_time: Option<Duration>) -> Fixture {
    let (mut fixture, mut random) = (Fixture::default(), Random::seed_from_u64(1));
    side.keygen(&mut random, &mut |public, secret| {
        (fixture.public_key, fixture.secret_key) = (public.into(), secret.into());
    });
    let start = Instant::now();
    let wants_more = |count: usize| match signing_time {
        Some(time) => count < side.least_signatures() || count < BATCH && start.elapsed() < time,
        // One gives the size.
        None => count == 0,
    };
    while wants_more(fixture.signed.len()) {
        let mut message = vec![0; MESSAGE_BYTES];
        random.fill_bytes(&mut message);
        let (signature, _) = side.sign(&fixture.secret_key, &message, &mut random);
        fixture.signed.push((message, signature));
    }
    fixture
}

/// Does the operation once, and returns how many units of work that was.
type Work<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// An implementation and the bytes that it works on.
#[derive(Clone, Copy)]
struct Side<'a> {
    name: &'a str,
    implementation: &'a dyn Implementation,
    fixture: &'a Fixture,
}

impl<'a> Side<'a> {
    fn work(self, operation: Operation) -> Option<Work<'a>> {
        let (side, fixture) = (self.implementation, self.fixture);
        let (check, units) = match operation {
            Operation::Keygen => return Some(self.keygen()),
            Operation::Sign => return Some(self.sign()),
            Operation::Verify => (side.verifier(fixture), 1),
            Operation::Prepared => (side.prepared_verifier(fixture)?, 1),
            Operation::Batch => (side.batch_verifier(fixture)?, BATCH),
        };
        let mut index = 0;
        Some(Box::new(move || {
            assert!(check(index), "{} refused a valid signature", self.name);
            index = (index + 1) % fixture.signed.len();
            units as f64
        }))
    }

    fn keygen(self) -> Work<'a> {
        let mut random = Random::seed_from_u64(1);
        Box::new(move || {
            self.implementation
                .keygen(&mut random, &mut |public, secret| {
                    black_box((public, secret));
                });
            1.0
        })
    }

    fn sign(self) -> Work<'a> {
        let (mut random, secret_key) = (Random::seed_from_u64(2), &self.fixture.secret_key);
        Box::new(move || {
            let mut message = [0; MESSAGE_BYTES];
            random.fill_bytes(&mut message);
            black_box(self.implementation.sign(secret_key, &message, &mut random)).1
        })
    }
}

fn load_peers(set: &'static Set, ours: &Fixture, options: &Options) -> io::Result<Vec<Library>> {
    let Some(folder) = &options.peers else {
        return Ok(Vec::new());
    };
    let sizes = Sizes {
        public_key: ours.public_key.len(),
        secret_key: ours.secret_key.len(),
        signature: ours.signed[0].1.len(),
    };
    // SAFETY: the user names the folder as one of such libraries, and there is only this thread.
    let peers = unsafe { Peer::load_variants(folder, set.name, sizes) }?;
    for peer in peers
        .iter()
        .filter(|peer| !peer.takes_source() && set.attempts.is_some())
    {
        eprintln!(
            "{} has no set_randombytes: its signing is a plain mean",
            peer.name()
        );
    }

    Ok(peers
        .into_iter()
        .map(|peer| Library { peer, set })
        .collect())
}

/// Times the chosen operations of `set`.
pub(crate) fn measure(set: &'static Set, options: &Options) -> io::Result<Vec<Record>> {
    let (verifications, others): (Vec<Operation>, _) = options
        .operations
        .iter()
        .partition(|operation| operation.is_verification());
    let signing_time = (!verifications.is_empty()).then_some(options.seconds);
    let shared = fixture(&*(set.ours)(set.name, Backend::current()), signing_time);

    let libraries = load_peers(set, &shared, options)?;
    let own_fixture = |library| (!set.shares_keys).then(|| fixture(library, signing_time));
    let own_fixtures: Vec<_> = libraries
        .iter()
        .map(|library| own_fixture(library))
        .collect();
    let peers: Vec<Side<'_>> = (libraries.iter().zip(&own_fixtures))
        .map(|(library, own)| Side {
            name: library.peer.name(),
            implementation: library,
            fixture: own.as_ref().unwrap_or(&shared),
        })
        .collect();
    let ours: Vec<_> = (options.backends.iter())
        .map(|&backend| (backend, (set.ours)(set.name, backend)))
        .collect();

    // The kinds of verification share one race, and so one timing of the peer.
    let races = others.chunks(1).chain([&verifications[..]]);
    let mut records = Vec::new();
    for operations in races.filter(|operations| !operations.is_empty()) {
        let peer_operation = match operations[0].is_verification() {
            true => Operation::Verify,
            false => operations[0],
        };
        let mut race = Race::new().at_least_turns(LEAST_TURNS);
        for work in peers.iter().filter_map(|peer| peer.work(peer_operation)) {
            race = race.enter_counted(work);
        }
        let mut entered = Vec::new();
        for &operation in operations {
            for (backend, implementation) in &ours {
                let side = Side {
                    name: backend.name(),
                    implementation: &**implementation,
                    fixture: &shared,
                };
                if let Some(work) = side.work(operation) {
                    race = race.enter_counted(work);
                    entered.push((operation, *backend));
                }
            }
        }

        let timings = race.run(options.seconds);
        let (peer_timings, our_timings) = timings.split_at(peers.len());
        let fastest = (peers.iter().zip(peer_timings))
            .map(|(peer, timing)| (peer.name.to_owned(), peer_operation.cost(timing).cycles))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        for ((operation, backend), timing) in entered.into_iter().zip(our_timings) {
            records.push(Record {
                set,
                operation,
                backend,
                cost: operation.cost(timing),
                samples: timing.units,
                peer: fastest.clone(),
            });
        }
    }
    Ok(records)
}
