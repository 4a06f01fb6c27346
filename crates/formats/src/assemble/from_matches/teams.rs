//! The teams that one event's rows name.

use foldhash::HashMap;
use wallchart_core::{
    event::{Team, TeamNo},
    people::{folded, is_misspelt},
    sorting::CompactSort,
};

use super::RowMatch;
use crate::{
    NoteKind,
    note::{Notes, quoted},
};

/// Chess-Results marks a team that has a fixed table.
fn unmarked(name: &str) -> &str {
    name.strip_suffix(" *)").unwrap_or(name)
}

/// The same for names that differ only in case, spacing, quotation marks, or `&` for `and`.
pub(crate) fn team_key(name: &str) -> String {
    let words = unmarked(name).split_whitespace();
    let words = words.map(|word| if word.eq_ignore_ascii_case("and") { "&" } else { word });
    let telling = words.flat_map(str::chars).filter(|&c| !"'\"‘’“”".contains(c));
    telling.flat_map(char::to_lowercase).collect()
}

/// The letters of a team's club without `Chess Club`, and its place in the club: `B`, `II` and `2` are alike.
fn club_and_place(team: &Team) -> (String, String) {
    let letters = |text: &str| folded(text).replace(|c: char| !c.is_alphanumeric(), "");
    let club = team.club();
    let words = Vec::from_iter(club.split_whitespace().map(letters));
    let is_telling = |word: &String| !["cc", "chess", "club"].contains(&word.as_str());
    let end = words.iter().rposition(is_telling).map_or(words.len(), |last| last + 1);
    let place = letters(team.name.trim().strip_prefix(club).unwrap_or_default());
    let counted = ["a b c d e f g h", "i ii iii iv v vi vii viii"]
        .iter()
        .find_map(|places| places.split(' ').position(|it| it == place));
    (words[..end].concat(), counted.map_or(place, |at| (at + 1).to_string()))
}

struct NamedTeam {
    /// As it was first written.
    name: String,
    number: Option<u16>,
    line: u32,
}

#[derive(Default)]
pub(super) struct TeamNames {
    teams: Vec<NamedTeam>,
    indexes: HashMap<String, usize>,
}

impl TeamNames {
    pub(super) fn len(&self) -> usize {
        self.teams.len()
    }

    pub(super) fn name(&self, index: usize) -> &str {
        &self.teams[index].name
    }

    /// Such as `Ashby A v Dunmere`.
    pub(super) fn title(&self, of: &RowMatch) -> String {
        format!("{} v {}", self.name(of.teams.home), self.name(of.teams.away))
    }

    pub(super) fn index_of(&mut self, name: &str, number: Option<u16>, line: u32) -> usize {
        let name = unmarked(name);
        let index = *self.indexes.entry(team_key(name)).or_insert(self.teams.len());
        if index == self.teams.len() {
            self.teams.push(NamedTeam { name: name.to_owned(), number: None, line });
        }
        let team = &mut self.teams[index];
        team.number = team.number.or(number.filter(|&number| number > 0));
        index
    }

    /// In the order of the indexes. Unless the file numbers them all, numbers go by name.
    pub(super) fn numbered(&self) -> Vec<Team> {
        let mut given = Vec::from_iter(self.teams.iter().map(|team| team.number));
        given.compact_sort_unstable();
        let team = |it: &NamedTeam| Team::new(TeamNo(it.number.unwrap_or(0)), &it.name);
        let mut teams = Vec::from_iter(self.teams.iter().map(team));
        if given.first() == Some(&None) || given.array_windows().any(|[a, b]| a == b) {
            let mut by_name = Vec::from_iter(&mut teams);
            by_name.compact_sort_by_cached_key(|team| folded(&team.name));
            (1..).zip(by_name).for_each(|(number, team)| team.no = TeamNo(number));
        }
        teams
    }

    /// `Ashbey A` beside `Ashby A`, if the two never meet and never have other opponents in one round.
    pub(super) fn note_slips(&self, matches: &[RowMatch], notes: &mut Notes) {
        let mut own: Vec<Vec<&RowMatch>> = vec![Vec::new(); self.teams.len()];
        for it in matches {
            [it.teams.home, it.teams.away].into_iter().for_each(|team| own[team].push(it));
        }
        let parts = Vec::from_iter(self.numbered().iter().map(club_and_place));
        let are_two = |a: usize, b: usize| {
            let clash = |ours: &&RowMatch| {
                let is_then = |theirs: &&RowMatch| {
                    let opponent = |it: &RowMatch, own| it.teams.home + it.teams.away - own;
                    std::ptr::eq(*ours, *theirs)
                        || ours.round.is_some()
                            && ours.round == theirs.round
                            && opponent(ours, a) != opponent(theirs, b)
                };
                own[b].iter().any(is_then)
            };
            self.teams[a].number.is_some() && self.teams[b].number.is_some()
                || own[a].iter().any(clash)
        };
        for (later, (club, rest)) in parts.iter().enumerate() {
            let is_alike = |&first: &usize| {
                let (other_club, other_rest) = &parts[first];
                rest == other_rest
                    && (club == other_club || is_misspelt(club, other_club))
                    && !are_two(first, later)
            };
            let Some(first) = (0..later).find(is_alike) else { continue };
            let (one, other) = (&self.teams[later], &self.teams[first]);
            let cause = format!(
                "{} and {} on line {} may be the same team",
                quoted(&one.name),
                quoted(&other.name),
                other.line
            );
            let hint = "they are counted as two; if they are the same, use one spelling";
            notes.warn(NoteKind::Assumed, cause).at(one.line).hint(hint);
        }
    }
}
