//! Decisions on who is who.

use std::collections::BTreeSet;

use super::{EditInProgress, wording::with_forenames_first};
use crate::{
    book::{
        BookError, Lists,
        mentions::{pinned, player_in},
        stored::{Decision, Mention},
    },
    event::StartNo,
    people::forename_first,
    running::Change,
};

impl EditInProgress<'_> {
    pub(super) fn decide(&mut self, [a, b]: &[String; 2], same: bool) -> Result<String, BookError> {
        let Lists { people, book, .. } = self.lists;
        let pair = [people.named(a)?, people.named(b)?];
        let [a, b] = pair.map(|person| forename_first(&people.all()[person].name));
        if pair[0] == pair[1] {
            return Err(BookError(format!(
                "Both names already belong to {a}. To make them two people, undo the decision \
                 that joined them, or say in which event the player was somebody else."
            )));
        }
        if let Some(event) = people.meeting(book, pair).filter(|_| same) {
            let event = book.events[event].title();
            return Err(BookError(format!(
                "{a} and {b} played each other in {event}, so they must be two people."
            )));
        }
        let sides = pair.map(|person| vec![people.mention(book, person)]);
        self.book.decisions.push(if same {
            Decision::Same(sides)
        } else {
            Decision::Different(sides)
        });
        Ok(format!("{a} and {b} are {}.", if same { "one person" } else { "two people" }))
    }

    pub(super) fn split(&mut self, person: &str, event: &str) -> Result<String, BookError> {
        let Lists { people, book, .. } = self.lists;
        let (person, event) = (people.named(person)?, self.lists.event_named(event)?);
        let (name, title) =
            (forename_first(&people.all()[person].name), book.events[event].title());
        let players = self.lists.players_of(event, person);
        let is_elsewhere = people.every_mention(book, person).count() > players.len();
        let leaving = match (&players[..], is_elsewhere) {
            ([], _) => return Err(BookError(format!("{name} did not play in {title}."))),
            (all, true) => all,
            ([_, second], false) => std::slice::from_ref(second),
            (_, false) => {
                return Err(BookError(format!(
                    "{name} played only in {title}. Say which of the games were somebody else's."
                )));
            }
        };
        self.part(person, event, leaving, Vec::new());
        Ok(match is_elsewhere {
            true => format!("The {name} who played in {title} is now a separate person."),
            false => format!("The two players called {name} in {title} are now separate people."),
        })
    }

    /// A player who has only such games is somebody else. Another gives them up to a new player.
    pub(super) fn split_games(
        &mut self,
        event: &str,
        player: StartNo,
        games: &[usize],
        new_name: Option<String>,
    ) -> Result<String, BookError> {
        let (lists, Lists { people, book, .. }) = (self.lists, self.lists);
        let index = lists.event_named(event)?;
        let person = (book.events[index].event.index_of(player))
            .and_then(|player| people.playing(index, player))
            .ok_or_else(|| BookError(format!("There is no player with the number {player}.")))?;
        let (name, filed) = (forename_first(&people.all()[person].name), &book.events[index]);
        let (chosen, theirs) = (BTreeSet::from_iter(games), lists.games_of(index, person));
        if chosen.is_empty() || !chosen.iter().all(|game| theirs.contains(game)) {
            return Err(BookError(format!(
                "Choose among the games of {name} in {}.",
                filed.title()
            )));
        }
        let new_name = new_name.filter(|name| !name.trim().is_empty());
        let (mut leaving, mut others) = (Vec::new(), BTreeSet::new());
        let mut summary = Vec::new();
        for no in lists.players_of(index, person) {
            let is_theirs = |&&game: &&usize| {
                let game = &filed.event.games()[game];
                [game.first, game.second].contains(&no)
            };
            let (moved, kept): (Vec<usize>, Vec<usize>) =
                theirs.iter().filter(is_theirs).partition(|game| chosen.contains(game));
            let Some(&first) = moved.first() else { continue };
            if kept.is_empty() && new_name.is_none() {
                summary.push(format!(
                    "The {name} who is number {no} in {} is now a separate person.",
                    filed.title()
                ));
                leaving.push(no);
                continue;
            }
            let change = Change::Split { player: no, games: moved, name: new_name.clone() };
            let changed = change.apply(&self.book.events[index].event)?;
            let (was, is) = (&filed.event.games()[first], &changed.event.games()[first]);
            let opponent = if was.first == no { was.second } else { was.first };
            others.insert(if is.first == opponent { is.second } else { is.first });
            let said = self.keep(index, changed.event, changed.summary, String::new());
            summary.push(with_forenames_first(&self.book.events[index].event, &said));
        }
        if others.is_empty() && people.every_mention(book, person).count() == leaving.len() {
            return Err(BookError(format!(
                "Those are all the games that {name} has in the rating list."
            )));
        }
        let is_another = |no: &StartNo| !lists.players_of(index, person).contains(no);
        let others = others.into_iter().filter(is_another);
        let others = others.filter_map(|no| pinned(&self.book.events[index], no)).collect();
        self.part(person, index, &leaving, others);
        Ok(summary.join(" "))
    }

    /// Decides that some of a person's players in an event, with any `others`, are somebody else.
    /// The rest are named one by one: with a namesake about, the name would no longer join them.
    fn part(&mut self, person: usize, event: usize, leaving: &[StartNo], others: Vec<Mention>) {
        let Lists { people, book, .. } = self.lists;
        let filed = &self.book.events[event];
        let (there, here): (Vec<StartNo>, Vec<StartNo>) =
            self.lists.players_of(event, person).into_iter().partition(|no| leaving.contains(no));
        let [there, here] = [there, here]
            .map(|players| Vec::from_iter(players.into_iter().filter_map(|no| pinned(filed, no))));
        let elsewhere = people.every_mention(book, person).filter(|entry| entry.0 != Some(event));
        let rest: Vec<Mention> = elsewhere.map(|entry| entry.1).chain(here).collect();

        let instead = |mention: &Mention| {
            let leaves = people.mentioned(book, mention) == Some(person)
                && people.event_of(book, mention) == Some(event)
                && player_in(&book.events[event], mention).is_some_and(|no| leaving.contains(&no));
            let namesake = rest.iter().find(|other| other.name == mention.name);
            namesake.or(rest.first()).filter(|_| leaves).cloned()
        };
        self.book.redirect(instead);
        for decision in &mut self.book.decisions {
            let (Decision::Same(sides) | Decision::Different(sides)) = decision;
            for mention in sides.iter_mut().flatten().filter(|mention| mention.within.is_none()) {
                *mention = instead(mention)
                    .filter(|other| other.name == mention.name)
                    .unwrap_or_else(|| mention.clone());
            }
        }
        let somebody_else = [there, others].concat();
        if !somebody_else.is_empty() {
            self.book.decisions.push(Decision::Different([somebody_else, rest]));
        }
    }
}
