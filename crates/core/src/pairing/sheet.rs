//! What a pairing system is asked for, and what it hands back.

use std::fmt;

use super::{
    FieldState, PairingStep,
    colours::{Allocation, Preference, allocate_evenly, alternating},
    down_the_list::DownTheList,
    field::Float,
    ranked_players::highest_first,
};
use crate::event::{ByeKind, Colour, Kind, RepeatRule, StartNo};
use crate::words::{at_most, listed};

/// A pairing system. Whatever it keeps between calls is only buffers.
pub(super) trait Engine: Send + Sync {
    /// Fills an empty sheet with those who are present and, in a knockout, still in.
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock>;

    fn kind(&self) -> Kind {
        Kind::Swiss
    }

    /// In a Swiss, boards go by score (C.04.2). Otherwise they stay in the order given.
    fn goes_by_score(&self) -> bool {
        self.kind() == Kind::Swiss
    }

    /// Whether ratings matter beyond the starting numbers.
    fn uses_ratings(&self) -> bool {
        false
    }

    /// Whether it takes the starting numbers for the order of strength.
    fn is_seeded(&self) -> bool {
        false
    }

    /// Whether even the early rounds depend on how many there will be.
    fn needs_planned_rounds(&self) -> bool {
        false
    }

    /// The colour that this system takes a player to be due.
    fn due(&self, field: &FieldState, player: usize) -> Option<Preference> {
        field.preference(player)
    }

    /// The float that this system remembers; 1 is the last round.
    fn float(&self, _field: &FieldState, _player: usize, _rounds_ago: usize) -> Option<Float> {
        None
    }

    fn may_have_bye(&self, field: &FieldState, player: usize) -> bool {
        !field.players[player].barred_from_bye()
    }
}

/// A system with its buffers, to be used for round after round.
pub(crate) struct Pairer {
    pub(super) engine: Box<dyn Engine>,
    pub(super) sheet: PairingSheet,
}

impl Pairer {
    pub(crate) fn pair(&mut self, field: &FieldState) -> Result<&PairingSheet, Deadlock> {
        let sheet = &mut self.sheet;
        sheet.clear();
        let goes_by_score = self.engine.goes_by_score();
        match goes_by_score && field.repeats.is_some() {
            true => pair_with_repeats(self.engine.as_mut(), field, sheet)?,
            false => self.engine.pair(field, sheet)?,
        }
        if goes_by_score {
            sort_boards(field, &mut sheet.boards);
        }
        Ok(sheet)
    }
}

/// A Swiss of club nights. Repeats come no sooner than they must, and the bye goes round. Where the
/// system's limits on colours and byes then leave no pairing, those nearest in score meet.
fn pair_with_repeats(
    engine: &mut dyn Engine,
    field: &FieldState,
    sheet: &mut PairingSheet,
) -> Result<(), Deadlock> {
    let (mut by_score, mut tonight) = (DownTheList::default(), field.clone());
    tonight.repeats = Some(by_score.loosen(field)?);
    let fewest = field.present().map(|player| field.players[player].times_left_out()).min();
    for player in &mut tonight.players {
        player.record.barred = Some(player.times_left_out()) > fewest;
        player.record.unplayed_win = player.record.barred;
    }
    sheet.repeats = tonight.repeats;
    engine.pair(&tonight, sheet).or_else(|_| {
        sheet.clear();
        by_score.pair(field, sheet)
    })
}

/// Virtual points do not count here.
pub(super) fn sort_boards(field: &FieldState, boards: &mut [(usize, usize)]) {
    let rank = |player: usize| (highest_first(field.players[player].record.score), player as u128);
    boards.sort_by_cached_key(|&(white, black)| {
        let (higher, lower, number) = board_order(rank(white), rank(black));
        higher << 64 | lower << 32 | number
    });
}

/// Takes each player's score, the highest least, and number. Boards go by the higher score, then the other,
/// then the higher player's number.
pub(super) fn board_order<S: Ord + Copy, N: Ord + Copy>(a: (S, N), b: (S, N)) -> (S, S, N) {
    (a.min(b).0, a.max(b).0, a.min(b).1)
}

/// One round's pairing, by indices into the [`FieldState`].
#[derive(Clone, Debug)]
pub(crate) struct PairingSheet {
    /// White, then Black.
    pub boards: Vec<(usize, usize)>,
    /// Those present who have no opponent: one at most in a Swiss.
    pub byes: Vec<usize>,
    /// A free round in an all-play-all scores nothing.
    pub bye_kind: ByeKind,
    /// The rule on repeats that was kept, where there is one.
    pub(super) repeats: Option<RepeatRule>,
    /// The players whose pairing is to be explained, and the reasons found.
    pub(super) asked_about: Vec<usize>,
    pub(super) steps: Vec<PairingStep>,
}

impl Default for PairingSheet {
    fn default() -> Self {
        Self {
            boards: Vec::new(),
            byes: Vec::new(),
            bye_kind: ByeKind::Pairing,
            repeats: None,
            asked_about: Vec::new(),
            steps: Vec::new(),
        }
    }
}

impl PairingSheet {
    fn clear(&mut self) {
        self.boards.clear();
        self.byes.clear();
        self.steps.clear();
    }

    pub(super) fn asks_about(&self, player: usize) -> bool {
        self.asked_about.contains(&player)
    }

    pub(super) fn seat(&mut self, first: usize, second: usize, (colour, rule): Allocation) {
        self.boards.push(if colour == Colour::White { (first, second) } else { (second, first) });
        if self.asks_about(first) {
            self.steps.push(PairingStep::Colours(rule));
        }
    }

    /// Where neither has played, there is no allocation and colours alternate down the boards.
    pub(super) fn seat_or_alternate(
        &mut self,
        field: &FieldState,
        higher: usize,
        lower: usize,
        allocation: Option<Allocation>,
    ) {
        self.seat(
            higher,
            lower,
            allocation.unwrap_or(alternating(field.initial_colour, self.boards.len())),
        );
    }

    pub(super) fn seat_evenly(&mut self, field: &FieldState, higher: usize, lower: usize) {
        self.seat_or_alternate(
            field,
            higher,
            lower,
            allocate_evenly(&field.players[higher], &field.players[lower]),
        );
    }

    /// Seats a game that a schedule fixes. If one side is empty or away, the other has no game.
    pub(super) fn seat_scheduled(
        &mut self,
        field: &FieldState,
        sides: [Option<usize>; 2],
        colours: impl FnOnce([usize; 2]) -> Option<Allocation>,
    ) -> Result<(), Deadlock> {
        match sides.map(|side| {
            side.filter(|&player| field.players.get(player).is_some_and(|player| player.present))
        }) {
            [Some(a), Some(b)] if field.are_kept_apart(a, b) => {
                return Err(Deadlock::Forbidden(field.no(a), field.no(b)));
            }
            [Some(a), Some(b)] => self.seat_or_alternate(field, a, b, colours([a, b])),
            [Some(alone), None] | [None, Some(alone)] => self.give_bye(
                alone,
                "the schedule gives no opponent in this round, or the opponent is away",
            ),
            [None, None] => {}
        }
        Ok(())
    }

    pub(super) fn give_bye(&mut self, player: usize, rule: &'static str) {
        self.byes.push(player);
        if self.asks_about(player) {
            self.steps.push(PairingStep::Bye(rule));
        }
    }
}

/// Why no legal pairing exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deadlock {
    /// However the round is paired, one of `players` is left over.
    LeftOver {
        /// Those who cannot all be paired.
        players: Vec<StartNo>,
        /// The only others whom any of them may meet.
        others: Vec<StartNo>,
        /// Whether the bye is open to any of them.
        bye: bool,
    },
    /// However the round is paired, one of the teams with these names is left over.
    TeamsLeftOver(Vec<String>),
    /// These players cannot all have an opponent, even with repeats, because of forbidden pairs.
    KeptApart(Vec<StartNo>),
    /// The schedule pairs two players who must be kept apart.
    Forbidden(StartNo, StartNo),
    /// A knockout match is level, and nothing says who went through.
    Undecided(StartNo, StartNo),
    /// The schedule has no more than this many rounds.
    Finished(usize),
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeftOver { players, others, bye } => {
                let ruled_out =
                    "ruled out by an earlier game, the colour rules or a forbidden pairing";
                let or_bye = if *bye { ", or have the bye" } else { "" };
                match (players.len(), others.len()) {
                    (1, _) => write!(
                        f,
                        "{} has nobody left to meet and cannot have the bye: everybody is \
                         {ruled_out}",
                        numbers(players)
                    ),
                    (_, 0) if !bye => write!(
                        f,
                        "{} cannot all be paired among themselves, none of them can have the \
                         bye, and everybody else is {ruled_out}",
                        numbers(players)
                    ),
                    (_, 0) => write!(
                        f,
                        "{} cannot all be paired among themselves, even with the bye, and everybody else is {ruled_out}",
                        numbers(players)
                    ),
                    _ => write!(
                        f,
                        "{} cannot all be paired: outside their own group they may only meet {}{or_bye}, since everybody else is {ruled_out}",
                        numbers(players),
                        numbers(others)
                    ),
                }
            }
            Self::TeamsLeftOver(teams) => {
                let who = match &teams[..] {
                    [only] => format!("{only} has no opponent left"),
                    _ => format!("{} cannot all be given an opponent", listed(first_few(teams))),
                };
                write!(
                    f,
                    "{who}, without a repeat match, a forbidden pairing or a bye that the rules \
                     do not allow"
                )
            }
            Self::KeptApart(players) => {
                write!(f, "forbidden pairings leave too few opponents for {}", numbers(players))
            }
            Self::Forbidden(a, b) => {
                write!(f, "the schedule pairs players {a} and {b}, but that is a forbidden pairing")
            }
            Self::Undecided(a, b) => {
                write!(
                    f,
                    "the match of players {a} and {b} is level: add the play-off to that round, or give the loser a zero-point bye for this one"
                )
            }
            Self::Finished(rounds) => write!(f, "the schedule ends with round {rounds}"),
        }
    }
}

impl std::error::Error for Deadlock {}

fn first_few(items: &[impl ToString]) -> Vec<String> {
    const SHOWN: usize = 12;
    at_most(SHOWN, items.iter().map(ToString::to_string))
}

fn numbers(players: &[StartNo]) -> String {
    let words = first_few(players);
    match words.len() {
        0 => "nobody".to_owned(),
        1 => format!("player {}", listed(words)),
        _ => format!("players {}", listed(words)),
    }
}
