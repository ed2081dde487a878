#![doc = include_str!("../README.md")]

mod boundary;
mod operations;
mod random;

use core::ffi::{c_int, c_ulonglong};

use gemss::{ParameterSet, Parameters};

/// Exports the five functions of each set. The caller of each keeps the contract in `gemss.h`, which
/// is what the functions in `operations` ask.
macro_rules! export_sets {
    ($($prefix:ident: $set:ident,)*) => {
        /// The C prefix and the parameters of each exported set. The headers are made from it.
        pub const SETS: &[(&str, Parameters)] = &[$((stringify!($prefix), gemss::$set::PARAMETERS)),*];

        $(const _: () = {
            const SET: &Parameters = &gemss::$set::PARAMETERS;
            export!($prefix, crypto_sign_keypair(pk: *mut u8, sk: *mut u8));
            export!($prefix, crypto_sign(
                sm: *mut u8, smlen: *mut c_ulonglong, m: *const u8, mlen: c_ulonglong, sk: *const u8
            ));
            export!($prefix, crypto_sign_open(
                m: *mut u8, mlen: *mut c_ulonglong, sm: *const u8, smlen: c_ulonglong, pk: *const u8
            ));
            export!($prefix, crypto_sign_signature(
                sig: *mut u8, siglen: *mut usize, m: *const u8, mlen: usize, sk: *const u8
            ));
            export!($prefix, crypto_sign_verify(
                sig: *const u8, siglen: usize, m: *const u8, mlen: usize, pk: *const u8
            ));
        };)*
    };
}

macro_rules! export {
    ($prefix:ident, $function:ident($($argument:ident: $type:ty),*)) => {
        #[unsafe(export_name = concat!(stringify!($prefix), "_", stringify!($function)))]
        unsafe extern "C" fn $function($($argument: $type),*) -> c_int {
            // SAFETY: the C caller keeps the contract in `gemss.h`.
            boundary::status(&|| unsafe { operations::$function(SET, $($argument),*) })
        }
    };
}

export_sets! {
    gemss128: Gemss128,
    gemss192: Gemss192,
    gemss256: Gemss256,
    bluegemss128: BlueGemss128,
    bluegemss192: BlueGemss192,
    bluegemss256: BlueGemss256,
    redgemss128: RedGemss128,
    redgemss192: RedGemss192,
    redgemss256: RedGemss256,
    whitegemss128: WhiteGemss128,
    whitegemss192: WhiteGemss192,
    whitegemss256: WhiteGemss256,
    cyangemss128: CyanGemss128,
    cyangemss192: CyanGemss192,
    cyangemss256: CyanGemss256,
    magentagemss128: MagentaGemss128,
    magentagemss192: MagentaGemss192,
    magentagemss256: MagentaGemss256,
    fgemss128: FGemss128,
    fgemss192: FGemss192,
    fgemss256: FGemss256,
    inner_dualmodems128: InnerDualModeMs128,
    inner_dualmodems192: InnerDualModeMs192,
    inner_dualmodems256: InnerDualModeMs256,
}
