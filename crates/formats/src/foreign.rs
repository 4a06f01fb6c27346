//! Other programs' data, which would otherwise be tried as a table.

use crate::{
    NoteKind,
    detect::{EXPORT, Job},
    table::html,
};

/// By its opening alone, so that a file which is cut off, or has an object on each line, is known too.
pub(crate) fn is_json(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    match [signs.next(), signs.next()] {
        [Some('{'), Some('}')] | [Some('['), Some('{' | '"' | ']')] => true,
        [Some('['), Some('[')] => !signs.next().is_some_and(char::is_alphabetic),
        [Some('{'), Some('"')] => signs.skip_while(|&c| c != '"').nth(1) == Some(':'),
        _ => false,
    }
}

/// A web page may be XML too.
pub(crate) fn is_xml(text: &str) -> bool {
    let text = text.trim();
    let Some(rest) = text.strip_prefix('<') else { return false };
    let root = rest.split(|c: char| c == '>' || c.is_whitespace()).next().unwrap_or_default();
    if root != "?xml" {
        return text.ends_with(&format!("</{root}>")) && !html::is_html(text);
    }
    let is_of_a_page = |tag: &str| {
        let name = tag.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        crate::fields::is_one_of(name, &["html", "tr"])
    };
    !text.split('<').any(is_of_a_page)
}

impl Job<'_> {
    pub(crate) fn other_json(&mut self, text: &str) {
        let start = &text[..text.floor_char_boundary(500)];
        let (cause, hint) = if start.contains("\"wallchart_backup\"") {
            ("this is a Wallchart backup, not a results file", "restore it in the app")
        } else {
            ("this is another program's own data (JSON), which Wallchart cannot read", EXPORT)
        };
        self.notes.error(NoteKind::UnknownFormat, cause).hint(hint);
    }

    pub(crate) fn other_xml(&mut self) {
        let cause = "this is another program's own data (XML), which Wallchart cannot read";
        self.notes.error(NoteKind::UnknownFormat, cause).hint(EXPORT);
    }
}
