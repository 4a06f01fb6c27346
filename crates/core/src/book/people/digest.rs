//! A withheld name as a salted digest, for a file that others may see.
//!
//! It cannot be read, but it can be checked against a guess, which is how the name is found again.

use sha2::{Digest, Sha256};

use crate::people::Name;

const MARK: &str = "sha256:";

/// What to store in place of a name, key or code. A digest stays as it is.
pub fn digest_of(text: &str, salt: u64) -> String {
    if is_digest(text) { text.to_owned() } else { salted(text, &format!("{salt:016x}")) }
}

/// Whether an entry among the withheld names, plain or a digest, stands for this text. Order, case,
/// accents and punctuation do not count.
pub fn stands_for(entry: &str, text: &str) -> bool {
    match entry.strip_prefix(MARK).and_then(|rest| rest.split_once(':')) {
        Some((salt, _)) => entry == text || salted(text, salt) == entry,
        None => canonical(entry) == canonical(text),
    }
}

pub(super) fn is_digest(text: &str) -> bool {
    text.starts_with(MARK)
}

fn salted(text: &str, salt: &str) -> String {
    format!("{MARK}{salt}:{:x}", Sha256::digest(format!("{salt}:{}", canonical(text))))
}

/// Stored digests rest on this, so it must give the same for ever. A person's key stays whole,
/// since it tells namesakes apart.
fn canonical(text: &str) -> String {
    let is_key = |text: &str| {
        text.contains('-')
            && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    };
    if is_key(text.trim()) { text.trim().to_owned() } else { Name::new(text).key.into() }
}

#[test]
fn a_stored_digest_fits_its_name_for_ever() {
    let stored =
        "sha256:0000000000000007:535e24bd9c1dc28c10e976d49e793250817cfb5fcca1771ed1dedc79b5a125a6";
    assert_eq!(digest_of("Müller, Zoë", 7), stored);
    assert!(stands_for(stored, "ZOE MULLER") && !stands_for(stored, "Zoe Miller"));
}
