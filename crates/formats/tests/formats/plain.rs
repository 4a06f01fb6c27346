//! The app's short way of reading must never differ from the long one.

use walkdir::WalkDir;
use wallchart_formats::{Options, PlainFile, read, sheet_kind};

#[test]
fn a_plain_file_reads_as_any_other_does() {
    let fixtures = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures"));
    let (options, mut counts) = (Options { with_rows: true, ..Options::default() }, [0, 0]);
    for file in fixtures.into_iter().flatten().filter(|file| file.path().is_file()) {
        let (name, saved) =
            (file.file_name().to_string_lossy(), std::fs::read(file.path()).unwrap());
        let with_mark = [b"\xEF\xBB\xBF", &saved[..]].concat();
        for bytes in [&saved[..], &with_mark, &saved[..saved.len() / 2], b"", b"%PDF-1.4"] {
            let plain = PlainFile::of(bytes, &options);
            counts[usize::from(plain.is_some())] += 1;
            if let Some(plain) = plain {
                assert_eq!(plain.read(&name, &options), read(&name, bytes, &options), "{name}");
                assert_eq!(plain.sheet_kind(), sheet_kind(bytes), "{name}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
