//! Recognises files that belong to another reader, and names that reader.

use super::lines::{MAX_TITLES, Split, is_padding, lines, number};
use crate::{Error, Result};

/// How many bytes at the start of a file show what it is.
const HEAD: usize = 2000;

pub(super) fn refuse(text: &str) -> Result<()> {
    let end = (0..=HEAD.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let head = text[..end].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let has_key =
        |key| lines(head).take(MAX_TITLES).any(|line| line.text.trim_matches(is_padding).starts_with(key));
    let is_object =
        head.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"') && rest.contains(':'));
    // The signatures of binary files are as they are after decoding, with U+FFFD for each byte that is not UTF-8.
    let problem = if head.starts_with("PK\x03\x04") || head.starts_with("\u{fffd}\u{fffd}\x11\u{871}\x1a") {
        "this is a spreadsheet or an archive; save as CSV"
    } else if ["\u{fffd}PNG", "\u{fffd}\u{fffd}\u{fffd}\u{fffd}\0", "GIF87a", "GIF89a", "RIFF"]
        .iter()
        .any(|mark| head.starts_with(mark))
    {
        "this is a picture; give its pixels to Grid.fromImage"
    } else if head.starts_with("\u{fffd}NUMPY") {
        "this is numpy's binary format; save the array with numpy.savetxt"
    } else if is_netpbm(head) {
        "this is a Netpbm picture; read a PGM with gridFromOccupancy"
    } else if has_key("image:") && (has_key("resolution:") || has_key("occupied_thresh:")) {
        "this is the YAML of a ROS map; give it to gridFromOccupancy, with the map's PGM"
    } else if (is_object && text.contains("\"tilewidth\""))
        || (head.starts_with('<') && head.contains("<map"))
    {
        "this is a Tiled map; read it with gridFromTiled"
    } else if is_object && head.contains("LDtk") {
        "this is an LDtk project; export its IntGrid layer as CSV"
    } else if is_object {
        "this is a JSON object; give only its array of rows"
    } else {
        return Ok(());
    };
    Err(Error::parse(1, 1, problem))
}

/// Such a file begins with `P1` to `P6`, and then, after any comments, its width.
fn is_netpbm(head: &str) -> bool {
    let uncommented = lines(head).filter(|line| !line.text.starts_with('#'));
    let mut words = uncommented.flat_map(|line| line.pieces(Split::Words));
    matches!(words.next(), Some("P1" | "P2" | "P3" | "P4" | "P5" | "P6"))
        && words.next().and_then(number).is_some()
}
