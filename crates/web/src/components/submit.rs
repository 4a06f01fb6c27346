//! The form for a federation's rating file.

use std::{collections::BTreeMap, rc::Rc};

use wallchart_core::event::Event;
use wallchart_formats::{Detail, Federation, Submission};
use yew::{platform::spawn_local, prelude::*};

use super::{
    controls::{Select, choices},
    exports::download,
    form::{Answers, Form, field},
};
use crate::{words::capitalised, workers::book};

const FEDERATIONS: [(&str, Federation); 3] =
    [("FIDE", Federation::Fide), ("The ECF", Federation::Ecf), ("US Chess", Federation::UsChess)];

#[derive(Properties, PartialEq)]
pub struct SubmitProps {
    /// The event, and then its other sections if they are at hand.
    pub sections: Rc<Vec<Event>>,
}

#[component]
pub fn Submit(SubmitProps { sections }: &SubmitProps) -> Html {
    let chosen = use_state(|| FEDERATIONS[0]);
    // Whether the files were made, and what there is to say.
    let said = use_state(|| None::<(bool, Vec<String>)>);
    let (name, federation) = *chosen;
    let onchange = {
        let (choose, say) = (chosen.setter(), said.setter());
        move |name: String| {
            FEDERATIONS
                .into_iter()
                .filter(|federation| federation.0 == name)
                .for_each(|federation| choose.set(federation));
            say.set(None);
        }
    };
    let onsubmit = {
        let (sections, say) = (sections.clone(), said.setter());
        move |form: Answers| {
            let answers = federation
                .details()
                .iter()
                .map(|detail| (detail.key.to_owned(), form.text(detail.key)));
            let (answers, sections, say) = (answers.collect(), sections.to_vec(), say.clone());
            spawn_local(async move {
                let made = make(federation, sections, answers).await;
                say.set(Some(made.map_or_else(|faults| (false, faults), |notes| (true, notes))));
            });
            Ok(())
        }
    };
    // What was said is about the results and the answers as they were.
    let say = said.setter();
    use_effect_with(sections.clone(), move |_| say.set(None));
    let say = said.setter();
    let oninput = move |_: InputEvent| say.set(None);
    let detail = |detail: &Detail| {
        field(detail.key, detail.label)
            .such_as(format!("such as {}", detail.example))
            .wide(30)
            .draw()
    };
    html! {
        <div class="submit" {oninput}>
            <Select label="For" choices={choices(&FEDERATIONS.map(|federation| (federation.0, federation.0)))} value={name} {onchange} />
            <p class="note">
                {"Leave empty what the results already say. No federation has yet accepted a file \
                  from Wallchart, so try it in the federation’s own checker."}
                if sections.len() > 1 { {format!(" All {} sections go in it.", sections.len())} }
            </p>
            <Form key={name} submit="Check and download" {onsubmit}>{for federation.details().iter().map(detail)}</Form>
            if let Some((made, lines)) = &*said {
                <div class={classes!((!made).then_some("notice"))} role={if *made { "status" } else { "alert" }}>
                    if !made { {format!("{name} would reject this, so no file was made.")} }
                    <ul>for line in lines { <li>{capitalised(line)}</li> }</ul>
                </div>
            }
        </div>
    }
}

async fn make(
    federation: Federation,
    sections: Vec<Event>,
    answers: BTreeMap<String, String>,
) -> Result<Vec<String>, Vec<String>> {
    let Submission { files, mut warnings, .. } =
        book::submit(federation, sections, answers).await.map_err(|cause| vec![cause])??;
    for (at, (name, bytes)) in files.into_iter().enumerate() {
        download(&name, gloo::file::Blob::new(bytes.as_slice())).map_err(|cause| vec![cause])?;
        warnings.insert(at, format!("“{name}” is in your downloads."));
    }
    Ok(warnings)
}
