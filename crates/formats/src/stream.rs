//! A file's games straight to the rater, with no event in between.

use wallchart_core::{book::MAX_GAMES, rating::GameStream};

use crate::{Entrant, Happening, Options, Reading, Record, Refusal, read_games};

/// Reads a file of any length for rating. The reading has the format and the notes.
///
/// # Errors
/// As [`read_games`].
pub fn stream_games(
    name: &str,
    bytes: &[u8],
    options: &Options,
) -> Result<(Reading, GameStream), Refusal> {
    let mut stream = GameStream::with_capacity(lines_in(bytes).min(MAX_GAMES));
    let reading = read_games(name, bytes, options, |record: &Record| {
        let fixture = stream.fixture([record.event, record.section], record.round, record.date);
        stream.time_control(fixture, record.time_control);
        let mut spelling = |entrant: &Entrant| {
            let player = stream.player(entrant.name, entrant.id, entrant.rating);
            entrant.federation.inspect(|federation| stream.federation(player, federation));
            player
        };
        let player = spelling(&record.player);
        match &record.what {
            Happening::Game { opponent, result, unrated, .. } => {
                let players = [player, spelling(opponent)];
                stream.game(fixture, players, *result, *unrated);
            }
            Happening::Bye(kind) => stream.bye(fixture, player, *kind),
            Happening::Entry => {}
        }
    })?;
    Ok((reading, stream))
}

/// Judged from its start, and a little high.
fn lines_in(bytes: &[u8]) -> usize {
    let start = &bytes[..bytes.len().min(1 << 16)];
    let length = start.len() / (1 + memchr::memchr_iter(b'\n', start).count());
    bytes.len() / length.max(1) / 8 * 9
}
