//! A round's boards, or the games of an event that has no rounds, with the leaders beside them.

use std::rc::Rc;

use wallchart_core::{
    event::{EntryKind, Event, Kind, Round},
    pairing::boards,
    people::Query,
    running::{Change, Stage, same_game},
    standings::Standings,
};
use wallchart_report::round_title;
use yew::prelude::*;

use super::{
    EventEditor, EventViewProps, OPEN, PLAYERS,
    breaches::Breaches,
    by_hand, closer,
    editor::use_subject,
    game, game_keys, has_rounds, nights, opener,
    pairer::PairButton,
    player::bye_words,
    rows::{BoardLine, BoardRows, keys},
    toolbar, use_editor,
};
use crate::{
    clock::today,
    components::{controls::TextInput, states},
    pages::event::{
        hall,
        rounds::{ROUND, round_control},
    },
    route::Route,
    words::{grouped, grouped_count},
};

/// Of games that have no rounds, this many of the latest are listed.
const LATEST_GAMES: usize = 200;
const SEEN_AT_A_GLANCE: usize = 24;
const LEADERS: usize = 12;

#[component]
pub fn BoardsView(props: &EventViewProps) -> Html {
    let (editor, wanted) = (use_editor(&props.record), use_state(String::new));
    let (event, open) = (&props.record.event, props.route.option(OPEN));
    let opened_game = use_subject(&editor, open.and_then(|open| open.parse().ok()), same_game);
    let last = event.rounds().and_then(Round::new).filter(|_| has_rounds(event));
    let asked = props.route.round(ROUND).ok().flatten();
    // A round that is paired, or comes back with Undo, is shown whatever the address said before.
    // But a dialog keeps the round that it was opened for.
    let known = use_mut_ref(|| (last, None));
    if last > known.borrow().0 && open.is_none() {
        known.borrow_mut().1 = Some(asked);
    }
    known.replace_with(|(_, stale)| (last, stale.filter(|&stale| stale == asked)));
    let asked = asked.filter(|_| known.borrow().1.is_none());
    let round = last.map(|last| asked.unwrap_or_else(|| current(event, last)).min(last));
    // The round stays while its results are entered, though another then becomes the current one.
    let route =
        round.iter().fold(props.route.without(OPEN), |route, round| route.with(ROUND, round));
    use_effect_with(round.filter(|_| asked != round), |round| {
        round.iter().for_each(|round| Route::current().with(ROUND, round).replace());
    });

    let all = use_memo((props.record.clone(), round), |_| lines(event, round, &route));
    let query = Query::new(&wanted);
    let lines = match query.is_empty() && (round.is_some() || all.len() <= LATEST_GAMES) {
        true => all.clone(),
        false => {
            let found = all.iter().filter(|line| query.is_in(&line.names()));
            Rc::new(found.take(LATEST_GAMES).cloned().collect())
        }
    };
    let set = wanted.setter();
    let dialog = match opened_game {
        Some((editor, at)) => game::dialog(&editor, at, closer(&route)),
        None => open.and_then(|open| by_hand::dialog(&editor, open, round, closer(&route))),
    };
    let here = EventViewProps { record: props.record.clone(), route: route.clone() };
    html! {
        <>
            {toolbar(&editor)}
            <header class="title on-paper">
                <h1>{props.record.title()}</h1>
                if let Some(round) = round { <p>{round_title(event, round)}</p> }
            </header>
            <div class="desk">
                <section aria-label="Results">
                    <div class="toolbar">
                        if round.is_some() { {round_control(&here, None)} }
                        if event.has_nights() { {nights::next_steps(&editor, round)} } else if has_rounds(event) { <PairButton editor={editor.clone()} /> }
                        if all.len() > SEEN_AT_A_GLANCE {
                            <TextInput label="Find a name" size=14 live=true value={(*wanted).clone()} onchange={move |text| set.set(text)} />
                        }
                    </div>
                    if !has_rounds(event) && event.players().len() > 1 { {by_hand::add_game(&editor, None, Callback::noop())} }
                    if let Some(round) = round { <Breaches editor={editor.clone()} {round} /> }
                    if all.is_empty() {
                        {super::entries::arrivals::offer(&editor)}
                        {before_play(&editor)}
                    } else {
                        <BoardRows editor={editor.clone()} route={route.clone()} heading={if round.is_some() { "Board" } else { "Game" }} lines={lines.clone()} />
                        if lines.len() < all.len() {
                            <p class="footnote" role="status">{format!("{} of {} are shown.", grouped(lines.len()), grouped_count(all.len(), "game"))}</p>
                        }
                    }
                    if let Some(round) = round { {without_games(event, round)}{round_tools(&editor, &route, round)} }
                </section>
                <aside class="on-screen">
                    {leaders(&editor)}
                    if !all.is_empty() {
                        <section class="for-keys" aria-label="Keys">
                            <h2>{"Keys for results"}</h2>
                            {keys()}
                            <p class="footnote">{"Press one key for each board. The arrow keys move between boards, Enter opens the game, and ? explains the pairing."}</p>
                        </section>
                    }
                </aside>
            </div>
            if let Some(dialog) = dialog { {dialog} }
        </>
    }
}

/// The last round, but in an all-play-all the one that it has reached.
fn current(event: &Event, last: Round) -> Round {
    today().ok().and_then(|today| Stage::round_to_post(event, today)).unwrap_or(last)
}

fn lines(event: &Event, round: Option<Round>, route: &Route) -> Vec<BoardLine> {
    let dated = |game: usize| {
        (event.games()[game].date.map_or((game + 1).to_string(), |day| day.to_string()), game)
    };
    let games: Vec<(String, usize)> = match round {
        Some(round) => boards(event, round)
            .into_iter()
            .map(|(board, game)| (board.to_string(), game))
            .collect(),
        None => (0..event.games().len()).map(dated).collect(),
    };
    let keys = game_keys(event, games.iter().map(|&(_, game)| &event.games()[game]));
    let line = |((label, game), key)| BoardLine::new(event, game, key, label, route);
    let lines = games.into_iter().zip(keys).map(line);
    if round.is_some() { lines.collect() } else { lines.rev().collect() }
}

fn before_play(EventEditor { record, .. }: &EventEditor) -> Html {
    let players = html! { <a class="button" href={Route::view(&record.id, PLAYERS).to_string()}>{"Go to the players"}</a> };
    match record.event.players().len() {
        ..2 => states::empty("Nobody to pair yet", "Enter two players or more first.", players),
        _ if record.event.has_nights() => states::empty(
            "No games on this night yet",
            "Tick who is here, and pair them.",
            Html::default(),
        ),
        _ if !has_rounds(&record.event) => states::empty(
            "No games yet",
            "Add each game as it is arranged or played.",
            Html::default(),
        ),
        _ => states::empty(
            "Ready for round 1",
            "Check the ratings, and any byes that were asked for. Then pair the round.",
            players,
        ),
    }
}

/// Who has a bye of which kind.
fn without_games(event: &Event, round: Round) -> Html {
    if event.has_nights() {
        return nights::without_games(event, round);
    }
    let mut kinds: Vec<(&str, Vec<&str>)> = Vec::new();
    for (player, card) in event.players().iter().zip(event.cards()) {
        let words = match card.in_round(round).first().map(|entry| entry.kind) {
            Some(EntryKind::Bye(_))
                if event.withdrawn_from(player.no).is_some_and(|from| from <= round) =>
            {
                "Withdrawn"
            }
            Some(EntryKind::Bye(kind)) => bye_words(kind),
            Some(EntryKind::Absent) if event.rules().kind != Some(Kind::Knockout) => "Not paired",
            _ => continue,
        };
        match kinds.iter_mut().find(|kind| kind.0 == words) {
            Some((_, names)) => names.push(event.label(player.no)),
            None => kinds.push((words, vec![event.label(player.no)])),
        }
    }
    html! { <dl class="facts">for (words, names) in kinds { <dt>{words}</dt><dd>{names.join("; ")}</dd> }</dl> }
}

fn round_tools(editor: &EventEditor, route: &Route, round: Round) -> Html {
    // Sections may be in different rounds, so the latest round stands for the one that each is in.
    let is_fixed = editor.event().kind() == Kind::RoundRobin || editor.event().has_nights();
    let take_back = match editor.event().has_nights() {
        true => format!("Unpair night {round}"),
        false => format!("Unpair round {round}"),
    };
    let is_last = editor.event().rounds() == Some(round.number());
    html! {
        <div class="buttons on-screen">
            {hall::print_links(&editor.record.id, Some(round).filter(|_| is_fixed || !is_last))}
            {opener(route, "Change the pairings…", by_hand::PAIRINGS)}
            if is_last { {editor.button(&take_back, Change::TakeBack)} }
        </div>
    }
}

fn leaders(editor: &EventEditor) -> Html {
    let (event, is_ladder) = (editor.event(), editor.event().rules().kind == Some(Kind::Ladder));
    if event.players().is_empty()
        || !(is_ladder || event.games().iter().any(|game| game.result.is_decided()))
    {
        return Html::default();
    }
    let standings = Standings::of(event);
    let shown = standings.places().iter().take(if is_ladder { usize::MAX } else { LEADERS });
    html! {
        <section aria-label="Leaders">
            <h2>{if is_ladder { "The ladder" } else { "The leaders" }}</h2>
            <ol class="leading">
                for place in shown {
                    <li>
                        <span>{place.rank}{if place.shared { "=" } else { "" }}</span>
                        <span>{event.label_at(place.player)}</span>
                        if standings.kind().goes_by_score() { <b>{standings.total(place.player).to_string()}</b> }
                    </li>
                }
            </ol>
        </section>
    }
}
