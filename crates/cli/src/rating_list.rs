//! A list to look people up in: a federation's, or any sheet of players.

use std::{
    fs::File,
    io::{Cursor, Read, Seek},
    path::{Path, PathBuf},
};

use wallchart_core::{
    people::{FederationList, ListExtract, ListedPlayer, Wanted},
    rating::CopiedLines,
};
use wallchart_formats::{CLUBS_FILE, Options, Reading, read_federation_list};

use crate::{
    failure::{Failure, tell},
    files::note_input,
    input::{InputReader, bytes_of, name_of},
};

pub enum RatingList {
    /// Far too many to use whole.
    Federation(FederationList),
    Plain(Vec<ListedPlayer>),
}

impl RatingList {
    /// Tells the file's notes.
    pub fn open(path: &Path, reader: &InputReader) -> Result<Self, Failure> {
        let options = reader.hints.options();
        if path == "-" {
            let (name, bytes) = (name_of(path), bytes_of(path)?);
            if let Some(list) = federation_list(&name, Cursor::new(&bytes), None, &options)? {
                return Ok(Self::Federation(list));
            }
            let reading = wallchart_formats::read(&name, &bytes, &options);
            let reading = reading.map_err(|refusal| Failure::BadInput(refusal.to_string()))?;
            reading.notes.iter().for_each(tell);
            return Self::plain(reading);
        }
        // Some browsers unpack the German list into a folder.
        let file = if path.is_dir() { path.join("spieler.csv") } else { PathBuf::from(path) };
        if file.is_file()
            && let Ok(opened) = File::open(&file)
        {
            note_input(&file);
            let clubs = std::fs::read(file.with_file_name(CLUBS_FILE)).ok();
            if let Some(list) =
                federation_list(&name_of(&file), opened, clubs.as_deref(), &options)?
            {
                return Ok(Self::Federation(list));
            }
        }
        Self::plain(reader.read_all_events(path)?)
    }

    fn plain(Reading { file, format, players, .. }: Reading) -> Result<Self, Failure> {
        if players.is_empty() {
            let cause =
                format!("{file}: this is a {format}, not a player list with names and ratings");
            return Err(Failure::bad_input(cause));
        }
        Ok(Self::Plain(players))
    }

    /// All of a plain list, or what `copy` takes from a federation's.
    pub fn players(
        self,
        copy: impl FnOnce(&FederationList) -> Result<CopiedLines, Failure>,
    ) -> Result<Vec<ListedPlayer>, Failure> {
        match self {
            Self::Plain(players) => Ok(players),
            Self::Federation(list) => {
                let CopiedLines { players, notes } = copy(&list)?;
                notes.iter().for_each(|note| tell(format!("note: {note}")));
                Ok(players)
            }
        }
    }
}

fn federation_list(
    name: &str,
    file: impl Read + Seek,
    clubs: Option<&[u8]>,
    options: &Options,
) -> Result<Option<FederationList>, Failure> {
    let reading = read_federation_list(name, file, clubs, options)
        .map_err(|refusal| Failure::BadInput(refusal.to_string()))?;
    reading.iter().flat_map(|reading| &reading.notes).for_each(tell);
    Ok(reading.map(|reading| reading.list))
}

/// The lines of a list that these people could be.
pub fn look_up(path: &Path, wanted: &[Wanted]) -> Result<ListExtract, Failure> {
    Ok(match RatingList::open(path, &InputReader::default())? {
        RatingList::Federation(list) => list.extract(wanted),
        RatingList::Plain(players) => ListExtract::of_players(&players, wanted),
    })
}
