use std::rc::Rc;

use yew::prelude::*;

use super::{EventViewProps, view::layout};
use crate::{
    hooks::use_task,
    workers::compute::{self, ReportRequest},
};

#[component]
pub fn StatisticsView(props: &EventViewProps) -> Html {
    let built = use_task(props.record.clone(), async |record| {
        compute::report(ReportRequest::Statistics(record.event.clone())).await.map(Rc::new)
    });
    layout(props, Html::default(), built.as_deref())
}
