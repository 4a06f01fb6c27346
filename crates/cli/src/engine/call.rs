//! The engine's arguments. Flags take optional values by position, which clap has no form for.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use wallchart_core::event::Round;

use super::{EngineExit, EngineFailure};

pub const USAGE: &str = "As a pairing engine, in place of JaVaFo or bbpPairings:
  wallchart [--dutch|--dubov|--burstein] FILE [-b] -p [OUT] [-l [LIST]]
  wallchart [--dutch|--dubov|--burstein] FILE -c [ROUND] [-l [LIST]]
  wallchart [--dutch|--dubov|--burstein] (MODEL -g | -g [CONFIG]) [-b] -o OUT [-s SEED]
  wallchart -r";

pub enum EngineTask {
    Pair { file: PathBuf, out: Option<PathBuf> },
    Check { file: PathBuf, round: Option<Round> },
    Generate { model: Option<PathBuf>, config: Option<PathBuf>, out: PathBuf, seed: Option<u64> },
}

#[derive(Default)]
pub struct Call {
    pub task: Option<EngineTask>,
    pub system: Option<&'static str>,
    pub baku: bool,
    pub shows_release: bool,
    /// Asked for, and perhaps named.
    pub checklist: Option<Option<PathBuf>>,
}

const SYSTEMS: [&str; 3] = ["--dutch", "--dubov", "--burstein"];

/// None of the commands has these flags.
pub fn is_engine_call(words: &[OsString], is_command: impl Fn(&OsString) -> bool) -> bool {
    let is_engine_flag =
        |word: &OsString| SYSTEMS.iter().chain(&["-p", "-c", "-g", "-r"]).any(|flag| word == flag);
    !words.first().is_some_and(is_command) && words.iter().any(is_engine_flag)
}

fn misuse(cause: &str) -> EngineFailure {
    (EngineExit::BadRequest, format!("error: {cause}\n\n{USAGE}"))
}

/// As in bbpPairings, a name without a folder is written into the folder of the file that was read.
pub fn beside(file: &Path, name: impl AsRef<Path>) -> PathBuf {
    let name = name.as_ref();
    let is_bare = name.parent() == Some(Path::new(""));
    if is_bare { file.with_file_name(name) } else { name.to_owned() }
}

fn number<T: std::str::FromStr>(word: &OsString) -> Option<T> {
    word.to_str()?.parse().ok()
}

impl Call {
    pub fn parse(words: Vec<OsString>) -> Result<Self, EngineFailure> {
        let mut call = Self::default();
        let (mut file, mut out, mut seed, mut actions) = (None, None, None, Vec::new());
        let mut words = words.into_iter().peekable();
        while let Some(word) = words.next() {
            let mut value = || words.next_if(|next| !next.as_encoded_bytes().starts_with(b"-"));
            match word.to_str().unwrap_or_default() {
                "-r" => call.shows_release = true,
                "-b" => call.baku = true,
                "-l" => call.checklist = Some(value().map(PathBuf::from)),
                "-o" => out = Some(value().ok_or_else(|| misuse("-o needs a file"))?),
                "-s" => {
                    seed = Some(
                        value()
                            .as_ref()
                            .and_then(number)
                            .ok_or_else(|| misuse("-s needs a whole number"))?,
                    )
                }
                action @ ("-p" | "-c" | "-g") => actions.push((action.to_owned(), value())),
                // JaVaFo's old ways to limit its search, which is always complete here.
                "-w" => {}
                "-q" => drop(words.next_if(|next| number::<u64>(next).is_some())),
                flag if flag.starts_with('-') && flag != "-" => {
                    let system = SYSTEMS
                        .iter()
                        .find(|&&system| system == flag)
                        .ok_or_else(|| misuse(&format!("{flag} is not a flag of the engine")))?;
                    call.system = Some(system.trim_start_matches('-'));
                }
                _ if file.is_none() => file = Some(PathBuf::from(word)),
                _ => return Err(misuse(&format!("{} is one file too many", word.display()))),
            }
        }

        let needed = |file: Option<PathBuf>| {
            file.ok_or_else(|| misuse("the event's file must come before -p or -c"))
        };
        call.task = match &actions[..] {
            [] if call.shows_release && file.is_none() => None,
            [(action, value)] if action == "-p" => {
                let file = needed(file)?;
                Some(EngineTask::Pair { out: value.as_ref().map(|out| beside(&file, out)), file })
            }
            [(action, value)] if action == "-c" => {
                let round = |word: &OsString| {
                    number::<u8>(word)
                        .and_then(Round::new)
                        .ok_or_else(|| misuse("-c takes a round from 1 to 99"))
                };
                Some(EngineTask::Check {
                    file: needed(file)?,
                    round: value.as_ref().map(round).transpose()?,
                })
            }
            [(_, value)] => {
                // JaVaFo takes the seed in place of the configuration.
                let in_place: Option<u64> = value.as_ref().and_then(number);
                let config = value.clone().filter(|_| in_place.is_none()).map(PathBuf::from);
                if file.is_some() && config.is_some() {
                    return Err(misuse("-g takes a model or a configuration, not both"));
                }
                let out = out.ok_or_else(|| misuse("-g needs -o and a file to write"))?;
                let out = beside(file.as_ref().or(config.as_ref()).unwrap_or(&PathBuf::new()), out);
                Some(EngineTask::Generate { model: file, config, out, seed: seed.or(in_place) })
            }
            _ => return Err(misuse("give one of -p, -c and -g")),
        };
        Ok(call)
    }
}
