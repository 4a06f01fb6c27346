//! The address of an event's pages, which players' phones are to open.

use super::{ChangeError, ChangeInProgress, Done};

/// In bytes. The QR code of a longer one is too fine to be read across a room.
const LONGEST: usize = 300;

impl ChangeInProgress<'_> {
    pub(super) fn set_web_address(&mut self, typed: &str) -> Done {
        let address = (!typed.trim().is_empty()).then(|| in_full(typed.trim())).transpose()?;
        self.draft.details.web_address.clone_from(&address);
        Ok(address.map_or("The web address is removed.".to_owned(), |address| {
            format!("The web address is now {address}.")
        }))
    }
}

/// With its `https://`, without which some phones take it for plain text.
fn in_full(typed: &str) -> Result<String, ChangeError> {
    let (stated, rest) = match typed.split_once("://") {
        Some((scheme, rest)) if !scheme.contains('/') => (Some(scheme.to_ascii_lowercase()), rest),
        _ => (None, typed),
    };
    let host = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_label = |label: &str| {
        !label.is_empty() && label.chars().all(|it| it.is_alphanumeric() || it == '-' || it == '_')
    };
    // A laptop that serves the hall goes by its number, and has no certificate.
    let is_numbered = name.chars().all(|it| it.is_ascii_digit() || it == '.');
    let scheme = stated.as_deref().unwrap_or(if is_numbered { "http" } else { "https" });
    let is_address = matches!(scheme, "http" | "https")
        && name.split('.').all(is_label)
        && (name.contains('.') || stated.is_some())
        && port.parse::<u16>().is_ok()
        && !rest.contains(|it: char| it.is_whitespace() || it.is_control() || it == '\\');
    let address = format!("{scheme}://{rest}");
    if address.len() > LONGEST {
        Err(ChangeError(format!("A web address may have at most {LONGEST} characters.")))
    } else if is_address {
        Ok(address)
    } else {
        Err(ChangeError(format!(
            "“{typed}” is not an address that a phone can open. Copy it from the top of your \
             browser, with the site open on the web."
        )))
    }
}

#[test]
fn an_address_is_completed_or_refused() {
    for (typed, address) in [
        ("example.org/congress", "https://example.org/congress"),
        ("HTTP://example.org/A?b=c", "http://example.org/A?b=c"),
        ("192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("http://laptop:8000/", "http://laptop:8000/"),
    ] {
        assert_eq!(in_full(typed).unwrap(), address);
    }
    let long = format!("example.org/{}", "a".repeat(LONGEST));
    let refused = ["congress", "our site.org", "ann@example.org", "file:///C:/site/index.html"];
    for typed in refused.into_iter().chain([r"C:\site\index.html", "https://", "a..org", &long]) {
        assert!(in_full(typed).is_err(), "{typed}");
    }
}
