//! The teams' points: the worth of the pairing's bye (320), abnormal points (299), and the printed
//! totals (310).

use wallchart_core::{
    event::{
        BySide, Event, GameResult, MatchResult, Penalty, Points, Round, TeamNo, TeamPlay, TeamScore,
    },
    teams::{team_records, usual_bye_worth},
};

use super::lines::{is_nobody, team_named};
use crate::{
    NoteKind,
    assemble::from_cards::validate,
    note::Notes,
    trf::line::{TrfLine, abnormal_letter},
};

/// Match points and game points.
type Both = [Points; 2];

pub(super) fn read(lines: &[TrfLine], event: Event, notes: &mut Notes) -> Option<Event> {
    let (mut draft, mut revalued) = (event.to_draft(), Vec::new());
    let play = draft.team_play.as_mut()?;
    mark_forfeits(play, &event);
    for line in lines.iter().filter(|line| line.is_filled(&["299"])) {
        revalued.extend(Abnormal::read(line, play, notes).and_then(|it| it.apply(play)));
    }
    if let Some(line) = lines.iter().rfind(|line| line.is_filled(&["320"])) {
        let (usual, stated) =
            (usual_bye_worth(&event), stated(line, [line.field(5, 8), line.field(9, 13)], notes));
        let worth = [0, 1].map(|at| stated[at].unwrap_or(usual[at]));
        let is_usual = worth == usual && play.rules.kind.is_some() && play.rules.boards.is_some();
        play.rules.scoring.pairing_bye = (!is_usual).then_some(worth);
    }
    let event = validate(draft, notes)?;
    if revalued.is_empty() {
        return Some(event);
    }
    let mut draft = event.to_draft();
    let penalties = revalued.iter().flat_map(|it| it.differences(&event));
    draft.team_play.as_mut()?.penalties.extend(penalties);
    validate(draft, notes)
}

/// A team that defaulted on every board has forfeited the match, with or without a line 330.
fn mark_forfeits(play: &mut TeamPlay, event: &Event) {
    let boards = usize::from(event.boards_in_a_match());
    for (it, card) in play.matches.iter_mut().zip(event.match_cards()) {
        if let Some(GameResult::Forfeit(home, away)) = card.lines.first().map(|line| line.result)
            && card.lines.iter().all(|line| line.result == card.lines[0].result)
            && (it.result, card.lines.len()) == (MatchResult::ByBoards, boards)
        {
            it.result = MatchResult::Forfeit(BySide::new(home, away));
        }
    }
}

pub(super) fn check_totals(lines: &[TrfLine], event: &Event, notes: &mut Notes) {
    let (Some(play), records) = (event.team_play(), team_records(event)) else { return };
    for line in lines.iter().filter(|line| line.code() == "310") {
        let no = line.field(5, 7).parse().ok().map(TeamNo);
        let Some(at) = no.and_then(|no| play.index_of(no)) else { continue };
        for (score, text) in
            TeamScore::BOTH.into_iter().zip([line.field(55, 60), line.field(62, 67)])
        {
            let card = records[at].card(score);
            if let Some(printed) = text.parse::<Points>().ok().filter(|&it| it != card.score()) {
                let (name, noun, ours) = (&play.teams[at].name, score.noun(), card.score());
                let cause = format!(
                    "{name} has a printed total of {printed} {noun}s, and the results give {ours}"
                );
                notes
                    .warn(NoteKind::WrongTotal, cause)
                    .at(line.number)
                    .hint("the results are used, not the printed total");
            }
        }
    }
}

fn stated(line: &TrfLine, texts: [&str; 2], notes: &mut Notes) -> [Option<Points>; 2] {
    texts.map(|text| (!text.is_empty()).then(|| line.parse(text, "a number of points", notes))?)
}

/// A line 299.
struct Abnormal {
    kind: char,
    points: [Option<Points>; 2],
    round: Option<Round>,
    /// `None` is all of them.
    teams: Option<Vec<TeamNo>>,
}

impl Abnormal {
    fn read(line: &TrfLine, play: &TeamPlay, notes: &mut Notes) -> Option<Self> {
        let kind = line.abnormal_kind(notes)?;
        let points = stated(line, [line.field(6, 12), line.field(13, 18)], notes);
        let round = line.round_or_all(line.field(20, 22), notes)?;
        let numbers = Vec::from_iter(line.from(23).split_whitespace().filter(|it| !is_nobody(it)));
        let named = numbers.iter().filter_map(|text| team_named(line, text, &play.teams, notes));
        let teams = (!numbers.is_empty()).then(|| named.collect());
        Some(Self { kind, points, round, teams })
    }

    fn is_for(&self, team: TeamNo) -> bool {
        self.teams.as_ref().is_none_or(|teams| teams.contains(&team))
    }

    /// Gives itself back if it changes the worth of some results, which the rules cannot say.
    fn apply(self, play: &mut TeamPlay) -> Option<Self> {
        if self.kind == ' ' {
            let teams = play.teams.iter().map(|team| team.no).filter(|&no| self.is_for(no));
            let points = self.points.map(Option::unwrap_or_default);
            play.penalties.extend(teams.map(|team| penalty(team, self.round, points)));
            return None;
        }
        let scoring = &mut play.rules.scoring;
        let worth = match self.kind {
            _ if self.round.is_some() || self.teams.is_some() => return Some(self),
            'W' => &mut scoring.win,
            'D' => &mut scoring.draw,
            'L' => &mut scoring.loss,
            '-' => &mut scoring.forfeit_loss,
            _ => return Some(self),
        };
        *worth = self.points[0].unwrap_or(*worth);
        Some(self)
    }

    /// What each result that it names lacks of the stated worth.
    fn differences(&self, event: &Event) -> Vec<Penalty> {
        let Some(play) = event.team_play() else { return Vec::new() };
        // The game points of a match that was played are those of its boards.
        let stated = [self.points[0], self.points[1].filter(|_| !"WDL".contains(self.kind))];
        let mut found = Vec::new();
        for (team, record) in play.teams.iter().zip(team_records(event)) {
            let [of_matches, of_games] = TeamScore::BOTH.map(|score| record.card(score).entries());
            for (entry, other) in of_matches.iter().zip(of_games) {
                let worth = [entry.points, other.points];
                let gap = [0, 1].map(|at| stated[at].map_or(Points::ZERO, |it| it - worth[at]));
                if abnormal_letter(entry.kind) == Some(self.kind)
                    && self.is_for(team.no)
                    && (self.round.is_none() || self.round == entry.round)
                    && gap != [Points::ZERO; 2]
                {
                    found.push(penalty(team.no, entry.round, gap));
                }
            }
        }
        found
    }
}

fn penalty(team: TeamNo, round: Option<Round>, [match_points, game_points]: Both) -> Penalty {
    Penalty { team, in_match: None, round, match_points, game_points, reason: String::new() }
}
