use wallchart_core::fairness::{Measure, OutcomeModel, Question, SyntheticField};

use crate::{Cell, Column, Report, Role, Table};

/// What a comparison can be asked: the questions of 1996, the measures, models and shapes of field.
pub fn comparison_catalogue() -> Report {
    let mut report = Report::new("What you can compare");
    let mut add = |key: &str, caption: &str, heading: &str, rows: Vec<(String, String)>| {
        let columns = vec![
            Column::new("key", "Type", Role::Name),
            Column::new("meaning", heading, Role::Text),
        ];
        let mut table = Table::new(key, caption, columns);
        rows.into_iter()
            .for_each(|(key, meaning)| table.push(vec![Cell::from(key), meaning.into()]));
        report.push(table);
    };
    let question = |question: &Question| {
        (question.key.to_owned(), format!("{} ({})", question.text, question.asked_by))
    };
    let measure = |measure: &Measure| (measure.key().to_owned(), measure.meaning().to_owned());
    let model = |model: &OutcomeModel| (model.to_string(), model.title());
    let shape = |(name, look): (&str, &str)| (name.to_owned(), look.to_owned());
    add("measures", "Measures", "What it is", Measure::ALL.iter().map(measure).collect());
    add(
        "questions",
        "The questions of 1996",
        "Question",
        Question::ALL.iter().map(question).collect(),
    );
    add(
        "models",
        "Models of results",
        "What it is",
        OutcomeModel::all().iter().map(model).collect(),
    );
    add(
        "shapes",
        "Kinds of example entry",
        "Ratings",
        SyntheticField::shapes().map(shape).collect(),
    );
    report
}
