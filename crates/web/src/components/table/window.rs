//! A long table draws only the rows near the screen, with blank space standing for the rest.

use std::ops::Range;

use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use crate::hooks::use_window_event;

/// Up to this many rows are all drawn, so that the browser's own search finds them.
const DRAWN_WHOLE: usize = 300;
/// The window moves by this many rows, and reaches at least as far beyond the screen.
const STEP: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct VisibleRows {
    pub rows: Range<usize>,
    /// In pixels.
    pub row_height: f64,
}

impl VisibleRows {
    /// `top` is the offset of the first row on the screen, negative once it has scrolled away.
    fn covering(top: f64, screen: f64, row_height: f64, count: usize) -> Self {
        let first_seen = ((-top / row_height) as usize).min(count);
        let start = (first_seen / STEP).saturating_sub(1) * STEP;
        let length = (screen / row_height) as usize + 3 * STEP;
        Self { rows: start..start + length, row_height }
    }

    fn measure(body: &Element, count: usize) -> Option<Self> {
        let row = body.query_selector("[aria-rowindex] + [aria-rowindex]").ok()??;
        // Far down a page, positions are rounded: heights come in 64ths of a pixel.
        let row_height = (row.get_bounding_client_rect().height() * 64.0).round() / 64.0;
        let screen = window().inner_height().ok()?.as_f64()?;
        let top = body.get_bounding_client_rect().top();
        (row_height > 0.0).then(|| Self::covering(top, screen, row_height, count))
    }
}

/// The window on the `count` rows of `body`; `None` if they are all to be drawn.
#[hook]
pub fn use_window(body: &NodeRef, count: usize) -> Option<VisibleRows> {
    let current = use_state_eq(|| VisibleRows::covering(0.0, 900.0, 30.0, count));
    let printing = use_state_eq(|| false);
    let long = count > DRAWN_WHOLE && !*printing;
    let follow = {
        let (body, current) = (body.clone(), current.setter());
        move || {
            let body = body.cast::<Element>().filter(|_| long);
            if let Some(measured) = body.and_then(|body| VisibleRows::measure(&body, count)) {
                current.set(measured);
            }
        }
    };
    let [on_scroll, on_resize] = [follow.clone(), follow.clone()];
    use_window_event("scroll", move |_| on_scroll());
    use_window_event("resize", move |_| on_resize());
    use_effect_with((count, long), move |_| follow());
    let [before, after] = [printing.setter(), printing.setter()];
    use_window_event("beforeprint", move |_| before.set(true));
    use_window_event("afterprint", move |_| after.set(false));

    let VisibleRows { rows, row_height } = (*current).clone();
    let start = rows.start.min(count.saturating_sub(STEP));
    long.then(|| VisibleRows { rows: start..rows.end.min(count), row_height })
}

/// Scrolls to the row that a link has led to, and says whether it was there. If it is not drawn,
/// this scrolls to where it will be.
pub fn reveal(body: &Element, position: usize, row_height: Option<f64>) -> bool {
    if let Ok(Some(row)) = body.query_selector(".found") {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        row.scroll_into_view_with_scroll_into_view_options(&options);
        let link = row.query_selector("th a").ok().flatten();
        let _ = link.map(|link| link.unchecked_into::<HtmlElement>().focus());
        return true;
    }
    if let (Some(height), Ok(Some(frame))) = (row_height, body.closest(".scroll")) {
        let distance = || body.get_bounding_client_rect().top() + position as f64 * height;
        // The frame scrolls if it can, and the page does the rest.
        frame.scroll_by_with_x_and_y(0.0, distance());
        window().scroll_by_with_x_and_y(0.0, distance());
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_on_the_screen_is_drawn() {
        for scrolled in (0..30_000).step_by(7) {
            let VisibleRows { rows, .. } =
                VisibleRows::covering(-(scrolled as f64), 900.0, 30.0, 1000);
            assert!(rows.start <= scrolled / 30 && rows.end > (scrolled + 900) / 30, "{scrolled}");
        }
    }
}
