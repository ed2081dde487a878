//! Stored answers: those of the reference implementations, and this project's own.

mod gemss_reference;
