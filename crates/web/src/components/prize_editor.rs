//! Where a prize list is typed.

use gloo::timers::callback::Timeout;
use wallchart_core::prizes::PrizeList;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// How long typing must pause before the list is used, in milliseconds.
const PAUSE: u32 = 600;

const EXAMPLE: &str =
    "1st £200 + trophy, 2nd £100, 3rd £50\nGrading prize U1600: £40, £20\nTies: shared";

const LINES: [(&str, &str); 13] = [
    ("1st £200 + cup, 2nd £100", "Money and trophies, from first place down"),
    ("4th-10th: £20", "The same prize for several places"),
    ("Grading prizes U1800 and U1600 £40 each", "Rating bands; also 1600-1799, 2000+ or unrated"),
    ("Best junior: £25", "Also Ladies’ prize, U14, club Yeovil or federation ENG"),
    ("Best veteran (60+): £25", "By year of birth, or else by the tag “veteran”"),
    ("Best Somerset player: £20", "Players who have that tag, or a club of that name"),
    ("Best junior (extra): £25", "It can be won on top of another prize"),
    ("Slow starter (at most ½ after 2 rounds): £15", "The best final score after such a start"),
    (
        "Team prize (best 4 scores): £60",
        "For a club, across all sections. Add “in this section” or “by tag” after the scores.",
    ),
    ("U1600 by performance: £30", "Goes to whoever beats their expected score by most"),
    ("Women: \"£10 book token\"", "Quotation marks make it a trophy"),
    ("Ties: Hort", "How tied players divide the money: shared, Hort or tie-break"),
    ("Coin: £1", "Shared prizes are paid in multiples of this"),
];

#[derive(Properties, PartialEq)]
pub struct PrizeEditorProps {
    pub value: AttrValue,
    /// Called when typing pauses, and on leaving the field. The text may have faults.
    pub onchange: Callback<String>,
}

/// The text, with its faults or its fund under it, and how to write it.
#[component]
pub fn PrizeEditor(PrizeEditorProps { value, onchange }: &PrizeEditorProps) -> Html {
    let (element, timer) = (use_node_ref(), use_mut_ref(|| None::<Timeout>));
    let sent = use_mut_ref(|| None::<String>);
    // What was sent from here comes back as the value, and must not undo later typing.
    use_effect_with(value.clone(), {
        let (element, sent) = (element.clone(), sent.clone());
        move |value| {
            if sent.take().as_deref() != Some(value.as_str()) {
                element.cast::<HtmlTextAreaElement>().inspect(|field| field.set_value(value));
            }
        }
    });
    let send = {
        let (element, value) = (element.clone(), value.clone());
        onchange.filter_reform(move |()| {
            let text = element.cast::<HtmlTextAreaElement>()?.value();
            (text != value.as_str()).then(|| sent.borrow_mut().insert(text).clone())
        })
    };
    let oninput = {
        let (send, timer) = (send.clone(), timer.clone());
        move |_| {
            let send = send.clone();
            timer.replace(Some(Timeout::new(PAUSE, move || send.emit(()).unwrap_or(()))));
        }
    };
    let onblur = move |_| {
        timer.take();
        send.emit(());
    };
    let list = (!value.trim().is_empty()).then(|| value.parse::<PrizeList>());
    html! {
        <div class="prize-editor">
            <label class="field">
                <span>{"Prize list"}</span>
                <textarea
                    ref={element}
                    rows={(value.lines().count() + 1).clamp(5, 16).to_string()}
                    defaultvalue={value}
                    placeholder={EXAMPLE}
                    spellcheck="false"
                    autocapitalize="off"
                    aria-invalid={matches!(list, Some(Err(_))).to_string()}
                    {oninput}
                    {onblur}
                />
            </label>
            <div role="status">
                {match list {
                    Some(Ok(list)) => html! { <p>{format!("The prize fund is {}.", list.write(list.fund()))}</p> },
                    Some(Err(faults)) => html! { <p class="bad">{faults.to_string()}</p> },
                    None => html! {
                        <button type="button" class="button" onclick={onchange.reform(|_| EXAMPLE.to_owned())}>
                            {"Start from this example"}
                        </button>
                    },
                }}
            </div>
            <details>
                <summary>{"How to write it"}</summary>
                <dl>for (line, meaning) in LINES { <dt><code>{line}</code></dt><dd>{meaning}</dd> }</dl>
            </details>
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_are_prize_lists() {
        for line in LINES.map(|(line, _)| line).into_iter().chain([EXAMPLE]) {
            format!("Performance: £1\n{}", line.replace("4th", "1st"))
                .parse::<PrizeList>()
                .unwrap();
        }
    }
}
