//! Boards as people type, paste and draw them.
//!
//! Each [`line`](mod@line) is classed and cut into [`token`]s. Rows that follow each other are a [`paragraph`]. A
//! [`passage`] is one puzzle: its [`head`], and paragraphs of clues, regions and so on. Each of those is set in a
//! [`grid`], whose [`values`] fill a draft. A [`list`] has a puzzle in each [`row`] under one heading.

mod columns;
mod cut;
mod drawn;
mod grid;
mod head;
mod janko;
mod line;
mod list;
mod paragraph;
mod passage;
mod row;
mod tables;
mod token;
mod values;
mod whole;
mod write;

pub(super) use cut::{Context, Cut, cut};
use head::Head;
pub(super) use line::lines;
use line::{Class, Line};
pub(super) use list::List;
use paragraph::Page;
use tables::tables;
use whole::whole_line;
#[cfg(feature = "render")]
pub(crate) use write::unseen_rules;
pub(super) use write::{write, write_pencil};

use super::draft::Draft;
use super::error::malformed;
use super::{Format, Parser, ReadError, telltale};
use crate::puzzle::{Plan, Puzzle};

pub(super) fn read(text: &[u8], parser: &mut Parser) -> Result<Puzzle, ReadError> {
    let mut page = Page::new(text, true);
    let (mut head, passage) = if janko::starts(&mut page) {
        janko::read(&mut page)?
    } else {
        let passage = passage::survey(&mut page, parser.kind.and_then(Plan::named).map(|plan| plan.rows));
        let is_typed = matches!(page.class(passage.head), Some(Class::Section(_)));
        (Head::read(&page.lines[..passage.head.min(page.lines.len())], is_typed)?, passage)
    };
    let is_line = passage.tables.is_empty() && page.class(passage.head) == Some(Class::Whole);
    let after = page.skip_blanks(passage.end + usize::from(is_line));
    if (after..after + 2000).map_while(|at| page.class(at)).any(|class| matches!(class, Class::Row | Class::Whole)) {
        return Err(ReadError::at(
            after + 1,
            1,
            malformed!("this does not belong to the board above: leave a blank line and a title between puzzles"),
        ));
    }
    let format = is_line.then(|| page.lines[passage.head].foreign_format()).flatten();
    if let Some(rule) = head.hinted_rule.filter(|_| !matches!(format, Some(Format::Line | Format::Fpuzzles))) {
        let has_variants = head.draft.variants.is_some() || !parser.variants.is_empty();
        telltale::settle(rule, head.draft.kind.or(parser.kind).is_some(), has_variants)?;
    }
    if is_line {
        let line = &page.lines[passage.head];
        if let Some(format) = format {
            return foreign(format, line, head, parser);
        }
        whole_line(line, &mut head.draft, parser)?;
    } else if passage.tables.is_empty() {
        return Err(not_a_puzzle(&page));
    } else {
        tables(&page, &passage, &mut head, parser)?;
    }
    let meta = head
        .meta
        .filter(|meta| serde_json::from_str::<serde_json::Map<_, _>>(meta).unwrap_or_default() == head.draft.meta);
    let mut puzzle = head.draft.finish(parser)?;
    let is_called_answer = |line: &Line| {
        let text = line.text();
        let word = text.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or("");
        line.class != Class::Comment && columns::SOLUTION.iter().any(|name| name.eq_ignore_ascii_case(word))
    };
    let above = &page.lines[..(passage.head + usize::from(is_line)).min(page.lines.len())];
    if puzzle.model().clue_count() == puzzle.model().cell_count() && above.iter().any(is_called_answer) {
        let advice = "put it beside a puzzle's line, or right after its grid under `solution:`";
        return Err(malformed!("this is an answer that belongs to no puzzle, so it is not audited: {advice}").into());
    }
    meta.into_iter().for_each(|meta| puzzle.extras_mut().meta = Some(meta));
    Ok(puzzle)
}

/// Reads one line as a whole grid, whatever it looks like.
#[cold]
pub(super) fn read_line(text: &[u8], parser: &mut Parser) -> Result<Puzzle, ReadError> {
    if lines(text).count() > 1 {
        return read(text, parser);
    }
    let mut draft = Draft::default();
    whole_line(&Line::new(0, text, 0..text.len()), &mut draft, parser)?;
    Ok(draft.finish(parser)?)
}

fn not_a_puzzle(page: &Page) -> ReadError {
    let text = page.lines.first().map_or(String::new(), Line::text);
    let (start, more) = (text.chars().take(40).collect::<String>(), if text.chars().count() > 40 { "…" } else { "" });
    match page.lines.iter().find(|line| head::field(&line.raw).is_some()) {
        Some(line) => ReadError::at(line.number + 1, 1, malformed!("fields stand above the board that they are for")),
        None if text.to_lowercase().contains("variant") => {
            malformed!("{start:?}{more} is not read: give variants with --variant").into()
        }
        None => malformed!("{start:?}{more} is not a puzzle in any format that sugu reads").into(),
    }
}

/// A link or an id with a title above it.
fn foreign(format: Format, line: &Line, head: Head, parser: &mut Parser) -> Result<Puzzle, ReadError> {
    let Draft { name, kind, variants, groups, candidates, .. } = head.draft;
    let at_line = |cause| ReadError::at(line.number + 1, 1, cause);
    if kind.is_some() || variants.is_some() || !groups.is_empty() || !candidates.is_empty() {
        return Err(at_line(malformed!("this line has its own rules, so no field above it can add any")));
    }
    let text = line.text();
    let mut puzzle = (format.row().read)(text.trim_matches(['"', '<', '>']).as_bytes(), parser)
        .map_err(|error| at_line(error.0.cause))?;
    name.into_iter().for_each(|name| puzzle.set_name(name));
    Ok(puzzle)
}
