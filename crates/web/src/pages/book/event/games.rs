//! An event's games, each of which can be corrected or taken out.

use wallchart_core::{
    book::{Edit, EventEdit},
    event::{Event, Game, GameResult},
    words::grouped_count,
};
use wallchart_report::long_day;
use yew::prelude::*;

use super::forms::EventProps;
use crate::components::{
    controls::{TextInput, choices},
    form::{Answers, Form, field},
    results::results,
};

/// More games than this are narrowed by typing.
const GAMES_SHOWN: usize = 12;

#[component]
pub fn BookGames(props: &EventProps) -> Html {
    let (wanted, chosen) = (use_state(String::new), use_state(|| None::<usize>));
    let (event, words) = (&props.filed.event, wanted.to_lowercase());
    let fits = |(_, game): &(usize, &Game)| {
        let text = format!("{} {}", names(event, game).join(" "), when(game)).to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    };
    let found: Vec<(usize, &Game)> = event.games().iter().enumerate().filter(fits).collect();
    let line = |&(at, game): &(usize, &Game)| {
        let [first, second] = names(event, game);
        let choose = chosen.setter();
        let text = format!("{first} {} {second}", score(game.result));
        html! {
            <li key={at}>
                <span><small>{when(game)}</small>{&text}</span>
                if *chosen == Some(at) {
                    {correction(props, at)}
                } else {
                    <button class="button quiet" aria-label={format!("Correct {text}")} onclick={move |_| choose.set(Some(at))}>
                        {"Correct"}
                    </button>
                }
            </li>
        }
    };
    let set = wanted.setter();
    html! {
        <>
            if event.games().len() > GAMES_SHOWN {
                <TextInput label="Find the game" placeholder="One name, or both" size=28 live=true value={(*wanted).clone()} onchange={move |text| set.set(text)} />
            }
            <ul class="entries">{for found.iter().take(GAMES_SHOWN).map(line)}</ul>
            if found.len() > GAMES_SHOWN || found.is_empty() {
                <p class="note" role="status">{format!("{} in all. Type a name to find one.", grouped_count(found.len(), "game"))}</p>
            }
        </>
    }
}

fn correction(props: &EventProps, game: usize) -> Html {
    let EventProps { filed, edits } = props;
    let old = &filed.event.games()[game];
    let [first, second] = names(&filed.event, old);
    let (endings, labels): (Vec<GameResult>, Vec<String>) =
        results(first, second).into_iter().unzip();
    let likeliest = endings.iter().position(|&result| result == old.result.reversed());
    let (event, edits) = (filed.id.clone(), edits.clone());
    let onsubmit = move |form: Answers| {
        let result = endings[form.required::<usize>("result")?];
        edits.emit(vec![Edit::Correct {
            event: event.clone(),
            game,
            result,
            note: form.text("note"),
        }]);
        Ok(())
    };
    let endings = (0..).map(|index: usize| index.to_string()).zip(labels).collect();
    let mark = props.handler(move |form| {
        Ok(EventEdit::MarkGame {
            game,
            date: form.parsed("day")?,
            unrated: form.filled("unrated").is_some(),
        })
    });
    let remove = {
        let props = props.clone();
        move |_| props.change(EventEdit::RemoveGame(game), String::new())
    };
    let others = html! { <button type="button" class="button" onclick={remove}>{"Remove the game"}</button> };
    html! {
        <>
            <Form submit="Preview the rating changes" {onsubmit}>
                {field("result", "Correct result").holding(likeliest).among(endings).draw()}
                {field("note", "Reason for the correction").such_as("Entered the wrong way round").wide(24).draw()}
            </Form>
            <Form submit="Save the date and whether it is rated" onsubmit={mark} {others}>
                {field("day", "Played on").date().holding(old.date).draw()}
                {field("unrated", "Rated").among(choices(&[("", "Yes"), ("no", "No")])).holding(old.unrated.then_some("no")).draw()}
            </Form>
        </>
    }
}

fn names<'a>(event: &'a Event, game: &Game) -> [&'a str; 2] {
    [game.first, game.second].map(|no| event.player(no).map_or("", |player| player.name.as_str()))
}

fn when(game: &Game) -> String {
    game.round.map(|round| format!("Round {round}")).or(game.date.map(long_day)).unwrap_or_default()
}

fn score(result: GameResult) -> String {
    match result {
        GameResult::Played(first, second) => [first, second]
            .map(|outcome| ["0", "½", "1"][usize::from(outcome.half_points())])
            .join("–"),
        GameResult::Forfeit(first, second) => {
            [first, second].map(|won| if won { "+" } else { "−" }).join("/")
        }
        GameResult::Pending | GameResult::Adjourned => "v".to_owned(),
    }
}
