//! Those who leave an all-play-all having completed under half their games (FIDE C.05, General
//! Regulations for Competitions, 6.6). Their results stay in the table and are rated, but count in
//! nobody's score or tie-breaks. It applies only where the event's rules say so.

use super::Standings;
use crate::{
    event::{ByeKind, Competitors, Entry, EntryKind, Event, Kind, Round},
    people::forename_first,
    words::counted,
};

/// Somebody who left with under half their games completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EarlyLeaver {
    /// An index into [`Event::players`].
    pub player: usize,
    /// Their games over the board and their wins by forfeit, for which they did turn up.
    pub completed: usize,
    /// The games that everybody was to play.
    pub scheduled: usize,
}

fn is_completed(entry: &Entry) -> bool {
    matches!(entry.kind, EntryKind::Played { .. } | EntryKind::Forfeit { won: true, .. })
}

fn is_missed(entry: &Entry) -> bool {
    matches!(
        entry.kind,
        EntryKind::Forfeit { won: false, .. } | EntryKind::Bye(ByeKind::Zero) | EntryKind::Absent
    )
}

impl Event {
    /// Those whom the rule would leave out of this event as an all-play-all, whether or not it is
    /// in force. A match of two has none.
    pub fn early_leavers(&self) -> Vec<EarlyLeaver> {
        let count = self.players().len();
        if count < 3 || self.team_play().is_some() {
            return Vec::new();
        }
        let pairings = |player: usize| {
            self.cards()[player].entries().iter().filter_map(Entry::opponent).count()
        };
        let rounds_of_a_cycle = count.next_multiple_of(2) - 1;
        let planned = self.rules().planned_rounds.map_or(0, |last| usize::from(last.number()));
        // Rounded down, since a play-off adds a game and no cycle.
        let cycles = ((0..count).map(pairings).max().unwrap_or(0) / (count - 1))
            .max(planned / rounds_of_a_cycle)
            .max(1);
        let scheduled = cycles * (count - 1);
        let is_all_paired = self.rounds().map(usize::from) >= Some(cycles * rounds_of_a_cycle);

        // A file marks no withdrawal: it has only forfeits or blanks to the end of the schedule.
        let has_left = |player: usize| {
            if let Some(after) = self.players()[player].withdrawn_after {
                return after <= self.rounds_begun();
            }
            let entries = self.cards()[player].entries();
            let missed = || entries.iter().rev().take_while(|entry| is_missed(entry));
            let has_stopped = match self.rounds() {
                Some(_) => {
                    missed().any(|entry| entry.opponent().is_some()) || missed().count() > count % 2
                }
                None => true,
            };
            let is_awaited = |entry: &Entry| matches!(entry.kind, EntryKind::Pending { .. });
            (is_all_paired || pairings(player) >= scheduled)
                && has_stopped
                && !entries.iter().any(is_awaited)
        };
        let leaver = |player: usize| {
            let completed =
                self.cards()[player].entries().iter().filter(|it| is_completed(it)).count();
            (2 * completed < scheduled && has_left(player)).then_some(EarlyLeaver {
                player,
                completed,
                scheduled,
            })
        };
        (0..count).filter_map(leaver).collect()
    }

    /// The same event under the rule, as an all-play-all. One whose file does not say what it is
    /// counts as one if all who stayed have met equally often. `None` if it is no all-play-all.
    pub fn without_early_leavers(&self) -> Option<Self> {
        let stayers_all_meet = || {
            let leavers = self.early_leavers();
            let stays = |player: &usize| leavers.iter().all(|it| it.player != *player);
            let stayers = Vec::from_iter((0..self.players().len()).filter(stays));
            let met = |player: usize| {
                let opponents = self.cards()[player].entries().iter().filter_map(Entry::opponent);
                opponents.filter(stays).count()
            };
            leavers.first().is_some_and(|it| {
                let cycles = it.scheduled / (self.players().len() - 1);
                stayers.iter().all(|&player| met(player) == cycles * (stayers.len() - 1))
            })
        };
        let is_all_play_all =
            self.kind() == Kind::RoundRobin || self.rules().kind.is_none() && stayers_all_meet();
        let mut draft = self.to_draft();
        (draft.rules.kind, draft.rules.drops_early_leavers) = (Some(Kind::RoundRobin), true);
        draft.validate().ok().filter(|_| is_all_play_all && self.team_play().is_none())
    }
}

/// Marks those who are left out. Standings after an earlier round count whoever had not yet left.
pub(super) fn marked<'e>(
    mut competitors: Competitors<'e>,
    event: &Event,
    after: Option<Round>,
) -> Competitors<'e> {
    if competitors.kind != Kind::RoundRobin || !event.rules().drops_early_leavers {
        return competitors;
    }
    let after = after.filter(|round| round.number() < event.rounds_begun());
    for EarlyLeaver { player, .. } in event.early_leavers() {
        let last = event.cards()[player].entries().iter().rfind(|entry| is_completed(entry));
        competitors.all[player].is_left_out =
            after.is_none() || last.and_then(|entry| entry.round) < after;
    }
    competitors
}

impl Standings<'_> {
    /// Whether a player left an all-play-all too early to be ranked. Such players are listed last.
    pub fn is_left_out(&self, player: usize) -> bool {
        self.ranking.context.competitors.all[player].is_left_out
    }

    /// Whether one of a player's [`entries`](Self::entries) counts in the standings.
    pub fn counts(&self, player: usize, entry: &Entry) -> bool {
        self.ranking.context.competitors.counts(player, entry)
    }

    /// A sentence on each player who is left out.
    pub fn notes_on_leavers(&self) -> Vec<String> {
        if !(0..self.places().len()).any(|player| self.is_left_out(player)) {
            return Vec::new();
        }
        let note = |EarlyLeaver { player, completed, scheduled }| {
            format!(
                "{} withdrew after {completed} of {}, which is fewer than half. Those results \
                 stay in the crosstable and are rated, but do not count in anybody’s score or \
                 tie-breaks (FIDE’s General Regulations for Competitions, 6.6).",
                forename_first(self.event().label_at(player)),
                counted(scheduled, "game")
            )
        };
        let leavers = self.event().early_leavers().into_iter();
        leavers.filter(|it| self.is_left_out(it.player)).map(note).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        book::tests::draft,
        event::{GameResult, Points, StartNo},
        prizes::PrizeList,
        running::Change,
        standings::Options,
    };

    /// Five rounds of six. Fay beats Ann and loses to Ben; the rest of her games have no result.
    /// Ben beats everybody but Ann, who beats everybody but Fay and draws with Cal.
    fn all_play_all() -> Event {
        let games = "6>1#1 2>5#1 3=4#1 2>6#2 1=3#2 4=5#2 3=6#3 2>4#3 1>5#3 \
                     4=6#4 3=5#4 1>2#4 5=6#5 1>4#5 2=3#5";
        let mut draft =
            draft("Club", "Ann|1800;Ben|1800;Cal|1800;Dee|1800;Eve|1800;Fay|1800", games);
        for game in &mut draft.games {
            if game.second == StartNo(6) && game.round > Round::new(2) {
                game.result = GameResult::Pending;
            }
        }
        draft.validate().unwrap()
    }

    fn changed(event: &Event, changes: impl IntoIterator<Item = Change>) -> Event {
        changes.into_iter().fold(event.clone(), |event, it| it.apply(&event).unwrap().event)
    }

    fn table(event: &Event) -> String {
        let standings = Standings::of(event);
        let line = |it: &super::super::Place| {
            format!("{} {}", event.label_at(it.player), standings.score(it.player))
        };
        Vec::from_iter(standings.places().iter().map(line)).join(", ")
    }

    const FAY_LEAVES: Change = Change::Withdraw(StartNo(6));
    const RULE: Change = Change::DropEarlyLeavers(true);

    #[test]
    fn under_half_the_results_count_for_nobody_but_stay_on_the_cards() {
        let usual = changed(&all_play_all(), [FAY_LEAVES]);
        assert!(table(&usual).starts_with("Ann 3½, Ben 3½, Cal 3"), "{}", table(&usual));
        let event = changed(&usual, [RULE]);
        assert_eq!(table(&event), "Ann 3½, Ben 2½, Cal 2, Dee 1, Eve 1, Fay 0");
        assert_eq!(event.games(), usual.games());
        assert!(
            Standings::of(&event).notes_on_leavers()[0].starts_with("Fay withdrew after 2 of 5")
        );
    }

    #[test]
    fn every_tiebreak_is_as_if_the_leaver_had_never_entered() {
        let event = changed(&all_play_all(), [FAY_LEAVES, RULE]);
        let mut five = event.to_draft();
        five.players.pop();
        five.games.retain(|game| ![game.first, game.second].contains(&StartNo(6)));
        let five = five.validate().unwrap();
        let list = "DE WIN WON SB KS BPG ARO TPR".parse().unwrap();
        let options =
            Options { tiebreaks: Some(list), kind: Some(Kind::RoundRobin), ..Options::default() };
        let [with, without] = [&event, &five].map(|it| Standings::new(it, &options).unwrap());
        for (player, at) in (0..5).flat_map(|player| (0..8).map(move |at| (player, at))) {
            assert_eq!(with.value(player, at), without.value(player, at), "{player} {at}");
        }
    }

    #[test]
    fn with_half_or_more_the_results_and_the_forfeits_count() {
        let event = all_play_all();
        let game = event.games().iter().position(|it| !it.result.is_decided()).unwrap();
        let third = Change::Result { game, result: GameResult::DRAW };
        let usual = changed(&event, [third, FAY_LEAVES]);
        assert_eq!(table(&changed(&usual, [RULE])), table(&usual));
    }

    #[test]
    fn somebody_with_games_to_come_or_who_comes_back_has_not_left() {
        assert_eq!(changed(&all_play_all(), [RULE]).early_leavers(), []);
        let back = changed(&all_play_all(), [RULE, FAY_LEAVES, Change::Return(StartNo(6))]);
        assert_eq!(back.early_leavers(), []);
    }

    #[test]
    fn a_file_shows_a_leaver_by_forfeits_or_blanks_to_the_end() {
        let marked = changed(&all_play_all(), [FAY_LEAVES, RULE]);
        let mut forfeits = changed(&all_play_all(), [FAY_LEAVES]).to_draft();
        forfeits.players[5].withdrawn_after = None;
        let mut blanks = forfeits.clone();
        blanks.games.retain(|game| game.result.is_played());
        for file in [forfeits, blanks] {
            let event = file.validate().unwrap().without_early_leavers().unwrap();
            assert_eq!(table(&event), table(&marked));
        }
        let swiss = draft("Open", "A;B;C;D;E;F", "1>4#1 2>5#1 3>6#1").validate().unwrap();
        assert_eq!(swiss.without_early_leavers(), None);
    }

    #[test]
    fn earlier_standings_count_whoever_had_not_yet_left() {
        let event = changed(&all_play_all(), [FAY_LEAVES, RULE]);
        let after = |round: u8| {
            let options = Options { after: Round::new(round), ..Options::default() };
            Standings::new(&event, &options).unwrap().score(5)
        };
        assert_eq!([after(2), after(3)], [Points::ONE, Points::ZERO]);
    }

    #[test]
    fn a_leaver_wins_no_prize() {
        let event = changed(&all_play_all(), [FAY_LEAVES, RULE]);
        let list: PrizeList = "Places: 60, 50, 40, 30, 20, 10".parse().unwrap();
        let paid = list.settle(&Standings::of(&event)).unwrap();
        assert_eq!((paid.awards.len(), paid.unawarded.len()), (5, 1));
    }
}
