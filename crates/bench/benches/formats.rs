//! Reading large files, beside bare passes of `pgn-reader` and `csv` that look at nothing.
//!
//! Each file is made here and read from memory. Each size runs in a process of its own, so that its
//! peak of memory is its own.

use std::{
    error::Error,
    fmt::Write as _,
    io::{Cursor, Write},
    ops::ControlFlow,
    process::Command,
    time::Duration,
};

use pgn_reader::{Reader, SanPlus, Visitor};
use wallchart_bench::{best_of, headings, in_turn, output_of, peak_memory, ratio, row, time};
use wallchart_formats::{Options, read};

const RUNS: u32 = 7;

const CASES: [(&str, usize); 7] = [
    ("pgn", 10_000_000),
    ("pgn", 100_000_000),
    ("csv", 100_000),
    ("csv", 1_000_000),
    ("quoted", 1_000_000),
    ("day-first", 1_000_000),
    ("rated", 1_000_000),
];

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().collect::<Vec<String>>()[1..] {
        [kind, size] if kind == "pgn" => return pgn(size.parse()?),
        [kind, size] => return game_list(kind, size.parse()?),
        _ => {}
    }
    headings(&["File", "Size", "Games", "Wallchart", "Baseline", "Ratio", "Peak memory"]);
    for (kind, size) in CASES {
        print!(
            "{}",
            output_of(Command::new(std::env::current_exe()?).args([kind, &size.to_string()]))
        );
    }
    println!();
    refusals()
}

fn race(ours: impl FnMut() -> usize, baseline: impl FnMut() -> usize) -> (usize, [Duration; 2]) {
    let ((our_time, counted), (other, expected)) = in_turn(RUNS, ours, baseline);
    assert_eq!(counted, expected, "both must see every game");
    (counted, [our_time, other])
}

fn report(file: &str, text: &str, (games, [ours, baseline]): (usize, [Duration; 2])) {
    let size = format!("{:.1} MB", text.len() as f64 / 1e6);
    row(&[
        file,
        &size,
        &games.to_string(),
        &time(ours),
        &time(baseline),
        &ratio(ours, baseline),
        &peak_memory(),
    ]);
}

fn scattered(number: usize, range: usize) -> usize {
    ((number as u64 + 1)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
        .rotate_left(29)
        .wrapping_mul(0xD6E8_FEB8_6659_FD93)
        >> 33) as usize
        % range
}

/// Of uneven lengths, as real ones are.
fn name(number: usize, between: &str) -> String {
    const GIVEN: [&str; 6] = ["Ada", "Jürgen", "Priya", "Christopher", "Li", "Siobhan"];
    const SOUNDS: [&str; 8] = ["ar", "bel", "k", "dun", "e", "ford", "gro", "ish"];
    let surname: String = (0..6).map(|place| SOUNDS[(number >> (3 * place)) & 7]).collect();
    format!("M{surname}{between}{}", GIVEN[scattered(number, GIVEN.len())])
}

const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

/// Visits every tag and move, or with `false` passes over the moves.
struct BareVisitor(bool);

impl Visitor for BareVisitor {
    type Tags = ();
    type Movetext = usize;
    type Output = usize;

    fn begin_tags(&mut self) -> ControlFlow<usize> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<usize, usize> {
        if self.0 { ControlFlow::Continue(0) } else { ControlFlow::Break(0) }
    }

    fn san(&mut self, moves: &mut usize, _: SanPlus) -> ControlFlow<usize> {
        *moves += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, moves: usize) -> usize {
        moves
    }
}

/// Swisses of 100 players and 9 rounds, with ten tags and forty moves in each game.
fn pgn(size: usize) -> Result<(), Box<dyn Error>> {
    const MOVES: [&str; 7] = ["e4", "Nf3", "Bxc6+", "O-O", "Qd2", "exd5", "Rad1"];
    let mut text = String::with_capacity(size + 2_000);
    for game in 0.. {
        let (event, round, board) = (game / 450, game / 50 % 9, game % 50);
        let [white, black] = [board, 50 + (board + round) % 50].map(|player| 100 * event + player);
        let result = RESULTS[scattered(game, 3)];
        write!(
            text,
            "[Event \"Open {event}\"]\n[Site \"Yeovil ENG\"]\n[Date \"2025.09.{}\"]\n[Round \"{}.{}\"]\n\
             [White \"{}\"]\n[Black \"{}\"]\n[Result \"{result}\"]\n[WhiteElo \"{}\"]\n[BlackElo \"{}\"]\n[ECO \"C65\"]\n\n",
            round + 10,
            round + 1,
            board + 1,
            name(white, ", "),
            name(black, ", "),
            1500 + white % 900,
            1500 + black % 900,
        )?;
        for turn in 1..=40 {
            let [first, second] = [0, 40].map(|side| MOVES[scattered(80 * game + side + turn, 7)]);
            write!(text, "{turn}. {first} {second}{}", if turn % 6 == 0 { '\n' } else { ' ' })?;
        }
        write!(text, "{result}\n\n")?;
        if text.len() >= size {
            break;
        }
    }
    let ours = || {
        let events =
            read("games.pgn", text.as_bytes(), &Options::default()).map(|reading| reading.events);
        events.iter().flatten().map(|event| event.games_played()).sum()
    };
    for (label, with_moves) in [("PGN", true), ("PGN, baseline skipping the moves", false)] {
        let bare = || {
            Reader::new(text.as_bytes()).read_games(&mut BareVisitor(with_moves)).flatten().count()
        };
        report(label, &text, race(ours, bare));
    }
    Ok(())
}

/// Games among 50,000 players.
fn game_list(kind: &str, games: usize) -> Result<(), Box<dyn Error>> {
    let mut text = String::with_capacity(100 * games);
    text += if kind == "rated" {
        "white,black,result,date,white_rating,black_rating\n"
    } else {
        "white,black,result,date\n"
    };
    for game in 0..games {
        let white = scattered(game, 50_000);
        let black = (white + 1 + scattered(games + game, 49_999)) % 50_000;
        for player in [white, black] {
            match kind {
                "quoted" => write!(text, "\"{}\",", name(player, ", "))?,
                _ => write!(text, "{},", name(player, " "))?,
            }
        }
        let (result, day) = (RESULTS[scattered(2 * games + game, 3)], game * 336 / games);
        let (month, day) = (day / 28 + 1, day % 28 + 1);
        match kind {
            "day-first" => writeln!(text, "{result},{day:02}/{month:02}/2025")?,
            "rated" => writeln!(
                text,
                "{result},2025-{month:02}-{day:02},{},{}",
                900 + white % 1500,
                900 + black % 1500
            )?,
            _ => writeln!(text, "{result},2025-{month:02}-{day:02}")?,
        }
    }
    let ours = || {
        let options = Options { for_rating: true, ..Options::default() };
        read("games.csv", text.as_bytes(), &options).map_or(0, |it| it.events[0].games().len())
    };
    let bare = || {
        let (mut reader, mut record) =
            (csv::Reader::from_reader(text.as_bytes()), csv::ByteRecord::new());
        std::iter::from_fn(|| reader.read_byte_record(&mut record).ok()?.then_some(())).count()
    };
    let label = match kind {
        "quoted" => "CSV, names in quotes",
        "day-first" => "CSV, dates day first",
        "rated" => "CSV, with ratings",
        _ => "CSV",
    };
    report(label, &text, race(ours, bare));
    Ok(())
}

fn refusals() -> Result<(), Box<dyn Error>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("games.pgn", zip::write::SimpleFileOptions::default())?;
    (0..1_000).try_for_each(|_| zip.write_all(&[b' '; 1_000_000]))?;
    let bomb = zip.finish()?.into_inner();
    let mut lying = bomb.clone();
    let entry = lying.windows(4).rposition(|four| four == b"PK\x01\x02").ok_or("no directory")?;
    lying[entry + 24..entry + 28].copy_from_slice(&150_000_000_u32.to_le_bytes());
    let crowd: String = (1..=9_999).map(|no| format!("001 {no:4}      Player\n")).collect();

    headings(&["Past a limit", "Refused in", "With"]);
    for (what, bytes) in [
        ("A file of 201 MB", vec![0; 201_000_000]),
        ("A zip of 1 GB", bomb),
        ("The same, stating a false size", lying),
        ("A TRF of 9,999 players", crowd.into_bytes()),
    ] {
        let (taken, outcome) = best_of(3, || read("file", &bytes, &Options::default()));
        row(&[what, &time(taken), &outcome.err().ok_or("it was not refused")?.notes[0].cause]);
    }
    Ok(())
}
