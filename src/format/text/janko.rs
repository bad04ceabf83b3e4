//! The format of janko.at: lines of `key value` and named tables, from `begin` to `end`.

use super::head::Head;
use super::line::{Class, Line};
use super::paragraph::Page;
use super::passage::Passage;
use crate::format::error::malformed;
use crate::format::{Cause, ReadError};
use crate::puzzle::NamedKind;

fn word(line: &Line) -> String {
    line.text().trim_matches(['[', ']']).to_ascii_lowercase()
}

pub(super) fn starts(page: &mut Page) -> bool {
    page.class(0).is_some() && ["begin", "setup"].contains(&&word(&page.lines[0])[..])
}

/// The number of its lines.
pub(super) fn end(page: &mut Page) -> usize {
    let mut at = 1;
    while page.class(at).is_some() && at < 5000 {
        match &word(&page.lines[at])[..] {
            "end" => return at + 1,
            "begin" | "setup" if at > 1 => break,
            _ => at += 1,
        }
    }
    at
}

pub(super) fn read(page: &mut Page) -> Result<(Head, Passage), ReadError> {
    let (end, mut at) = (end(page), 1);
    let (mut head, mut passage, mut shape) = (Head::default(), Passage { end, ..Passage::default() }, [None; 4]);
    while at < end {
        let line = &page.lines[at];
        let (fault, text) = (|cause| ReadError::at(at + 1, 1, cause), line.raw.trim());
        match (line.class, text.split_once(char::is_whitespace)) {
            (Class::Section(role), _) => {
                let start = page.skip_blanks(at + 1);
                let mut table = page.paragraph(start, true);
                // The name of the next section is a word, which could be a row of labels.
                if let Some(&next) = table
                    .rows
                    .iter()
                    .find(|&&row| page.lines[row].class == Class::Letters && page.lines[row].fields.len() == 1)
                {
                    table.rows.retain(|&row| row < next);
                    table.lines.end = next;
                }
                at = table.lines.end.max(at + 1) - 1;
                passage.tables.push((role, table));
            }
            (Class::Blank | Class::Comment, _) => {}
            _ if ["begin", "setup", "end"].contains(&&word(line)[..]) => {}
            _ if word(line) == "moves" => {
                at = (at + 1..end).find(|&at| matches!(page.lines[at].class, Class::Section(_))).unwrap_or(end) - 1
            }
            (_, Some((key, value))) => {
                field(&key.to_ascii_lowercase(), value.trim(), &mut head, &mut shape).map_err(fault)?
            }
            _ if ["info", "author", "solver", "source"].contains(&text) => {}
            _ => return Err(fault(Cause::Inexpressible(format!("the section {text:?}")))),
        }
        at += 1;
    }
    passage.shape = shape[0].zip(shape[1]);
    head.draft.box_shape = shape[2].zip(shape[3]);
    Ok((head, passage))
}

/// `shape` is the rows and columns of the board, and then of a box.
fn field(key: &str, value: &str, head: &mut Head, shape: &mut [Option<usize>; 4]) -> Result<(), Cause> {
    let number = || value.parse().map(Some).map_err(|_| malformed!("`{key}` has {value:?} in the place of a number"));
    match key {
        "puzzle" | "variant" | "layout" | "options" => {
            for name in value.split([',', ' ']).filter(|name| !name.is_empty()) {
                head.field(if name.parse::<NamedKind>().is_ok() { "kind" } else { "variants" }, name)?;
            }
        }
        "size" => shape[..2].fill(number()?),
        "rows" => shape[0] = number()?,
        "cols" => shape[1] = number()?,
        "patterny" => shape[2] = number()?,
        "patternx" => shape[3] = number()?,
        "title" => head.draft.name = Some(value.into()),
        "unit" | "depth" | "solver" => {}
        _ => head.draft.remark(key, value),
    }
    Ok(())
}
