//! Team events for tests, written briefly.

use super::*;
use crate::event::{Player, Rating};

/// Teams are the letters from `A`, and team n has the players 10n + 1 and up, rated downwards. A
/// match is such as `2 A-B 1=0+`: the round, the teams, and each board from the home side, with `+`
/// and `-` for defaults without a name and `*` for no result. The home team has White on board 1.
pub(crate) fn team_draft(teams: u8, boards: u16, matches: &[&str]) -> Draft {
    let (mut draft, mut play) = (Draft::default(), TeamPlay::default());
    play.rules.boards = Some(boards);
    let player = |team: TeamNo, board: u16| StartNo(u32::from(10 * team.0 + board));
    for no in (1..=u16::from(teams)).map(TeamNo) {
        let team = play.teams.push_mut(Team::new(no, char::from(b'@' + no.0 as u8)));
        for board in 1..=boards {
            team.squad.push(player(no, board));
            let entrant = Player::new(player(no, board), format!("{}{board}", team.name));
            draft.players.push(entrant.rated(Rating(2200 - 50 * no.0 - 40 * board)));
        }
    }
    draft.team_play = Some(play.into());
    for text in matches {
        let words = Vec::from_iter(text.split(' '));
        let [home, away] = [0, 2].map(|at| TeamNo(u16::from(words[1].as_bytes()[at] - b'@')));
        let fixture = draft.team_play.as_mut().unwrap().add_match(home, away).unwrap();
        fixture.round = words[0].parse::<u8>().ok().and_then(Round::new);
        fixture.home_colour = Some(Colour::White);
        let no = fixture.no;
        for (board, mark) in (1..).zip(words.get(2).unwrap_or(&"").chars()) {
            let result = match mark {
                '1' => GameResult::FIRST_WINS,
                '=' => GameResult::DRAW,
                '0' => GameResult::SECOND_WINS,
                '*' => GameResult::Pending,
                _ => GameResult::Forfeit(mark == '+', mark == '-'),
            };
            let named = |team, absent| (mark != absent).then(|| player(team, board));
            let players = BySide::new(named(home, '-'), named(away, '+'));
            let home_colour = Some(TeamRules::default().colour_on(board, Colour::White));
            draft.add_board(no, &BoardLine { board, players, home_colour, result, game: None });
        }
    }
    draft
}
