//! The crosstable of a team Swiss, with a column for each round.

use wallchart_core::event::{Colour, Round};

use super::{grid::TeamRows, written};
use crate::{
    NoteKind,
    assemble::from_matches::{MatchRow, Matches, RowBye},
    fields,
    note::{Notes, quoted},
};

impl TeamRows<'_> {
    /// `12w3½`: the opponent's row, the colour on board 1, and the team's own game points.
    fn entry(&self, team: usize, round: usize) -> (Option<usize>, Option<Colour>, String) {
        let text = self.text(team, round);
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = text[..text.len() - rest.len()].parse::<usize>().ok();
        let opponent = number.and_then(|it| it.checked_sub(1)).filter(|_| !rest.is_empty());
        let own = rest.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
        match opponent {
            Some(_) => (opponent, fields::colour(&rest[..rest.len() - own.len()]), own.to_owned()),
            None => (None, None, text.trim_start_matches(|c: char| !c.is_numeric()).to_owned()),
        }
    }

    pub(super) fn add_rounds(&self, matches: &mut Matches, notes: &mut Notes) {
        for at in 0..self.results.len() {
            let round = Round::new(at as u32 + 1);
            for (team, row) in self.rows.iter().enumerate() {
                let (opponent, colour, own) = self.entry(team, at);
                let Some(opponent) = opponent else {
                    let bye = RowBye { line: row.line, round, score: written::points(&own) };
                    matches.add_bye(row.cell(self.names), None, bye);
                    continue;
                };
                let reply = (opponent < self.rows.len()).then(|| self.entry(opponent, at));
                let Some((_, other_colour, other)) = reply.filter(|it| it.0 == Some(team)) else {
                    let (cell, name) = (quoted(&self.text(team, at)), row.cell(self.names));
                    let cause = format!(
                        "{name} has {cell} in round {}, and that opponent's row does not agree",
                        at + 1
                    );
                    notes.error(NoteKind::Contradiction, cause).at(row.line);
                    continue;
                };
                let is_first = if colour == other_colour {
                    team < opponent
                } else {
                    colour == Some(Colour::White) || other_colour == Some(Colour::Black)
                };
                if is_first {
                    let fixture =
                        MatchRow { round, home_colour: colour, ..self.fixture(team, opponent) };
                    matches.add_match(&self.result(fixture, [&own, &other], notes));
                }
            }
        }
    }
}
