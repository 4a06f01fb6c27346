//! A QR code, for players' phones.

use qrcode::{QrCode, render::svg};

/// An `svg` element that holds none of the text as markup, so it is safe to place in a page. It is
/// black on white with its own margin, and the style sheet gives it a size. `None` if the text is
/// too long for any code.
pub fn qr_code(text: &str) -> Option<String> {
    let drawing = QrCode::new(text).ok()?.render::<svg::Color<'_>>().build();
    let (_declaration, rest) = drawing.split_once("<svg ")?;
    Some(format!("<svg class=\"qr\" role=\"img\" aria-label=\"QR code\" {rest}"))
}
