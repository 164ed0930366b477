//! Streams rows into a workbook's sheets, within Excel's limits and without losing anything.
//!
//! Text is written as text, so no cell can run as a formula.

use std::path::Path;

use rust_xlsxwriter::{
    Chart, Color, DataValidation, ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError,
};

use super::table::Cell;

/// Below the header.
const ROWS: u32 = 1_048_575;
/// Excel's limit is 32,767 UTF-16 units.
const CELL_UNITS: usize = 32_000;

pub(crate) struct Book {
    workbook: Workbook,
    tables: Vec<Table>,
    rows_per_sheet: u32,
    heading: Format,
    text: Format,
    date: Format,
    share: Format,
}

/// Rows under one header, on as many sheets as they need.
struct Table {
    name: String,
    header: Vec<String>,
    /// Each sheet's index in the workbook, and its number of rows.
    sheets: Vec<(usize, u32)>,
    /// The longest text in each column.
    lengths: Vec<usize>,
    /// Whether its rows stay in memory, as a chart needs them to.
    charted: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct TableId(usize);

impl Book {
    /// Rows wait in nameless files in `folder`, so that memory stays flat.
    pub fn new(folder: &Path) -> Result<Self, XlsxError> {
        let mut workbook = Workbook::new();
        // Compression is the largest cost of a workbook, so a slightly larger file is worth it.
        workbook.set_tempdir(folder)?.set_zip_compression_level(2);
        let top = Format::new().set_align(FormatAlign::Top);
        let heading = Format::new().set_bold().set_background_color(Color::RGB(0xE8EEF4));
        let share = top.clone().set_num_format("0.0%");
        let (text, date) = (top.clone().set_text_wrap(), top.set_num_format("yyyy-mm-dd"));
        Ok(Self { workbook, tables: Vec::new(), rows_per_sheet: ROWS, heading, text, date, share })
    }

    pub fn add_table(&mut self, name: &str, header: Vec<String>) -> Result<TableId, XlsxError> {
        self.start_table(name, header, false)
    }

    /// A small table, which charts can be drawn from.
    pub fn add_charted_table(&mut self, name: &str, header: Vec<String>) -> Result<TableId, XlsxError> {
        self.start_table(name, header, true)
    }

    /// Puts a chart on a table's first sheet, at this row.
    pub fn add_chart(&mut self, TableId(table): TableId, row: u32, chart: &Chart) -> Result<(), XlsxError> {
        self.workbook.worksheet_from_index(self.tables[table].sheets[0].0)?.insert_chart(row, 0, chart).map(|_| ())
    }

    fn start_table(&mut self, name: &str, header: Vec<String>, charted: bool) -> Result<TableId, XlsxError> {
        let lengths = vec![0; header.len()];
        self.tables.push(Table { name: name.to_owned(), header, sheets: Vec::new(), lengths, charted });
        let table = TableId(self.tables.len() - 1);
        self.add_sheet(table)?;
        Ok(table)
    }

    /// A text too long for a cell goes on in the rows below.
    pub fn add_row(&mut self, TableId(table): TableId, cells: &[Cell]) -> Result<(), XlsxError> {
        let mut rests: Vec<&str> =
            cells.iter().map(|cell| if let Cell::Text(text) = cell { text } else { "" }).collect();
        for line in 0.. {
            if self.tables[table].sheets.last().is_some_and(|(_, rows)| *rows == self.rows_per_sheet) {
                self.add_sheet(TableId(table))?;
            }
            let Table { sheets, lengths, .. } = &mut self.tables[table];
            let (index, row) = sheets.last_mut().expect("a table starts with a sheet");
            *row += 1;
            let sheet = self.workbook.worksheet_from_index(*index)?;
            for (column, (cell, rest)) in (0..).zip(cells.iter().zip(&mut rests)) {
                let length = match cell {
                    Cell::Text(_) if !rest.is_empty() => write_part(sheet, *row, column, rest)?,
                    Cell::Number(number) if line == 0 => sheet.write(*row, column, *number).map(|_| 4)?,
                    Cell::Share(share) if line == 0 => {
                        sheet.write_with_format(*row, column, *share, &self.share).map(|_| 6)?
                    }
                    Cell::Date(date) if line == 0 => {
                        let date = ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8)?;
                        sheet.write_with_format(*row, column, &date, &self.date).map(|_| 10)?
                    }
                    _ => 0,
                };
                lengths[usize::from(column)] = lengths[usize::from(column)].max(length);
            }
            if rests.iter().all(|rest| rest.is_empty()) {
                break;
            }
        }
        Ok(())
    }

    /// Columns that no row fills are hidden, if `tidy`.
    pub fn save(mut self, file: impl std::io::Write + Send, tidy: bool) -> Result<(), XlsxError> {
        for Table { header, sheets, lengths, .. } in &self.tables {
            for &(index, rows) in sheets {
                let sheet = self.workbook.worksheet_from_index(index)?;
                sheet.autofilter(0, 0, rows, header.len() as u16 - 1)?;
                for (column, (name, &length)) in (0..).zip(header.iter().zip(lengths)) {
                    sheet.set_column_width(column, (length + 2).max(name.chars().count() + 4).min(60) as f64)?;
                    if tidy && length == 0 && rows > 0 {
                        sheet.set_column_hidden(column)?;
                    }
                }
            }
        }
        self.workbook.save_to_writer(file)
    }

    /// Offers a drop-down list in a column of the rows so far. Other text can still be typed.
    pub fn offer(&mut self, TableId(table): TableId, column: u16, choices: &[String]) -> Result<(), XlsxError> {
        let list = DataValidation::new().allow_list_strings(choices)?.show_error_message(false);
        for &(index, rows) in self.tables[table].sheets.iter().filter(|(_, rows)| *rows > 0) {
            self.workbook.worksheet_from_index(index)?.add_data_validation(1, column, rows, column, &list)?;
        }
        Ok(())
    }

    fn add_sheet(&mut self, TableId(table): TableId) -> Result<(), XlsxError> {
        let Table { name, header, sheets, charted, .. } = &mut self.tables[table];
        let name = if sheets.is_empty() { name.clone() } else { format!("{name} {}", sheets.len() + 1) };
        sheets.push((self.workbook.worksheets().len(), 0));
        let sheet = if *charted {
            self.workbook.add_worksheet()
        } else {
            self.workbook.add_worksheet_with_constant_memory()?
        };
        // Cells take their column's format, which spares hashing one for each.
        sheet.set_column_range_format(0, header.len() as u16 - 1, &self.text)?;
        sheet.set_name(name)?.set_freeze_panes(1, 1)?.write_row_with_format(0, 0, &*header, &self.heading)?;
        Ok(())
    }
}

/// Writes as much of `rest` as a cell holds, and tells how much.
fn write_part(sheet: &mut Worksheet, row: u32, column: u16, rest: &mut &str) -> Result<usize, XlsxError> {
    let mut units = 0;
    let full = |c: char| {
        units += c.len_utf16();
        units > CELL_UNITS
    };
    let end = if rest.len() <= CELL_UNITS { None } else { rest.find(full) };
    let part;
    (part, *rest) = rest.split_at(end.unwrap_or(rest.len()));
    sheet.write_string(row, column, part)?;
    Ok(part.len())
}

#[cfg(test)]
mod tests {
    use calamine::{Reader, Xlsx};

    use super::{Book, Cell};

    #[test]
    fn rows_past_the_limit_go_on_in_another_sheet_and_long_text_in_another_row() {
        let folder = tempfile::tempdir().unwrap();
        let mut book = Book::new(folder.path()).unwrap();
        book.rows_per_sheet = 3;
        let table = book.add_table("Comments", vec!["text".into()]).unwrap();
        let texts = ["one".to_owned(), "=two()".to_owned(), "😀".repeat(20_000), "four".to_owned()];
        texts.iter().for_each(|text| book.add_row(table, &[Cell::text(Some(text))]).unwrap());
        let path = folder.path().join("book.xlsx");
        book.save(std::fs::File::create(&path).unwrap(), true).unwrap();

        let sheets = calamine::open_workbook::<Xlsx<_>, _>(&path).unwrap().worksheets();
        let shape: Vec<_> = sheets.iter().map(|(name, range)| (name.as_str(), range.height())).collect();
        assert_eq!(shape, [("Comments", 4), ("Comments 2", 3)]);
        let read: String =
            sheets.iter().flat_map(|(_, range)| range.rows().skip(1)).map(|row| row[0].to_string()).collect();
        assert_eq!(read, texts.concat());
    }
}
