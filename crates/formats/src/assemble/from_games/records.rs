//! An event as the rows that a game list or a PGN file has for it.

use wallchart_core::{
    event::{
        BoardLine, Colour, EntryKind, Event, Game, GameResult, Match, Scoring, Side, StartNo,
        TeamPlay,
    },
    sorting::CompactSort,
};

use super::{
    GameRow, RowKind, RowPlayer, RowSeat, scoring_from,
    seat::{ABSENT, UNNAMED},
};

/// Round by round, the games before the byes; then the players who have neither. A team event's
/// boards go match by match, with a word in place of any name that is missing.
pub(crate) fn records_of(event: &Event, sink: &mut dyn FnMut(&GameRow)) {
    let games = event.games().iter().filter(|game| game.in_match.is_none());
    let byes = event.byes().iter().map(|bye| GameRow {
        round: bye.round,
        ..GameRow::new(entrant(event, bye.player), RowKind::Bye(bye.kind))
    });
    let mut records: Vec<GameRow> = games.map(|game| of_game(event, game)).chain(byes).collect();
    records.compact_sort_by_key(|record| record.round);
    let idle = event
        .players()
        .iter()
        .zip(event.cards())
        .filter(|(_, card)| card.entries().iter().all(|entry| entry.kind == EntryKind::Absent));
    records.extend(idle.map(|(player, _)| GameRow::new(RowPlayer::of(player), RowKind::Entry)));
    let boards = event.team_play().into_iter().flat_map(|play| {
        let cards = play.matches.iter().zip(event.match_cards());
        cards.flat_map(move |(of, card)| {
            card.lines.iter().map(move |it| of_board(event, (play, of), it))
        })
    });

    let (details, scoring) = (event.details(), event.rules().scoring);
    let scoring = [scoring.win, scoring.draw, scoring.loss];
    for record in boards.chain(records) {
        sink(&GameRow {
            event: &details.name,
            section: details.section.as_deref().unwrap_or_default(),
            venue: details.venue.as_deref().unwrap_or_default(),
            time_control: details.time_control.as_deref().unwrap_or_default(),
            scoring: (scoring_from(scoring) != Scoring::default()).then_some(scoring),
            ..record
        });
    }
}

fn entrant(event: &Event, no: StartNo) -> RowPlayer<'_> {
    event.player(no).map(RowPlayer::of).unwrap_or_default()
}

fn of_game<'a>(event: &'a Event, game: &Game) -> GameRow<'a> {
    let Game { result, colours_unknown, unrated, round, board, .. } = *game;
    let opponent = entrant(event, game.second);
    let what = RowKind::Game { opponent, result, colours_unknown, unrated };
    let date = event.day_of(game);
    GameRow { round, board, date, ..GameRow::new(entrant(event, game.first), what) }
}

fn of_board<'a>(
    event: &'a Event,
    (play, of): (&'a TeamPlay, &Match),
    line: &BoardLine,
) -> GameRow<'a> {
    let first = if line.home_colour == Some(Colour::Black) { Side::Away } else { Side::Home };
    let teams = [first, !first].map(|side| play.name(of.teams[side]));
    let [player, opponent] = [first, !first].map(|side| {
        let is_absent = matches!(line.result_for(side), GameResult::Forfeit(false, _));
        let nobody = || RowPlayer::named(if is_absent { ABSENT } else { UNNAMED });
        let player = line.players[side].map_or_else(nobody, |no| entrant(event, no));
        RowPlayer { team: Some(play.name(of.teams[side])), ..player }
    });
    let (game, result) = (line.game.map(|at| &event.games()[at]), line.result_for(first));
    let (colours_unknown, unrated) =
        (line.home_colour.is_none(), game.is_some_and(|it| it.unrated));
    GameRow {
        round: of.round,
        board: Some(line.board),
        date: game.and_then(|game| event.day_of(game)).or(of.date),
        seat: Some(RowSeat { teams, side: Some(first), colour: line.colour_of(first), result }),
        ..GameRow::new(player, RowKind::Game { opponent, result, colours_unknown, unrated })
    }
}
