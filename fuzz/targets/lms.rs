//! The JSON of the ECF's League Management System.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wallchart_fuzz::check(
    r#"[{"title":"","header":"#,
    bytes
));
