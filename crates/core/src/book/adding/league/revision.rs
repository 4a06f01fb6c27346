//! What a file does to the book's version of its league, with the words for it.

use super::{
    merge::rules_with,
    versions::{NEW, OLD, Update, Versions},
};
use crate::{
    book::{BookError, adding::differences::first_few},
    event::{Event, MatchCard, Penalty, TeamPlay, TeamRules},
    words::listed,
};

/// What a file does to the book's version of its league.
pub(super) struct Revision {
    /// That version's number.
    pub number: usize,
    pub event: Event,
    /// Each of these is some phrases.
    pub adds: Vec<String>,
    pub lacks: Vec<String>,
    pub differences: Vec<String>,
    pub is_whole: bool,
}

impl Revision {
    pub fn new(number: usize, versions: &Versions, replaces: bool) -> Result<Self, BookError> {
        let event = versions.merged(replaces)?;
        Ok(Self {
            number,
            adds: additions(versions, &event),
            lacks: omissions(versions),
            differences: first_few(versions.differences().into_iter()),
            is_whole: versions.is_whole(),
            event,
        })
    }

    /// Whether the file is the whole league, and yet lacks something.
    pub fn loses(&self) -> bool {
        self.is_whole && !self.lacks.is_empty()
    }

    pub fn in_words(&self) -> String {
        let mut parts = self.differences.clone();
        parts.extend((!self.adds.is_empty()).then(|| format!("it has {}", listed(&self.adds))));
        parts.extend(self.loses().then(|| format!("it lacks {}", listed(&self.lacks))));
        if parts.is_empty() { "no result differs.".to_owned() } else { parts.join("; ") + "." }
    }
}

fn phrases<const N: usize>(counts: [(usize, &str, &str); N]) -> Vec<String> {
    let phrase = |(count, one, many)| format!("{count} {}", if count == 1 { one } else { many });
    counts.into_iter().filter(|it| it.0 > 0).map(phrase).collect()
}

/// What a table is worked out by. The rest only helps to make fixtures, and few files give it.
fn rules_of_table(rules: &TeamRules) -> impl PartialEq + use<> {
    let TeamRules { scoring, primary, unfinished, level_match, promoted, relegated, .. } = *rules;
    (scoring, primary, unfinished, level_match, promoted, relegated, rules.tiebreaks.clone())
}

/// What `merged` has that the book had not.
fn additions(versions: &Versions, merged: &Event) -> Vec<String> {
    let (Some(play), [_, old]) = (merged.team_play(), versions.plays) else { return Vec::new() };
    let fixtures =
        |event: &Event| event.match_cards().iter().filter(|card| !card.has_result()).count();
    let results = versions.results_only_in(NEW) + versions.count(Update::Fuller);
    let is_earlier = versions.is_earlier();
    let new_fixtures = versions.only_in(NEW).len() - versions.results_only_in(NEW);
    let played = versions
        .pairs()
        .filter(|&(same, _)| versions.cards(same).map(MatchCard::has_result) == [true, false])
        .count();
    let cancelled =
        (fixtures(versions.events[OLD]) + new_fixtures).saturating_sub(fixtures(merged) + played);
    let changed =
        if is_earlier { 0 } else { new_fixtures + cancelled + versions.count(Update::Rearranged) };
    let is_taken = |it: &&Penalty| {
        play.penalties.iter().any(|kept| {
            (&kept.reason, kept.match_points, kept.game_points)
                == (&it.reason, it.match_points, it.game_points)
        })
    };
    let withdrawn = |play: &TeamPlay| play.teams.iter().filter(|team| team.withdrawn).count();
    let mut phrases = phrases([
        (results, "new result", "new results"),
        (versions.other_games_only_in(NEW).len(), "other game", "other games"),
        (changed, "change to the fixtures", "changes to the fixtures"),
        (
            versions.penalties_only_in(NEW).into_iter().filter(is_taken).count(),
            "new penalty",
            "new penalties",
        ),
        (play.byes.len().saturating_sub(old.byes.len()), "new bye", "new byes"),
    ]);
    let has_other_teams = (play.teams.len(), withdrawn(play)) != (old.teams.len(), withdrawn(old));
    phrases.extend(has_other_teams.then(|| "a change to the teams".to_owned()));
    phrases.extend(
        (rules_of_table(&play.rules) != rules_of_table(&old.rules))
            .then(|| "different rules for the table".to_owned()),
    );
    phrases
}

/// What the book has that the file has not.
fn omissions(versions: &Versions) -> Vec<String> {
    let [new, old] = versions.plays.map(|play| &play.rules);
    let mut phrases = phrases([
        (versions.lacking(), "result", "results"),
        (versions.other_games_only_in(OLD).len(), "other game", "other games"),
        (versions.penalties_only_in(OLD).len(), "penalty", "penalties"),
    ]);
    let lacks_rules = rules_of_table(&rules_with(new, old)) != rules_of_table(new);
    phrases.extend(lacks_rules.then(|| "some rules for the table".to_owned()));
    phrases
}
