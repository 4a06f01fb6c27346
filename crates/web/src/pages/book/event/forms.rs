//! The forms that change an event in a book: its name and days, a player, or one more game.

use std::rc::Rc;

use wallchart_core::{
    book::{BookEvent, Edit, EventEdit, Side},
    event::{GameResult, Round, StartNo},
    sorting::CompactSort,
};
use yew::prelude::*;

use crate::components::{
    controls::{Select, choices},
    form::{Answers, Form, field},
    results::results,
    split_games::split_games,
};

#[derive(Clone, Properties, PartialEq)]
pub struct EventProps {
    pub filed: Rc<BookEvent>,
    pub edits: Callback<Vec<Edit>>,
}

impl EventProps {
    pub fn change(&self, edit: EventEdit, note: String) {
        self.edits.emit(vec![Edit::Event { event: self.filed.id.clone(), edit, note }]);
    }

    /// A form's handler that asks for one change.
    pub fn handler(
        &self,
        edit: impl Fn(&Answers) -> Result<EventEdit, String> + 'static,
    ) -> Callback<Answers, Result<(), String>> {
        let props = self.clone();
        Callback::from(move |form| edit(&form).map(|edit| props.change(edit, form.text("note"))))
    }
}

pub fn description(props: &EventProps) -> Html {
    let (details, (first, last)) = (props.filed.event.details(), props.filed.days());
    let onsubmit = props.handler(move |form| {
        let first_day = form.parsed("first")?.filter(|&day| day != first);
        let moves = form.filled("stay").is_none();
        Ok(EventEdit::Describe {
            name: form.filled("name"),
            section: Some(form.text("section")),
            move_to: first_day.filter(|_| moves),
            first_day: first_day.filter(|_| !moves),
            last_day: form.parsed("last")?.filter(|&day| day != last),
        })
    });
    let others = choices(&[("", "Move with the first day"), ("yes", "Stay as they are")]);
    html! {
        <Form submit="Save the changes" {onsubmit}>
            {field("name", "Name of the event").holding(Some(&details.name)).wide(28).draw()}
            {field("section", "Section").holding(details.section.as_ref()).draw()}
            {field("first", "First day").date().holding(Some(first)).draw()}
            {field("last", "Last day").date().holding(Some(last)).draw()}
            {field("stay", "Dates of its rounds and games").among(others).draw()}
        </Form>
    }
}

pub fn new_game(props: &EventProps) -> Html {
    let (endings, labels): (Vec<GameResult>, Vec<String>) =
        results("White", "Black").into_iter().filter(|(result, _)| result.is_decided()).unzip();
    let onsubmit = props.handler(move |form| {
        let side = |colour: &str| {
            let name = form.filled(colour).ok_or("Give both players.")?;
            let is_new = [colour, "both"].contains(&form.text("newcomers").as_str());
            Ok::<_, String>(if is_new { Side::Newcomer(name) } else { Side::Person(name) })
        };
        Ok(EventEdit::AddGame {
            players: [side("white")?, side("black")?],
            round: form.number::<u8>("round")?.and_then(Round::new),
            date: form.parsed("day")?,
            result: endings[form.required::<usize>("result")?],
        })
    });
    let endings = (0..).map(|index: usize| index.to_string()).zip(labels).collect();
    let newcomers =
        choices(&[("", "Neither"), ("white", "White"), ("black", "Black"), ("both", "Both")]);
    let rounds = props.filed.event.rounds().filter(|&last| last > 0).map(|last| {
        Vec::from_iter(Round::up_to(last + 1).map(|round| (round.to_string(), round.to_string())))
    });
    html! {
        <Form key={props.filed.event.games().len()} submit="Add the game" {onsubmit}>
            {field("white", "White").such_as("Name or ID").draw()}
            {field("black", "Black").such_as("Name or ID").draw()}
            {field("result", "Result").among(endings).draw()}
            if let Some(rounds) = rounds { {field("round", "Round").among(rounds).draw()} }
            {field("day", "Played on").date().draw()}
            {field("newcomers", "Who is new to the rating list").among(newcomers).draw()}
            {field("note", "Reason for adding it").wide(24).draw()}
        </Form>
    }
}

#[component]
pub fn OnePlayer(props: &EventProps) -> Html {
    let (event, chosen) = (&props.filed.event, use_state(String::new));
    let mut players = Vec::from_iter(event.players());
    players.compact_sort_by_key(|player| &player.name);
    let listed = players.iter().map(|it| (it.no.to_string(), format!("{} ({})", it.name, it.no)));
    let choices = Vec::from_iter([(String::new(), "Choose…".to_owned())].into_iter().chain(listed));
    let forms = chosen.parse().ok().and_then(|no| event.player(StartNo(no))).map(|player| {
        let no = player.no;
        let rename = props
            .handler(move |form| Ok(EventEdit::RenamePlayer { player: no, name: form.required("name")? }));
        let (id, edits) = (props.filed.id.clone(), props.edits.clone());
        let split = move |games, name| {
            edits.emit(vec![Edit::SplitGames { event: id.clone(), player: no, games, name }]);
            Ok(())
        };
        html! {
            <div key={no.0}>
                <Form submit="Change the name" onsubmit={rename}>
                    {field("name", "Their name in this event").holding(Some(&player.name)).wide(24).draw()}
                </Form>
                <h3>{"Games that were somebody else’s"}</h3>
                {split_games(event, no, split)}
            </div>
        }
    });
    let choose = chosen.setter();
    html! {
        <>
            <Select label="Player" {choices} value={(*chosen).clone()} onchange={move |no| choose.set(no)} />
            {forms}
        </>
    }
}
