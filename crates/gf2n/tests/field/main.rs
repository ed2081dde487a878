//! Every backend against a bit-by-bit model.

mod bulk;
mod lone;
mod model;
mod moduli;
mod processes;
mod slices;
mod typed;
