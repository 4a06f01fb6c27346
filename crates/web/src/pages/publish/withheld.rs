//! A name that is withheld on one site is withheld on every other that this browser makes.

use super::stored;
use crate::{
    storage::{books, stored_event::is_sample},
    workers::book,
};

/// The names withheld on all sites but that of this book, or with `None` that of the loose events.
pub async fn elsewhere(own: Option<&str>) -> Result<Vec<String>, String> {
    let mut names = if own.is_some() { stored::load()?.hidden } else { Vec::new() };
    for label in books::labels().await.unwrap_or_default() {
        let is_other = label.removed.is_none() && !is_sample(&label.id) && Some(&*label.id) != own;
        if is_other && let Some((label, text)) = books::load(&label.id).await? {
            let contents = book::contents(label.name, &text).await.map_err(|cause| {
                format!("A rating list may withhold some names, but cannot be read. {cause}")
            })?;
            names.extend(contents.withheld);
        }
    }
    Ok(names)
}
