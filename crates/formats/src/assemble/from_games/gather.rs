//! Gathers a stream of records into events, in order of first appearance.

use std::collections::{BTreeMap, hash_map::Entry};

use foldhash::{HashMap, HashMapExt};
use wallchart_core::{
    book::MAX_GAMES,
    event::{Bye, Date, Draft, EntryKind, Event, Game, Kind, MAX_PLAYERS, Round, StartNo},
    rating::TimeControls,
    sorting::CompactSort,
    words::stem_of,
};

use super::{
    GameRow, RowKind, RowPlayer,
    order::{self, Moment, Timeline},
    players::{Mentions, number},
    scoring_from, typos,
};
use crate::{
    NoteKind, Options, Severity,
    assemble::{
        from_cards,
        from_matches::{Matches, Stored},
    },
    fields::filled,
    note::Notes,
};

pub(crate) struct Gatherer {
    most_mentions: usize,
    events: Vec<GatheredDraft>,
    by_name: HashMap<(String, String), usize>,
    latest: usize,
    /// About how many games the next event will have.
    expected: usize,
    timeline: Timeline,
}

/// Until the end, a starting number in the draft is an index.
#[derive(Default)]
struct GatheredDraft {
    draft: Draft,
    mentions: Mentions,
    time_controls: TimeControls,
    game_lines: Vec<u32>,
    /// Empty if no game has one.
    game_times: Vec<Option<u32>>,
    bye_lines: Vec<u32>,
    matches: Matches,
    timeline: Timeline,
}

/// Past this many ways of naming its players, an event is surely past its limit.
fn most_mentions(options: &Options) -> usize {
    if options.for_rating { usize::MAX } else { 4 * MAX_PLAYERS }
}

impl Gatherer {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            most_mentions: most_mentions(options),
            events: Vec::new(),
            by_name: HashMap::new(),
            latest: 0,
            expected: 0,
            timeline: Timeline::default(),
        }
    }

    /// Spares copying a long event's games as they grow.
    pub(crate) fn expect_games(&mut self, count: usize) {
        self.expected = count.min(MAX_GAMES);
    }

    #[inline]
    pub(crate) fn add(&mut self, record: &GameRow) {
        let most_mentions = self.most_mentions;
        self.timeline.step(record.date, record.time);
        let event = self.event_of(record);
        if event.mentions.len() > most_mentions {
            return;
        }
        event.time_controls.add(record.time_control);
        if let Some(list) = record.rating_list {
            event.draft.rules.rating_system.get_or_insert_with(|| list.key().to_owned());
        }
        let line = record.line.unwrap_or(0);
        let when = (event.timeline.step(record.date, record.time), record.round);
        if let Some(seat) = record.seat.filter(|_| record.player.name.is_empty()) {
            return event.matches.add_board(record, seat, [None; 2], Stored::Nothing);
        }
        let player = event.mentions.index_of(&record.player, line, when);
        let (opponent, stored) = match record.what {
            RowKind::Game { ref opponent, result, colours_unknown, unrated } => {
                let opponent = event.mentions.index_of(opponent, line, when);
                let mut game = Game::new(player, opponent, result);
                (game.colours_unknown, game.unrated) = (colours_unknown, unrated);
                (game.round, game.board, game.date) = (record.round, record.board, record.date);
                if record.time.is_some() {
                    event.game_times.resize(event.game_lines.len(), None);
                    event.game_times.push(record.time);
                }
                event.draft.games.push(game);
                event.game_lines.push(line);
                (Some(opponent), Stored::Game(event.game_lines.len() - 1))
            }
            RowKind::Bye(kind) => {
                event.draft.byes.push(Bye::new(player, record.round, kind));
                event.bye_lines.push(line);
                (None, Stored::Bye(event.bye_lines.len() - 1))
            }
            RowKind::Entry => (None, Stored::Nothing),
        };
        if let Some(seat) = record.seat {
            event.matches.add_board(record, seat, [Some(player), opponent], stored);
        }
    }

    /// Where to put what is said of an event's teams, apart from the boards.
    pub(crate) fn matches(&mut self, event: &str, section: &str) -> &mut Matches {
        let record = GameRow::new(RowPlayer::default(), RowKind::Entry);
        &mut self.event_of(&GameRow { event, section, ..record }).matches
    }

    #[inline]
    fn event_of(&mut self, record: &GameRow) -> &mut GatheredDraft {
        let continues = self.events.get(self.latest).is_some_and(|event| {
            let details = &event.draft.details;
            // Comparing two empty strings is slow on some processors, which trap on their address.
            let is_same = |kept: &str, given: &str| {
                kept.len() == given.len() && (kept.is_empty() || kept == given)
            };
            is_same(&details.name, record.event)
                && is_same(details.section.as_deref().unwrap_or_default(), record.section)
        });
        if !continues {
            let key = (record.event.to_owned(), record.section.to_owned());
            self.latest = *self.by_name.entry(key).or_insert(self.events.len());
        }
        if self.latest == self.events.len() {
            let GatheredDraft { draft, game_lines, .. } =
                self.events.push_mut(GatheredDraft::default());
            draft.games.reserve(self.expected);
            game_lines.reserve(std::mem::take(&mut self.expected));
            draft.details.name = record.event.to_owned();
            draft.details.section = filled(record.section);
            draft.details.venue = filled(record.venue);
            draft.rules.scoring = record.scoring.map(scoring_from).unwrap_or_default();
        }
        &mut self.events[self.latest]
    }

    /// `file` names an event that has no other name.
    pub(crate) fn finish(mut self, file: &str, options: &Options, notes: &mut Notes) -> Vec<Event> {
        let mut turned_at = None;
        self.events.retain_mut(|event| {
            let errors_before = notes.errors();
            let given = options.kind.filter(|&kind| kind != Kind::Ladder);
            event.matches.kind = given.or(event.matches.kind);
            event.matches.build(&mut event.draft, &mut event.bye_lines, notes);
            notes.errors() == errors_before
                && (event.mentions.len() > 0 || event.draft.team_play.is_some())
        });
        for event in &mut self.events {
            turned_at = turned_at.or(event.put_in_order(self.timeline));
        }
        if let Some(line) = turned_at {
            let cause = "the latest game comes first in the file, so games on the same day are read from \
                 the bottom up";
            notes.remark(NoteKind::Assumed, cause).at(line);
        }
        // An event keeps no time of day, so those of one day are rated in the order given here.
        if options.for_rating && self.timeline.ever_falls() {
            if self.timeline.is_latest_first(Timeline::default()) {
                self.events.reverse();
            }
            self.events.compact_sort_by_key(GatheredDraft::start);
        }
        self.events.into_iter().filter_map(|event| event.finish(file, options, notes)).collect()
    }
}

/// A game (or with `None` a bye) that its round has no room for.
struct RoundClash {
    /// The earlier game, and this one.
    games: Option<[usize; 2]>,
    player: StartNo,
    round: Round,
    lines: [u32; 2],
}

impl GatheredDraft {
    /// Gives the line of the latest game, if the order within a day is only inferred.
    fn put_in_order(&mut self, file: Timeline) -> Option<u32> {
        let is_latest_first = self.timeline.is_latest_first(file);
        self.mentions.is_latest_first = is_latest_first;
        if !self.game_times.is_empty() {
            self.game_times.resize(self.game_lines.len(), None);
        }
        if !is_latest_first && !self.timeline.ever_falls() {
            return None;
        }
        let order = order::order_of_play(&self.draft.games, &self.game_times, is_latest_first)?;
        self.draft.games = order::arranged(&self.draft.games, &order);
        self.game_lines = order::arranged(&self.game_lines, &order);
        self.game_times = order::arranged(&self.game_times, &order);
        let is_inferred = is_latest_first && order::has_ties(&self.draft.games, &self.game_times);
        self.game_lines.last().copied().filter(|_| is_inferred)
    }

    fn start(&self) -> Moment {
        let day = self.draft.games.first().and_then(|game| game.date);
        (day, self.game_times.first().copied().flatten())
    }

    fn finish(mut self, file: &str, options: &Options, notes: &mut Notes) -> Option<Event> {
        let (errors_before, is_past_limit) =
            (notes.errors(), self.mentions.len() > most_mentions(options));
        if !is_past_limit {
            std::mem::take(&mut self.mentions).join(&mut self.draft, notes);
        }
        if is_past_limit || self.draft.players.len() > MAX_PLAYERS && !options.for_rating {
            from_cards::too_many_players(notes)
                .hint("split the games with a column headed \"event\"");
            return None;
        }
        if self.draft.team_play.is_none() {
            typos::note_repeats(&self.draft, &self.game_lines, &self.game_times, notes);
        }
        typos::note_stray_dates(&self.draft, &self.game_lines, notes);
        self.check_games(options.keep_contradictions, notes);
        if notes.errors() > errors_before {
            return None;
        }
        let Self { mut draft, time_controls, matches, .. } = self;
        draft.details.time_control = filled(time_controls.usual());
        if draft.details.name.is_empty() {
            draft.details.name = stem_of(file).unwrap_or_default().to_owned();
        }
        number(&mut draft);
        set_dates(&mut draft);
        options.overrule(&mut draft.rules);
        // A team event's kind is among the teams' rules.
        draft.rules.kind = draft.rules.kind.filter(|_| draft.team_play.is_none());
        let event = from_cards::checked(draft.validate_for_rating(), notes)?;
        let event = matches
            .tables
            .iter()
            .fold(event, |event, table| table.applied(&event, notes).unwrap_or(event));
        // These bear on the standings alone.
        if !options.for_rating && event.team_play().is_none() {
            note_missed_rounds(&event, notes);
        }
        Some(event)
    }

    fn check_games(&mut self, keep: bool, notes: &mut Notes) {
        let severity = if keep { Severity::Warning } else { Severity::Error };
        let clashes = self.clashes(notes);
        if self.are_rounds_meaningless(&clashes) {
            let cause = "the round numbers are left out, because some players have several opponents in \
                 one round";
            notes.warn(NoteKind::LeftOut, cause).at(clashes[0].lines[1]);
            self.draft.games.iter_mut().for_each(|game| game.round = None);
            self.draft.byes.iter_mut().for_each(|bye| bye.round = None);
        } else {
            for RoundClash { games, player, round, lines: [earlier, line] } in clashes {
                let cause = format!(
                    "{} is in round {round} twice",
                    self.draft.players[player.0 as usize].name
                );
                let remedy = if keep {
                    "this game is imported without a round"
                } else {
                    "change one of them"
                };
                let hint = format!("the other entry is on line {earlier}; {remedy}");
                notes.add(severity, NoteKind::Contradiction, &cause).at(line).hint(hint);
                match games.map(|[_, game]| &mut self.draft.games[game]) {
                    Some(game) => (game.round, game.doubt) = (None, Some(cause.into())),
                    None => (self.draft.byes.iter_mut().zip(&self.bye_lines))
                        .filter(|(_, own_line)| **own_line == line)
                        .for_each(|(bye, _)| bye.round = None),
                }
            }
        }
        if self.draft.games.iter().all(|game| game.first != game.second) {
            return;
        }
        let mut lines = self.game_lines.iter();
        self.draft.games.retain(|game| {
            let line = lines.next().copied().unwrap_or(0);
            if game.first == game.second {
                let cause = format!(
                    "{} is paired against themselves",
                    self.draft.players[game.first.0 as usize].name
                );
                let hint = if keep {
                    "this game is left out"
                } else {
                    "give the two players different names"
                };
                notes.add(severity, NoteKind::Contradiction, cause).at(line).hint(hint);
            }
            game.first != game.second
        });
    }

    /// Many programs write round 1 for every game, or one round for each cycle. A few clashes are
    /// slips of the pen.
    fn are_rounds_meaningless(&self, clashes: &[RoundClash]) -> bool {
        let (games, count) = (&self.draft.games, clashes.len());
        let is_one_round = || games.iter().all(|game| game.round == games[0].round);
        let is_played_later = |clash: &RoundClash| {
            let time = |game: usize| self.game_times.get(game).copied().flatten();
            clash.games.is_some_and(|[a, b]| time(a).zip(time(b)).is_some_and(|(a, b)| a != b))
        };
        match count {
            0 => false,
            2.. if 2 * count > games.len() => true,
            _ => {
                is_one_round()
                    && (count > 1 && 3 * count >= games.len()
                        || clashes.iter().all(is_played_later))
            }
        }
    }

    /// A round holds games against one opponent, or byes of one kind.
    fn clashes(&self, notes: &mut Notes) -> Vec<RoundClash> {
        let mut clashes = Vec::new();
        let mut met: HashMap<(StartNo, Round), usize> = HashMap::new();
        let games = &self.draft.games;
        let pair = |game: &Game| (game.first.min(game.second), game.first.max(game.second));
        for (at, (game, &line)) in games.iter().zip(&self.game_lines).enumerate() {
            let Some(round) = game.round else { continue };
            let sides = [game.first, game.second];
            match sides.iter().find_map(|&player| Some((player, *met.get(&(player, round))?))) {
                None => met.extend(sides.map(|player| ((player, round), at))),
                Some((player, earlier)) if pair(&games[earlier]) != pair(game) => {
                    let lines = [self.game_lines[earlier], line];
                    clashes.push(RoundClash { games: Some([earlier, at]), player, round, lines });
                }
                Some((_, earlier))
                    if games[earlier] == *game
                        && !game.colours_unknown
                        && self.game_times.get(earlier) == self.game_times.get(at) =>
                {
                    let cause =
                        format!("this game repeats that of line {}", self.game_lines[earlier]);
                    notes.warn(NoteKind::Assumed, cause).at(line).hint("both are counted");
                }
                Some(_) => {}
            }
        }
        let mut byes = HashMap::new();
        for (bye, &line) in self.draft.byes.iter().zip(&self.bye_lines) {
            let Some(round) = bye.round else { continue };
            let earlier = match (met.get(&(bye.player, round)), byes.entry((bye.player, round))) {
                (Some(&game), _) => self.game_lines[game],
                (None, Entry::Occupied(seen)) => match *seen.get() {
                    (kind, earlier) if kind != bye.kind => earlier,
                    _ => continue,
                },
                (None, Entry::Vacant(unseen)) => {
                    unseen.insert((bye.kind, line));
                    continue;
                }
            };
            clashes.push(RoundClash {
                games: None,
                player: bye.player,
                round,
                lines: [earlier, line],
            });
        }
        clashes
    }
}

/// A round has a date if all its dated games and matches were played on one day.
pub(crate) fn set_dates(draft: &mut Draft) {
    let mut shared: BTreeMap<Round, Option<Date>> = BTreeMap::new();
    let details = &mut draft.details;
    let runs = draft.games.chunk_by(|a, b| (a.date, a.round) == (b.date, b.round));
    let matches = draft.team_play.iter().flat_map(|play| &play.matches);
    let of_games = runs.map(|games| (games[0].date, games[0].round));
    for (date, round) in of_games.chain(matches.map(|it| (it.date, it.round))) {
        let Some(day) = date else { continue };
        details.first_day = Some(details.first_day.map_or(day, |first| first.min(day)));
        details.last_day = details.last_day.max(Some(day));
        if let Some(round) = round {
            shared.entry(round).or_insert(Some(day)).take_if(|other| *other != day);
        }
    }
    let dated = shared.into_iter().filter_map(|(round, day)| Some((round, day?)));
    draft.details.round_dates = dated.collect();
}

/// Lists of games often lack the byes and forfeits, which score.
pub(crate) fn note_missed_rounds(event: &Event, notes: &mut Notes) {
    const NAMED: usize = 3;
    let missed = event.players().iter().zip(event.cards()).filter_map(|(player, card)| {
        let absence = card.entries().iter().find(|entry| entry.kind == EntryKind::Absent)?;
        Some((&player.name, absence.round?))
    });
    let named = missed.clone().take(NAMED).map(|(name, round)| format!("{name} in round {round}"));
    let named = named.collect::<Vec<String>>().join("; ");
    let cause = match missed.count() {
        0 => return,
        1..=NAMED => format!("there is no game or bye for {named}"),
        all => format!("{all} players miss a round ({named}; …)"),
    };
    notes
        .remark(NoteKind::Assumed, cause)
        .hint("byes and forfeits that are not in the file score nothing");
}
