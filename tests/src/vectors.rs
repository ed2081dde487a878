//! Files of `key = value` lines, with blank lines between records and `#` before comments.

use std::collections::HashMap;
use std::path::Path;

/// One record of a vector file.
#[derive(Clone, Debug, Default)]
pub struct Record(HashMap<String, String>);

impl Record {
    /// The value of `key`.
    pub fn text(&self, key: &str) -> &str {
        self.0
            .get(key)
            .unwrap_or_else(|| panic!("no {key} in {self:?}"))
    }

    /// The hexadecimal value of `key`.
    pub fn bytes(&self, key: &str) -> Vec<u8> {
        hex::decode(self.text(key)).expect("the value is hexadecimal")
    }
}

/// The records, at least one, of the file at `path` below `vectors/`.
pub fn read_records(path: &str) -> Vec<Record> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("vectors")
        .join(path);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
    let field = |line: &&str| {
        let (key, value) = line.split_once('=').expect("a line is `key = value`");
        (key.trim().to_owned(), value.trim().to_owned())
    };
    let records: Vec<Record> = (lines.split(|line| line.is_empty()))
        .filter(|lines| !lines.is_empty())
        .map(|lines| Record(lines.iter().map(field).collect()))
        .collect();
    assert!(!records.is_empty(), "{path:?} has no records");
    records
}
