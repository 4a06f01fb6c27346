//! The matches of a team event, each leading to its card.

use wallchart_core::{
    event::{Kind, Match, MatchCard, MatchNo, MatchState, Round, TeamNo, TeamPlay},
    sorting::CompactSort,
};
use wallchart_report::Link;
use yew::prelude::*;

use super::{MATCH, card::Card, day_words, fixtures, penalties, rounds, team_choices};
use crate::{
    components::{controls::Select, links, states},
    pages::event::{
        EventViewProps,
        edit::{EventEditor, OPEN, TEAMS, closer, opener, player::bye_words, toolbar, use_editor},
        rounds::ROUND,
    },
    route::Route,
};

const TEAM: &str = "team";

#[component]
pub fn MatchesView(props: &EventViewProps) -> Html {
    let (editor, route) = (use_editor(&props.record), props.route.without(OPEN));
    let Some(play) = editor.play() else { return Html::default() };
    let asked = route.option(MATCH);
    let at = asked.and_then(|no| play.match_index(MatchNo(no.parse().ok()?)));
    let body = match (asked, at) {
        (None, _) => overview(&editor, play, &props.route),
        (Some(_), Some(at)) => {
            html! { <Card key={play.matches[at].no.0} editor={editor.clone()} {at} route={props.route.clone()} /> }
        }
        (Some(_), None) => {
            let back = html! { <a class="button" href={route.without(MATCH).to_string()}>{"All matches"}</a> };
            states::empty("There is no such match", "It may have been removed.", back)
        }
    };
    html! { <>{toolbar(&editor)}<div>{body}</div></> }
}

fn overview(editor: &EventEditor, play: &TeamPlay, address: &Route) -> Html {
    let route = address.without(OPEN);
    let is_league = play.kind() == Kind::RoundRobin;
    let last = play.last_round().filter(|_| !is_league);
    let round = last.map(|last| route.round(ROUND).ok().flatten().map_or(last, |it| it.min(last)));
    let team =
        route.option(TEAM).and_then(|no| play.team(TeamNo(no.parse().ok()?))).map(|it| it.no);
    let is_shown = |of: &Match| match team {
        Some(team) => of.side_of(team).is_some(),
        None => round.is_none() || of.round == round,
    };
    let all = play.matches.iter().zip(editor.event().match_cards());
    let mut shown = Vec::from_iter(all.filter(|(of, _)| is_shown(of)));
    shown.compact_sort_by_key(|(of, _)| order_of_play(of));
    let dialog = match address.option(OPEN) {
        Some(fixtures::LIST) => Some(fixtures::list_dialog(editor, closer(&route))),
        Some(fixtures::ADD) => Some(fixtures::add_dialog(editor, play, closer(&route))),
        Some(penalties::PENALTY) => Some(penalties::dialog(editor, play, None, closer(&route))),
        _ => None,
    };
    let numbered = |round: Round| (round.to_string(), round.to_string());
    html! {
        <>
            <div class="toolbar">
                if let Some((round, last)) = round.zip(last).filter(|_| team.is_none()) {
                    <Select label="Round" choices={Vec::from_iter(Round::up_to(last.number()).map(numbered))} value={round.to_string()} onchange={route.setter(ROUND)} />
                }
                if play.matches.len() > 1 {
                    <Select label="Show matches for" choices={team_choices(play, "Every team")} value={team.map(|no| no.to_string()).unwrap_or_default()} onchange={route.setter(TEAM)} />
                }
                if !is_league { <rounds::NextRound editor={editor.clone()} /> }
            </div>
            if play.matches.is_empty() {
                {before_play(editor, play, &route)}
            } else {
                {table(editor, play, &shown, &route)}
                if team.is_none() { {byes(play, round)} }
            }
            if play.teams.len() > 1 {
                <div class="buttons below on-screen">
                    {opener(&route, "Add a fixture…", fixtures::ADD)}
                    if is_league && !play.matches.is_empty() && editor.event().matches_played() == 0 {
                        {opener(&route, "Make the fixture list again…", fixtures::LIST)}
                    }
                    if play.kind() != Kind::Knockout { {opener(&route, "Give a penalty…", penalties::PENALTY)} }
                    if let Some(last) = last.filter(|_| round == last) { {rounds::unpair_button(editor, last)} }
                </div>
            }
            {penalties::list(editor, play, None)}
            if let Some(dialog) = dialog { {dialog} }
        </>
    }
}

/// By round, and in a round by day. What is not known comes last.
pub fn order_of_play(of: &Match) -> impl Ord + use<> {
    (of.round.is_none(), of.round, of.date.is_none(), of.date, of.no)
}

/// The score, if the match has one.
pub fn score_words(card: &MatchCard) -> Option<String> {
    card.has_begun().then(|| format!("{}–{}", card.score.home, card.score.away))
}

pub fn state_words(state: MatchState) -> Option<&'static str> {
    match state {
        MatchState::ToPlay | MatchState::Played => None,
        MatchState::Postponed => Some("Postponed"),
        MatchState::Unfinished => Some("Unfinished"),
        MatchState::Forfeited => Some("By default"),
        MatchState::Void => Some("Void"),
    }
}

fn table(
    editor: &EventEditor,
    play: &TeamPlay,
    shown: &[(&Match, &MatchCard)],
    route: &Route,
) -> Html {
    let (kind, has_days) = (play.kind(), shown.iter().any(|(of, _)| of.date.is_some()));
    let cup = rounds::cup_table(editor.event());
    let row = |&(of, card): &(&Match, &MatchCard)| {
        let (names, score) = (of.teams.map(|no| play.name(no)), score_words(card));
        let label =
            format!("{}: {}", play.title_of(of), score.as_deref().unwrap_or("enter the card"));
        let note = cup.as_ref().and_then(|cup| rounds::verdict(cup, play.match_index(of.no)?));
        let reasons = of.round.filter(|_| kind == Kind::Swiss);
        let reasons = reasons
            .and_then(|round| links::target(route, &Link::TeamPairing(round, of.teams.home)));
        html! {
            <tr key={of.no.0}>
                <td class="text when">
                    {Vec::from_iter(of.round.map(|round| format!("Round {round}")).into_iter().chain(of.date.map(day_words))).join(" · ")}
                </td>
                <td class="home">{names.home}</td>
                <td class="middle">
                    <a class={classes!("button", score.is_none().then_some("quiet"))} href={route.with(MATCH, of.no).to_string()} aria-label={label}>
                        {score.unwrap_or_else(|| "Enter".to_owned())}
                    </a>
                </td>
                <td class="text">{names.away}</td>
                <td class="text remark">
                    {for note.or(state_words(card.state).map(str::to_owned))}
                    if let Some(reasons) = reasons { {" "}<a href={reasons.to_string()}>{"Why this pairing?"}</a> }
                </td>
            </tr>
        }
    };
    let [home, away] = if kind == Kind::Swiss {
        ["White on board 1", "Black on board 1"]
    } else {
        ["Home", "Away"]
    };
    html! {
        <table class="listing fixtures">
            <thead>
                <tr>
                    <th scope="col" class="text when">{if has_days { "When" } else { "Round" }}</th>
                    <th scope="col" class="home">{home}</th>
                    <th scope="col" class="middle">{"Card"}</th>
                    <th scope="col" class="text">{away}</th>
                    <th scope="col" class="remark"><span class="unseen">{"Notes"}</span></th>
                </tr>
            </thead>
            for round in shown.chunk_by(|a, b| a.0.round == b.0.round) { <tbody>{for round.iter().map(row)}</tbody> }
        </table>
    }
}

fn byes(play: &TeamPlay, round: Option<Round>) -> Html {
    let mut byes = Vec::from_iter(play.byes.iter().filter(|bye| Some(bye.round) == round));
    byes.compact_sort_by_key(|bye| bye.kind);
    html! {
        <dl class="facts">
            for same in byes.chunk_by(|a, b| a.kind == b.kind) {
                <dt>{if play.kind() == Kind::Knockout { "Bye" } else { bye_words(same[0].kind) }}</dt>
                <dd>{Vec::from_iter(same.iter().map(|bye| play.name(bye.team))).join("; ")}</dd>
            }
        </dl>
    }
}

fn before_play(editor: &EventEditor, play: &TeamPlay, route: &Route) -> Html {
    let teams = html! { <a class="button" href={Route::view(&editor.record.id, TEAMS).to_string()}>{"Go to the teams"}</a> };
    match play.kind() {
        _ if play.teams.len() < 2 => {
            states::empty("Not enough teams yet", "Enter two teams or more first.", teams)
        }
        Kind::RoundRobin => states::empty(
            "No fixtures yet",
            "Check each team’s club and home night first, because the fixture list depends on \
             them.",
            html! { <><a class="button primary" href={route.with(OPEN, fixtures::LIST).to_string()}>{"Make the fixture list…"}</a>{teams}</> },
        ),
        Kind::Swiss | Kind::Knockout | Kind::Ladder => states::empty(
            "Ready for round 1",
            "Check the teams’ numbers, which are their seeding.",
            teams,
        ),
    }
}
