//! The rows of a written list that are about whole matches or teams, and not boards.

use wallchart_core::{
    event::{
        BySide, Event, Match, MatchCard, MatchResult, Penalty, Points, Side, TeamBye, TeamPlay,
    },
    teams::bye_worth,
};

use super::write::text;

/// Its cells, each with the heading of its column.
pub(super) type Cells = Vec<(&'static str, String)>;

pub(super) fn rows(event: &Event) -> Vec<Cells> {
    let Some(play) = event.team_play() else { return Vec::new() };
    let cards = play.matches.iter().zip(event.match_cards());
    let mut rows = Vec::from_iter(cards.filter_map(|(of, card)| of_match(play, of, card)));
    rows.extend(play.byes.iter().map(|bye| of_bye(event, play, bye)));
    rows.extend(play.penalties.iter().flat_map(|penalty| of_penalty(play, penalty)));
    let details = event.details();
    for row in &mut rows {
        row.extend([("event", details.name.clone()), ("section", text(details.section.as_ref()))]);
    }
    rows
}

/// With spaces, since a spreadsheet would make a date of `4-2`.
fn score_text(score: BySide<Points>) -> String {
    format!("{} : {}", score.home, score.away)
}

fn fixture(play: &TeamPlay, of: &Match) -> Cells {
    let BySide { home, away } = of.teams.map(|team| play.name(team).to_owned());
    vec![
        ("date", text(of.date)),
        ("round", text(of.round)),
        ("home_team", home),
        ("away_team", away),
    ]
}

/// `None` if its boards say all.
fn of_match(play: &TeamPlay, of: &Match, card: &MatchCard) -> Option<Cells> {
    let result = match of.result {
        MatchResult::ByBoards => card.lines.is_empty().then(String::new)?,
        MatchResult::Score(_) => score_text(card.score),
        MatchResult::Forfeit(won) => format!("{}F-{}F", u8::from(won.home), u8::from(won.away)),
        MatchResult::Postponed => "postponed".to_owned(),
        MatchResult::Void => "void".to_owned(),
    };
    Some([fixture(play, of), vec![("result", result)]].concat())
}

fn of_bye(event: &Event, play: &TeamPlay, bye: &TeamBye) -> Cells {
    let [_, points] = bye_worth(event, bye.kind);
    vec![
        ("round", bye.round.to_string()),
        ("home_team", play.name(bye.team).to_owned()),
        ("away_team", "BYE".to_owned()),
        ("result", points.to_string()),
    ]
}

/// A row for its game points in a match, and one for its match points.
fn of_penalty(play: &TeamPlay, penalty: &Penalty) -> Vec<Cells> {
    let of = penalty.in_match.and_then(|no| play.match_index(no)).map(|at| &play.matches[at]);
    let in_match = of.filter(|_| penalty.game_points != Points::ZERO).map(|of| {
        let own = |side: Side| {
            if of.teams[side] == penalty.team { penalty.game_points } else { Points::ZERO }
        };
        [fixture(play, of), vec![("result", score_text(BySide::from_fn(own)))]].concat()
    });
    let in_table = (penalty.match_points != Points::ZERO).then(|| {
        let team = play.name(penalty.team).to_owned();
        vec![("home_team", team), ("result", penalty.match_points.to_string())]
    });
    let labels = vec![("board", "Penalty".to_owned()), ("remarks", penalty.reason.clone())];
    in_match.into_iter().chain(in_table).map(|row| [row, labels.clone()].concat()).collect()
}
