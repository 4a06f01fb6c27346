//! The lines that name teams: squads, line-ups, forfeited matches and byes.

use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::event::{BySide, ByeKind, Round, StartNo, Team, TeamBye, TeamNo, TeamPlay};

use crate::{
    NoteKind, assemble::from_cards::PlayerCards, fields::filled, note::Notes, trf::line::TrfLine,
};

/// A 300 line.
pub(super) struct LineUp {
    pub(super) line: u32,
    /// By board.
    pub(super) players: Vec<Option<StartNo>>,
}

/// A 330 line.
pub(super) struct Forfeit {
    pub(super) line: u32,
    pub(super) round: Round,
    pub(super) teams: BySide<TeamNo>,
    pub(super) won: BySide<bool>,
}

#[derive(Default)]
pub(super) struct TeamLines {
    /// In order of number.
    pub(super) teams: Vec<Team>,
    /// By round, team and opponent.
    pub(super) line_ups: BTreeMap<(Round, TeamNo, TeamNo), LineUp>,
    pub(super) forfeits: Vec<Forfeit>,
    byes: Vec<(u32, TeamBye)>,
}

impl TeamLines {
    pub(super) fn read(lines: &[TrfLine], player_cards: &PlayerCards, notes: &mut Notes) -> Self {
        let mut reader = Reader { read: Self::default(), player_cards, notes };
        let has_long_lines = lines.iter().any(|line| line.is_filled(&["310"]));
        let code = if has_long_lines { "310" } else { "013" };
        for line in lines.iter().filter(|line| line.is_filled(&[code])) {
            reader.squad(line);
        }
        for line in lines.iter().filter(|line| !line.content().is_empty()) {
            match line.code() {
                "240" => reader.booked_byes(line),
                "300" => reader.line_up(line),
                "320" => reader.pairing_byes(line),
                "330" => reader.forfeit(line),
                _ => None,
            };
        }
        reader.read
    }

    pub(super) fn team(&self, no: TeamNo) -> Option<&Team> {
        self.teams.binary_search_by_key(&no, |team| team.no).ok().map(|at| &self.teams[at])
    }

    pub(super) fn name(&self, no: TeamNo) -> &str {
        self.team(no).map_or("", |team| &team.name)
    }

    /// The matches must be there already.
    pub(super) fn add_byes(&self, play: &mut TeamPlay, notes: &mut Notes) {
        let sides = play
            .matches
            .iter()
            .flat_map(|it| [it.teams.home, it.teams.away].map(|no| (it.round, no)));
        let mut busy = BTreeSet::from_iter(sides);
        for &(line, bye) in &self.byes {
            if busy.insert((Some(bye.round), bye.team)) {
                play.byes.push(bye);
            } else if !play.byes.contains(&bye) {
                let (name, round) = (self.name(bye.team), bye.round);
                let cause = format!("{name} already has a match or a bye in round {round}");
                notes.warn(NoteKind::LeftOut, cause).at(line).hint("this bye is left out");
            }
        }
    }
}

/// The team with the number in the text, if the file has it.
pub(super) fn team_named(
    line: &TrfLine,
    text: &str,
    teams: &[Team],
    notes: &mut Notes,
) -> Option<TeamNo> {
    let no = TeamNo(line.parse(text, "a team's number", notes)?);
    let is_known = teams.binary_search_by_key(&no, |team| team.no).is_ok();
    if !is_known {
        let cause = format!("this {} line names team {no}, which is not in the file", line.code());
        notes.warn(NoteKind::LeftOut, cause).at(line.number);
    }
    is_known.then_some(no)
}

pub(super) fn is_nobody(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'0')
}

/// Each method reads one line, and gives up on it at the first fault, which it has noted.
struct Reader<'a> {
    read: TeamLines,
    player_cards: &'a PlayerCards,
    notes: &'a mut Notes,
}

impl Reader<'_> {
    fn team(&mut self, line: &TrfLine, text: &str) -> Option<TeamNo> {
        team_named(line, text, &self.read.teams, self.notes)
    }

    fn player(&mut self, line: &TrfLine, text: &str) -> Option<StartNo> {
        let text = Some(text).filter(|text| !is_nobody(text))?;
        let no = StartNo(line.parse(text, "a starting number", self.notes)?);
        line.row_of(no, self.player_cards, self.notes).map(|_| no)
    }

    fn squad(&mut self, line: &TrfLine) -> Option<()> {
        let (mut team, first) = if line.code() == "310" {
            let no: std::num::NonZeroU16 =
                line.parse(line.field(5, 7), "a team's number", self.notes)?;
            let team = Team::new(TeamNo(no.get()), line.field(9, 40));
            (Team { short_name: filled(line.field(42, 46)), ..team }, 73)
        } else {
            let no = u16::try_from(self.read.teams.len() + 1).ok()?;
            (Team::new(TeamNo(no), line.field(5, 36)), 37)
        };
        for word in line.from(first).split_whitespace() {
            let player = self.player(line, word);
            team.squad.extend(player.filter(|no| !team.squad.contains(no)));
        }
        match self.read.teams.binary_search_by_key(&team.no, |it| it.no) {
            Err(at) => self.read.teams.insert(at, team),
            Ok(at) => {
                let other = &self.read.teams[at].name;
                let cause = format!("{other} and {} both have the number {}", team.name, team.no);
                self.notes.error(NoteKind::Contradiction, cause).at(line.number);
            }
        }
        Some(())
    }

    /// A round, and then two teams, in fields of three columns.
    fn pairing(&mut self, line: &TrfLine, first: usize) -> Option<(Round, TeamNo, TeamNo)> {
        let field = |at: usize| line.field(first + 4 * at, first + 4 * at + 2);
        let round = line.round(field(0), self.notes)?;
        let (one, other) = (self.team(line, field(1))?, self.team(line, field(2))?);
        if one == other {
            let cause = format!("{} is paired against itself", self.read.name(one));
            self.notes.error(NoteKind::Contradiction, cause).at(line.number);
        }
        (one != other).then_some((round, one, other))
    }

    fn line_up(&mut self, line: &TrfLine) -> Option<()> {
        let key = self.pairing(line, 5)?;
        let starts = (17..=line.width()).step_by(5);
        let players = starts.map(|at| self.player(line, line.field(at - 1, at + 3))).collect();
        self.read.line_ups.insert(key, LineUp { line: line.number, players });
        Some(())
    }

    fn forfeit(&mut self, line: &TrfLine) -> Option<()> {
        let won = match &*line.field(5, 6).to_ascii_uppercase().replace(['–', '−'], "-") {
            "+-" | "10" | "WL" => BySide::new(true, false),
            "-+" | "01" | "LW" => BySide::new(false, true),
            "--" | "00" | "LL" => BySide::new(false, false),
            _ => {
                line.refuse(line.field(5, 6), "a forfeit (+-, -+ or --)", self.notes);
                return None;
            }
        };
        let (round, home, away) = self.pairing(line, 8)?;
        let teams = BySide::new(home, away);
        self.read.forfeits.push(Forfeit { line: line.number, round, teams, won });
        Some(())
    }

    fn booked_byes(&mut self, line: &TrfLine) -> Option<()> {
        let (kind, round) = line.booked_bye(self.notes)?;
        for word in line.from(10).split_whitespace() {
            self.bye(line, word, round, kind);
        }
        Some(())
    }

    fn pairing_byes(&mut self, line: &TrfLine) -> Option<()> {
        for (round, at) in Round::up_to(Round::MAX.number()).zip((15..=line.width()).step_by(4)) {
            self.bye(line, line.field(at - 1, at + 2), round, ByeKind::Pairing);
        }
        Some(())
    }

    fn bye(&mut self, line: &TrfLine, text: &str, round: Round, kind: ByeKind) {
        if !is_nobody(text)
            && let Some(team) = self.team(line, text)
        {
            self.read.byes.push((line.number, TeamBye { team, round, kind }));
        }
    }
}
