//! GeMSS and the sets derived from it, through the public interface.

mod dual_mode;
mod estimates;
mod gui;
mod interface;
mod parameters;
mod policies;
mod toys;

use gemss::Parameters;
use gemss::runtime::SigningKey;
use gemss_tests::seeded_rng;

fn set(name: &str) -> Parameters {
    name.parse()
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn key(parameters: Parameters, seed: u8) -> SigningKey {
    SigningKey::generate(parameters, &mut seeded_rng(seed))
}
