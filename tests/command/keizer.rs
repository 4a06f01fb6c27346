use crate::run::wallchart;

const NIGHT: &str = "tests/fixtures/pairing/keizer.trf";
const SYSTEM: [&str; 2] = ["--system", "keizer:top=12"];

fn printed(words: &[&str]) -> String {
    let ran = wallchart(words);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.replace('\r', "")
}

const TABLE: &str = "rank,no,name,rating,points\n1,2,Birk,1800,23\n2,3,Cole,1700,14.5\n\
                     3,4,Dunn,1600,14\n4,1,Abel,1900,12\n5,5,Egan,1500,10.6667\n";

#[test]
fn any_file_is_ranked_paired_and_checked_as_a_keizer() {
    let run = |command, more: &[&str]| printed(&[&[command, NIGHT], &SYSTEM[..], more].concat());
    assert_eq!(run("standings", &["--format", "csv"]), TABLE);
    let boards = run("pair", &["--format", "csv"]);
    let boards = Vec::from_iter(boards.lines().skip(1).map(|line| &line[..5]));
    assert_eq!(boards, ["1,3,2", "2,1,4", "3,5,0"]);
    run("check", &[]);

    let total = run("standings", &["--explain", "Egan"]);
    let total = Vec::from_iter(total.split_whitespace()).join(" ");
    assert!(total.contains("Away with notice 8 ⅓ 2⅔") && total.contains("Total 10⅔"), "{total}");
}

#[test]
fn a_trf_that_names_keizer_keeps_its_table_when_it_is_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let [named, again] = ["named.trf", "again.trf"].map(|it| folder.path().join(it));
    let text = std::fs::read_to_string(NIGHT).unwrap();
    std::fs::write(&named, text.replace("System", "System (Wallchart keizer:top=12)")).unwrap();
    let [named, again] = [&named, &again].map(|path| path.to_str().unwrap());
    printed(&["convert", named, "--out", again]);
    assert_eq!(printed(&["standings", again, "--format", "csv"]), TABLE);
}

#[test]
fn keizer_is_refused_where_it_would_give_wrong_figures() {
    let compared = wallchart(["compare", NIGHT, "--systems", "dutch,keizer"]);
    assert!(compared.status == 2 && compared.err.contains("Keizer cannot be simulated"));
    let ranked = wallchart(["standings", "tests/fixtures/formats/grid.csv", "--system", "keizer"]);
    assert!(
        ranked.status == 2 && ranked.err.contains("the rounds are not known"),
        "{}",
        ranked.err
    );
}
