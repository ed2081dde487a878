//! What the comparison benchmarks share: interleaved timing, tables, and a loader for C peers.
//!
//! ```
//! use std::hint::black_box;
//! use std::time::Duration;
//!
//! use gemss_benches::{Cell, Format, Race, Report, Table};
//!
//! let timings = Race::new()
//!     .enter(|| black_box(3.0_f64).sqrt())
//!     .enter(|| black_box(3.0_f64).powf(black_box(0.5)))
//!     .run(Duration::from_millis(5));
//! let (sqrt, powf) = (timings[0].median.cycles, timings[1].median.cycles);
//!
//! let mut table = Table::new("Square roots", ["input", "sqrt", "powf", "gain"]);
//! table.push(["3".into(), Cell::Cycles(sqrt), Cell::Cycles(powf), Cell::Ratio(powf / sqrt)]);
//! println!("{}", Report::new([table]).render(Format::from_args()));
//! ```

mod clock;
mod machine;
#[cfg(feature = "ntl")]
pub mod ntl;
pub mod peer;
mod race;
mod table;

pub use clock::core_hertz;
pub use machine::Machine;
pub use race::{Cost, Race, Timing};
pub use table::{Cell, Format, Report, Table};
