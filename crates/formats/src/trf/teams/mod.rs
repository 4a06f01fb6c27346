//! Team events. A TRF lists no matches: they are rebuilt from the squads and the players' games.

mod boards;
mod fitting;
mod grouping;
mod lines;
mod pairing_lines;
mod points;
mod rules;
pub(super) mod write;

use wallchart_core::event::{Event, TeamPlay};

pub(crate) use self::fitting::fitted;
use self::{grouping::Grouping, lines::TeamLines};
use super::line::TrfLine;
use crate::{
    NoteKind,
    assemble::from_cards::{PlayerCards, validate},
    note::Notes,
};

/// What a file's teams amount to.
pub(super) enum Teams {
    /// It has none, or they are only the clubs of an individual event.
    Clubs,
    /// It is meant as a team event, and its games form no matches. Its team lines are kept.
    Unmatched,
    Matches(Box<TeamFile>),
}

pub(super) struct TeamFile {
    lines: TeamLines,
    grouping: Grouping,
}

impl Teams {
    /// The cards' rows must be in order.
    pub(super) fn read(lines: &[TrfLine], player_cards: &PlayerCards, notes: &mut Notes) -> Self {
        let stated = rules::says_teams(lines);
        let has_teams = lines.iter().any(|line| line.is_filled(&["013", "310"]));
        if !has_teams || stated == Some(false) {
            return Self::Clubs;
        }
        let mut found = notes.fresh();
        let team_lines = TeamLines::read(lines, player_cards, &mut found);
        match (Grouping::of(&team_lines, player_cards), stated) {
            (Ok(grouping), _) if stated.is_some() || grouping.has_several_boards() => {
                notes.absorb(found);
                Self::Matches(Box::new(TeamFile { lines: team_lines, grouping }))
            }
            (Err((line, cause)), Some(_)) => {
                notes.absorb(found);
                let cause = format!("{cause}, so the players' games are read without the matches");
                let hint = "check the players of each team, on the 310 or 013 lines";
                notes.warn(NoteKind::LeftOut, cause).at(line).hint(hint);
                Self::Unmatched
            }
            _ => Self::Clubs,
        }
    }

    /// Whether lines such as 202 and 240 are about teams, and not about players.
    pub(super) fn own_the_rules(&self) -> bool {
        !matches!(self, Self::Clubs)
    }

    /// Whether the event will hold all that a line says.
    pub(super) fn hold(&self, line: &TrfLine) -> bool {
        matches!(self, Self::Matches(_))
            && match line.code() {
                "092" | "192" => rules::is_held(line),
                code => "013 082 202 212 240 250 260 299 300 310 320 330 352 362 801 802"
                    .split(' ')
                    .any(|held| held == code),
            }
    }

    /// Gives the players' event its teams and matches.
    pub(super) fn add_to(
        self,
        event: Event,
        lines: &[TrfLine],
        notes: &mut Notes,
    ) -> Option<Event> {
        let Self::Matches(file) = self else { return Some(event) };
        let errors_before = notes.errors();
        let mut draft = event.to_draft();
        let mut play = TeamPlay { rules: rules::read(lines, notes), ..TeamPlay::default() };
        // A kind that the user gives is meant for the teams.
        play.rules.kind = draft.rules.kind.take().or(play.rules.kind);
        draft.rules.pairing_system = None;
        play.teams.clone_from(&file.lines.teams);
        boards::add_matches(&file, &mut draft, &mut play, notes);
        file.lines.add_byes(&mut play, notes);
        pairing_lines::read(lines, &mut play, notes);
        draft.team_play = Some(play.into());
        let event = points::read(lines, validate(draft, notes)?, notes)?;
        points::check_totals(lines, &event, notes);
        (notes.errors() == errors_before).then_some(event)
    }
}
