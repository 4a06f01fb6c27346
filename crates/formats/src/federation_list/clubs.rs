//! The names of German clubs, which the list of players gives only by their codes.

use std::io::{self, Read};

use foldhash::HashMap;

use super::{delimited, stream};
use crate::{Options, decode, headings};

/// The file of the German list that names the clubs.
pub const CLUBS_FILE: &str = "vereine.csv";

/// Whether a file is one of those that come with the German list.
pub fn is_list_companion(name: &str) -> bool {
    [CLUBS_FILE, "verbaende.csv", "readme.txt"].iter().any(|it| name.to_lowercase().ends_with(it))
}

#[derive(Default)]
pub(super) struct Clubs(HashMap<String, String>);

impl Clubs {
    pub fn read(file: impl Read, options: &Options) -> io::Result<Self> {
        let mut bytes = Vec::new();
        stream::decoded(file, options).read_to_end(&mut bytes)?;
        let text = stream::text(&bytes);
        let mut lines = decode::lines(&text).map(|(_, line)| line);
        let headings = lines.next().unwrap_or_default();
        let columns = b",;\t".iter().find_map(|&delimiter| {
            let cells = delimited::cells(headings, delimiter);
            let find =
                |keys: [&str; 2]| cells.iter().position(|it| keys.contains(&&*headings::key(it)));
            Some((delimiter, find(["zps", "vkz"])?, find(["vereinsname", "vereinname"])?))
        });
        let club = |line| {
            let (delimiter, code, name) = columns?;
            let cells = delimited::cells(line, delimiter);
            Some((cells.get(code)?.clone(), cells.get(name)?.clone()))
        };
        Ok(Self(lines.filter_map(club).filter(|(code, _)| !code.is_empty()).collect()))
    }

    #[inline]
    pub fn name(&self, code: &str) -> Option<&str> {
        self.0.get(code).map(String::as_str)
    }
}
