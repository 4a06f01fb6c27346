//! The ECF's results file: fields, blocks and tables.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    wallchart_fuzz::check("#EVENT DETAILS\n#EVENT NAME=Fuzz\n", bytes);
});
