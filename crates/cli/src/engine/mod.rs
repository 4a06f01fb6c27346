//! The interface of JaVaFo and bbpPairings, so that a tournament program can call `wallchart` in
//! their place: the same flags, files and exit codes.
//!
//! Unlike bbpPairings it refuses a game that both players won, and a file without players. It goes
//! on, and says what it assumed, after a game without a result, a first round without an initial
//! colour, or a flag that contradicts line 192. One seed gives other events than in other generators.

mod call;
mod config;
mod listings;

use std::{ffi::OsString, path::Path, process::ExitCode};

use wallchart_core::{
    event::{Event, Round},
    pairing::{self, Pairing, PairingCheck, PairingError, Recipe, System},
};
use wallchart_formats::{NoteKind, Options, Target};

use self::call::{Call, EngineTask, beside};
pub use self::call::{USAGE, is_engine_call};
use crate::{failure::tell, files::write_output, pairing_rules::TEAM_COMMANDS};

/// Why the engine stops, with bbpPairings' exit code.
#[derive(Clone, Copy, Debug)]
enum EngineExit {
    NoPairing = 1,
    Internal = 2,
    BadRequest = 3,
    TooLarge = 4,
    File = 5,
}

type EngineFailure = (EngineExit, String);

pub fn run(words: Vec<OsString>) -> ExitCode {
    match Call::parse(words).and_then(|call| call.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err((code, message)) => {
            tell(message);
            ExitCode::from(code as u8)
        }
    }
}

impl Call {
    fn run(&self) -> Result<(), EngineFailure> {
        if self.shows_release {
            write(None, &format!("Wallchart {}\n", env!("CARGO_PKG_VERSION")))?;
        }
        match &self.task {
            Some(EngineTask::Pair { file, out }) => self.pair(file, out.as_deref()),
            Some(EngineTask::Check { file, round }) => self.check(file, *round),
            Some(EngineTask::Generate { model, config, out, seed }) => {
                let seed = seed.unwrap_or_else(|| {
                    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) >> 32
                });
                let model = model.as_deref().map(read_event).transpose()?;
                let recipe = match (&model, config) {
                    (Some(model), _) => Recipe::like(model, seed),
                    (None, Some(config)) => {
                        config::read(config, &String::from_utf8_lossy(&read(config)?), seed)?
                    }
                    (None, None) => Recipe::drawn(seed),
                };
                self.generate(&recipe, &self.system(model.as_ref())?, out)
            }
            None => Ok(()),
        }
    }

    /// The flag's system, else line 192's, else Dutch. Line 192 also gives the edition and any Baku.
    fn system(&self, event: Option<&Event>) -> Result<System, EngineFailure> {
        let stated = event.and_then(|event| event.rules().pairing_system.as_deref());
        if let Some(code) = stated.filter(|it| self.system.is_none() && System::is_lacking(it)) {
            let message = format!(
                "error: the file names the system {code}, which Wallchart does not have\n  \
                 hint: to use another, give --dutch, --dubov or --burstein"
            );
            return Err((EngineExit::BadRequest, message));
        }
        let named = stated.unwrap_or("dutch");
        let (name, settings) = named.split_at(named.find(':').unwrap_or(named.len()));
        let other = self.system.filter(|flag| !name.starts_with(flag));
        if let Some(flag) = other.filter(|_| stated.is_some()) {
            tell(format!("note: the file names the system {name}, but --{flag} is used as asked"));
        }
        let name = other.unwrap_or(name);
        let settings = if self.baku { ":accelerate=baku" } else { settings };
        format!("{name}{settings}")
            .parse()
            .map_err(|error| (EngineExit::BadRequest, format!("error: {error}")))
    }

    fn pair(&self, file: &Path, out: Option<&Path>) -> Result<(), EngineFailure> {
        let event = read_event(file)?;
        if event.rules().planned_rounds.is_none() {
            return Err((
                EngineExit::BadRequest,
                format!(
                    "error: {}: the planned number of rounds is missing: add a line 142 or XXR",
                    file.display()
                ),
            ));
        }
        let system = self.system(Some(&event))?;
        let checklist = |pairing: Option<&Pairing>| {
            self.write_checklist(file, || {
                Ok(listings::checklist(&pairing::seats(&event, &system, None)?, pairing))
            });
        };
        let pairing = match pairing::pair(&event, &system, None) {
            Ok(pairing) => pairing,
            Err(error) => {
                if matches!(error, PairingError::NoPairing(..)) {
                    // The last round's boards must not be left for the caller to read again.
                    write(out, "")?;
                    checklist(None);
                }
                return Err(stop(file, &error));
            }
        };
        pairing
            .assumptions
            .iter()
            .filter_map(wallchart_report::pairing_assumption)
            .for_each(|note| tell(format!("note: {note}")));
        write(out, &listings::pairs(&pairing))?;
        checklist(Some(&pairing));
        Ok(())
    }

    fn check(&self, file: &Path, only: Option<Round>) -> Result<(), EngineFailure> {
        let event = read_event(file)?;
        let system = self.system(Some(&event))?;
        let mut check = pairing::check(&event, &system).map_err(|error| stop(file, &error))?;
        check.rounds.retain(|round| only.is_none_or(|only| round.round == only));
        if let Some(round) = only.filter(|_| check.rounds.is_empty()) {
            return Err((
                EngineExit::BadRequest,
                format!("error: {}: round {round} has not been paired", file.display()),
            ));
        }
        write(
            None,
            &listings::differences(&file.file_stem().unwrap_or_default().to_string_lossy(), &check),
        )?;
        self.write_checklist(file, || checklists(&event, &check));
        Ok(())
    }

    fn generate(&self, recipe: &Recipe, system: &System, out: &Path) -> Result<(), EngineFailure> {
        let event = pairing::generate(recipe, system).map_err(|error| stop(out, &error))?;
        let bytes = wallchart_formats::write(std::slice::from_ref(&event), Target::Trf2016)
            .map_err(|error| (EngineExit::Internal, format!("error: {error}")))?;
        write(Some(out), &String::from_utf8_lossy(&bytes))?;
        self.write_checklist(out, || checklists(&event, &pairing::check(&event, system)?));
        Ok(())
    }

    /// The work is done without it, so a failure is told and leaves the exit code alone.
    fn write_checklist(&self, file: &Path, list: impl FnOnce() -> Result<String, PairingError>) {
        let Some(named) = &self.checklist else { return };
        let path = named.as_ref().map_or(file.with_extension("list"), |name| beside(file, name));
        let list = list().map_err(|error| stop(file, &error));
        if let Err((_, message)) = list.and_then(|list| write(Some(&path), &list)) {
            tell(message);
        }
    }
}

fn checklists(event: &Event, check: &PairingCheck) -> Result<String, PairingError> {
    let list = |round: Round| {
        let pairing = pairing::pair(event, &check.system, Some(round)).ok();
        Ok(format!(
            "Round #{round}\n{}\n",
            listings::checklist(
                &pairing::seats(event, &check.system, Some(round))?,
                pairing.as_ref()
            )
        ))
    };
    check.rounds.iter().map(|round| list(round.round)).collect()
}

fn stop(file: &Path, error: &PairingError) -> EngineFailure {
    let code = if matches!(error, PairingError::NoPairing(..)) {
        EngineExit::NoPairing
    } else {
        EngineExit::BadRequest
    };
    (code, format!("error: {}: {error}", file.display()))
}

fn read(file: &Path) -> Result<Vec<u8>, EngineFailure> {
    let too_large =
        file.metadata().is_ok_and(|about| about.len() > wallchart_formats::MAX_FILE_BYTES);
    crate::input::bytes_of(file).map_err(|failure| {
        (if too_large { EngineExit::TooLarge } else { EngineExit::File }, failure.into_message())
    })
}

/// A total that disagrees with the results is refused here, since the caller has probably made a mistake.
fn read_event(file: &Path) -> Result<Event, EngineFailure> {
    let reading =
        wallchart_formats::read(&file.display().to_string(), &read(file)?, &Options::default())
            .map_err(|refusal| {
                let past_a_limit =
                    refusal.notes.first().is_some_and(|note| note.kind == NoteKind::Limit);
                (
                    if past_a_limit { EngineExit::TooLarge } else { EngineExit::BadRequest },
                    refusal.to_string(),
                )
            })?;
    reading.notes.iter().for_each(tell);
    if reading.notes.iter().any(|note| note.kind.is_total_disagreeing()) {
        return Err((
            EngineExit::BadRequest,
            format!("error: {}: a player's points do not match their results", file.display()),
        ));
    }
    let event = crate::input::only_event(reading)
        .map_err(|failure| (EngineExit::BadRequest, failure.into_message()))?;
    // The caller would take the numbers of teams for those of players.
    if event.team_play().is_some() {
        let (code, message) = stop(file, &PairingError::PlayersOfTeams);
        return Err((code, message + TEAM_COMMANDS));
    }
    Ok(event)
}

fn write(file: Option<&Path>, text: &str) -> Result<(), EngineFailure> {
    write_output(file, text.as_bytes())
        .map_err(|failure| (EngineExit::File, failure.into_message()))
}
