//! Tells the splitter where the first puzzle of some text ends.

use super::columns::{PUZZLE, SOLUTION};
use super::line::{Class, Line, lines};
use super::list::List;
use super::paragraph::Page;
use super::token::Token;
use super::{head, janko, passage};
use crate::format::{Format, Parser, pzpr};
use crate::puzzle::Plan;

/// So many bytes, up to the end of a line.
pub(in crate::format) enum Cut {
    /// A puzzle, or what will be reported as not being one.
    Puzzle(usize),
    /// What stands above the rows of this list.
    Heading(Box<List>),
    /// One of those rows.
    Row(usize),
    Skip(usize),
}

impl Cut {
    pub fn length(&self) -> usize {
        match self {
            Self::Puzzle(length) | Self::Row(length) | Self::Skip(length) => *length,
            Self::Heading(list) => list.heading.len(),
        }
    }
}

/// What came before, which decides what a line of words is.
#[derive(Clone, Copy, Default)]
pub(in crate::format) struct Context {
    last: Option<Last>,
    /// Whether the first puzzle of a list of lines had a title, so that the others may too.
    has_titles: bool,
    has_lines_only: bool,
    rows_of_kind: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Line,
    Grid,
}

impl Context {
    pub fn new(parser: &Parser) -> Self {
        let rows_of_kind = parser.kind.and_then(Plan::named).map(|plan| plan.rows);
        let has_lines_only =
            matches!(parser.format, Some(Format::Line | Format::Tatham | Format::Hodoku | Format::Fpuzzles));
        Self { rows_of_kind, has_lines_only, ..Self::default() }
    }

    #[inline]
    pub fn after_line(&mut self, length: usize) -> Cut {
        self.last = Some(Last::Line);
        Cut::Puzzle(length)
    }
}

/// Nothing if that takes more of the text.
pub(in crate::format) fn cut(text: &[u8], is_all: bool, context: &mut Context) -> Option<Cut> {
    let (mut page, mut after) = (Page::new(text, is_all), *context);
    let class = page.class(0)?;
    let first = page.lines[0].bytes.end;
    let is_sudocue = matches!(text, [b'#', b'A'..=b'U', ..]);
    let may_head = !matches!(class, Class::Whole | Class::Json);
    let list = may_head.then(|| List::at(&mut page, text)).flatten();
    let cut = match class {
        _ if let Some(list) = list => Cut::Heading(Box::new(list)),
        Class::Blank | Class::Comment if !is_sudocue || context.has_lines_only => Cut::Skip(first),
        Class::Whole if text.starts_with(pzpr::FILE_MARK.as_bytes()) => return pzpr_file(text, is_all),
        Class::Whole | Class::Json => after.after_line(first),
        _ if context.has_lines_only && (class != Class::Prose || context.last.is_some()) => after.after_line(first),
        _ if janko::starts(&mut page) => {
            after.last = Some(Last::Grid);
            let end = janko::end(&mut page);
            Cut::Puzzle(page.lines[end - 1].bytes.end)
        }
        _ => cut_passage(&mut page, &mut after),
    };
    (!page.starved).then(|| {
        *context = after;
        cut
    })
}

fn cut_passage(page: &mut Page, context: &mut Context) -> Cut {
    let passage = passage::survey(page, context.rows_of_kind);
    if page.starved {
        return Cut::Skip(0);
    }
    if !passage.tables.is_empty() {
        context.last = Some(Last::Grid);
        return Cut::Puzzle(page.lines[passage.end.clamp(1, page.lines.len()) - 1].bytes.end);
    }
    let is_line =
        page.class(passage.head) == Some(Class::Whole) && !page.lines[passage.head].raw.starts_with(pzpr::FILE_MARK);
    let head = &page.lines[..passage.head.clamp(1, page.lines.len())];
    let (all, is_first) = (head[head.len() - 1].bytes.end, context.last.is_none());
    let mut words = head.iter().filter(|line| !matches!(line.class, Class::Blank | Class::Comment | Class::Void));
    let has_fields = words.clone().any(|line| head::field(&line.raw).is_some());
    let is_numbered =
        |line: &Line| line.fields.len() == 2 && line.fields[1].text.trim_matches('#').parse::<u32>().is_ok();
    let is_header = |line: &Line| names_columns(line, page.lines.get(passage.head));
    match words.next_back() {
        None => Cut::Skip(all),
        Some(last) if is_line && is_first && is_header(last) && names_rules(last) => Cut::Puzzle(all),
        Some(last) if is_line && is_first && !has_fields && is_header(last) => Cut::Skip(all),
        Some(last)
            if is_line
                && (has_fields
                    || is_first
                    || context.has_titles
                    || is_numbered(last)
                    || context.last == Some(Last::Grid)) =>
        {
            context.has_titles |= is_first;
            context.after_line(page.lines[passage.head].bytes.end)
        }
        // What follows a grid is a remark on it, unless it would have changed the puzzle.
        Some(_) if context.last == Some(Last::Grid) && !has_fields => Cut::Skip(all),
        Some(_) if matches!(head[0].class, Class::Comment | Class::Void) => Cut::Skip(head[0].bytes.end),
        Some(_) => Cut::Puzzle(if is_line || page.lines.len() > head.len() { head[0].bytes.end } else { all }),
    }
}

/// Whether a line is a header row without separators, and not a title such as "Sunday sudoku".
fn names_columns(line: &Line, first_row: Option<&Line>) -> bool {
    let is_name = |field: &Token| PUZZLE.iter().chain(&SOLUTION).any(|name| name.eq_ignore_ascii_case(&field.text));
    let fits_row = first_row.is_some_and(|row| {
        row.fields.len() == line.fields.len() && !line.raw.contains(|letter: char| letter.is_ascii_digit())
    });
    let says_more = head::hinted_rule(&line.raw).is_some();
    !says_more && (fits_row && line.fields.iter().any(is_name) || line.fields.iter().all(is_name))
}

fn names_rules(line: &Line) -> bool {
    line.fields.iter().any(|field| ["variant", "variants", "rules", "cages"].contains(&&field.text.to_lowercase()[..]))
}

/// A pzpr file has rows that look like comments. It ends before a blank line, or before the next such file.
fn pzpr_file(text: &[u8], is_all: bool) -> Option<Cut> {
    let mut end = 0;
    for (line, next) in lines(text) {
        let is_whole = next > line.end || is_all;
        let is_blank = text[line.clone()].trim_ascii().is_empty();
        if is_whole
            && end > 0
            && (is_blank && text[next..].first().is_some_and(|byte| !b"01.#".contains(byte))
                || text[line.start..].starts_with(pzpr::FILE_MARK.as_bytes()))
        {
            return Some(Cut::Puzzle(end));
        }
        end = line.end;
    }
    is_all.then_some(Cut::Puzzle(end))
}
