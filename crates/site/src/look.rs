//! A club's colour and crest.

use base64::{Engine, engine::general_purpose::STANDARD};
use wallchart_core::book::SiteSettings;
use wallchart_report::html;

use crate::SiteError;

const USUAL_COLOUR: Rgb = Rgb([0x17, 0x3f, 0x5f]);
const WHITE: Rgb = Rgb([255; 3]);
const BLACK: Rgb = Rgb([0; 3]);
/// Of the grounds that a link stands on in the style sheet, the nearest to its own shade.
const LIGHT_GROUND: Rgb = Rgb([0xf3, 0xef, 0xd3]);
const DARK_GROUND: Rgb = Rgb([0x37, 0x32, 0x2c]);
/// WCAG 2's least contrast for text, with a margin.
const READABLE: f64 = 4.6;
const LARGEST_CREST: usize = 500_000;

#[derive(Debug)]
pub(crate) struct Look {
    colour: Rgb,
    pub crest: Option<Crest>,
}

#[derive(Debug)]
pub(crate) struct Crest {
    pub path: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Rgb([u8; 3]);

impl Look {
    pub fn new(settings: &SiteSettings) -> Result<Self, SiteError> {
        let damaged =
            |_| SiteError("The crest in the settings is damaged. Choose it again.".to_owned());
        let crest = settings.crest.as_ref().map(|text| STANDARD.decode(text).map_err(damaged));
        Ok(Self {
            colour: settings.colour.as_deref().map_or(Ok(USUAL_COLOUR), Rgb::parse)?,
            crest: crest.map(|bytes| Crest::new(bytes?)).transpose()?,
        })
    }

    /// The band has the very colour. Links have the nearest shade of it that can be read.
    pub fn style(&self) -> String {
        let band = self.colour;
        let on_band = if band.contrast(WHITE) >= band.contrast(BLACK) { WHITE } else { BLACK };
        let (light, dark) = (band.readable(LIGHT_GROUND, BLACK), band.readable(DARK_GROUND, WHITE));
        format!(
            "{}\n{}\n@media screen {{\n  :root {{ --band: {band}; --on-band: {on_band}; --accent: {light}; }}\n}}\n\
             @media screen and (prefers-color-scheme: dark) {{\n  :root {{ --accent: {dark}; }}\n}}\n",
            html::STYLE,
            include_str!("site.css"),
        )
    }
}

/// A picture as [`SiteSettings::crest`] holds it.
///
/// # Errors
/// If it is too large, or of a kind that browsers do not show.
pub fn encode_crest(bytes: Vec<u8>) -> Result<String, SiteError> {
    Ok(STANDARD.encode(Crest::new(bytes)?.bytes))
}

impl Crest {
    fn new(bytes: Vec<u8>) -> Result<Self, SiteError> {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]).to_lowercase();
        let extension = match bytes[..] {
            _ if bytes.len() > LARGEST_CREST => {
                return Err(SiteError(
                    "The crest is larger than 500 KB. Make it smaller.".to_owned(),
                ));
            }
            [0x89, b'P', b'N', b'G', ..] => "png",
            [0xff, 0xd8, 0xff, ..] => "jpeg",
            [b'G', b'I', b'F', b'8', ..] => "gif",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
            _ if start.contains("<svg") && !start.contains("<html") => "svg",
            _ => {
                return Err(SiteError(
                    "The crest must be a PNG, JPEG, GIF, WebP or SVG picture.".to_owned(),
                ));
            }
        };
        Ok(Self { path: format!("crest.{extension}"), bytes })
    }
}

/// A picture as an address that holds it.
pub(crate) fn embedded(path: &str, bytes: &[u8]) -> String {
    let kind = path.rsplit('.').next().unwrap_or_default().replace("svg", "svg+xml");
    format!("data:image/{kind};base64,{}", STANDARD.encode(bytes))
}

impl Rgb {
    fn parse(text: &str) -> Result<Self, SiteError> {
        let digits = text.trim().trim_start_matches('#').chars().map(|digit| digit.to_digit(16));
        let digits: Option<Vec<u8>> = digits.map(|digit| digit.map(|digit| digit as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r, g, b].map(|digit| 17 * digit))),
            Some(&[a, b, c, d, e, f]) => Ok(Self([16 * a + b, 16 * c + d, 16 * e + f])),
            _ => Err(SiteError(format!("\"{text}\" is not a colour: write it like #7a1f2b."))),
        }
    }

    /// As WCAG 2 defines it.
    fn contrast(self, other: Self) -> f64 {
        let linear = |part: u8| match f64::from(part) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => libm::pow((high + 0.055) / 1.055, 2.4),
        };
        let [luminance, other] = [self, other].map(|Self([r, g, b])| {
            0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05
        });
        luminance.max(other) / luminance.min(other)
    }

    fn readable(self, ground: Self, towards: Self) -> Self {
        let mixed = |percent: u32| {
            Self([0, 1, 2].map(|at| {
                let [from, other] = [self, towards].map(|colour| u32::from(colour.0[at]));
                ((from * (100 - percent) + other * percent) / 100) as u8
            }))
        };
        (0..100).map(mixed).find(|colour| colour.contrast(ground) >= READABLE).unwrap_or(towards)
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_colour_gives_links_that_can_be_read() {
        assert_eq!(WHITE.contrast(BLACK).round(), 21.0);
        for text in ["#ff0", "000", "#FFFFFF", "#7a1f2b"] {
            let colour = Rgb::parse(text).unwrap();
            assert!(colour.readable(LIGHT_GROUND, BLACK).contrast(LIGHT_GROUND) > 4.5);
            assert!(colour.readable(DARK_GROUND, WHITE).contrast(DARK_GROUND) > 4.5);
        }
        assert!(Rgb::parse("red;}").is_err());
    }
}
