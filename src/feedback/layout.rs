//! Which of a table's columns plays which role.

use super::boxes::Boxes;
use super::opt_out::OptOutColumn;
use super::table::{Row, Table};
use super::vocabulary::{self, Role};
use super::{Columns, Error};

const BOXES: [Role; 3] = [Role::Text, Role::Positive, Role::Negative];

/// Column positions by role.
#[derive(Default)]
pub(super) struct Layout {
    text: Option<usize>,
    positive: Option<usize>,
    negative: Option<usize>,
    pub id: Option<usize>,
    pub date: Option<usize>,
    pub ward: Option<usize>,
    pub rating: Option<usize>,
    pub opt_out: Option<OptOutColumn>,
    pub keep: Vec<usize>,
}

impl Layout {
    /// Takes the columns that flags name, and recognises the others.
    pub fn of(table: &Table, asked: &Columns) -> Result<Self, Error> {
        let picker = Picker::new(table, asked);
        let mut layout = picker.boxes()?;
        let boxes = layout.box_columns();
        let beside_boxes = |column: Option<usize>, flag| match column {
            Some(index) if boxes.contains(&column) => {
                Err(Error::CommentsExposed { place: table.place().clone(), column: table.name(index), flag })
            }
            _ => Ok(column),
        };
        let pick = |role, name, flag| beside_boxes(picker.pick(role, name, flag)?, flag);
        layout.id = pick(Role::Id, &asked.id, "--id")?;
        layout.date = pick(Role::Date, &asked.date, "--date")?;
        layout.ward = pick(Role::Ward, &asked.ward, "--ward")?;
        layout.rating = pick(Role::Rating, &asked.rating, "--rating")?;
        layout.opt_out = pick(Role::OptOut, &asked.opt_out, "--opt-out-column")?
            .map(|index| OptOutColumn::new(index, &table.name(index)));
        for name in &asked.keep {
            layout.keep.extend(beside_boxes(Some(table.column(name, "--keep")?), "--keep")?);
        }
        layout.check_other_box(table, asked)?;
        Ok(layout)
    }

    /// Reading the praise alone would pass for a result.
    fn check_other_box(&self, table: &Table, asked: &Columns) -> Result<(), Error> {
        const ROWS_TO_LOOK_AT: usize = 200;
        let (found, flag) = match (self.text, self.positive, self.negative) {
            (None, Some(found), None) => (found, "--negative"),
            (None, None, Some(found)) => (found, "--positive"),
            _ => return Ok(()),
        };
        let mut unknown = self.left_out(table);
        unknown.retain(|&index| !vocabulary::is_known(&table.header()[index]));
        let has_words = |row: Row| unknown.iter().any(|&index| row.get(index).contains(' '));
        let is_chosen = asked.positive.is_some() || asked.negative.is_some();
        if is_chosen || unknown.is_empty() || !table.rows().take(ROWS_TO_LOOK_AT).flatten().any(has_words) {
            return Ok(());
        }
        Err(Error::OneBox { place: table.place().clone(), found: table.name(found), columns: table.listing(), flag })
    }

    pub fn is_box(&self, column: usize) -> bool {
        self.box_columns().contains(&Some(column))
    }

    fn box_columns(&self) -> [Option<usize>; 3] {
        [self.text, self.positive, self.negative]
    }

    /// Whether a sheet is worth reading when the user chose none.
    pub fn has_comments(table: &Table, asked: &Columns) -> bool {
        match Picker::new(table, asked).boxes() {
            // A sheet of instructions is also a single column without a header.
            Ok(_) => table.has_header() || asked.text.is_some() || table.is_one_column_form(),
            Err(error) => matches!(error, Error::AmbiguousColumn { .. }),
        }
    }

    pub fn boxes<'a>(&self, row: &'a Row) -> Boxes<'a> {
        let cell = |column: Option<usize>| column.map(|index| row.get(index));
        Boxes::read(cell(self.text), cell(self.positive), cell(self.negative))
    }

    /// The columns taken, as the table spells them.
    pub fn taken(&self, table: &Table) -> Columns {
        let name = |column: Option<usize>| column.map(|index| table.name(index));
        Columns {
            text: name(self.text),
            positive: name(self.positive),
            negative: name(self.negative),
            id: name(self.id),
            date: name(self.date),
            ward: name(self.ward),
            rating: name(self.rating),
            opt_out: name(self.opt_out.map(|column| column.index)),
            keep: self.keep.iter().map(|&index| table.name(index)).collect(),
        }
    }

    /// The columns that are not taken, though their names suggest comments.
    pub fn comments_left_out(&self, table: &Table) -> Vec<usize> {
        let mut columns = self.left_out(table);
        columns.retain(|&index| {
            let is_named_so = |&role| vocabulary::rank(&table.header()[index], role).is_some();
            BOXES.iter().any(is_named_so) && !table.starts_with_numbers(index)
        });
        columns
    }

    /// The positions of the columns that are not taken.
    pub fn left_out(&self, table: &Table) -> Vec<usize> {
        let opt_out = self.opt_out.map(|column| column.index);
        let Self { text, positive, negative, id, date, ward, rating, .. } = *self;
        let taken = [text, positive, negative, id, date, ward, rating, opt_out];
        (0..table.header().len()).filter(|index| !taken.contains(&Some(*index)) && !self.keep.contains(index)).collect()
    }
}

struct Picker<'a> {
    table: &'a Table,
    asked: &'a Columns,
    /// Columns that a flag gave a role, and so are not candidates for another.
    claimed: Vec<usize>,
}

impl<'a> Picker<'a> {
    fn new(table: &'a Table, asked: &'a Columns) -> Self {
        let roles = asked.flags().filter(|(flag, _)| *flag != "--keep");
        let claimed = roles.filter_map(|(flag, name)| table.column(name, flag).ok()).collect();
        Self { table, asked, claimed }
    }

    /// A layout with only the columns of comments.
    fn boxes(&self) -> Result<Layout, Error> {
        let Self { table, asked, .. } = *self;
        let mut layout = Layout::default();
        let names_a_side = asked.positive.is_some() || asked.negative.is_some();
        if asked.text.is_some() || !names_a_side {
            layout.text = self.pick(Role::Text, &asked.text, "--text")?;
        }
        if names_a_side || asked.text.as_deref().is_none_or(str::is_empty) {
            layout.positive = self.pick(Role::Positive, &asked.positive, "--positive")?;
            layout.negative = self.pick(Role::Negative, &asked.negative, "--negative")?;
        }
        // Beside two boxes, a "description" or a "response" is more likely the staff's.
        let is_doubtful =
            |&index: &usize| asked.text.is_none() && vocabulary::rank(&table.name(index), Role::Text) > Some(0);
        if layout.positive.is_some() && layout.negative.is_some() {
            layout.text.take_if(|index| is_doubtful(index));
        }
        if layout.text.or(layout.positive).or(layout.negative).is_none() {
            let place = table.place().clone();
            if table.has_header() || table.header().len() > 1 {
                return Err(Error::NoComments { place, columns: table.listing() });
            }
            if let Some(row) = table.doubtful_header() {
                return Err(Error::DoubtfulHeader { place, row });
            }
            layout.text = Some(0);
        }
        Ok(layout)
    }

    fn pick(&self, role: Role, name: &Option<String>, flag: &'static str) -> Result<Option<usize>, Error> {
        match name.as_deref() {
            Some("") => Ok(None),
            Some(name) => Ok(Some(self.table.column(name, flag)?)),
            None => self.recognise(role, flag),
        }
    }

    fn recognise(&self, role: Role, flag: &'static str) -> Result<Option<usize>, Error> {
        let table = self.table;
        let wants_words = BOXES.contains(&role);
        let ranked: Vec<(usize, usize)> = (table.header().iter().enumerate())
            .filter(|(index, _)| !self.claimed.contains(index))
            .filter_map(|(index, name)| Some((index, vocabulary::rank(name, role)?)))
            // "Avis" or "positive" may also head a column of scores.
            .filter(|&(index, _)| !(wants_words && table.starts_with_numbers(index)))
            .filter(|&(index, _)| !(role == Role::Id && vocabulary::names_a_person(&table.header()[index])))
            .collect();
        let best = ranked.iter().map(|&(_, rank)| rank).min();
        let candidates: Vec<usize> =
            (ranked.iter()).filter(|&&(_, rank)| Some(rank) == best).map(|&(index, _)| index).collect();
        if candidates.len() > 1 {
            return Err(Error::AmbiguousColumn {
                place: table.place().clone(),
                candidates: candidates.iter().map(|&index| table.name(index)).collect(),
                columns: table.listing(),
                flag,
            });
        }
        Ok(candidates.first().copied())
    }
}
