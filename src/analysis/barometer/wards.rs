//! From what a row calls its ward to a ward and its division.

use std::cmp::Reverse;
use std::path::Path;

use foldhash::HashMap;

use super::Error;
use crate::feedback::pseudonymise::Pseudonymiser;
use crate::feedback::table::Table;
use crate::feedback::ward_words;

const UNIT: [&str; 7] = ["unit", "uf", "unité", "code", "code uf", "unit code", "unité fonctionnelle"];
const WARD: [&str; 2] = ["ward", "service"];
const DIVISION: [&str; 2] = ["division", "pôle"];

/// A cell that more comments share is a name, however it reads.
const MOST_TIMES_FOR_FREE_TEXT: u64 = 2;
const MOST_WORDS_IN_A_NAME: usize = 8;

/// A ward.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Ward {
    /// Its commonest spelling; `None` for the comments that name no ward.
    pub name: Option<String>,
    /// Its division, if a table gives one.
    pub division: Option<String>,
}

/// A hospital's table of unit codes, wards and divisions. By default it is empty.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Organisation {
    /// The key of each unit's ward.
    units: HashMap<String, String>,
    wards: HashMap<String, Ward>,
}

impl Organisation {
    /// Reads a table with a `ward` column, and a `unit` or `division` column or both.
    pub fn read(path: &Path, sheet: Option<&str>) -> Result<Self, Error> {
        let table = Table::open(path, sheet, &[&UNIT[..], &WARD, &DIVISION].concat())?;
        let fault = |problem: String| Error::Wards(table.place().clone(), problem);
        let find = |names: &[&str]| names.iter().find_map(|name| table.find(name));
        let (units, divisions) = (find(&UNIT), find(&DIVISION));
        let wards = find(&WARD).filter(|_| units.or(divisions).is_some()).ok_or_else(|| {
            fault(format!(
                "expected a column \"ward\" (or \"service\"), with \"unit\" (\"UF\"), \"division\" (\"pôle\") or both. {}",
                table.listing()
            ))
        })?;
        let (mut organisation, mut spellings) = (Self::default(), HashMap::default());
        for row in table.rows() {
            let row = row?;
            let at = |column: usize, problem: String| {
                fault(format!("row {}, column \"{}\": {problem}", row.number(), table.name(column)))
            };
            let name =
                row.filled(Some(wards)).ok_or_else(|| at(wards, "no ward. Fill it in, or remove the row.".into()))?;
            let blank = || Ward { name: Some(tidy(name)), division: None };
            let ward = organisation.wards.entry(key(name)).or_insert_with(blank);
            if let Some((column, division)) = divisions.zip(row.filled(divisions)) {
                let division = spellings.entry(key(division)).or_insert_with(|| tidy(division));
                let earlier = ward.division.get_or_insert_with(|| division.clone());
                if earlier != division {
                    return Err(at(column, format!("\"{name}\" is already in \"{earlier}\". Give it one division.")));
                }
            }
            if let Some((column, unit)) = units.zip(row.filled(units))
                && organisation.units.insert(key(unit), key(name)).is_some_and(|earlier| earlier != key(name))
            {
                return Err(at(column, format!("\"{unit}\" is already in another ward. Give it one ward.")));
            }
        }
        if organisation.wards.is_empty() {
            return Err(fault("it has a header and no ward. Check the file, or leave out --wards.".into()));
        }
        Ok(organisation)
    }

    /// What every spelling of a ward, and each of its units, has in common.
    pub(crate) fn ward_key(&self, written: &str) -> String {
        let key = key(written);
        self.units.get(&key).cloned().unwrap_or(key)
    }

    /// The ward's name in the table, or else as it was written.
    pub(crate) fn ward_name(&self, written: &str) -> String {
        self.wards.get(&self.ward_key(written)).and_then(|ward| ward.name.clone()).unwrap_or_else(|| tidy(written))
    }
}

/// The wards met so far, numbered as they come.
#[derive(Default)]
pub(super) struct Roll {
    organisation: Organisation,
    numbers: HashMap<Option<String>, usize>,
    /// Each spelling's ward, and how often it was met.
    spellings: HashMap<String, (usize, u64)>,
}

impl Roll {
    pub fn new(organisation: Organisation) -> Self {
        Self { organisation, ..Self::default() }
    }

    pub fn number(&mut self, written: Option<&str>) -> usize {
        let written = written.map(str::trim).filter(|written| !written.is_empty());
        if let Some((number, times)) = written.and_then(|written| self.spellings.get_mut(written)) {
            *times += 1;
            return *number;
        }
        let ward = written.map(|written| self.organisation.ward_key(written));
        let next = self.numbers.len();
        let number = *self.numbers.entry(ward).or_insert(next);
        self.spellings.extend(written.map(|written| (written.to_owned(), (number, 1))));
        number
    }

    /// The wards by their numbers, the names that a table of wards should have had, and how many were free text.
    pub fn finish(self) -> (Vec<Ward>, Vec<String>, usize) {
        let mut wards = vec![Ward { name: None, division: None }; self.numbers.len()];
        let mut spellings: Vec<_> = self.spellings.iter().collect();
        spellings.sort_by_key(|&(spelling, &(_, times))| (Reverse(times), Reverse(spelling)));
        let mut free_text = 0;
        for (spelling, &(number, times)) in spellings {
            wards[number].name.get_or_insert_with(|| {
                let is_listed = self.organisation.wards.contains_key(&self.organisation.ward_key(spelling));
                if is_listed || times > MOST_TIMES_FOR_FREE_TEXT || !reads_as_free_text(spelling) {
                    return tidy(spelling);
                }
                free_text += 1;
                format!("(?) {free_text}")
            });
        }
        let mut unlisted = Vec::new();
        for (key, &number) in self.numbers.iter().filter(|_| !self.organisation.wards.is_empty()) {
            match key.as_ref().and_then(|key| self.organisation.wards.get(key)) {
                Some(listed) => wards[number] = listed.clone(),
                None => unlisted.extend(wards[number].name.clone()),
            }
        }
        unlisted.sort();
        (wards, unlisted, free_text)
    }
}

impl Ward {
    /// Alphabetical within each division, with what has no division or no name last.
    pub(super) fn order(&self) -> impl Ord + use<> {
        let last_if_none = |name: &Option<String>| (name.is_none(), name.as_deref().map(key));
        (last_if_none(&self.division), last_if_none(&self.name))
    }
}

/// Equal for spellings of one name. Spaces count only between numbers, and leading zeros, which
/// spreadsheets drop from codes, never do.
pub(crate) fn key(name: &str) -> String {
    let mut key = String::new();
    for word in ward_words(name).split_whitespace() {
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            // Padded, so that "Unit 2" sorts before "Unit 10".
            key += &format!(" {:0>12}", word.trim_start_matches('0'));
        } else {
            key += word;
        }
    }
    key
}

/// What a patient typed under "Other", which must stay out of the files that are forwarded.
fn reads_as_free_text(cell: &str) -> bool {
    let masked = Pseudonymiser::default().mask(cell);
    let words = cell.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    // A short name of a ward may well be a person's.
    words > MOST_WORDS_IN_A_NAME || masked.as_str() != cell && (words > MOST_WORDS_IN_A_NAME / 2 || cell.contains('@'))
}

fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
