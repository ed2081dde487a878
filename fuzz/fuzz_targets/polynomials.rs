#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gemss_tests::checks::polynomials(data));
