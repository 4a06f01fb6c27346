//! The event itself as a file, for another program or computer.

use std::rc::Rc;

use wallchart_formats::Target;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::{exports::download, states},
    state::use_store,
    storage::StoredEvent,
    words::slug,
    workers::files::FileWorker,
};

const TARGETS: [(Target, &str, &str); 6] = [
    (
        Target::Json,
        "Wallchart file",
        "It holds everything, so use it as a backup or to carry on at another computer.",
    ),
    (Target::Trf, "TRF 2026", "FIDE’s tournament report, in its current edition."),
    (Target::Trf2016, "TRF 2016", "The same, for older pairing programs and engines."),
    (Target::Pgn, "PGN", "The players and result of every game, without moves."),
    (Target::Xlsx, "Excel workbook", "A row for each game."),
    (Target::Csv, "CSV", "The same rows, for any spreadsheet."),
];

#[derive(Properties, PartialEq)]
pub struct SaveAsProps {
    pub record: Rc<StoredEvent>,
}

#[component]
pub fn SaveAs(SaveAsProps { record }: &SaveAsProps) -> Html {
    let said = use_state(|| None::<Result<String, String>>);
    let store = use_store();
    let all = record.sections(&store.events);
    let choice = |&(target, label, use_for): &(Target, &'static str, &'static str)| {
        let holds_one = matches!(target, Target::Trf | Target::Trf2016);
        let scope = match (all.len(), holds_one) {
            (..2, _) => String::new(),
            (_, true) => format!(" Only {}.", record.section_name()),
            (count, false) => format!(" All {count} sections."),
        };
        let (saved, say) =
            (if holds_one { vec![record.clone()] } else { all.clone() }, said.setter());
        let onclick = move |_| {
            let (saved, say) = (saved.clone(), say.clone());
            say.set(Some(Ok("Making the file…".to_owned())));
            spawn_local(async move { say.set(Some(save(&saved, target).await)) });
        };
        html! { <li><button class="button" {onclick}>{label}</button><span>{use_for}{scope}</span></li> }
    };
    html! {
        <div class="save-as">
            <ul>{for TARGETS.iter().map(choice)}</ul>
            <p role="status">{said.as_ref().and_then(|said| said.clone().ok())}</p>
            if let Some(Err(cause)) = &*said { {states::trouble(cause)} }
        </div>
    }
}

async fn save(sections: &[Rc<StoredEvent>], target: Target) -> Result<String, String> {
    let events = sections.iter().map(|section| section.event.clone()).collect();
    let (file, left_out) = FileWorker::start().await?.write(events, target).await?;
    let stem = Some(slug(&StoredEvent::title_of(sections))).filter(|stem| !stem.is_empty());
    let name = format!("{}.{}", stem.as_deref().unwrap_or("event"), target.extension());
    download(&name, file.into())?;
    Ok(match left_out.is_empty() {
        true => format!("{name} is in your downloads."),
        false => {
            format!(
                "{name} is in your downloads. This kind of file leaves out: {}.",
                left_out.join("; ")
            )
        }
    })
}
