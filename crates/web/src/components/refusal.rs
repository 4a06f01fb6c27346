use yew::prelude::*;

/// What a page tells the dialogs and forms in it about refusals. One lasts only as long as the
/// version of the data that it was about.
#[derive(Clone, Default, PartialEq)]
pub struct RefusalContext {
    /// Why a control that has no room to say so was refused.
    pub cause: Option<String>,
    /// It differs whenever the page's data does.
    pub version: usize,
}

#[hook]
pub fn use_refusal() -> RefusalContext {
    use_context().unwrap_or_default()
}
