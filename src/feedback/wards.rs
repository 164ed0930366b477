//! One spelling for each ward, so that "CARDIOLOGIE" and "Cardiologie" are counted together.

use foldhash::HashMap;

use super::{Rows, fold};

/// More spellings than this are not wards, and would make memory grow with the file.
const MOST_SPELLINGS: usize = 10_000;

/// The rows of each spelling in a table.
#[derive(Default)]
pub(super) struct Spellings(HashMap<String, Rows>);

impl Spellings {
    pub fn add(&mut self, row: u64, ward: &str) {
        if let Some(rows) = self.0.get_mut(ward) {
            rows.add(row);
        } else if self.0.len() < MOST_SPELLINGS {
            self.0.insert(ward.to_owned(), Rows::from_iter([row]));
        }
    }
}

/// The commonest spelling for each rarer one.
#[derive(Default)]
pub(super) struct Wards(HashMap<String, String>);

impl Wards {
    pub fn agree<'a>(tables: impl Iterator<Item = &'a Spellings>) -> Self {
        let mut wards: HashMap<String, HashMap<&str, u64>> = HashMap::default();
        for (spelling, rows) in tables.flat_map(|table| &table.0) {
            *wards.entry(words(spelling)).or_default().entry(spelling).or_default() += rows.count;
        }
        let mut respelled = HashMap::default();
        for counts in wards.values() {
            let commonest = counts.keys().max_by_key(|&spelling| (counts[spelling], spelling));
            let Some(commonest) = commonest else { continue };
            for rarer in counts.keys().filter(|&spelling| spelling != commonest) {
                respelled.insert(rarer.to_string(), commonest.to_string());
            }
        }
        Self(respelled)
    }

    pub fn spelling<'a>(&'a self, ward: &'a str) -> &'a str {
        self.0.get(ward).map_or(ward, String::as_str)
    }

    /// The rows of a table whose ward changes spelling.
    pub fn respelled(&self, table: &Spellings) -> Rows {
        let mut all = Rows::default();
        for rows in self.0.keys().filter_map(|spelling| table.0.get(spelling)) {
            all.merge(rows);
        }
        all
    }
}

/// Word breaks and plus signs count: wards "1.2" and "12" differ, as do "Soins" and "Soins +".
pub(crate) fn words(ward: &str) -> String {
    let ward = fold::plain(ward);
    let words: Vec<&str> = fold::runs(&ward).map(|(_, word)| word).chain(ward.matches('+')).collect();
    words.join(" ")
}
