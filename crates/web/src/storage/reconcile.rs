//! What becomes of an event that two tabs have changed at once. Neither change may be lost.

use std::rc::Rc;

use wallchart_core::event::Event;

use super::StoredEvent;
use crate::history;

/// What is to be stored; and in a conflict, this tab's version under another id.
pub type Reconciled = (Option<Rc<StoredEvent>>, Option<Rc<StoredEvent>>);

/// `base` is what this tab last knew to be stored. `None` is no record.
pub fn reconcile([base, ours, theirs]: [Option<Rc<StoredEvent>>; 3], now: u64) -> Reconciled {
    if ours == base {
        return (theirs, None);
    }
    let (ours, theirs) = match (ours, theirs) {
        (Some(ours), Some(theirs)) => (ours, theirs),
        (ours, theirs) => return (ours.or(theirs), None),
    };
    // Without a base, both tabs opened one file, and whichever has not changed it still has that.
    let untouched = [&ours, &theirs].into_iter().find(|record| record.is_untouched());
    let base = base.as_ref().or(untouched).or((ours.event == theirs.event).then_some(&ours));
    let merged = base.and_then(|base| Event::merge(&base.event, &ours.event, &theirs.event));
    let Some((event, base)) = merged.zip(base) else {
        let mut copy = ours.copy(now);
        (copy.source, copy.added) = ("Your version, when two tabs disagreed".to_owned(), now);
        return (Some(theirs), Some(Rc::new(copy)));
    };
    let mut merged = theirs.holding(event);
    if theirs.notes == base.notes {
        Rc::make_mut(&mut merged).notes.clone_from(&ours.notes);
    }
    let summary = Some(ours.done.summary_beyond(&base.done)).filter(|text| !text.is_empty());
    let summary = summary.as_deref().unwrap_or("A change was undone.");
    let merged = history::make(summary, vec![(Some(&theirs), merged)], now).pop();
    // An event that one tab is working on is not removed by the other.
    let removed = match (ours.removed == base.removed, &merged) {
        (true, Some(_)) => ours.removed,
        (true, None) => theirs.removed,
        (false, _) => ours.removed.filter(|_| theirs.event == base.event),
    };
    let merged = merged.unwrap_or(theirs);
    (Some(if merged.removed == removed { merged } else { merged.removed_at(removed) }), None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        history::tests::{at, stepped},
        storage::stored_event::tests::record,
    };

    fn versions() -> [Rc<StoredEvent>; 3] {
        let base = Rc::new(record("Open", 0));
        let [ours, theirs] = ["Hall", "Barn"].map(|venue| stepped(&base, at(&base, venue)));
        [base, ours, theirs]
    }

    #[test]
    fn a_tab_that_changed_nothing_takes_the_others_version() {
        let [base, _, theirs] = versions().map(Some);
        assert_eq!(reconcile([base.clone(), base, theirs.clone()], 9), (theirs, None));
    }

    #[test]
    fn a_conflict_keeps_both_whether_or_not_there_is_a_base() {
        let [base, ours, theirs] = versions();
        for base in [Some(base), None] {
            let (kept, copy) = reconcile([base, Some(ours.clone()), Some(theirs.clone())], 9);
            assert_eq!((kept.unwrap(), &copy.unwrap().event), (theirs.clone(), &ours.event));
        }
    }

    #[test]
    fn a_change_outlasts_removal_and_deletion_by_the_other_tab() {
        let [base, changed, _] = versions();
        for gone in [Some(base.removed_at(Some(5))), None] {
            for [ours, theirs] in
                [[gone.clone(), Some(changed.clone())], [Some(changed.clone()), gone]]
            {
                let (kept, copy) = reconcile([Some(base.clone()), ours, theirs], 9);
                let kept = kept.unwrap();
                assert_eq!((&kept.event, kept.removed, copy), (&changed.event, None, None));
            }
        }
    }
}
