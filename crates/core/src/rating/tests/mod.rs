mod by_speed;
pub(super) mod calculator;
mod choice;
mod clarke;
mod events;
mod fide;
mod history;
mod others;
pub(crate) mod statements;

use super::{ListedPlayer, Options, RatingChange, Ratings};
use crate::event::{Birth, Date, Draft, Event, Game, GameResult, Player, Rating, StartNo};

const TODAY: &str = "2026-11-07";

fn day(text: &str) -> Date {
    text.parse().unwrap()
}

/// Reads `Ann 1500 games=6 born=2010-03-01`. Without a number the player is unrated.
fn listed(text: &str) -> ListedPlayer {
    let mut words = text.split_whitespace();
    let mut player = ListedPlayer::new(words.next().unwrap(), None);
    for word in words {
        match word.split_once('=') {
            None => player.rating = Some(Rating(word.parse().unwrap())),
            Some(("games", games)) => player.games = games.parse().ok(),
            Some(("k", k)) => player.k = k.parse().ok(),
            Some(("rd", rd)) => player.rd = rd.parse().ok(),
            Some(("id", id)) => player.id = Some(id.to_owned()),
            Some(("floor", floor)) => player.floor = floor.parse().ok().map(Rating),
            Some(("born", born)) => player.born = Some(Birth::Day(day(born))),
            Some(other) => panic!("{other:?}"),
        }
    }
    player
}

/// `players` are separated by commas. In `games`, `A>B` is a win for A and `A=B` a draw.
fn draft(players: &str, games: &str) -> Draft {
    let mut draft = Draft::default();
    for (no, listed) in (1..).zip(players.split(',').map(listed)) {
        let player = Player::new(StartNo(no), listed.name);
        draft.players.push(Player { rating: listed.rating, id: listed.id, ..player });
    }
    for game in games.split_whitespace() {
        let (first, second) = game.split_once(['>', '=']).unwrap();
        let no = |name| draft.players.iter().find(|player| player.name == name).unwrap().no;
        let result = if game.contains('=') { GameResult::DRAW } else { GameResult::FIRST_WINS };
        draft.games.push(Game::new(no(first), no(second), result));
    }
    draft
}

fn event_on(first_day: &str, players: &str, games: &str) -> Event {
    let mut draft = draft(players, games);
    draft.details.first_day = Some(day(first_day));
    draft.validate().unwrap()
}

fn options(scheme: &str) -> Options {
    Options { scheme: Some(scheme.parse().unwrap()), ..Options::new(day(TODAY)) }
}

fn group(scheme: &str, date: &str, players: &str, games: &str) -> Vec<RatingChange> {
    let list = Some(players.split(',').map(listed).collect());
    let options = Options { players: list, ..options(scheme) };
    Ratings::new(&[event_on(date, players, games)], &options).unwrap().changes().to_vec()
}

/// One player, with a new opponent in each game: `+1800` is a win against 1800, `=` a draw against
/// somebody unrated, and `-1800*3` three losses.
fn solo(scheme: &str, date: &str, player: &str, results: &str) -> RatingChange {
    let (mut players, mut games) = (format!("Me {player}"), String::new());
    let results = results.split_whitespace().flat_map(|word| {
        let (result, times) = word.split_once('*').unwrap_or((word, "1"));
        std::iter::repeat_n(result.split_at(1), times.parse().unwrap())
    });
    for (at, (sign, rating)) in results.enumerate() {
        players += &format!(", O{at} {rating}");
        games += &match sign {
            "+" => format!(" Me>O{at}"),
            "-" => format!(" O{at}>Me"),
            _ => format!(" Me=O{at}"),
        };
    }
    group(scheme, date, &players, &games).remove(0)
}

fn new_ratings(changes: &[RatingChange]) -> Vec<Option<i32>> {
    changes.iter().map(|change| change.new).collect()
}
