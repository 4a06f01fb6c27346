//! What tells apart people of one name, wherever they are shown.

use foldhash::HashMap;

use super::folded;

/// For each person, who is given as a name, a club and an id, a label such as
/// `Jones, David (Ashcombe)`; or `None` if the name is theirs alone.
///
/// Where neither club nor id tells them apart, `otherwise` does. It is given the person's index,
/// and their number among those of the name.
pub(crate) fn labels<'a>(
    people: impl Iterator<Item = (&'a str, Option<&'a str>, Option<&'a str>)>,
    otherwise: impl Fn(usize, u32) -> String,
) -> Vec<Option<String>> {
    let people = Vec::from_iter(people);
    let words = |name: &str| {
        let name = folded(name);
        let mut words = Vec::from_iter(name.split(|letter: char| !letter.is_alphanumeric()));
        words.retain(|word| !word.is_empty());
        // The surname may stand at either end.
        let first = (0..words.len()).min_by_key(|&index| words[index]).unwrap_or(0);
        words.rotate_left(first);
        words.concat()
    };
    let mut bearers: HashMap<String, Vec<usize>> = HashMap::default();
    (0..people.len())
        .for_each(|index| bearers.entry(words(people[index].0)).or_default().push(index));
    bearers.remove("");
    let mut labels = vec![None; people.len()];
    for namesakes in bearers.values().filter(|all| all.len() > 1) {
        let facts = || namesakes.iter().map(|&index| people[index]);
        for (number, &index) in (1..).zip(namesakes) {
            let (name, club, id) = people[index];
            let club = club.filter(|_| facts().filter(|other| other.1 == club).count() == 1);
            let id = id.filter(|_| facts().filter(|other| other.2 == id).count() == 1);
            let mark = club.or(id).map_or_else(|| otherwise(index, number), str::to_owned);
            labels[index] = Some(format!("{name} ({mark})"));
        }
    }
    labels
}
