//! Kept columns, such as the type of survey, as filters.
//!
//! A column may follow wards or periods closely, and so name a suppressed cell by another name.
//! Its figures therefore count only comments whose ward and period are shown.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::counts::Counts;
use super::table::{Cell, Place, Placing, Standing, Table};

/// A column with more is an id or free text, not a way to group comments.
const MOST_VALUES: usize = 30;

/// The counts of each value of each column; `None` once a column has too many.
#[derive(Default)]
pub(crate) struct Columns(BTreeMap<String, Option<Values>>);

type Values = BTreeMap<String, HashMap<Cell, Counts>>;

/// A column that can be a filter.
#[derive(Clone, Debug)]
pub(crate) struct Facet {
    pub name: String,
    pub values: Vec<String>,
    /// Each value stands where a ward would.
    pub table: Table,
    /// The values that quotes from suppressed cells may show.
    telling_nothing: HashSet<(Placing, usize)>,
}

impl Columns {
    pub fn add(&mut self, kept: &BTreeMap<String, String>, cell: Cell, count: impl Fn(&mut Counts)) {
        for (name, value) in kept {
            let column = self.0.entry(name.clone()).or_insert_with(|| Some(Values::new()));
            if let Some(values) = column.as_mut().filter(|_| !value.is_empty()) {
                count(values.entry(value.clone()).or_default().entry(cell).or_default());
            }
            column.take_if(|values| values.len() > MOST_VALUES);
        }
    }

    /// The filters, and the names of the columns that have too many values.
    pub fn finish(self, cells: &HashMap<Cell, Counts>, table: &Table, minimum: u32) -> (Vec<Facet>, Vec<String>) {
        let (mut facets, mut too_varied) = (Vec::new(), Vec::new());
        for (name, column) in self.0 {
            match column {
                Some(values) => facets.push(Facet::new(name, values, cells, table, minimum)),
                None => too_varied.push(name),
            }
        }
        (facets, too_varied)
    }
}

impl Facet {
    fn new(name: String, values: Values, cells: &HashMap<Cell, Counts>, table: &Table, minimum: u32) -> Self {
        let is_shown = |(ward, period): Cell| table.get(Place::Ward(ward), Some(period)).is_some();
        // The comments with no value are what a reader would get by subtraction. Only their number matters.
        let blank = values.len();
        let mut sums: HashMap<Cell, Counts> = HashMap::default();
        for (&cell, counts) in cells.iter().filter(|&(&cell, _)| is_shown(cell)) {
            let filled: u32 = values.values().filter_map(|value| Some(value.get(&cell)?.comments)).sum();
            sums.entry((blank, cell.1)).or_default().comments += counts.comments - filled;
        }
        sums.retain(|_, counts| counts.comments > 0);

        let (mut spread, mut hidden) = (HashMap::<_, u32>::default(), vec![0; values.len()]);
        for (value, cells) in values.values().enumerate() {
            for (&cell, counts) in cells {
                if is_shown(cell) {
                    sums.entry((value, cell.1)).or_default().add(counts);
                } else if let Some(placing) = table.placing(cell) {
                    *spread.entry((placing, value)).or_default() += 1;
                    hidden[value] += counts.comments;
                }
            }
        }
        // A value met in only one of the cells that share a placing would point to that cell.
        let telling: HashSet<_> = spread.iter().filter(|&(_, &cells)| cells == 1).map(|(key, _)| key.0).collect();
        let safe = |(placing, value): &(Placing, usize)| !telling.contains(placing) && hidden[*value] >= minimum;
        let standings: Vec<_> =
            (0..=blank).map(|value| Standing { is_spare: value == blank, ..Standing::default() }).collect();
        Self {
            name,
            table: Table::new(&sums, &standings, minimum),
            values: values.into_keys().collect(),
            telling_nothing: spread.keys().copied().filter(safe).collect(),
        }
    }

    pub fn number(&self, kept: &BTreeMap<String, String>) -> Option<usize> {
        self.values.binary_search(kept.get(&self.name)?).ok()
    }

    /// Whether a quote so placed may show this value.
    pub fn allows(&self, placing: Placing, value: usize) -> bool {
        match placing {
            Placing { ward: Some(_), period: Some(_) } => self.table.get(Place::Ward(value), placing.period).is_some(),
            _ => self.telling_nothing.contains(&(placing, value)),
        }
    }
}
