//! Reads the SLCA authors' form: for each tone a table with an id, then a column of 0 and 1 for each category.

use super::label_set::LabelSet;
use super::part::{Form, Part};
use super::{Columns, Error, Trouble};
use crate::feedback::cells::says_yes;
use crate::feedback::fold;
use crate::feedback::table::{Problem, Row, Table};
use crate::lexicon::Lexicon;
use crate::taxonomy::{Tone, ToneId};

const TONES: Lexicon = Lexicon(include_str!("../../../lexicon/study/tones.txt"));

/// One part for each sheet of 0 and 1. Other sheets, such as a legend, are passed over.
pub(super) fn read(
    tables: &[Table],
    tone: Option<&str>,
    columns: &Columns,
    labels: &LabelSet,
) -> Result<Vec<Part>, Error> {
    let mut parts = Vec::new();
    for table in tables.iter().filter(|table| table.has_header()) {
        let id = match columns.id(table) {
            Err(error) if matches!(error.problem, Problem::NoColumn { .. }) => {
                // pandas writes its row numbers in a first column with no name.
                table.header().iter().position(|name| !name.is_empty()).unwrap_or(0)
            }
            found => found?,
        };
        let tone = tone_of(table, tone, labels.tones())?;
        parts.extend(sheet(table, id, tone, columns, labels)?);
    }
    if parts.is_empty() {
        return Err(Error::NoLabels { place: tables[0].place().clone(), columns: tables[0].listing() });
    }
    Ok(parts)
}

fn sheet(
    table: &Table,
    id: usize,
    tone: Option<ToneId>,
    names: &Columns,
    labels: &LabelSet,
) -> Result<Option<Part>, Error> {
    let rows: Vec<Row> = table.rows().collect::<Result<_, _>>()?;
    let mut part = names.part(table, Form::Indicators(tone.clone()));
    let mut columns = Vec::new();
    for (column, name) in table.header().iter().enumerate().filter(|(column, name)| *column != id && !name.is_empty()) {
        let spelling = match &tone {
            Some(tone) if labels.find(name).is_none() => format!("{name}:{tone}"),
            _ => name.clone(),
        };
        let is_known = labels.find(&spelling).is_some();
        if !is_known
            && let Some(tone) = labels.tones().iter().find(|tone| labels.find(&format!("{name}:{}", tone.id)).is_some())
        {
            return Err(Error::NoTone { place: table.place().clone(), tone: tone.id.to_string() });
        }
        match rows.iter().find(|row| says_yes(row.get(column)).is_none()) {
            Some(row) if is_known => {
                return Err(Error::NotBinary { place: table.place().clone(), row: row.number(), column: name.clone() });
            }
            Some(_) => {}
            None if is_known || rows.iter().any(|row| !row.get(column).is_empty()) => {
                columns.push((column, part.spell(&spelling)));
            }
            None => {}
        }
    }

    // People often write only the ones. Where zeros are written too, a blank row was not read.
    let filled = || rows.iter().flat_map(|row| columns.iter().filter_map(|(column, _)| row.filled(Some(*column))));
    let only_ones = filled().next().is_some() && filled().all(|cell| says_yes(cell) == Some(true));
    for row in &rows {
        let is_blank = !only_ones && columns.iter().all(|(column, _)| row.get(*column).is_empty());
        part.add_row(row.get(id), row.number(), is_blank.then_some(Trouble::Blank));
        let ticked = columns.iter().filter(|(column, _)| says_yes(row.get(*column)) == Some(true));
        ticked.for_each(|(_, spelling)| part.mark(*spelling));
    }
    Ok((!columns.is_empty()).then_some(part))
}

/// The tone that was given, or else that the sheet, the file or its folder is named after.
fn tone_of(table: &Table, given: Option<&str>, tones: &[Tone]) -> Result<Option<ToneId>, Error> {
    let file = &*table.place().file;
    let named = |name| tones.iter().filter_map(|tone| Some((mention(name, tone)?.len(), tone))).collect::<Vec<_>>();
    // "very positive" holds "positive", but a name with two unrelated tones says nothing.
    let tone = |name| match &mut named(name)[..] {
        [(_, tone)] => Some(tone.id.clone()),
        several => {
            several.sort_by_key(|(length, _)| *length);
            let (_, longest) = several.last()?;
            several.iter().all(|(_, tone)| mention(longest.id.as_str(), tone).is_some()).then(|| longest.id.clone())
        }
    };
    match given {
        Some(given) => tone(given)
            .map(Some)
            .ok_or_else(|| Error::NoSuchTone { file: format!("{given}:{file}"), tone: given.into() }),
        None => Ok(table.sheet().into_iter().chain(file.rsplit(['/', '\\']).take(2)).find_map(tone)),
    }
}

/// A name without the word for its tone: what the two files of a pair have in common.
pub(super) fn without_tone(name: &str, tone: &Tone) -> String {
    mention(name, tone).map_or_else(|| words(name), |word| words(name).replace(&word, " "))
}

fn mention(name: &str, tone: &Tone) -> Option<String> {
    let (name, names) = (words(name), [&tone.name.fr, &tone.name.en].into_iter().flatten().map(String::as_str));
    let usual = TONES.entries(tone.id.as_str()).map(|word| -> &str { word });
    names.chain([tone.id.as_str()]).chain(usual).map(words).find(|word| name.contains(word))
}

/// Plain words, each between spaces.
fn words(text: &str) -> String {
    fold::runs(&fold::plain(text)).fold(" ".to_owned(), |words, (_, word)| words + word + " ")
}
