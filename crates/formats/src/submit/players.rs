//! The players' ids and names, as a federation is to have them.

use std::collections::BTreeMap;

use wallchart_core::{
    event::{Event, Issuer, Player},
    people::with_surname_first,
};

use super::{
    Federation, Finding, ascii,
    details::{CODES, NAMES},
    form::Form,
};
use crate::whose::{id_of, unclaimed_id};

/// Where an id of unknown issuer could be the one that is wanted, asks whose it is.
pub(super) fn settle_ids(form: &mut Form) {
    let wanted = form.federation.issuer();
    let is_open =
        |player: &Player| id_of(player, wanted).is_none() && unclaimed_id(player).is_some();
    if !form.sections.iter().flat_map(Event::players).any(is_open) {
        return;
    }
    let answer = form.ask(CODES, None).text;
    let Some(issuer) = Issuer::ALL.into_iter().find(|it| Some(it.key()) == answer.as_deref())
    else {
        return;
    };
    for section in &mut form.sections {
        let mut draft = section.to_draft();
        for player in &mut draft.players {
            if let Some(id) = unclaimed_id(player).map(str::to_owned) {
                player.ids.entry(issuer).or_insert(id);
            }
        }
        *section = draft.validate().unwrap_or_else(|_| section.clone());
    }
}

impl Form {
    pub(super) fn players(&self, sections: &[usize]) -> Vec<Player> {
        sections.iter().flat_map(|&at| self.sections[at].players()).cloned().collect()
    }

    /// A finding on the players who lack this federation's id.
    pub(super) fn lacking_ids(
        &self,
        players: &[Player],
        text: &str,
        mend: &str,
    ) -> Option<Finding> {
        let issuer = self.federation.issuer();
        let lacking = || players.iter().filter(|player| id_of(player, issuer).is_none());
        let finding = Finding::new(text).mend(mend).about(lacking().map(|it| &it.name))?;
        let Some(id) = lacking().find_map(unclaimed_id) else { return Some(finding) };
        let mend = format!(
            "{mend} The results do not say who issued IDs such as {id}, so they are not sent. If \
             they are {}s, say so.",
            issuer.id_name()
        );
        Some(finding.mend(mend).settled_by(CODES.key, issuer.key()))
    }

    /// Refuses an id that is not of this federation's `shape`, and one that two players of a section have.
    pub(super) fn check_ids(&mut self, sections: &[usize], shape: &str, fits: fn(&str) -> bool) {
        let (issuer, mut wrong, mut shared) = (self.federation.issuer(), Vec::new(), Vec::new());
        for section in sections.iter().map(|&at| &self.sections[at]) {
            let mut holders = BTreeMap::new();
            for player in section.players() {
                let (Some(id), name) = (id_of(player, issuer), &player.name) else { continue };
                wrong.extend((!fits(id)).then(|| format!("{name} ({id})")));
                let other = holders.insert(id.to_uppercase(), name);
                shared.extend(other.map(|other| format!("{other} and {name} ({id})")));
            }
        }
        let (noun, list) = (issuer.id_name(), self.federation);
        let mend =
            format!("Look each player up on {list}’s rating list, and correct their {noun}.");
        self.fault(Finding::new(format!("These {noun}s are not {shape}")).mend(&mend).about(wrong));
        self.fault(
            Finding::new(format!("Two players have the same {noun}")).mend(mend).about(shared),
        );
    }

    /// Each name as `Surname, Forename`, in ASCII and no longer than `longest`. It lists those that
    /// this alters.
    pub(super) fn names(&mut self, players: &[Player], longest: usize) -> BTreeMap<String, String> {
        let names =
            BTreeMap::from_iter(players.iter().map(|it| (it.name.clone(), ascii(&it.name))));
        let is_unordered = |name: &String| !name.contains(',') && name.contains(' ');
        let order = names.values().any(is_unordered).then(|| self.ask(NAMES, None).text).flatten();
        let (mut unordered, mut single, mut respelt) = (Vec::new(), Vec::new(), Vec::new());
        let mut sent = BTreeMap::new();
        for (written, name) in names {
            let mut name = match name.split_once(',').map(|(a, b)| (a.trim(), b.trim())) {
                Some((only, "") | ("", only)) => only.to_owned(),
                Some((surname, rest)) => format!("{surname}, {rest}"),
                None if is_unordered(&name) && order.is_none() => {
                    unordered.push(written);
                    continue;
                }
                None => with_surname_first(&name, order.as_deref() == Some("last")).unwrap_or(name),
            };
            // FIDE's list has people with one name.
            if !name.contains(',') && (self.federation != Federation::Fide || name.is_empty()) {
                single.push(written.clone());
            }
            name.truncate(longest);
            if name.replace(' ', "") != written.replace(' ', "") {
                respelt.push(format!("{written} → {}", name.trim_end()));
            }
            sent.insert(written, name.trim_end().to_owned());
        }
        let finding = Finding::new("It is not known which is the surname in these names")
            .mend("Say whether it is first or last, or write each as “Surname, Forename”.");
        self.fault(finding.settled_by(NAMES.key, NAMES.example).about(unordered));
        let finding = Finding::new("These players need both a surname and a forename");
        self.fault(finding.mend("Write each as “Surname, Forename”.").about(single));
        let text = format!("These names are written differently in {}’s file", self.federation);
        self.warn(Finding::new(text).about(respelt));
        sent
    }
}
