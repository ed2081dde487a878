//! Results as Markdown or JSON.

use std::{env, fmt};

use serde_json::{Value, json};

use crate::Machine;

/// One entry of a table. Markdown rounds numbers to three digits; JSON keeps them whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Not measured.
    Empty,
    /// A name or a remark.
    Text(String),
    /// Core cycles.
    Cycles(f64),
    /// A time.
    Seconds(f64),
    /// How many times faster.
    Ratio(f64),
    /// Any other number.
    Number(f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Option<Cell>> for Cell {
    fn from(cell: Option<Cell>) -> Self {
        cell.unwrap_or(Self::Empty)
    }
}

fn three_digits(value: f64) -> String {
    let decimals = [99.95, 9.995]
        .iter()
        .filter(|&&bound| value < bound)
        .count();
    format!("{value:.decimals$}")
}

/// `value` in the largest of `units`, each 1000 times the last, that leaves it at least 1.
fn scaled(mut value: f64, units: [&str; 4]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        value /= 1000.0;
        unit += 1;
    }
    three_digits(value) + units[unit]
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Empty => String::new(),
            Self::Text(text) => text.replace('|', "\\|").replace(['\r', '\n'], " "),
            Self::Cycles(cycles) => scaled(*cycles, ["", " K", " M", " G"]),
            Self::Seconds(seconds) => scaled(seconds * 1e9, [" ns", " µs", " ms", " s"]),
            Self::Ratio(ratio) => three_digits(*ratio) + "×",
            Self::Number(number) if number.fract() == 0.0 => number.to_string(),
            Self::Number(number) => three_digits(*number),
        })
    }
}

impl From<&Cell> for Value {
    fn from(cell: &Cell) -> Self {
        match cell {
            Cell::Empty => Self::Null,
            Cell::Text(text) => json!(text),
            Cell::Cycles(x) | Cell::Seconds(x) | Cell::Ratio(x) | Cell::Number(x) => json!(x),
        }
    }
}

/// Rows under a title. Markdown leaves out a column that is empty throughout.
#[derive(Clone, Debug)]
pub struct Table {
    title: String,
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A table with no rows. The names of the columns must differ: they are the keys in JSON.
    pub fn new(title: &str, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            title: title.into(),
            columns: columns.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
        }
    }

    /// Adds a row.
    ///
    /// # Panics
    ///
    /// The row does not have one cell for each column.
    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        let row: Vec<Cell> = row.into_iter().collect();
        assert_eq!(row.len(), self.columns.len(), "a row of {}", self.title);
        self.rows.push(row);
    }

    fn to_markdown(&self) -> String {
        let mut lines = vec![String::from("|"); self.rows.len() + 2];
        for (index, name) in self.columns.iter().enumerate() {
            let cells = || self.rows.iter().map(|row| &row[index]);
            if cells().all(|cell| *cell == Cell::Empty) {
                continue;
            }
            let is_text = cells().any(|cell| matches!(cell, Cell::Text(_)));
            let rule = if is_text { "---" } else { "--:" };
            let mut texts = vec![Cell::from(name.as_str()).to_string(), rule.into()];
            texts.extend(cells().map(Cell::to_string));
            let width = texts.iter().fold(0, |w, text| text.chars().count().max(w));
            for (line, text) in lines.iter_mut().zip(texts) {
                *line += &match is_text {
                    true => format!(" {text:<width$} |"),
                    false => format!(" {text:>width$} |"),
                };
            }
        }
        format!("### {}\n\n{}", self.title, lines.join("\n"))
    }

    fn to_json(&self) -> Value {
        let object = |row: &Vec<Cell>| -> Value { self.columns.iter().zip(row).collect() };
        json!({ "title": self.title, "rows": self.rows.iter().map(object).collect::<Value>() })
    }
}

/// How a [`Report`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people.
    Markdown,
    /// For programs.
    Json,
}

impl Format {
    /// JSON if the command line has `--json`.
    pub fn from_args() -> Self {
        match env::args_os().any(|argument| argument == "--json") {
            true => Self::Json,
            false => Self::Markdown,
        }
    }
}

/// Tables, and the machine that they were measured on.
#[derive(Clone, Debug)]
pub struct Report {
    /// Where the tables were measured.
    pub machine: Machine,
    /// The results.
    pub tables: Vec<Table>,
    /// Remarks on the method, a paragraph each.
    pub notes: Vec<String>,
}

impl Report {
    /// A report of `tables` from this machine.
    pub fn new(tables: impl IntoIterator<Item = Table>) -> Self {
        Self {
            machine: Machine::detect(),
            tables: tables.into_iter().collect(),
            notes: Vec::new(),
        }
    }

    /// The report as text.
    pub fn render(&self, format: Format) -> String {
        let Machine {
            cpu,
            hertz,
            backends,
            compiler,
        } = &self.machine;
        let backends: Vec<&str> = backends.iter().map(|backend| backend.name()).collect();
        match format {
            Format::Markdown => {
                let mut paragraphs = vec![format!(
                    "{cpu} at {:.2} GHz; backend {}; {compiler}.",
                    hertz / 1e9,
                    backends.join(", ")
                )];
                paragraphs.extend(self.tables.iter().map(Table::to_markdown));
                paragraphs.extend_from_slice(&self.notes);
                paragraphs.join("\n\n")
            }
            Format::Json => {
                let tables: Value = self.tables.iter().map(Table::to_json).collect();
                let report = json!({
                    "cpu": cpu, "hertz": hertz, "backends": backends, "compiler": compiler,
                    "tables": tables, "notes": self.notes,
                });
                format!("{report:#}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_renders_both_ways() {
        let mut table = Table::new("T", ["set", "cycles", "peer"]);
        table.push(["a|b".into(), Cell::Cycles(999_700.0), Cell::Empty]);
        assert_eq!(
            table.to_markdown(),
            "### T\n\n| set  | cycles |\n| ---  |    --: |\n| a\\|b | 1.00 M |"
        );
        assert_eq!(
            table.to_json()["rows"],
            json!([{ "set": "a|b", "cycles": 999_700.0, "peer": null }])
        );
    }
}
