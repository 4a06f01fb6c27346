//! Finding a player or a game again in another version of an event, whose numbers may differ.

use super::{Change, ChangeError};
use crate::{
    event::{Event, Game, Player, StartNo},
    people::forename_first,
};

/// The item of `new` that matches, and is as far along among the matches as `wanted` is in `old`.
/// If their number has fallen, nothing says which has gone.
fn counterpart<T: PartialEq + Copy>(wanted: T, old: &[T], new: &[T]) -> Option<T> {
    let at = old.iter().position(|&item| item == wanted)?;
    (new.len() >= old.len()).then(|| new[at])
}

/// The number in `new` of the player who has this one in `old`; `None` if they are not there, or
/// cannot be told from somebody else.
pub fn same_player(old: &Event, no: StartNo, new: &Event) -> Option<StartNo> {
    let player = old.player(no)?;
    let is_named = |a: &Player, b: &Player| (&a.name, &a.id) == (&b.name, &b.id);
    let matching = |is_like: &dyn Fn(&Player) -> bool| {
        let [was, is] = [old, new].map(|event| {
            Vec::from_iter(event.players().iter().filter(|it| is_like(it)).map(|it| it.no))
        });
        counterpart(no, &was, &is)
    };
    let is_unchanged =
        |other: &Player| is_named(other, player) && Player { no, ..other.clone() } == *player;
    if new.players().iter().any(|other| is_named(other, player)) {
        return matching(&is_unchanged).or_else(|| matching(&|other| is_named(other, player)));
    }
    // Their name or code has been corrected.
    let has_game = old.games().iter().any(|game| [game.first, game.second].contains(&no));
    let is_corrected = |other: &&Player| {
        let is_renamed = (has_game || player.rating.is_some())
            && old.players().len() == new.players().len()
            && Player { name: player.name.clone(), ..(*other).clone() } == *player;
        (other.name == player.name || (other.id.is_some() && other.id == player.id) || is_renamed)
            && !old.players().iter().any(|known| is_named(known, other))
    };
    match Vec::from_iter(new.players().iter().filter(is_corrected))[..] {
        [only] => Some(only.no),
        _ => None,
    }
}

/// The index among the games of `new` of the one that has this index in `old`. It is between the
/// same two in the same round or match, though their colours may have changed.
pub fn same_game(old: &Event, at: usize, new: &Event) -> Option<usize> {
    let game = old.games().get(at)?;
    let sides = [game.first, game.second];
    let renumbered = [same_player(old, sides[0], new)?, same_player(old, sides[1], new)?];
    // The games of a match may gain or lose their round, and two may meet again in another match.
    let occasion = |it: &Game| it.in_match.map(|seat| seat.no).ok_or(it.round);
    let matching = |is_like: &dyn Fn(&Game, [StartNo; 2]) -> bool| {
        let [was, is] = [(old, sides), (new, renumbered)].map(|(event, [a, b])| {
            let games = event.games().iter().enumerate().filter(|(_, other)| {
                occasion(other) == occasion(game)
                    && [[a, b], [b, a]].contains(&[other.first, other.second])
                    && is_like(other, [a, b])
            });
            Vec::from_iter(games.map(|(at, _)| at))
        });
        counterpart(at, &was, &is)
    };
    matching(&|_, _| true).or_else(|| {
        matching(&|other, [first, _]| {
            (other.first, other.date, other.result, &other.doubt)
                == (first, game.date, game.result, &game.doubt)
        })
    })
}

/// `now`, with each detail in which `edited` differs from `seen`.
fn with_edits(now: &Player, seen: &Player, edited: Player) -> Player {
    let mut player = now.clone();
    macro_rules! take {
        ($($detail:ident)*) => {$(
            if edited.$detail != seen.$detail {
                player.$detail = edited.$detail;
            }
        )*};
    }
    take!(name rating estimated junior title sex born id ids federation club tags fixed_board);
    player
}

impl Change {
    /// A change that was meant for `seen`, as it must read to do the same to `now`.
    ///
    /// # Errors
    /// If its player or game has gone, or what it rests on has changed.
    pub fn carried_over(mut self, seen: &Event, now: &Event) -> Result<Self, ChangeError> {
        let refusal = |cause: String| ChangeError(format!("Nothing was changed, because {cause}."));
        let name =
            |no| seen.player(no).map_or("that player".to_owned(), |it| forename_first(&it.name));
        let player = |no: &mut StartNo| {
            let gone = || refusal(format!("{} is not in this event any more", name(*no)));
            *no = same_player(seen, *no, now).ok_or_else(gone)?;
            Ok::<(), ChangeError>(())
        };
        // Finds the game in `now`, and returns whether its colours have been reversed.
        let game = |at: &mut usize| {
            let old = seen.games().get(*at).ok_or("There is no such game.")?;
            let (first, second) = (name(old.first), name(old.second));
            let gone =
                || refusal(format!("the game between {first} and {second} is not there any more"));
            *at = same_game(seen, *at, now).ok_or_else(gone)?;
            Ok::<_, ChangeError>(same_player(seen, old.first, now) != Some(now.games()[*at].first))
        };
        let unchanged = |is_so: bool, what: &str| match is_so {
            true => Ok(()),
            false => Err(refusal(format!("{what} have been changed in the meantime. Try again"))),
        };
        match &mut self {
            Self::Terms(_) => unchanged(
                (seen.details(), seen.rules()) == (now.details(), now.rules()),
                "the settings",
            )?,
            Self::Allow(_) => {
                unchanged(
                    seen.rules().forbidden == now.rules().forbidden,
                    "the forbidden pairings",
                )?;
            }
            Self::TakeBack | Self::Double(_) => {
                unchanged(seen.rounds() == now.rounds(), "the rounds")?;
            }
            Self::Amend(edited) => {
                let mut no = edited.no;
                player(&mut no)?;
                if let Some((now, seen)) = now.player(no).zip(seen.player(edited.no)) {
                    *edited = with_edits(now, seen, edited.clone());
                }
            }
            Self::Remove(no)
            | Self::Withdraw(no)
            | Self::Annul(no)
            | Self::Return(no)
            | Self::Unplace(no)
            | Self::Renumber { player: no, .. }
            | Self::Arrive { player: no, .. }
            | Self::Bye { player: no, .. }
            | Self::Adjust { player: no, .. } => player(no)?,
            Self::Split { player: no, games, .. } => {
                player(no)?;
                games.iter_mut().try_for_each(|at| game(at).map(drop))?;
            }
            Self::Place(placing) => player(&mut placing.player)?,
            Self::KeepApart(players) => players.iter_mut().try_for_each(player)?,
            Self::Swap { players, .. } => players.iter_mut().try_for_each(player)?,
            Self::Add { white, black, .. } => [white, black].into_iter().try_for_each(player)?,
            Self::Result { game: at, result } | Self::Settle { game: at, result, .. } => {
                if game(at)? {
                    *result = result.reversed();
                }
            }
            Self::Reverse(at) => unchanged(!game(at)?, "the colours")?,
            Self::Mark { game: at, .. } | Self::Drop(at) | Self::PlayOff(at) => _ = game(at)?,
            Self::Enter(_)
            | Self::DropEarlyLeavers(_)
            | Self::Seed { .. }
            | Self::Tiebreaks(_)
            | Self::Edition(_)
            | Self::Prizes(_)
            | Self::WebAddress(_)
            | Self::UnratedAs(_)
            | Self::UsePublished(_)
            | Self::CountAs(_) => {}
        }
        Ok(self)
    }
}
