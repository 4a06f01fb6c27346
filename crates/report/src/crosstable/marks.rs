//! The short forms of results, and a legend of those that were used.

use std::collections::BTreeSet;

use wallchart_core::{
    event::{Attendance, ByeKind, Colour, Entry, EntryKind, Event, Points, Round},
    standings::Standings,
};

use crate::{
    Cell, Link, Tone,
    players::{result_tone, shows_bye_points},
};

/// What needs explaining, in the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LegendItem {
    Game,
    NoColour,
    Forfeit,
    Bye,
    Attendance,
    Absent,
    Pending,
    Penalty,
    Doubt,
    LeftOut,
}

pub(super) struct ResultMarks<'a> {
    event: &'a Event,
    standings: &'a Standings<'a>,
    /// The number that stands for each player.
    numbers: &'a [u32],
    used: BTreeSet<LegendItem>,
}

impl<'a> ResultMarks<'a> {
    pub fn new(standings: &'a Standings<'a>, numbers: &'a [u32]) -> Self {
        Self { event: standings.event(), standings, numbers, used: BTreeSet::new() }
    }

    /// Results against an opponent who is known from the column: `1 ½`.
    pub fn results(&mut self, games: &[Entry]) -> Cell {
        let results: Vec<String> = games.iter().map(|game| self.result(game)).collect();
        self.cell(games, &results)
    }

    /// One round with its opponent: `9w1`, or `9w1 b½` for a double round.
    pub fn pairing(&mut self, entries: &[Entry]) -> Cell {
        let Some(first) = entries.first() else { return Cell::default() };
        let Some(opponent) = first.opponent() else { return self.unpaired(entries) };
        let number = self.numbers[opponent].to_string();
        let games = entries.iter().enumerate().map(|(at, game)| {
            let number = if at == 0 { number.as_str() } else { "" };
            match (game.colour(), game.played()) {
                (Some(colour), _) => {
                    self.used.insert(LegendItem::Game);
                    let colour = if colour == Colour::White { 'w' } else { 'b' };
                    format!("{number}{colour}{}", self.result(game))
                }
                (None, Some((_, outcome))) => {
                    self.used.insert(LegendItem::NoColour);
                    let letter = ['L', 'D', 'W'][usize::from(outcome.half_points())];
                    format!("{letter}{number}{}", self.flags(game))
                }
                (None, None) => format!("{number}{}", self.result(game)),
            }
        });
        let texts: Vec<String> = games.collect();
        self.cell(entries, &texts).linked(Link::Row(number))
    }

    /// In brackets if they do not count in the standings.
    fn cell(&mut self, games: &[Entry], texts: &[String]) -> Cell {
        let game = games.first().and_then(|entry| entry.game).map(|at| &self.event.games()[at]);
        let sides = game.into_iter().flat_map(|game| [game.first, game.second]);
        if !sides.filter_map(|no| self.event.index_of(no)).any(|it| self.standings.is_left_out(it))
        {
            return cell(games, texts);
        }
        self.used.insert(LegendItem::LeftOut);
        Cell::from(format!("({})", texts.join(" "))).toned(Tone::Muted)
    }

    fn unpaired(&mut self, entries: &[Entry]) -> Cell {
        if !shows_bye_points(self.event) {
            let (mark, text) = match Attendance::of(entries[0].kind) {
                Attendance::Here => (LegendItem::Attendance, "odd"),
                Attendance::Excused => (LegendItem::Attendance, "away"),
                Attendance::ForTheClub => (LegendItem::Attendance, "club"),
                Attendance::Absent => (LegendItem::Absent, "–"),
            };
            self.used.insert(mark);
            return Cell::from(text).toned(Tone::Muted);
        }
        let points: Points = entries.iter().map(|entry| entry.points).sum();
        let away = matches!(entries[0].kind, EntryKind::Absent | EntryKind::Bye(ByeKind::Zero));
        let begun = self.event.rounds().is_none()
            || entries[0].round.map_or(0, Round::number) <= self.event.rounds_begun();
        let (mark, text) = match (away && points == Points::ZERO, begun) {
            (true, _) => (LegendItem::Absent, "–".to_owned()),
            (false, true) => (LegendItem::Bye, format!("bye {points}")),
            (false, false) => (LegendItem::Bye, "bye".to_owned()),
        };
        self.used.insert(mark);
        Cell::from(text).toned(Tone::Muted)
    }

    fn result(&mut self, game: &Entry) -> String {
        let (mark, result) = match game.kind {
            EntryKind::Forfeit { won, .. } => {
                (Some(LegendItem::Forfeit), if won { "+" } else { "−" }.to_owned())
            }
            EntryKind::Pending { .. } => (Some(LegendItem::Pending), "*".to_owned()),
            EntryKind::Played { .. } | EntryKind::Bye(_) | EntryKind::Absent => {
                (None, game.points.to_string())
            }
        };
        self.used.extend(mark);
        result + &self.flags(game)
    }

    fn flags(&mut self, entry: &Entry) -> String {
        let Some(game) = entry.game.map(|at| &self.event.games()[at]) else { return String::new() };
        let flags = [
            (game.result.is_penalty(), LegendItem::Penalty, '†'),
            (game.doubt.is_some(), LegendItem::Doubt, '?'),
        ];
        let raised = flags.into_iter().filter(|&(raised, ..)| raised);
        self.used.extend(raised.clone().map(|(_, mark, _)| mark));
        raised.map(|(.., sign)| sign).collect()
    }

    pub fn legend(&self) -> Vec<String> {
        let scoring = &self.event.rules().scoring;
        let (win, draw, loss) = (scoring.win, scoring.draw, scoring.loss);
        let sentences = self.used.iter().map(|mark| match mark {
            LegendItem::Game => format!("9w{win} is a win with White against #9; b is Black."),
            LegendItem::NoColour => {
                "W9, D9 and L9 are a win, a draw and a loss against #9, colours unknown.".to_owned()
            }
            LegendItem::Forfeit => "+ and − are a win and a loss by forfeit.".to_owned(),
            LegendItem::Bye => "A bye is shown with its points.".to_owned(),
            LegendItem::Attendance => {
                "“odd” is the odd player out, “away” is with notice, and “club” is playing for the club."
                    .to_owned()
            }
            LegendItem::Absent => "– is a round missed.".to_owned(),
            LegendItem::Pending => "* is a game with no result yet.".to_owned(),
            LegendItem::Penalty => "† is a game scored with a penalty.".to_owned(),
            LegendItem::LeftOut => {
                "A result in brackets does not count in the standings.".to_owned()
            }
            LegendItem::Doubt => "? marks a result on which the file contradicts itself.".to_owned(),
        });
        let unusual = ((win, draw, loss) != (Points::ONE, Points::HALF, Points::ZERO))
            .then(|| format!("A win scores {win}, a draw {draw} and a loss {loss}."));
        let legend: Vec<String> = sentences.chain(unusual).collect();
        (!legend.is_empty()).then(|| legend.join(" ")).into_iter().collect()
    }
}

/// Tinted if every game went the same way.
fn cell(games: &[Entry], texts: &[String]) -> Cell {
    let Some(tone) = games.first().map(result_tone) else { return Cell::default() };
    let alike = games.iter().all(|game| result_tone(game) == tone);
    Cell::from(texts.join(" ")).toned(tone.filter(|_| alike))
}
