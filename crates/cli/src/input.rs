//! Reading keys, signatures and messages. The path `-` is standard input.

use std::fs::{self, File};
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gemss_cli::pem::{self, Item};
use gemss_cli::{Kind, Message, Set, Wiped};

use crate::progress::Progress;

/// Four times the PEM text of the largest key.
const MAX_KEY_FILE: u64 = 256 << 20;
/// The bytes in each read of a message.
const PIECE: usize = 1 << 16;

/// How keys and signatures are stored.
#[derive(clap::Args)]
pub(crate) struct Encoding {
    /// Keys and signatures are bare bytes, not PEM
    #[arg(long, requires = "set")]
    pub(crate) raw: bool,
    /// The parameter set; PEM files of any other are refused
    #[arg(long)]
    set: Option<Set>,
}

impl Encoding {
    pub(crate) fn read(&self, path: &Path, kind: Kind) -> Result<Item> {
        let item = read_key_file(path).and_then(|bytes| self.decode(bytes, kind));
        item.with_context(|| name(path))
    }

    fn decode(&self, bytes: Wiped, kind: Kind) -> Result<Item> {
        if let Some(set) = self.set.clone().filter(|_| self.raw) {
            let fault = set.check_len(kind, &bytes).err();
            let is_pem = || bytes.starts_with(b"-----BEGIN ");
            ensure!(fault.is_none() || !is_pem(), "this is PEM; leave out --raw");
            return fault.map_or(Ok(Item { set, bytes }), Err);
        }
        let item = pem::decode(&bytes, kind)?;
        if let Some(set) = &self.set {
            let found = &item.set;
            ensure!(found == set, "this is a {kind} of {found}, not of {set}");
        }
        Ok(item)
    }
}

/// Whether `path` stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call an input in a message.
pub(crate) fn name(path: &Path) -> String {
    if is_standard(path) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// Standard input can be read only once. A second read would see an empty message.
pub(crate) fn check_one_standard_input(paths: &[&Path]) -> Result<()> {
    let is_input = |path: &Path| is_standard(path) || path == Path::new("/dev/stdin");
    ensure!(
        paths.iter().filter(|path| is_input(path)).count() <= 1,
        "only one input can come from standard input"
    );
    Ok(())
}

/// A reader, and its length if it is a regular file.
fn open(path: &Path) -> Result<(Box<dyn Read>, Option<u64>)> {
    if is_standard(path) {
        return Ok((Box::new(io::stdin().lock()), None));
    }
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "this is a directory");
    // The files of /proc claim to be empty.
    let len = Some(metadata.len()).filter(|&len| metadata.is_file() && len > 0);
    Ok((Box::new(File::open(path)?), len))
}

fn read_key_file(path: &Path) -> Result<Wiped> {
    let too_large = || format!("a key or signature has at most {} MiB", MAX_KEY_FILE >> 20);
    let (reader, len) = open(path)?;
    // A buffer that grows leaves unwiped copies, and one that is mostly untouched costs nothing.
    let len = len.unwrap_or(MAX_KEY_FILE);
    ensure!(len <= MAX_KEY_FILE, too_large());
    let mut bytes = Wiped::from(Vec::with_capacity(len as usize + 1));
    reader.take(MAX_KEY_FILE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_KEY_FILE, too_large());
    Ok(bytes)
}

/// Runs `work` on the contents of `path`, under a progress bar.
pub(crate) fn stream<T>(
    path: &Path,
    activity: &'static str,
    work: impl FnOnce(Message<'_>) -> Result<T>,
) -> Result<T> {
    let (reader, len) = open(path).with_context(|| name(path))?;
    let is_typed = is_standard(path) && io::stdin().is_terminal();
    let progress = Progress::bytes(activity, len).shown_unless(is_typed);
    let reader = &mut BufReader::with_capacity(PIECE, progress.wrap_read(reader));
    work(Message { reader, len })
}
