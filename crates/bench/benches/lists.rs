//! FIDE's list of 1.95 million people, beside one SHA-256 of the same text.
//!
//! Each file is made here, and read from disk by a process of its own, whose peak of memory is
//! therefore the list's. With `LISTS_FOLDER` set, the files are made there and kept.

use std::{
    error::Error,
    fs::File,
    io::{self, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
    process::Command,
};

use sha2::{Digest, Sha256};
use wallchart_bench::{
    best_of, headings, in_turn, megabytes, mixed, output_of, peak_memory, ratio, row, time,
};
use wallchart_core::people::{FederationList, Wanted};
use wallchart_formats::{Options, read_federation_list};

const PEOPLE: u64 = 1_950_000;
const RUNS: u32 = 5;

fn main() -> Result<(), Box<dyn Error>> {
    if let [file, unpacked] = &std::env::args().collect::<Vec<String>>()[1..] {
        return load(Path::new(file), Path::new(unpacked));
    }
    let scratch = tempfile::tempdir()?;
    let folder = std::env::var_os("LISTS_FOLDER").map_or(scratch.path().to_owned(), PathBuf::from);
    let [text, xml] =
        ["players_list_foa.txt", "players_list_xml_foa.xml"].map(|it| folder.join(it));
    write_text(&mut BufWriter::new(File::create(&text)?))?;
    write_xml(&mut BufWriter::new(File::create(&xml)?))?;
    headings(&["File", "Size", "Loading", "SHA-256 of the text", "Ratio", "Peak memory"]);
    for unpacked in [&text, &xml] {
        for file in [unpacked, &zipped(unpacked)?] {
            print!("{}", output_of(Command::new(std::env::current_exe()?).args([file, unpacked])));
        }
    }
    println!();
    searches(&open(&text));
    Ok(())
}

fn open(file: &Path) -> FederationList {
    let opened = File::open(file).expect("the file has been made");
    let reading = read_federation_list("list", opened, None, &Options::default());
    let list = reading.expect("it is sound").expect("it is a list").list;
    assert_eq!(u64::from(list.summary().people), PEOPLE, "everybody must be read");
    list
}

fn load(file: &Path, unpacked: &Path) -> Result<(), Box<dyn Error>> {
    let checksum = || {
        let (mut hash, file) = (Sha256::new(), File::open(unpacked)?);
        io::copy(&mut BufReader::with_capacity(1 << 18, file), &mut hash).map(|_| hash.finalize())
    };
    // The peak is to include what a search builds.
    open(file).search("smith", 20);
    let peak = peak_memory();
    let ((ours, ()), (baseline, hash)) = in_turn(RUNS, || drop(open(file)), checksum);
    hash?;
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let size = megabytes(file.metadata()?.len());
    row(&[&name, &size, &time(ours), &time(baseline), &ratio(ours, baseline), &peak]);
    Ok(())
}

fn searches(list: &FederationList) {
    headings(&["Work", "Time", "Lines found"]);
    let mut typed = vec![("The first search, which builds the index".to_owned(), "kumar", 1)];
    typed.extend(
        ["ma", "smith", "john smi", "400123"].map(|it| (format!("Search for `{it}`"), it, RUNS)),
    );
    for (work, text, runs) in typed {
        let (taken, found) = best_of(runs, || list.search(text, 20));
        row(&[&work, &time(taken), &found.count.to_string()]);
    }
    let entrant = |at: u64| Wanted { name: Person::new(at * 6007).name, ids: Vec::new() };
    let wanted = Vec::from_iter((0..300).map(entrant));
    let (taken, found) = best_of(RUNS, || list.extract(&wanted));
    row(&["Look up 300 entrants by name", &time(taken), &found.players.len().to_string()]);
}

struct Person {
    id: u64,
    name: String,
    federation: &'static str,
    is_woman: bool,
    title: &'static str,
    /// For each speed the rating, the month's games and K.
    ratings: [[u64; 3]; 3],
    born: u64,
}

impl Person {
    /// A fifth have a common surname and half a common forename. Six in ten have no rating at all.
    fn new(number: u64) -> Self {
        const SURNAMES: [&str; 16] = [
            "Kumar",
            "Singh",
            "Garcia",
            "Ivanov",
            "Nguyen",
            "Smith",
            "Mueller",
            "Rodriguez",
            "Sharma",
            "Yilmaz",
            "Da Silva",
            "Wang",
            "Martinez",
            "Petrov",
            "Van der Berg",
            "Kim",
        ];
        const FORENAMES: [&str; 16] = [
            "Alexander",
            "John",
            "Maria",
            "Mohammed",
            "Daniel",
            "Anna",
            "David",
            "Jose Luis",
            "Sergey",
            "Aarav",
            "Michael",
            "Elena",
            "Juan Carlos",
            "Thomas",
            "A",
            "Ali",
        ];
        const FEDERATIONS: [&str; 8] = ["IND", "RUS", "FRA", "ESP", "TUR", "GER", "IRI", "ENG"];
        let draw = |purpose: u64, range: u64| mixed(32 * number + purpose) % range;
        let word = |purpose: u64| {
            let letter = |letters: &str, at| {
                char::from(
                    letters.as_bytes()
                        [(mixed(draw(purpose, 400_000) * 16 + at) % letters.len() as u64) as usize],
                )
            };
            let length = 4 + mixed(draw(purpose, 400_000)) % 8;
            let rest = (1..length).map(|at| {
                letter(if at % 2 == 1 { "aaeeiiou" } else { "bcdghklllmnnnprrrsssttvyz" }, at)
            });
            String::from_iter([letter("AABBCDDFGGHJKKLMMMNPPRRSSSTVWZ", 0)].into_iter().chain(rest))
        };
        let pick = |common: &[&str], purpose, odds| {
            common
                .get(draw(purpose, odds * common.len() as u64) as usize)
                .map_or_else(|| word(purpose + 1), |&it| it.to_owned())
        };
        let second = if draw(0, 4) == 0 { format!(" {}", word(1)) } else { String::new() };
        let rating = |speed: u64| match draw(2, 10) < 4 && draw(3 + speed, 10) < 7 - speed {
            true => [
                1400 + draw(6 + speed, 30) * draw(9, 40),
                draw(10 + speed, 40) / 30 * 7,
                20 + 20 * draw(13, 2),
            ],
            false => [0; 3],
        };
        Self {
            id: 100_000 + number * 47 % 91_650_001,
            name: format!("{}{second}, {}", pick(&SURNAMES, 14, 5), pick(&FORENAMES, 16, 2)),
            federation: FEDERATIONS[draw(18, 8) as usize],
            is_woman: draw(19, 6) == 0,
            title: if draw(20, 80) == 0 { "FM" } else { "" },
            ratings: [0, 1, 2].map(rating),
            born: 1940 + draw(21, 80),
        }
    }

    fn sex_and_flag(&self) -> (&'static str, &'static str) {
        if self.is_woman { ("F", "w") } else { ("M", "") }
    }
}

fn write_text(out: &mut impl Write) -> io::Result<()> {
    write!(
        out,
        "{:15}{:61}Fed Sex Tit  WTit OTit           FOA SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag\r\n",
        "ID Number", "Name"
    )?;
    for person in (0..PEOPLE).map(Person::new) {
        let (Person { id, name, federation, title, ratings, born, .. }, (sex, flag)) =
            (&person, person.sex_and_flag());
        write!(out, "{id:<15}{name:61}{federation:4}{sex:4}{title:29}")?;
        ratings
            .iter()
            .try_for_each(|[rating, games, k]| write!(out, "{rating:<6}{games:<4}{k:<3}"))?;
        write!(out, "{born:<6}{flag:4}\r\n")?;
    }
    out.flush()
}

fn write_xml(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "<playerslist>")?;
    for person in (0..PEOPLE).map(Person::new) {
        let (Person { id, name, federation, title, ratings, born, .. }, (sex, flag)) =
            (&person, person.sex_and_flag());
        writeln!(
            out,
            "<player>\n<fideid>{id}</fideid>\n<name>{name}</name>\n<country>{federation}</country>\n<sex>{sex}</sex>\n\
             <title>{title}</title>\n<w_title></w_title>\n<o_title></o_title>\n<foa_title></foa_title>"
        )?;
        for (speed, figures) in ["", "rapid_", "blitz_"].iter().zip(ratings) {
            for (tag, figure) in ["rating", "games", "k"].iter().zip(figures) {
                writeln!(out, "<{speed}{tag}>{figure}</{speed}{tag}>")?;
            }
        }
        writeln!(out, "<birthday>{born}</birthday>\n<flag>{flag}</flag>\n</player>")?;
    }
    writeln!(out, "</playerslist>")?;
    out.flush()
}

fn zipped(file: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let (path, name) = (file.with_extension("zip"), file.file_name().unwrap_or_default());
    let mut zip = zip::ZipWriter::new(BufWriter::new(File::create(&path)?));
    zip.start_file(name.to_string_lossy(), zip::write::SimpleFileOptions::default())?;
    io::copy(&mut BufReader::with_capacity(1 << 18, File::open(file)?), &mut zip)?;
    zip.finish()?.flush()?;
    Ok(path)
}
