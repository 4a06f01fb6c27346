//! Where a button gets the site that it gives out, and what it says afterwards.

use std::{cell::RefCell, rc::Rc};

use wallchart_core::series::EventRef;
use yew::{platform::spawn_local, prelude::*};

use super::{stored, withheld};
use crate::{
    components::states, pages::series, storage::StoredEvent, workers::book::site::SiteWorker,
};

const WAIT: &str = "One moment…";

#[derive(Clone, PartialEq)]
pub enum Supply {
    /// The site of the present results and settings, beside its preview.
    Previewed {
        /// `None` while it is being made.
        site: Option<Result<Rc<SiteWorker>, String>>,
        /// The names to withhold that were there before this visit, or have been queried in it.
        queried: Rc<RefCell<Vec<String>>>,
    },
    /// The site of these events is made for each click, with the settings as they are stored then.
    /// With it, the names of all the events that a series may have.
    OnDemand(Vec<Rc<StoredEvent>>, Vec<EventRef>),
}

impl Supply {
    pub fn previewed(&self) -> Option<&Rc<SiteWorker>> {
        match self {
            Self::Previewed { site, .. } => site.as_ref()?.as_ref().ok(),
            Self::OnDemand(..) => None,
        }
    }

    /// A slip in a new name to withhold would publish it, so one that fits nobody stops the first try.
    pub async fn site(&self) -> Result<Rc<SiteWorker>, String> {
        let mut queried = match self {
            Self::OnDemand(records, all) => {
                let settings = series::for_site(stored::load()?, all);
                let elsewhere = withheld::elsewhere(None).await?;
                return SiteWorker::of_events(records, settings, elsewhere).await.map(Rc::new);
            }
            Self::Previewed { queried, .. } => queried.borrow_mut(),
        };
        let site = self.previewed().ok_or("The site could not be made. The preview says why.")?;
        let Some(name) = site.contents.unfound.iter().find(|name| !queried.contains(name)) else {
            return Ok(site.clone());
        };
        queried.push(name.clone());
        Err(format!(
            "Nobody here is called “{name}”, a name that you asked to withhold, so nothing was \
             published. Check the spelling. If it is right, press the button again."
        ))
    }
}

/// What came of a click. It is empty if there is nothing to say.
pub type Said = Result<String, String>;

pub fn status(said: &Said) -> Html {
    html! {
        <>
            <p class="footnote" role="status">{said.as_ref().ok().cloned()}</p>
            if let Err(cause) = said { {states::trouble(cause)} }
        </>
    }
}

/// For buttons that give out some of the site: what they call, and what came of that. A click that
/// comes while the site is being made waits for it.
#[hook]
pub fn use_giving<W, F>(
    supply: &Supply,
    work: impl FnOnce(Supply, W) -> F + 'static,
) -> (Callback<W>, Said)
where
    W: Copy + PartialEq + 'static,
    F: Future<Output = Said> + 'static,
{
    let (wanted, said) = (use_state(|| None::<W>), use_state(|| None::<(Rc<()>, Option<Said>)>));
    let version = use_memo(supply.clone(), |_| ());
    let (want, say, of_site) = (wanted.setter(), said.setter(), version.clone());
    use_effect_with((*wanted, supply.clone()), move |(wanted, supply)| {
        let is_ready = !matches!(supply, Supply::Previewed { site: None, .. });
        if let Some(wanted) = wanted.filter(|_| is_ready) {
            want.set(None);
            say.set(Some((of_site.clone(), None)));
            let working = work(supply.clone(), wanted);
            spawn_local(async move { say.set(Some((of_site, Some(working.await)))) });
        }
    });
    let said = match (&*said, supply) {
        (None, _) if wanted.is_none() => Ok(String::new()),
        (None | Some((_, None)), _) => Ok(WAIT.to_owned()),
        _ if wanted.is_some() => Ok(WAIT.to_owned()),
        (Some((of_site, Some(said))), _) if Rc::ptr_eq(of_site, &version) => said.clone(),
        // What was said of an earlier site is not true of this one.
        (Some(_), Supply::Previewed { .. }) => Ok(String::new()),
        (Some((_, Some(said))), Supply::OnDemand(..)) => said.clone().map(|said| {
            if said.is_empty() { said } else { said + " The event has changed since." }
        }),
    };
    (Callback::from(move |what| wanted.set(Some(what))), said)
}
