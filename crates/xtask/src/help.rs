//! The app's Help, which is the manual: each page of `docs` as a piece of HTML with its pictures in it.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

pub fn build(root: &Path, folder: &Path) -> Result<()> {
    let (docs, help) = (root.join("docs"), folder.join("help"));
    fs::create_dir_all(&help)?;
    for entry in fs::read_dir(&docs)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md")) {
            let page = render(name, &fs::read_to_string(&path)?, &docs);
            fs::write(help.join(format!("{name}.html")), page.context(format!("in {name}.md"))?)?;
        }
    }
    Ok(())
}

fn render(name: &str, markdown: &str, docs: &Path) -> Result<String> {
    let parts = Vec::from_iter(Parser::new_ext(markdown, Options::ENABLE_TABLES));
    let mut events = Vec::new();
    for (at, mut event) in parts.iter().cloned().enumerate() {
        if let Event::Start(Tag::Heading { id, .. }) = &mut event {
            *id = Some(anchor(&parts[at..]).into());
        } else if let Event::Start(Tag::Image { dest_url, .. }) = &mut event {
            *dest_url = picture(&docs.join(&**dest_url))?.into();
        } else if let Event::Start(Tag::Link { dest_url, .. }) = &mut event {
            *dest_url = address(name, dest_url).into();
        }
        events.push(event);
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    // What scrolls sideways must be within the keyboard's reach.
    let page = page.replace("<table>", r#"<div class="scroll" tabindex="0"><table>"#);
    Ok(page.replace("</table>", "</table></div>").replace("<pre>", r#"<pre tabindex="0">"#))
}

/// As GitHub makes it, so that one link serves in both places.
fn anchor(from_heading: &[Event<'_>]) -> String {
    let heading =
        from_heading.iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let mut text = String::new();
    for event in heading {
        if let Event::Text(words) | Event::Code(words) = event {
            text += &words.to_lowercase().replace(' ', "-");
        }
    }
    text.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
}

fn picture(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let kind = path.extension().unwrap_or_default().to_string_lossy().replace("svg", "svg+xml");
    Ok(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
}

/// A link between pages, as an address of the app.
fn address(from: &str, link: &str) -> String {
    if link.starts_with("http") {
        return link.to_owned();
    }
    let (file, heading) = link.split_once('#').map_or((link, None), |(file, at)| (file, Some(at)));
    let page = file.strip_suffix(".md").unwrap_or(from);
    format!("#/help/{page}{}", heading.map(|at| format!("?at={at}")).unwrap_or_default())
}

#[test]
fn links_lead_to_pages_of_the_app_and_to_their_headings() {
    let markdown =
        "## A player’s `K`\n[a](prizes.md#bands) [b](#a-players-k) [c](https://fide.com)";
    let page = render("ratings", markdown, Path::new("")).unwrap();
    let wanted = ["a-players-k", "#/help/prizes?at=bands", "#/help/ratings?at=a-players-k"];
    let quoted = Vec::from_iter(page.split('"').skip(1).step_by(2));
    assert_eq!(quoted, [&wanted[..], &["https://fide.com"]].concat());
}
