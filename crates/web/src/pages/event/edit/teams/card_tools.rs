//! What can be done to a match besides filling in its card.

use wallchart_core::{
    event::{BySide, Colour, Kind, Match, MatchCard, MatchResult, MatchState, Side, WentThrough},
    running::{
        Change,
        teams::{CardRow, MatchChange, TeamChange, card_rows},
    },
};
use yew::prelude::*;

use super::{MATCH, card::RESULTS, penalties};
use crate::{
    components::{
        controls::{Select, choices},
        dialog::Dialog,
        form::{Answers, Form, field},
    },
    pages::event::edit::{EventEditor, closer, opener},
    route::Route,
    words::capitalised,
};

const DAY: &str = "day";
const SCORE: &str = "score";
const AWARD: &str = "award";

fn ruled(of: &Match, result: MatchResult) -> TeamChange {
    TeamChange::Match(of.no, MatchChange::Rule(result))
}

/// Says so if the boards do not give the result, and asks for a cup's play-off.
pub fn ruling(editor: &EventEditor, of: &Match, card: &MatchCard) -> Option<Html> {
    let play = editor.play()?;
    let (words, undo) = match of.result {
        MatchResult::ByBoards => ("", ""),
        MatchResult::Score(_) => (
            "Only the match score is entered. The board results will replace it once they are all in.",
            "Use the board results",
        ),
        MatchResult::Forfeit(_) => (
            "This match was awarded by default, so its board results do not count.",
            "Use the board results",
        ),
        MatchResult::Postponed => {
            ("This match is postponed, and has no new date.", "Cancel the postponement")
        }
        MatchResult::Void => {
            ("This match is void. Any games are still rated.", "Reinstate the match")
        }
    };
    let through = card.went_through(of, &play.rules, &editor.event().rules().scoring);
    let is_level =
        card.state == MatchState::Played && !matches!(through, Some((_, WentThrough::Won)));
    let winners =
        Side::BOTH.map(|side| (format!("{side:?}"), play.name(of.teams[side]).to_owned()));
    let (no, sender) = (of.no, editor.clone());
    let onchange = move |chosen: String| {
        let winner = Side::BOTH.into_iter().find(|side| format!("{side:?}") == chosen);
        sender.make_or_refuse(TeamChange::Match(no, MatchChange::PlayOff(winner)));
    };
    let value = of.play_off_winner.map(|side| format!("{side:?}")).unwrap_or_default();
    Some(html! {
        <>
            if !words.is_empty() {
                <div class="notice ruling"><span>{words}</span>{editor.button(undo, ruled(of, MatchResult::ByBoards))}</div>
            }
            if is_level && play.kind() == Kind::Knockout {
                <div class="form">
                    <Select label="Winner of a play-off or replay" choices={[choices(&[("", "There was none")]), winners.to_vec()].concat()} {value} {onchange} />
                </div>
            }
        </>
    })
}

pub fn tools(editor: &EventEditor, route: &Route, of: &Match, card: &MatchCard) -> Option<Html> {
    let play = editor.play()?;
    let (no, sender, list) = (of.no, editor.clone(), route.without(MATCH));
    let onchange = move |chosen: String| {
        let colour = [Colour::White, Colour::Black].into_iter().find(|it| it.to_string() == chosen);
        _ = colour.map(|colour| {
            sender.make_or_refuse(TeamChange::Match(no, MatchChange::Colours(colour)))
        });
    };
    let mut colours = choices(&[("White", "White"), ("Black", "Black")]);
    colours.extend(of.home_colour.is_none().then(|| (String::new(), "Not known".to_owned())));
    let value = of.home_colour.map(|colour| colour.to_string()).unwrap_or_default();
    let remove = TeamChange::Match(no, MatchChange::Remove);
    Some(html! {
        <section class="match-tools on-screen" aria-label="This match">
            <h2>{"This match"}</h2>
            <div class="buttons">
                <Select label={format!("{} on board 1", play.name(of.teams.home))} choices={colours} {value} {onchange} />
                {opener(route, if card.state == MatchState::ToPlay { "Move or postpone…" } else { "Change the date…" }, DAY)}
                {opener(route, "Enter only the score…", SCORE)}
                {opener(route, "Award by default…", AWARD)}
                {opener(route, "Give a penalty…", penalties::PENALTY)}
                if play.kind() != Kind::Swiss { {editor.button("Swap home and away", TeamChange::Match(no, MatchChange::SwapVenue))} }
                if card.state != MatchState::Void { {editor.button("Make it void", ruled(of, MatchResult::Void))} }
                {editor.closing_button("Remove the fixture", remove, Callback::from(move |()| list.replace()))}
            </div>
        </section>
    })
}

pub fn dialog(editor: &EventEditor, route: &Route, at: usize, open: &str) -> Option<Html> {
    let (play, onclose) = (editor.play()?, closer(route));
    let (of, close) = (&play.matches[at], onclose.clone());
    let names = of.teams.map(|no| play.name(no));
    let (title, content) = match open {
        penalties::PENALTY => return Some(penalties::dialog(editor, play, Some(of), onclose)),
        DAY => ("Date of the match".to_owned(), day(editor, of, at, close)),
        SCORE => ("Enter only the score".to_owned(), score(editor, of, names, close)),
        AWARD => ("Award the match by default".to_owned(), award(editor, of, names, close)),
        _ => {
            let index: usize = open.parse().ok()?;
            let row = *card_rows(editor.event(), at).get(index)?;
            (format!("Board {}", row.line.board), board(editor, of, (index, row), close))
        }
    };
    Some(html! { <Dialog {title} subtitle={play.title_of(of)} {onclose}>{content}</Dialog> })
}

fn day(editor: &EventEditor, of: &Match, at: usize, close: Callback<()>) -> Html {
    let is_to_play = editor.event().match_cards()[at].state == MatchState::ToPlay;
    let postpone = ruled(of, MatchResult::Postponed);
    let others = html! { if is_to_play { {editor.closing_button("Postpone, with no new date yet", postpone, close.clone())} } };
    let (editor, no) = (editor.clone(), of.no);
    let onsubmit = move |form: Answers| {
        editor
            .make(TeamChange::Match(no, MatchChange::Move(form.parsed("day")?)))
            .map(|()| close.emit(()))
    };
    html! { <Form submit="Save the date" {onsubmit} {others}>{field("day", "Date").date().holding(of.date).focused().draw()}</Form> }
}

fn score(editor: &EventEditor, of: &Match, names: BySide<&str>, close: Callback<()>) -> Html {
    let old =
        if let MatchResult::Score(score) = of.result { score.map(Some) } else { BySide::default() };
    let (editor, of) = (editor.clone(), of.clone());
    let onsubmit = move |form: Answers| {
        let both = form.parsed("home")?.zip(form.parsed("away")?);
        let (home, away) = both.ok_or("Give both teams’ points, such as 3.5 and 2.5.")?;
        editor
            .make(ruled(&of, MatchResult::Score(BySide::new(home, away))))
            .map(|()| close.emit(()))
    };
    html! {
        <Form submit="Save the score" {onsubmit}>
            {field("home", names.home.to_owned()).holding(old.home).wide(5).focused().draw()}
            {field("away", names.away.to_owned()).holding(old.away).wide(5).draw()}
        </Form>
    }
}

fn award(editor: &EventEditor, of: &Match, names: BySide<&str>, close: Callback<()>) -> Html {
    let button = |label: String, home, away| {
        editor.closing_button(
            &label,
            ruled(of, MatchResult::Forfeit(BySide::new(home, away))),
            close.clone(),
        )
    };
    html! {
        <div class="buttons">
            {button(format!("{} wins", names.home), true, false)}
            {button(format!("{} wins", names.away), false, true)}
            {button("Both lose".to_owned(), false, false)}
        </div>
    }
}

/// For those without a keyboard, and for a game that was played on another day or is not rated.
fn board(
    editor: &EventEditor,
    of: &Match,
    (row, old): (usize, CardRow),
    close: Callback<()>,
) -> Html {
    let game = old.line.game.map(|at| (at, editor.event().games()[at].clone()));
    let (editor, no, was) = (editor.clone(), of.no, game.clone());
    let onsubmit = move |form: Answers| {
        let (date, unrated) = (form.parsed("day")?, form.filled("unrated").is_some());
        let chosen = RESULTS.iter().find(|it| it.0 == form.text("result"));
        if let Some(&(_, result, _)) = chosen.filter(|it| it.1 != old.line.result) {
            editor.make(TeamChange::Match(no, MatchChange::Result { row, result }))?;
        }
        if let Some(&(game, _)) =
            was.as_ref().filter(|(_, it)| (it.date, it.unrated) != (date, unrated))
        {
            editor.make(Change::Mark { game, date, unrated })?;
        }
        close.emit(());
        Ok(())
    };
    let results = RESULTS.iter().map(|it| (it.0.to_owned(), capitalised(it.2))).collect();
    let now = RESULTS.iter().find(|it| it.1 == old.line.result).map(|it| it.0);
    html! {
        <Form submit="Save" {onsubmit}>
            {field("result", "Result").among(results).holding(now).draw()}
            if let Some((_, game)) = game {
                {field("day", "Played on").date().holding(game.date).draw()}
                {field("unrated", "Rated").among(choices(&[("", "Yes"), ("no", "No")])).holding(game.unrated.then_some("no")).draw()}
            }
        </Form>
    }
}
