//! The lines that name players: clubs, booked byes, acceleration, forbidden pairs and penalties.

use std::collections::BTreeMap;

use wallchart_core::event::{
    Acceleration, Adjustment, ByeKind, Forbidden, Points, Round, Scoring, StartNo,
};

use super::{
    line::{TrfLine, abnormal_letter},
    teams::Teams,
};
use crate::{
    NoteKind,
    assemble::from_cards::{CardCell, PlayerCards},
    fields::filled,
    note::Notes,
};

/// The cards' rows must be in order, and its scoring set.
pub(super) fn read(
    lines: &[TrfLine],
    teams: &Teams,
    player_cards: &mut PlayerCards,
    notes: &mut Notes,
) {
    let mut reader = PlayerLineReader { player_cards, notes, virtual_points: BTreeMap::new() };
    let has_long_teams = lines.iter().any(|line| line.code() == "310");
    // Points are set last, since a booked bye may be what they are for.
    let (points, others): (Vec<&TrfLine>, Vec<&TrfLine>) =
        lines.iter().filter(|line| !line.content().is_empty()).partition(|l| l.code() == "299");
    for line in others.into_iter().chain(points) {
        match line.code() {
            "013" | "310" if matches!(teams, Teams::Matches(_)) => None,
            "013" if !has_long_teams => reader.club(line, line.field(5, 36), 37),
            "310" => reader.club(line, line.field(9, 40), 74),
            // In a team event the numbers on these lines are teams.
            "240" | "250" | "260" | "299" if teams.own_the_rules() => None,
            "240" => reader.booked_byes(line),
            "XXZ" => reader.absences(line),
            "250" => reader.accelerated_range(line),
            "XXA" => reader.accelerated_player(line),
            "260" => reader.forbidden(line, line.field(5, 7), line.field(9, 11), 12),
            "XXP" => reader.forbidden(line, "", "", 4),
            "299" => reader.abnormal_points(line),
            _ => None,
        };
    }
    let grant = |((player, round), points)| Acceleration { player, round, points };
    player_cards.draft.rules.acceleration = reader.virtual_points.into_iter().map(grant).collect();
}

/// Each method reads one line, and gives up on it at the first fault, which it has noted.
struct PlayerLineReader<'a> {
    player_cards: &'a mut PlayerCards,
    notes: &'a mut Notes,
    virtual_points: BTreeMap<(StartNo, Round), Points>,
}

impl PlayerLineReader<'_> {
    /// The rows of the players whose numbers are in the text.
    fn rows(&mut self, line: &TrfLine, text: &str) -> Option<Vec<usize>> {
        let mut rows = Vec::new();
        for word in text.split_whitespace() {
            let no = StartNo(line.parse(word, "a starting number", self.notes)?);
            rows.extend(line.row_of(no, self.player_cards, self.notes));
        }
        Some(rows)
    }

    fn club(&mut self, line: &TrfLine, name: &str, first_column: usize) -> Option<()> {
        let numbers = line.from(first_column).split_whitespace().filter_map(|no| no.parse().ok());
        for no in numbers {
            if let Some(row) = self.player_cards.index_of(StartNo(no)) {
                self.player_cards.rows[row].player.club = filled(name);
            }
        }
        Some(())
    }

    fn booked_byes(&mut self, line: &TrfLine) -> Option<()> {
        let (kind, round) = line.booked_bye(self.notes)?;
        self.book(line, line.from(10), round, kind)
    }

    fn absences(&mut self, line: &TrfLine) -> Option<()> {
        let is_game = |cell: &CardCell| matches!(cell, CardCell::Game(_));
        let last =
            self.player_cards.rows.iter().filter_map(|row| row.cells.iter().rposition(is_game));
        let next = Round::new(last.max().map_or(1, |column| column + 2))?;
        self.book(line, line.content(), next, ByeKind::Zero)
    }

    fn book(&mut self, line: &TrfLine, numbers: &str, round: Round, kind: ByeKind) -> Option<()> {
        let column = usize::from(round.number() - 1);
        for row in self.rows(line, numbers)? {
            let row = &mut self.player_cards.rows[row];
            match row.cell(column) {
                CardCell::Open => {
                    row.cells.resize(row.cells.len().max(column + 1), CardCell::Open);
                    row.cells[column] = CardCell::Bye(kind);
                }
                CardCell::Bye(given) if given == kind || line.code() == "XXZ" => {}
                CardCell::Bye(_) | CardCell::Game(_) => {
                    let cause = format!("{} has another entry for round {round}", row.who());
                    let hint = format!("the entry on line {} is used", row.line);
                    self.notes.warn(NoteKind::LeftOut, cause).at(line.number).hint(hint);
                }
            }
        }
        Some(())
    }

    fn accelerated_range(&mut self, line: &TrfLine) -> Option<()> {
        let points = line.parse(line.field(10, 13), "a number of points", self.notes)?;
        let first_round =
            line.round_or_all(line.field(15, 17), self.notes)?.unwrap_or(Round::FIRST);
        let last_round = line.round_or_all(line.field(19, 21), self.notes)?.unwrap_or(first_round);
        let first = StartNo(line.parse(line.field(23, 26), "a starting number", self.notes)?);
        let last = match line.field(28, 31) {
            "" => first,
            text => StartNo(line.parse(text, "a starting number", self.notes)?),
        };
        let players = self.player_cards.rows.iter().map(|row| row.player.no);
        for player in players.filter(|player| (first..=last).contains(player)) {
            for round in Round::up_to(last_round.number()).filter(|&round| round >= first_round) {
                self.virtual_points.insert((player, round), points);
            }
        }
        Some(())
    }

    fn accelerated_player(&mut self, line: &TrfLine) -> Option<()> {
        let row = *self.rows(line, line.field(5, 8))?.first()?;
        let player = self.player_cards.rows[row].player.no;
        let starts = (10..=line.width()).step_by(5);
        for (round, start) in Round::up_to(Round::MAX.number()).zip(starts) {
            let text = line.field(start - 1, start + 3);
            if !matches!(text, "" | "0.0") {
                let points = line.parse(text, "a number of points", self.notes)?;
                self.virtual_points.insert((player, round), points);
            }
        }
        Some(())
    }

    fn forbidden(&mut self, line: &TrfLine, first: &str, last: &str, column: usize) -> Option<()> {
        let first_round = line.round_or_all(first, self.notes)?.unwrap_or(Round::FIRST);
        let last_round = line.round_or_all(last, self.notes)?.unwrap_or(Round::MAX);
        let rows = self.rows(line, line.from(column))?;
        let players = rows.into_iter().map(|row| self.player_cards.rows[row].player.no).collect();
        self.player_cards.draft.rules.forbidden.push(Forbidden {
            players,
            first_round,
            last_round,
        });
        Some(())
    }

    /// A penalty or bonus, or another worth for one kind of result.
    fn abnormal_points(&mut self, line: &TrfLine) -> Option<()> {
        let kind = line.abnormal_kind(self.notes)?;
        let points = line.parse(line.field(13, 18), "a number of points", self.notes)?;
        let round = line.round_or_all(line.field(20, 22), self.notes)?;
        let everybody = line.from(23).bytes().all(|byte| b"0 ".contains(&byte));
        let rows = match everybody {
            true => (0..self.player_cards.rows.len()).collect(),
            false => self.rows(line, line.from(23))?,
        };
        let PlayerCards { draft, rows: all_rows, scoring_declared, .. } = &mut *self.player_cards;
        if let (true, None, Some(worth)) =
            (everybody, round, worth_of(kind, &mut draft.rules.scoring))
        {
            (*worth, *scoring_declared) = (points, true);
            return Some(());
        }
        for row in rows.into_iter().map(|row| &all_rows[row]) {
            if kind == ' ' {
                draft.adjustments.push(Adjustment::new(row.player.no, round, points));
            }
            for (own_round, &cell) in Round::up_to(Round::MAX.number()).zip(&row.cells) {
                let change = points - draft.rules.scoring.worth(cell.entry());
                let is_meant = abnormal_letter(cell.entry()) == Some(kind)
                    && round.is_none_or(|r| r == own_round);
                if is_meant && change != Points::ZERO {
                    draft.adjustments.push(Adjustment::new(row.player.no, Some(own_round), change));
                }
            }
        }
        Some(())
    }
}

fn worth_of(kind: char, scoring: &mut Scoring) -> Option<&mut Points> {
    Some(match kind {
        'W' => &mut scoring.win,
        'D' => &mut scoring.draw,
        'L' => &mut scoring.loss,
        'F' => &mut scoring.full_bye,
        'H' => &mut scoring.half_bye,
        'Z' => &mut scoring.zero_bye,
        '+' => &mut scoring.forfeit_win,
        '-' => &mut scoring.forfeit_loss,
        _ => return None,
    })
}
