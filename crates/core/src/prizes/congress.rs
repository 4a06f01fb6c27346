//! The prize lists of several sections.

use super::{Class, PrizeList};
use crate::{SpecError, people::folded};

impl PrizeList {
    /// Reads one section's list from a text for a whole congress. The lines under a heading such as
    /// `[Major]` are for that section, and those before any heading are for all. `None` if that
    /// leaves this one nothing.
    ///
    /// # Errors
    /// If a line is faulty, or a heading is not one of the `sections`.
    pub fn of_section(
        text: &str,
        section: &str,
        sections: &[&str],
    ) -> Result<Option<Self>, SpecError> {
        let (mut own, mut is_own, mut has_headings) = (String::new(), true, false);
        // Other sections' lines are left empty, so that a fault has the number of its line.
        for line in text.trim_start_matches('\u{feff}').lines() {
            for part in super::parts_of(line) {
                let headed = part.trim_start().strip_prefix('[').and_then(|it| it.split_once(']'));
                if let Some((name, _)) = headed {
                    let is_named = |other: &str| folded(other.trim()) == folded(name.trim());
                    if !sections.iter().any(|other| is_named(other)) {
                        return Err(SpecError::unknown("section", name, sections));
                    }
                    (is_own, has_headings) = (is_named(section), true);
                }
                own.extend(is_own.then_some(headed.map_or(part, |it| it.1)));
            }
            own.push('\n');
        }
        match has_headings && own.chars().all(|letter| letter.is_whitespace() || letter == ';') {
            true => Ok(None),
            false => own.parse().map(Some),
        }
    }

    /// The same without the prizes for the whole congress that another section's list has already.
    ///
    /// # Errors
    /// If the two lists give such a prize different amounts.
    pub fn without_those_of(mut self, earlier: &Self) -> Result<Self, SpecError> {
        let mut kept = Vec::new();
        for class in self.classes {
            let is_repeat = |other: &&Class| class.is_for_congress() && other.has_terms_of(&class);
            match earlier.classes.iter().find(is_repeat) {
                None => kept.push(class),
                Some(other) if other.prizes == class.prizes => {}
                Some(_) => {
                    return Err(SpecError(
                        "Two sections give different amounts for the team prize of the whole \
                         congress. Keep it in one list, or add \"in this section\" to each."
                            .to_owned(),
                    ));
                }
            }
        }
        self.classes = kept;
        Ok(self)
    }
}
