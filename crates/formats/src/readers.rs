//! The table of file formats: how each is recognised, read and written.

use wallchart_core::event::Event;

use crate::{
    Format, Target, WriteError, archive, detect::Job, ecf, foreign, json, lists, lms, pgn,
    table::html, trf, write,
};

/// One kind of file.
pub(crate) struct FileFormat {
    pub reader: Reader,
    writers: &'static [(Target, Writer)],
}

/// A test of the content, and what reads a file that passes it.
pub(crate) enum Reader {
    Bytes(fn(&[u8]) -> bool, fn(&mut Job, &[u8])),
    Text(TextTest, TextReader),
    /// JSON, XML or HTML, which a [`PlainFile`](crate::PlainFile) is not.
    Markup(TextTest, TextReader),
}

type TextTest = fn(&str) -> bool;
pub(crate) type TextReader = fn(&mut Job, &str);

type Writer = fn(&[Event]) -> Result<Vec<u8>, WriteError>;

/// The first that recognises a file reads it. Workbooks, pages and plain text hold tables, whose
/// columns then show whether they are a crosstable, a game list or a player list.
pub(crate) const FORMATS: [FileFormat; 10] = [
    FileFormat {
        reader: Reader::Bytes(archive::is_workbook, |job, bytes| job.workbook(bytes)),
        writers: &[(Target::Xlsx, lists::write::xlsx)],
    },
    FileFormat {
        reader: Reader::Markup(json::is_json, |job, text| {
            let events = json::read(text, job.options, &mut job.notes);
            job.found(Format::Json, events.into_iter().flatten());
        }),
        writers: &[(Target::Json, |events| json::write(events).map_err(write::failed))],
    },
    FileFormat { reader: Reader::Markup(lms::is_lms, |job, text| job.lms(text)), writers: &[] },
    FileFormat {
        reader: Reader::Markup(foreign::is_json, |job, text| job.other_json(text)),
        writers: &[],
    },
    FileFormat {
        reader: Reader::Text(ecf::is_ecf, |job, text| {
            let events = ecf::read(text, &job.reading.file, job.options, &mut job.notes);
            job.found(Format::Ecf, events);
        }),
        writers: &[],
    },
    FileFormat {
        reader: Reader::Text(trf::is_trf, |job, text| {
            let event = trf::read(text, job.options, &mut job.notes);
            job.found(Format::Trf, event);
        }),
        writers: &[
            (Target::Trf, |events| trf::write::write_only(events, true)),
            (Target::Trf2016, |events| trf::write::write_only(events, false)),
        ],
    },
    FileFormat {
        reader: Reader::Text(pgn::is_pgn, |job, text| {
            pgn::read(text, job.options, &mut job.notes, &mut job.games);
            job.found(Format::Pgn, None);
        }),
        writers: &[(Target::Pgn, |events| Ok(pgn::write::write(events).into_bytes()))],
    },
    FileFormat { reader: Reader::Markup(foreign::is_xml, |job, _| job.other_xml()), writers: &[] },
    FileFormat { reader: Reader::Markup(html::is_html, |job, text| job.page(text)), writers: &[] },
    FileFormat {
        reader: Reader::Text(|_| true, |job, text| job.plain_text(text)),
        writers: &[(Target::Csv, lists::write::csv)],
    },
];

pub(crate) fn binary_reader(bytes: &[u8]) -> Option<fn(&mut Job, &[u8])> {
    FORMATS.iter().find_map(|format| match format.reader {
        Reader::Bytes(recognises, read) => recognises(bytes).then_some(read),
        Reader::Text(..) | Reader::Markup(..) => None,
    })
}

pub(crate) fn text_reader(text: &str) -> Option<TextReader> {
    FORMATS.iter().find_map(|format| match format.reader {
        Reader::Text(recognises, read) | Reader::Markup(recognises, read) => {
            recognises(text).then_some(read)
        }
        Reader::Bytes(..) => None,
    })
}

/// The readers of text in [`FORMATS`], with none for markup, so that those need not be linked.
const PLAIN: [(TextTest, Option<TextReader>); FORMATS.len()] = {
    let (mut readers, mut index) = ([((|_| false) as TextTest, None); FORMATS.len()], 0);
    while index < FORMATS.len() {
        match FORMATS[index].reader {
            Reader::Text(recognises, read) => readers[index] = (recognises, Some(read)),
            Reader::Markup(recognises, _) => readers[index] = (recognises, None),
            Reader::Bytes(..) => {}
        }
        index += 1;
    }
    readers
};

/// `None` for markup.
pub(crate) fn plain_reader(text: &str) -> Option<TextReader> {
    PLAIN.iter().find(|(recognises, _)| recognises(text))?.1
}

/// Whether no format but the last, which takes any text, recognises it.
pub(crate) fn is_plain_text(text: &str) -> bool {
    PLAIN[..PLAIN.len() - 1].iter().all(|(recognises, _)| !recognises(text))
}

/// The writers of [`FORMATS`] alone, so that a program that only writes links no reader.
pub(crate) const WRITERS: [&[(Target, Writer)]; FORMATS.len()] = {
    let (mut writers, mut index) = ([FORMATS[0].writers; FORMATS.len()], 0);
    while index < FORMATS.len() {
        writers[index] = FORMATS[index].writers;
        index += 1;
    }
    writers
};
