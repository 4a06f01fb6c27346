//! The field for one name on a card, with the list of those who are offered.

use std::{cell::RefCell, rc::Rc};

use gloo::utils::document;
use wallchart_core::{
    event::{MatchNo, Player, Side, StartNo},
    running::teams::{MatchChange, Offers, Seated, TeamChange},
};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::listed::offer_listed;
use crate::{
    components::controls::focus,
    history::UndoDirection,
    pages::event::edit::{EventEditor, rows::is_plain, undo_key},
    storage::local::tab_storage,
};

/// The list is a window of this many names, which follows the one that is chosen.
const MOST_SHOWN: usize = 8;

/// Marks a field that a result has just moved on to. An Enter out of habit would skip it, and put
/// the next name on the wrong side.
pub const AFTER_RESULT: &str = "data-after-result";
const NO_ENTER: &str =
    "There is no need to press Enter after a result. To leave this name empty, press Enter again.";

#[derive(Properties, PartialEq, Clone)]
pub struct NameBoxProps {
    pub editor: EventEditor,
    /// The match's index.
    pub at: usize,
    pub board: u16,
    pub side: Side,
    pub player: Option<StartNo>,
    /// Everybody on the rating lists that the league belongs to.
    pub listed: Rc<Vec<Player>>,
}

#[derive(Default)]
struct Typing {
    /// What is in the field, if that is not the name on the card.
    text: Option<String>,
    /// The offer that the arrows are on.
    chosen: Option<usize>,
    is_open: bool,
}

/// What the field's handlers share. Keys can come faster than the page is drawn.
#[derive(Clone)]
struct Field {
    props: NameBoxProps,
    no: MatchNo,
    typing: Rc<RefCell<Typing>>,
    input: NodeRef,
    redraw: UseForceUpdateHandle,
}

fn storage_key(NameBoxProps { editor, at, board, side, .. }: &NameBoxProps) -> Option<String> {
    let of = editor.play()?.matches.get(*at)?;
    Some(format!("wallchart-typed:{}:{}:{board}:{}", editor.record.id, of.no, of.teams[*side]))
}

impl Field {
    fn update(&self, change: impl FnOnce(&mut Typing)) {
        change(&mut self.typing.borrow_mut());
        // Half a name is kept for as long as the tab is, so that a reload does not lose it.
        if let Some((storage, key)) = tab_storage().zip(storage_key(&self.props)) {
            let _ = match &self.typing.borrow().text {
                Some(text) => storage.set_item(&key, text),
                None => storage.remove_item(&key),
            };
        }
        self.redraw.force_update();
    }

    /// The editor of the latest version, unless another tab has changed which match this is.
    fn editor(&self) -> EventEditor {
        let NameBoxProps { editor, at, .. } = &self.props;
        let latest = editor.as_it_is();
        let outline = |it: &EventEditor| it.play()?.matches.get(*at).map(|of| (of.no, of.teams));
        if outline(&latest) == outline(editor) { latest } else { editor.clone() }
    }

    /// With the offer that Enter would take.
    fn offers(&self, editor: &EventEditor) -> (Offers, Option<usize>) {
        let (NameBoxProps { at, board, side, player, listed, .. }, typing) =
            (&self.props, self.typing.borrow());
        let text = typing.text.as_deref();
        let mut offers =
            editor.ask_league(|it| it.offers(*at, *board, *side, text.unwrap_or_default()));
        let team = editor.play().and_then(|play| play.team(play.matches.get(*at)?.teams[*side]));
        if let Some(team) = team.filter(|_| text.is_some_and(|text| !text.trim().is_empty())) {
            offer_listed(&mut offers, listed, editor, team.club());
        }
        let meant = offers.meant.filter(|_| text.is_some() || player.is_none());
        let marked = typing.chosen.filter(|&at| at < offers.choices.len()).or(meant);
        (offers, marked)
    }

    /// Puts on the card what was typed or chosen. An error leaves the text in the field.
    fn commit(&self) -> Result<(), String> {
        let text = self.typing.borrow().text.clone();
        if text.is_some() || self.typing.borrow().chosen.is_some() {
            let editor = self.editor();
            let (mut offers, marked) = self.offers(&editor);
            let who = match (marked, text.unwrap_or_default().trim()) {
                (Some(at), _) => offers.choices.swap_remove(at).who,
                (None, text) if offers.choices.is_empty() => {
                    return Err(format!("“{text}” is not a name."));
                }
                (None, text) => {
                    return Err(format!(
                        "Who is “{text}”? Choose from the list with the arrow keys."
                    ));
                }
            };
            let NameBoxProps { board, side, player, .. } = self.props;
            if who != player.map_or(Seated::Nobody, Seated::Entered) {
                editor.make(TeamChange::Match(self.no, MatchChange::Seat { board, side, who }))?;
            }
        }
        self.update(|typing| *typing = Typing::default());
        Ok(())
    }

    /// Gives whether the name was taken.
    fn commit_or_refuse(&self) -> bool {
        let refused = self.commit().err();
        refused.iter().for_each(|_| self.update(|typing| typing.is_open = true));
        refused.map(|cause| self.props.editor.refuse(cause)).is_none()
    }

    /// Both names come before the result, although that stands between them.
    fn move_on(&self) {
        let row = self.input.cast::<Element>().and_then(|input| input.closest("tr").ok()?);
        let next = if self.props.side == Side::Home { ".middle + td input" } else { ".entry" };
        focus(row.and_then(|row| row.query_selector(next).ok()?));
    }

    fn on_key(&self, event: &KeyboardEvent) {
        if let Some(way) = undo_key(event).filter(|_| self.typing.borrow().text.is_none()) {
            event.prevent_default();
            return self.retrace(way);
        }
        let is_after_result = self.take_result_mark();
        match &*event.key() {
            _ if !is_plain(event) || event.is_composing() => return,
            "Enter" if is_after_result && self.typing.borrow().text.is_none() => {
                self.props.editor.refuse(NO_ENTER.to_owned())
            }
            "Enter" if self.commit_or_refuse() => self.move_on(),
            "Tab" if self.commit_or_refuse() => return,
            "Enter" | "Tab" => {}
            "Escape" => self.update(|typing| *typing = Typing::default()),
            key @ ("ArrowDown" | "ArrowUp") => {
                let (offers, marked) = self.offers(&self.editor());
                let count = offers.choices.len().max(1);
                let step = if key == "ArrowDown" { 1 } else { count - 1 };
                let chosen = Some(marked.map_or(0, |at| (at + step) % count));
                self.update(|typing| (typing.chosen, typing.is_open) = (chosen, true));
            }
            _ => return,
        }
        event.prevent_default();
    }

    fn take_result_mark(&self) -> bool {
        let marked = self.input.cast::<Element>().filter(|it| it.has_attribute(AFTER_RESULT));
        marked.is_some_and(|input| input.remove_attribute(AFTER_RESULT).is_ok())
    }

    fn retrace(&self, way: UndoDirection) {
        self.props.editor.retrace(way);
        self.update(|typing| *typing = Typing::default());
    }

    /// To look at another window is not to have finished the name.
    fn on_blur(&self) {
        if document().active_element() != self.input.cast::<Element>() {
            self.take_result_mark();
            self.typing.borrow_mut().chosen = None;
            let _ = self.commit();
            self.update(|typing| typing.is_open = false);
        }
    }

    fn list(&self, id: &str) -> (Html, Option<String>) {
        let (offers, marked) = self.offers(&self.props.editor);
        let first = marked.map_or(0, |at| (at + 1).saturating_sub(MOST_SHOWN));
        let last = offers.choices.len().saturating_sub(1);
        let is_shown = |at: usize| (first..first + MOST_SHOWN).contains(&at) || at == last;
        let options = offers.choices.iter().enumerate().filter(|(at, _)| is_shown(*at)).map(|(at, offer)| {
            let field = self.clone();
            let onclick = move |_| {
                field.typing.borrow_mut().chosen = Some(at);
                if field.commit_or_refuse() {
                    field.move_on();
                }
            };
            html! {
                <li id={format!("{id}-{at}")} role="option" aria-selected={(marked == Some(at)).to_string()} {onclick}>
                    <span>{&offer.name}</span>{" "}<small>{&offer.note}</small>
                </li>
            }
        });
        let keep_focus = |event: MouseEvent| event.prevent_default();
        let list = html! {
            if !offers.choices.is_empty() {
                <ul id={id.to_owned()} class="offers" role="listbox" aria-label="Players" onmousedown={keep_focus}>{for options}</ul>
            }
        };
        (list, marked.map(|at| format!("{id}-{at}")))
    }
}

#[component]
pub fn NameBox(props: &NameBoxProps) -> Html {
    let kept = || tab_storage()?.get_item(&storage_key(props)?).ok()?;
    let typing = use_mut_ref(|| Typing { text: kept(), ..Typing::default() });
    let (input, redraw) = (use_node_ref(), use_force_update());
    let event = props.editor.event();
    let saved = props.player.map_or("", |no| event.label(no)).to_owned();
    use_effect({
        let (input, typing) = (input.clone(), typing.clone());
        move || {
            let text = typing.borrow().text.clone().unwrap_or(saved);
            let stale = input.cast::<HtmlInputElement>().filter(|input| input.value() != text);
            if let Some(input) = stale {
                input.set_value(&text);
                if input.matches(":focus") == Ok(true) {
                    input.select();
                }
            }
        }
    });
    let Some((play, of)) = event.team_play().map(|play| (play, &play.matches[props.at])) else {
        return Html::default();
    };
    let field = Field {
        props: props.clone(),
        no: of.no,
        typing: typing.clone(),
        input: input.clone(),
        redraw,
    };
    let (id, is_open) =
        (format!("offers-{}-{:?}", props.board, props.side), typing.borrow().is_open);
    let (list, marked) = if is_open { field.list(&id) } else { Default::default() };
    let is_left = !is_open && typing.borrow().text.is_some();
    let handler = |handle: fn(&Field, &yew::Event)| {
        let field = field.clone();
        move |event: &yew::Event| handle(&field, event)
    };
    let on_input = handler(|field, event| {
        let text = Some(event.target_unchecked_into::<HtmlInputElement>().value());
        field.update(|typing| *typing = Typing { text, chosen: None, is_open: true });
    });
    let on_focus = handler(|field, event| {
        if field.typing.borrow().text.is_none() {
            event.target_unchecked_into::<HtmlInputElement>().select();
        }
        field.update(|typing| {
            typing.is_open = typing.text.is_some() || field.props.player.is_none()
        });
    });
    let on_click = handler(|field, _| field.update(|typing| typing.is_open = true));
    let (blurred, keyed) = (field.clone(), field.clone());
    let rating = props.player.and_then(|no| event.player(no)?.rating);
    html! {
        <>
            <input
                ref={input}
                type="text"
                role="combobox"
                autocomplete="off"
                autocapitalize="words"
                spellcheck="false"
                enterkeyhint="next"
                aria-label={format!("Board {}, {}", props.board, play.name(of.teams[props.side]))}
                aria-autocomplete="list"
                aria-expanded={is_open.to_string()}
                aria-controls={is_open.then_some(id)}
                aria-activedescendant={marked}
                aria-invalid={is_left.then_some("true")}
                data-empty={props.player.is_none().then_some("")}
                oninput={move |event: InputEvent| on_input(&event)}
                onfocusin={move |event: FocusEvent| on_focus(&event)}
                onfocusout={move |_| blurred.on_blur()}
                onclick={move |event: MouseEvent| on_click(&event)}
                onkeydown={move |event| keyed.on_key(&event)}
            />
            <small class="rating">{for rating.map(|rating| rating.to_string())}</small>
            if is_left { <small class="unsettled">{"Not on the card yet: click it, and choose."}</small> }
            {list}
        </>
    }
}
