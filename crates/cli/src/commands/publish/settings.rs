//! The flags that change a site's settings.

use std::path::PathBuf;

use clap::Args;
use wallchart_core::book::{Redaction, SitePart, SiteSettings, stands_for};
use wallchart_site::{Site, encode_crest};

use crate::{
    failure::{Failure, tell},
    input::bytes_of,
};

#[derive(Args, Default)]
#[command(next_help_heading = "Settings")]
pub struct SettingArgs {
    /// The club's name
    #[arg(long)]
    name: Option<String>,
    /// The club's crest, as a PNG, JPEG, GIF, WebP or SVG file
    #[arg(long, value_name = "FILE")]
    pub crest: Option<PathBuf>,
    /// Remove the crest
    #[arg(long, conflicts_with = "crest")]
    no_crest: bool,
    /// The club's colour, such as "#7a1f2b"
    #[arg(long, alias = "color")]
    colour: Option<String>,
    /// The month in which a season begins [default: as the rating rules have it, else 7]
    #[arg(long, value_name = "1-12", value_parser = clap::value_parser!(u8).range(1..=12))]
    first_month: Option<u8>,
    /// The rating system for files that are not in a rating list, or none [default: as `rate` chooses it]
    #[arg(long)]
    system: Option<String>,
    /// Leave out parts of the site, from now on: players, ratings, grand-prix, records, honours,
    /// prizes, crosstables, statistics, fairness, chances
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    without: Vec<SitePart>,
    /// Bring back parts that were left out
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    with: Vec<SitePart>,
    /// Withhold a player's or arbiter's name everywhere, from now on. Give the whole name or the ID; it may be repeated
    #[arg(long, value_name = "PERSON")]
    hide: Vec<String>,
    /// Show a hidden name again
    #[arg(long, value_name = "PERSON")]
    pub show: Vec<String>,
    /// Where the settings for files that are not in a rating list are kept [default: the nearest
    /// wallchart-site.json in or above their folder]
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// Forget the options for reading that earlier runs were given
    #[arg(long)]
    pub read_afresh: bool,
}

impl SettingArgs {
    pub fn applied_to(&self, kept: &SiteSettings, is_book: bool) -> Result<SiteSettings, Failure> {
        if is_book && (self.system.is_some() || self.settings.is_some()) {
            return Err(Failure::bad_input(
                "a rating list has its own rules and settings: leave out --system and --settings",
            ));
        }
        let mut settings = kept.clone();
        let texts = [
            (&mut settings.name, &self.name),
            (&mut settings.colour, &self.colour),
            (&mut settings.system, &self.system),
        ];
        for (setting, given) in texts.into_iter().filter(|(_, given)| given.is_some()) {
            *setting = given.clone().filter(|text| !text.trim().is_empty());
        }
        settings.first_month = self.first_month.or(settings.first_month);
        settings.without.retain(|part| !self.with.contains(part));
        settings.without.extend(&self.without);
        settings.crest = settings.crest.filter(|_| !self.no_crest);
        if let Some(path) = &self.crest {
            let refuse = |cause| Failure::bad_input(format!("{}: {cause}", path.display()));
            settings.crest = Some(encode_crest(bytes_of(path)?).map_err(refuse)?);
        }
        settings.hidden.retain(|entry| !self.shows(entry));
        for name in &self.hide {
            if !settings.hidden.iter().any(|entry| stands_for(entry, name)) {
                settings.hidden.push(name.trim().to_owned());
            }
        }
        Ok(settings)
    }

    pub fn shows(&self, entry: &str) -> bool {
        self.show.iter().any(|name| stands_for(entry, name))
    }

    /// The hidden names that this run gives.
    pub fn newly_hidden<'a>(
        &'a self,
        site: &'a Site,
    ) -> impl Iterator<Item = (&'a str, &'a Redaction)> {
        self.hide.iter().filter_map(|name| {
            let fits =
                |hiding: &&Redaction| hiding.given.iter().any(|given| stands_for(given, name));
            Some((name.trim(), site.hidings().iter().find(fits)?))
        })
    }

    /// A slip in a name would publish it, or leave it hidden, so each must fit somebody.
    pub fn check_names(&self, kept: &SiteSettings, site: &Site) -> Result<(), Failure> {
        let is_kept = |name: &&String| kept.hidden.iter().any(|entry| stands_for(entry, name));
        if let Some(name) = self.show.iter().find(|name| !kept.hidden.is_empty() && !is_kept(name))
        {
            let hidden = site.hidings().iter().filter_map(|hiding| hiding.given.as_deref());
            let hidden = Vec::from_iter(hidden).join("; ");
            return Err(Failure::bad_input(format!(
                "\"{name}\" is not hidden. These are: {hidden}"
            )));
        }
        match self.newly_hidden(site).find(|(_, hiding)| !hiding.is_found) {
            Some((name, Redaction { lookalikes, .. })) => {
                let near = (!lookalikes.is_empty())
                    .then(|| format!("\n  hint: there is {}", lookalikes.join("; ")));
                Err(Failure::bad_input(format!(
                    "nobody is called \"{name}\", so nothing was published{}",
                    near.unwrap_or_default()
                )))
            }
            None => Ok(()),
        }
    }

    pub fn tell_hidden(&self, site: &Site) {
        for (name, Redaction { aliases, .. }) in self.newly_hidden(site) {
            tell(match aliases.is_empty() {
                true => format!("{name} is withheld."),
                false => format!("{name} is shown as {}.", aliases.join(" and ")),
            });
        }
    }
}
