mod adding;
mod checks;
mod federations;
mod leagues;
mod linked;
mod mending;
mod month;
mod official;
mod people;
mod periods;
mod previews;
mod properties;
mod records;
mod replacing;
mod starting_ratings;
mod updating;

use super::*;
use crate::{
    event::{Birth, Date, Draft, Event, Game, GameResult, Player, Rating, Round, StartNo},
    rating::ListedPlayer,
};

const TODAY: &str = "2027-03-01";

fn day(text: &str) -> Date {
    text.parse().unwrap()
}

/// Reads `Smith, Ann|1500|id=7|club=Yeovil|born=2012-03-01`.
fn listed(text: &str) -> ListedPlayer {
    let mut parts = text.split('|').map(str::trim);
    let mut player = ListedPlayer::new(parts.next().unwrap(), None);
    for part in parts {
        match part.split_once('=') {
            None => player.rating = Some(Rating(part.parse().unwrap())),
            Some(("id", id)) => player.id = Some(id.to_owned()),
            Some(("club", club)) => player.club = Some(club.to_owned()),
            Some(("games", games)) => player.games = games.parse().ok(),
            Some(("k", k)) => player.k = k.parse().ok(),
            Some(("born", born)) => player.born = Some(Birth::Day(day(born))),
            Some(other) => panic!("{other:?}"),
        }
    }
    player
}

/// `players` are separated by semicolons. In `games`, `1>2` is a win for the first of them, `1=2` a
/// draw, `1>2@2026-10-01` has a day and `1>2#3` a round.
pub fn draft(name: &str, players: &str, games: &str) -> Draft {
    let mut draft = Draft::default();
    draft.details.name = name.to_owned();
    for (no, line) in (1..).zip(players.split(';').map(listed)) {
        let (rating, id, club, born) = (line.rating, line.id, line.club, line.born);
        draft.players.push(Player {
            rating,
            id,
            club,
            born,
            ..Player::new(StartNo(no), line.name)
        });
    }
    for text in games.split_whitespace() {
        let mut parts = text.split(['>', '=', '@', '#']);
        let mut no = || StartNo(parts.next().unwrap().parse().unwrap());
        let result = if text.contains('=') { GameResult::DRAW } else { GameResult::FIRST_WINS };
        let mut game = Game::new(no(), no(), result);
        game.date = text.split_once('@').map(|(_, date)| day(date));
        game.round =
            text.split_once('#').and_then(|(_, round)| Round::new(round.parse::<u8>().unwrap()));
        draft.games.push(game);
    }
    draft
}

pub fn event(name: &str, first_day: &str, players: &str, games: &str) -> Event {
    let mut draft = draft(name, players, games);
    draft.details.first_day = first_day.parse().ok();
    draft.validate().unwrap()
}

fn rules(system: &str) -> Rules {
    Rules::usual(&system.parse().unwrap())
}

fn book(rules: Rules, starting_list: &str) -> Lists {
    let players = starting_list.split(';').filter(|line| !line.is_empty()).map(listed).collect();
    Lists::new(Book::new("Wessex", rules)).unwrap().after(Edit::Start {
        pool: None,
        players,
        day: None,
    })
}

fn arrivals(events: impl IntoIterator<Item = Event>) -> Edit {
    Edit::Add(events.into_iter().map(|event| Arrival::new("results.csv", event)).collect())
}

impl Lists {
    fn tried(&self, edit: Edit) -> Proposal {
        self.propose(edit, day(TODAY)).unwrap()
    }

    fn after(&self, edit: Edit) -> Self {
        let proposal = self.tried(edit);
        assert_eq!(proposal.held, []);
        proposal.lists
    }

    fn refusal(&self, edit: Edit) -> String {
        self.propose(edit, day(TODAY)).unwrap_err().to_string()
    }

    fn with(&self, name: &str, first_day: &str, players: &str, games: &str) -> Self {
        self.after(arrivals([event(name, first_day, players, games)]))
    }

    fn line(&self, name: &str, list: &str) -> ListLine {
        self.listing(PoolNo(0), self.people.named(name).unwrap(), day(list)).unwrap()
    }

    fn rating(&self, name: &str, list: &str) -> Option<i32> {
        self.line(name, list).change.new
    }

    fn list_days(&self) -> Vec<String> {
        self.days(PoolNo(0)).iter().map(Date::to_string).collect()
    }
}
