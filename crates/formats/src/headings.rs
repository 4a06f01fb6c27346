//! What the heading of a column means, in the languages that results are commonly kept in.

use std::{collections::HashMap, sync::LazyLock};

use unicode_normalization::UnicodeNormalization;
use wallchart_core::event::{Colour, Issuer, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ColumnRole {
    Event,
    Section,
    Place,
    Date,
    Round,
    Board,
    Result,
    Colour,
    Remarks,
    Scoring,
    Name,
    GivenName,
    Opponent,
    /// Certainly the starting number.
    StartNo,
    /// Some numbering of the rows.
    Number,
    Rank,
    Rating,
    Title,
    Id,
    Federation,
    Club,
    /// Of one side of a game. By itself, a column of teams is one of clubs.
    Team,
    Sex,
    Born,
    Points,
    Games,
    K,
    Deviation,
    Volatility,
    Floor,
    /// Of day, or else the time control.
    Time,
    TimeControl,
    /// Whether the game counts for rating, and the opposite.
    Rated,
    Unrated,
    Winner,
    /// Whether the game was drawn, beside a winner and a loser.
    Drawn,
    Age,
    /// A bonus or penalty.
    Adjustment,
    /// Known to hold nothing that is read.
    Ignore,
}

/// The words of each field as [`key`] makes them, the plainest first.
const WORDS: [(ColumnRole, &str); 38] = [
    (
        ColumnRole::Event,
        "event tournament competition eventname tournamentname turnier tournoi torneo torneio toernooi turniej turnaj turnering turnaus турнир",
    ),
    (ColumnRole::Section, "section division gruppe groupe grupo group groep pool"),
    (ColumnRole::Place, "place site venue location ort lieu lugar"),
    (
        ColumnRole::Date,
        "date played dateplayed playedon gamedate matchdate day datum fecha data dato pvm дата",
    ),
    (
        ColumnRole::Round,
        "round rd rnd r roundno roundnumber runde rde ronde ronda rodada turno runda rond kolo kierros fordulo tur тур",
    ),
    (
        ColumnRole::Board,
        "board bo bd brd boardno table brett br tisch echiquier ech tablero mesa tabuleiro scacchiera sc bord доска",
    ),
    (
        ColumnRole::Result,
        "result results res outcome gameresult resultaat ris resultados ergebnis erg resultat resultado risultato uitslag wynik vysledek tulos eredmeny sonuc результат",
    ),
    (ColumnRole::Colour, "colour color col side pieces wb farbe couleur colore kleur цвет"),
    (
        ColumnRole::Remarks,
        "remarks remark termination notes note comment comments bemerkung type gametype mode",
    ),
    (ColumnRole::Scoring, "scoring"),
    (
        ColumnRole::Name,
        "name player playername fullname playersname names players surname lastname familyname entrant participant competitor member teilnehmer spieler nachname nom nomprenom joueur nombre jugador apellidos nome giocatore cognome jogador naam speler achternaam nimi namn navn nazwisko nazwiskoimie zawodnik prijmeni jmeno nev isim ime имя фио игрок участник фамилия ονομα",
    ),
    (ColumnRole::GivenName, "givenname firstname forename forenames vorname prenom voornaam imie"),
    (ColumnRole::Opponent, "opponent opp gegner adversaire rival avversario tegenstander соперник"),
    (
        ColumnRole::StartNo,
        "sno startno startnumber startingnumber startrank seed pin pair pairno pairingnumber stnr snr startnr tnr noini noinic",
    ),
    (ColumnRole::Number, "no nr n num number nro numero nº ном"),
    (
        ColumnRole::Rank,
        "rank rk pos posn position pl plc rg rang platz clas cl sija plass poradi plaats posto puesto placering мсто место",
    ),
    (
        ColumnRole::Rating,
        "rating elo grade rtg rtng rat rate grading gr rtgi rtgn eloi elon irtg nrtg fiderating fideelo elofide ecfrating ecfgrade uscfrating currentrating standard standardrating prertg prerating dwz twz nwz wertung rapide rapid blitz classement ranking selo рейтинг реитинг рейт",
    ),
    (ColumnRole::Title, "title t tit ttl titel titre titulo titolo tytul звание"),
    (
        ColumnRole::Id,
        "id fideid idfide fideno fidenumber code ref reference ecfcode ecfref gradingcode gradingref ratingcode uscfid locid localid playerid memberid memberno membershipnumber idno idnumber pkz licence license fidecode ecfid uscfno uschessid dwzid dwznumber localcode countycode",
    ),
    (
        ColumnRole::Federation,
        "federation fed feder fede country nat nation land pays pais state st фед",
    ),
    (
        ColumnRole::Club,
        "club team clubcity clubecidade clubciudad clube clubname school verein vereinort mannschaft equipe equipo squadra circolo vereniging klub klubb seura клуб команда",
    ),
    (ColumnRole::Sex, "sex gender mf geschlecht sexe sexo пол"),
    (
        ColumnRole::Born,
        "born dob birth birthdate dateofbirth birthday birthyear yearofbirth yob bday geburtsdatum geburtsjahr jahrgang geb naissance datedenaissance nacimiento fechadenacimiento nascita geboortedatum",
    ),
    (
        ColumnRole::Points,
        "points pts pt total tot score totalscore punkte pkt pkte puntos ptos punti pontos punten totaal puntuacion pontuacao punteggio p poang poeng pisteet punkty body pont puan очки",
    ),
    (
        ColumnRole::Games,
        "games gamesplayed ratedgames gms partien parties partidas partite partijen партии",
    ),
    (ColumnRole::K, "k kfactor kfaktor"),
    (ColumnRole::Deviation, "deviation ratingdeviation"),
    (ColumnRole::Volatility, "volatility vol sigma"),
    (ColumnRole::Floor, "floor ratingfloor"),
    (ColumnRole::Time, "time starttime start timeofday utctime uhrzeit heure hora ora tijd"),
    (ColumnRole::TimeControl, "timecontrol tc rateofplay bedenkzeit cadence ritmo tempo"),
    (ColumnRole::Rated, "rated graded israted ratedgame forrating counts gewertet"),
    (ColumnRole::Unrated, "unrated ungraded notrated friendly casual"),
    (
        ColumnRole::Winner,
        "winner wonby sieger gewinner vainqueur gagnant ganador vincitore winnaar",
    ),
    (ColumnRole::Drawn, "draw drawn isdraw tie"),
    (ColumnRole::Age, "age alter edad eta leeftijd"),
    (ColumnRole::Adjustment, "bonus bonuspoints penalty penaltypoints handicap adjustment"),
    (
        ColumnRole::Ignore,
        "ignore perf performance tpr rp aro cat category ligue buchholz buchh buch mbuch progr loc bh sb soberg",
    ),
];

/// The words for each side, and whether they name its colour.
const SIDES: [(Colour, bool, &str); 4] = [
    (
        Colour::White,
        true,
        "white weiss blancs blanc blancas blanco bianco brancas wit biale bily hvit hvid vit valkea vilagos beyaz белые w",
    ),
    (
        Colour::Black,
        true,
        "black schwarz noirs noir negras negro nero pretas zwart czarne cerny svart sort musta sotet siyah черные b",
    ),
    (Colour::White, false, "home heim thuis player1 playera first p1 challenger"),
    (
        Colour::Black,
        false,
        "away gast player2 playerb second p2 opponent defender challenged visitor uit",
    ),
];

/// Small letters and digits only, without accents.
pub(crate) fn key(heading: &str) -> String {
    let heading = &heading[..heading.floor_char_boundary(80)];
    if heading.is_ascii() && !heading.contains('#') {
        let letters = heading.bytes().filter(u8::is_ascii_alphanumeric);
        let mut key = String::with_capacity(heading.len());
        key.extend(letters.map(|letter| char::from(letter.to_ascii_lowercase())));
        return key;
    }
    let letters = heading.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    match letters.collect::<String>().replace('ß', "ss").replace('ł', "l") {
        key if key.is_empty() && heading.contains(['#', '№']) => "no".to_owned(),
        key => key,
    }
}

/// The field, and how far down its list of words this one is.
fn lookup(key: &str) -> Option<(ColumnRole, usize)> {
    static BY_WORD: LazyLock<HashMap<&str, (ColumnRole, usize)>> = LazyLock::new(|| {
        let numbered = |&(field, words): &(ColumnRole, &'static str)| {
            words.split(' ').enumerate().map(move |(place, word)| (word, (field, place)))
        };
        WORDS.iter().flat_map(numbered).collect()
    });
    BY_WORD.get(key).copied()
}

/// A remark in brackets, such as a unit or a date, is passed over.
pub(crate) fn field(heading: &str) -> Option<ColumnRole> {
    if heading.contains("+/-") || heading.contains('±') {
        return Some(ColumnRole::Ignore);
    }
    let before_remark = || lookup(&key(heading.split_once('(')?.0));
    let key = key(heading);
    let known = lookup(&key).or_else(before_remark).map(|(field, _)| field);
    known.or_else(|| names_a_rating(&key).then_some(ColumnRole::Rating))
}

/// A word for a rating with a speed or a list, as in `rapid rating` or `FIDE blitz`.
fn names_a_rating(key: &str) -> bool {
    const KINDS: [&str; 12] = [
        "standard",
        "classical",
        "rapidplay",
        "rapid",
        "quick",
        "blitz",
        "fide",
        "ecf",
        "uscf",
        "national",
        "club",
        "local",
    ];
    let rest = KINDS.iter().find_map(|kind| key.strip_prefix(kind).or(key.strip_suffix(kind)));
    rest.is_some_and(|rest| {
        matches!(lookup(rest), Some((ColumnRole::Rating, _))) || names_a_rating(rest)
    })
}

/// The side of a list that names the winner and the loser, as in `Loser` or `winner_elo`.
pub(crate) fn by_outcome(heading: &str) -> Option<Sided> {
    const LOSER: &str = "loser looser lostby verlierer perdant perdedor perdente verliezer";
    let winner = WORDS.iter().find(|(role, _)| *role == ColumnRole::Winner)?.1;
    side_in(&key(heading), &[(Colour::White, false, winner), (Colour::Black, false, LOSER)])
}

/// Whether this is the field's own name, which settles a choice between columns. `Rtg` and `TWZ`
/// are the rating that the event went by, beside the international and national ones.
pub(crate) fn is_plainest(heading: &str) -> bool {
    let key = key(heading);
    matches!(&*key, "rtg" | "twz") || lookup(&key).is_some_and(|(_, place)| place == 0)
}

/// Whose ids or ratings a column holds, if its heading says.
pub(crate) fn issuer(heading: &str) -> Option<Issuer> {
    const WORDS: [(Issuer, &[&str]); 5] = [
        (Issuer::Fide, &["fide"]),
        (Issuer::Ecf, &["ecf"]),
        (Issuer::UsChess, &["uscf", "uschess"]),
        (Issuer::Dwz, &["dwz", "pkz"]),
        (Issuer::Local, &["localcode", "countycode"]),
    ];
    let key = key(heading);
    WORDS.iter().find(|(_, words)| words.iter().any(|word| key.contains(word))).map(|it| it.0)
}

pub(crate) fn is_round_word(key: &str) -> bool {
    matches!(lookup(key), Some((ColumnRole::Round, _)))
}

/// A column about one side of a game, such as `White`, `Elo noirs` or `home_rating`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sided {
    pub(crate) side: Colour,
    pub(crate) names_colour: bool,
    pub(crate) field: ColumnRole,
}

pub(crate) fn sided(heading: &str) -> Option<Sided> {
    let key = key(heading.split_once('(').map_or(heading, |(before, _)| before));
    // Most cells that are asked about are names or figures.
    static STEMS: LazyLock<Vec<&str>> =
        LazyLock::new(|| SIDES.iter().flat_map(|side| side.2.split(' ')).collect());
    let has_a_side = STEMS.iter().any(|stem| key.starts_with(stem) || key.ends_with(stem));
    if !has_a_side || key != "opponent" && lookup(&key).is_some() {
        return None;
    }
    side_in(&key, &SIDES)
}

fn side_in(key: &str, sides: &[(Colour, bool, &str)]) -> Option<Sided> {
    sides.iter().find_map(|&(side, names_colour, words)| {
        let field = words.split(' ').find_map(|word| {
            match key.strip_prefix(word).or_else(|| key.strip_suffix(word))? {
                "" => (word.len() > 1).then_some(ColumnRole::Name),
                rest => lookup(
                    rest.strip_prefix('s').filter(|_| lookup(rest).is_none()).unwrap_or(rest),
                )
                .filter(|_| rest.len() > 1)
                .map(|(field, _)| {
                    if TEAM_WORDS.contains(&rest) { ColumnRole::Team } else { field }
                }),
            }
        })?;
        Some(Sided { side, names_colour, field })
    })
}

pub(crate) const TEAM_WORDS: &[&str] = &[
    "team",
    "mannschaft",
    "equipe",
    "equipo",
    "equipa",
    "squadra",
    "lag",
    "hold",
    "joukkue",
    "druzyna",
    "druzstvo",
    "csapat",
    "ekipa",
    "echipa",
    "takım",
    "команда",
];

pub(crate) fn is_a_team(heading: &str) -> bool {
    TEAM_WORDS.contains(&&*key(heading))
}

/// The side of a match in `Home` or `Away team`, and the rest of the heading's key.
pub(crate) fn by_venue(heading: &str) -> Option<(Side, String)> {
    const WORDS: [(Side, &str); 2] =
        [(Side::Home, "home heim thuis"), (Side::Away, "away gast visitors visitor visiting uit")];
    let key = key(heading);
    WORDS.iter().find_map(|&(side, words)| {
        let rest =
            words.split(' ').find_map(|word| key.strip_prefix(word).or(key.strip_suffix(word)));
        Some((side, rest?.to_owned()))
    })
}

/// `3.Rd`, `R 3` or `3` as its letters and its number.
pub(crate) fn numbered(heading: &str) -> Option<(String, u32)> {
    let heading = heading.strip_suffix(".0").unwrap_or(heading);
    let mut numbers = heading.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
    let number = numbers.next()?.parse().ok().filter(|_| numbers.next().is_none())?;
    let stem = key(heading).replace(|c: char| c.is_ascii_digit(), "");
    let is_suffix =
        ["st", "nd", "rd", "th"].contains(&stem.as_str()) && heading.len() == stem.len() + 1;
    (heading.len() < 24).then(|| (if is_suffix { String::new() } else { stem }, number))
}
