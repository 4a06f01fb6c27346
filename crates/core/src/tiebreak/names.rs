//! What other programs, and other languages, call the tie-breaks.

use super::{Definition, Tiebreak};
use crate::{people::folded, words::hyphenated};

/// The codes that a name may mean, the likeliest first, and the names. A name is looked for in the
/// text's letters; one that ends in a full stop must be a whole word. The first line that fits wins.
const NAMES: [(&str, &str); 29] = [
    ("", "recursive rekursiv recrp recursiv arranz playoff manual drawingoflots"),
    ("APPO", "averageperfect appo."),
    ("APRO", "performanceratingofopp averageperformance apro."),
    ("OPERF", "oppositionsperformance oppperf"),
    ("PTP", "perfect ptp."),
    ("AOB", "averageofopponentsbuch averagebuch mittlerebuch aob."),
    ("", "sumofbuch buchholzsum buchsum busum bhbh. verfeinert"),
    ("FB", "forebuch fb."),
    ("OCUM", "cumulativeofopp oppositioncumul opponentscumul oppcum ocum cumop"),
    ("MMED", "modifiedmedian modmed mmed"),
    ("SOLK BH", "solk"),
    ("KASH", "kash"),
    ("SB USSB", "sonneborn soberg sonberg sonnen berger sobe. sb. neustadtl бергер"),
    ("BH/C1 BH", "tronque tr. buct."),
    ("BH SOLK", "buch bucholz bh. bhz. bu. buc. sumofopponentsscores sos. бухгольц"),
    ("BH/M1 MED MMED", "median med. harkness"),
    (
        "DE H2H",
        "directencounter direkt directo diretto direto directe headtohead samepointgroup particular onderling mutual h2h. de.",
    ),
    ("PS CUM", "progress progres прогрес fortschritt sumofscores ps. prog."),
    ("CUM PS", "cumul cum. cu."),
    ("KS", "koya ks."),
    ("BWG", "winswithblack wonwithblack victorieswithblack blackwins siegemitschwarz bwg."),
    ("BPG", "withblack mostblack blacks mitschwarz bpg."),
    ("WON WIN", "gameswon won."),
    ("WIN WON", "wins. win. victor vict. victoires vitorias vittorie siege"),
    ("REP", "electedtoplay rep."),
    ("TPR", "performance perf. tpr. rp. leistung"),
    (
        "ARO OAVG",
        "averagerating ratingaverage averageofrat averageopp gegnerschnitt eloschnitt aro. rtgavg",
    ),
    ("TPN", "pairingnumber startingnumber tpn."),
    ("PTS", "points punkte puntos pontos punti pts."),
];

/// The tie-breaks that a heading or a legend may mean, the likeliest first. It is empty for a
/// tie-break that is not in the catalogue, and `None` for a text that names none.
pub fn tiebreaks_named(text: &str) -> Option<Vec<Tiebreak>> {
    let first_word = text.split(['/', '-']).next().unwrap_or_default().trim();
    if Definition::all().iter().any(|known| known.code() == first_word)
        && let Ok(coded) = text.parse::<Tiebreak>()
    {
        return Some(vec![coded]);
    }
    // What is in brackets is a detail, as in `Koya (Gamepoints)`, unless there is nothing else.
    let before_details = text.split('(').next().unwrap_or_default();
    let codes = codes_named(before_details).or_else(|| codes_named(text))?;
    let modifiers = modifiers_in(&plain_words(text));
    let modified = |code: &str| {
        let plain: Tiebreak = code.parse().ok()?;
        let add =
            |so_far: Tiebreak, more: &String| format!("{so_far}/{more}").parse().unwrap_or(so_far);
        Some(modifiers.iter().fold(plain, add))
    };
    Some(codes.split_whitespace().filter_map(modified).collect())
}

fn plain_words(text: &str) -> String {
    hyphenated(&folded(text))
}

fn codes_named(text: &str) -> Option<&'static str> {
    let slug = plain_words(text);
    let letters = slug.replace('-', "");
    let is_there = |name: &str| match name.strip_suffix('.') {
        // `de` and `tr` are words of other languages too.
        Some(short @ ("de" | "tr" | "cu" | "bu")) => letters == short,
        Some(word) => {
            let bare = |it: &str| it == word || it.trim_end_matches(char::is_numeric) == word;
            letters == word || slug.split('-').any(bare)
        }
        None => letters.contains(name),
    };
    NAMES.iter().find(|(_, names)| names.split(' ').any(is_there)).map(|&(codes, _)| codes)
}

fn modifiers_in(slug: &str) -> Vec<String> {
    let letters = slug.replace('-', "");
    let count_after = |word: &str| {
        let next = letters.split_once(word)?.1.chars().next();
        Some(next.filter(|digit| ('1'..='4').contains(digit)).unwrap_or('1'))
    };
    let short = |letter: char| {
        let mut counts = slug.split('-').filter_map(|word| word.strip_prefix(letter));
        counts.find(|count| matches!(*count, "1" | "2"))?.chars().next()
    };
    let median = count_after("median").or(short('m')).map(|count| format!("M{count}"));
    let cut = count_after("cut").or(short('c')).map(|count| format!("C{count}"));
    let forfeits = letters.contains("forfeitedgamescount").then(|| "P".to_owned());
    let is_floor = |word: &&str| matches!(*word, "1000" | "1200" | "1400");
    let unrated = slug.split('-').find(is_floor).map(|rating| format!("U{rating}"));
    [median.or(cut), forfeits, unrated].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiebreak_is_known_by_its_name_with_its_modifiers() {
        for (text, code) in [
            ("BH/C1", "BH/C1"),
            ("Buchh", "BH"),
            ("SoBerg", "SB"),
            ("Tr.", "BH/C1"),
            ("Median-Buchholz", "BH/M1"),
            ("Buchholz Tie-Break Variable (2023) (Gamepoints, Cut2)", "BH/C2"),
            ("Sonneborn Berger Tie-Break (Gamepoints, Forfeited games count)", "SB/P"),
            ("Average Rating of Opponents (ARO) (1400, Cut1)", "ARO/C1/U1400"),
            ("Average [Tournament] Performance Rating Of Opponents (APRO)", "APRO"),
            ("Direct Encounter (The results of the players in the same point group)", "DE"),
            ("Number of wins including byes (WIN) (Forfeited games count)", "WIN"),
            ("Número de victorias", "WIN"),
            ("Коэффициент Бергера", "SB"),
            ("Most black", "BPG"),
            ("points (game-points)", "PTS"),
        ] {
            assert_eq!(tiebreaks_named(text).unwrap()[0].to_string(), code, "{text}");
        }
    }

    #[test]
    fn a_tiebreak_that_is_not_in_the_catalogue_is_not_taken_for_one_that_is() {
        assert_eq!(tiebreaks_named("Recursive Ratingperformance"), Some(Vec::new()));
        assert_eq!(tiebreaks_named("Sum of Buchholz-Tie-Breaks"), Some(Vec::new()));
        assert_eq!(["TB1", "Prize", "Club de Paris"].map(tiebreaks_named), [None, None, None]);
    }
}
