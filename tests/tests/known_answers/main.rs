//! Stored answers: those of the reference implementations, and this project's own.

mod dual_mode_reference;
mod gemss_pinned;
mod gemss_reference;
mod gui_reference;
