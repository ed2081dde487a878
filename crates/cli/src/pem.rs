//! Keys and signatures as PEM text, with labels such as `REDGEMSS128 PUBLIC KEY`.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use anyhow::{Context, Error, Result, bail, ensure};
use pem_rfc7468::{Decoder, LineEnding};

use crate::{Kind, Set, Wiped};

const BEGIN: &[u8] = b"-----BEGIN ";
const END: &[u8] = b"-----END ";

/// A key or signature of the right length, and its set.
#[derive(Debug)]
pub struct Item {
    /// The parameter set.
    pub set: Set,
    /// The bytes that the reference implementation would use.
    pub bytes: Wiped,
}

/// The PEM text of a key or signature.
///
/// # Errors
///
/// The text would not fit in memory.
pub fn encode(set: &Set, kind: Kind, bytes: &[u8]) -> Result<Wiped> {
    // Many PEM readers, ours too, take a hyphen for the end of the label.
    let label = format!("{set} {kind}").to_uppercase().replace('-', " ");
    let text = pem_rfc7468::encode_string(&label, LineEnding::LF, bytes)?;
    Ok(text.into_bytes().into())
}

/// Reads the one block of `text` that holds a `kind`. Other blocks and text are passed over, and so
/// are line ends, blank lines, indentation and the `>` of a quoted mail.
///
/// # Errors
///
/// There is no such block or more than one, or it is damaged, of an unknown set or of the wrong
/// length.
pub fn decode(text: &[u8], kind: Kind) -> Result<Item> {
    // This heeds a byte-order mark, such as Windows puts before UTF-16.
    match encoding_rs::UTF_8.decode(text).0 {
        Cow::Borrowed(text) => find_block(text.as_bytes(), kind),
        Cow::Owned(text) => find_block(&Wiped::from(text.into_bytes()), kind),
    }
}

fn find_block(text: &[u8], kind: Kind) -> Result<Item> {
    let (mut found, mut instead) = (None, None);
    let mut lines = tidy_lines(text);
    while let Some(begin) = lines.find(|line| line.starts_with(BEGIN)) {
        let header = [begin, b"\n"].concat();
        let label = String::from_utf8_lossy(&begin[BEGIN.len()..]).to_lowercase();
        match split_label(&label) {
            Some((name, own)) if own == kind => {
                ensure!(found.is_none(), "there is more than one {kind}");
                let set = name.replace(' ', "-").parse();
                let set: Set = set.with_context(|| format!("the label names {name:.80?}"))?;
                let bytes = decode_block(&header, &mut lines, text.len(), kind)?;
                set.check_len(kind, &bytes)?;
                found = Some(Item { set, bytes });
            }
            Some((_, other)) => instead = Some(format!("this is a {other}, not a {kind}")),
            None if !begin.ends_with(b"-----") => {
                instead.get_or_insert_with(|| format!("the {kind} is truncated in its first line"));
            }
            None => {
                let label = label.trim_end_matches('-');
                instead.get_or_insert_with(|| format!("this is a PEM {label:.80?}, not a {kind}"));
            }
        }
    }
    match (found, instead) {
        (Some(item), _) => Ok(item),
        (None, Some(reason)) => bail!(reason),
        _ if text.is_empty() => bail!("the file is empty"),
        _ if BEGIN.starts_with(text) => bail!("the {kind} is truncated in its first line"),
        _ => bail!("there is no PEM {kind} in it; for bare bytes, use --raw --set SET"),
    }
}

/// The lines that are not blank, without what editors and mail put around them.
fn tidy_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text).chain(iter::once(text.len()));
    ends.filter_map(move |end| {
        let mut line = text[start..end].trim_ascii();
        start = end + 1;
        while let [b'>', quoted @ ..] = line {
            line = quoted.trim_ascii_start();
        }
        (!line.is_empty()).then_some(line)
    })
}

/// The set's name and the kind, from the lower-case rest of a BEGIN line.
fn split_label(label: &str) -> Option<(&str, Kind)> {
    Kind::ALL.into_iter().find_map(|kind| {
        let name = label.strip_suffix(&format!(" {kind}-----"))?;
        Some((name, kind))
    })
}

/// Joins the body into one line, however it was wrapped, for the strict decoder.
fn decode_block<'a>(
    header: &[u8],
    lines: impl Iterator<Item = &'a [u8]>,
    text_len: usize,
    kind: Kind,
) -> Result<Wiped> {
    let mut block = Wiped::from(Vec::with_capacity(text_len + 2));
    block.extend_from_slice(header);
    for line in lines {
        if !line.starts_with(b"-") {
            block.extend_from_slice(line);
            continue;
        }
        if !(line.starts_with(END) && line.ends_with(b"-----")) {
            break;
        }
        let width = block.len() - header.len();
        ensure!(width > 0, "the {kind} is truncated: its block is empty");
        block.push(b'\n');
        block.extend_from_slice(line);
        let body = header.len()..header.len() + width;
        return decode_body(block, body, kind).with_context(|| format!("the {kind} is damaged"));
    }
    bail!("the {kind} is truncated: its END line is missing")
}

/// Secrets are decoded in constant time. The rest is decoded in place with vectors, or else a
/// public key would take hundreds of times longer to read than to use.
fn decode_body(mut block: Wiped, body: Range<usize>, kind: Kind) -> Result<Wiped> {
    let mut decoder = Decoder::new_wrapped(&block, body.len().max(4)).map_err(Error::msg)?;
    if kind == Kind::SecretKey {
        let mut bytes = Wiped::from(Vec::new());
        decoder.decode_to_end(&mut bytes).map_err(Error::msg)?;
        return Ok(bytes);
    }
    let decoded = base64_simd::STANDARD.decode_inplace(&mut block[body.clone()]);
    let len = decoded.ok().context("its text is not valid Base64")?.len();
    block.truncate(body.start + len);
    block.drain(..body.start);
    Ok(block)
}
