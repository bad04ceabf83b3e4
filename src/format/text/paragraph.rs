//! Lines that are read as far as they are needed, and the runs of rows among them.

use std::ops::Range;

use super::line::{Class, Line, lines};
use super::token::Token;

/// The lines of a text that may not all have come in yet.
pub(super) struct Page<'a> {
    text: &'a [u8],
    is_all: bool,
    next: usize,
    pub lines: Vec<Line>,
    /// Whether a line was asked for that is still to come, so that whatever was concluded is void.
    pub starved: bool,
}

/// Rows that follow each other, with their frames.
#[derive(Clone, Debug, Default)]
pub(super) struct Paragraph {
    pub lines: Range<usize>,
    pub rows: Vec<usize>,
    /// The usual number of cells in a row.
    pub width: usize,
    /// Whether more rows follow than were looked at.
    pub goes_on: bool,
}

impl<'a> Page<'a> {
    pub fn new(text: &'a [u8], is_all: bool) -> Self {
        Self { text, is_all, next: 0, lines: Vec::new(), starved: false }
    }

    pub fn class(&mut self, at: usize) -> Option<Class> {
        while self.lines.len() <= at {
            let line = lines(&self.text[self.next..]).next();
            // A line is whole when its end has come, and a carriage return may be half of one.
            let is_whole = |(line, next): &(Range<usize>, usize)| {
                self.is_all || line.end < *next && self.text[self.next + line.end..] != *b"\r"
            };
            let Some((line, next)) = line.filter(is_whole) else {
                self.starved |= !self.is_all;
                return None;
            };
            self.lines.push(Line::new(self.lines.len(), self.text, self.next + line.start..self.next + line.end));
            self.next += next;
        }
        Some(self.lines[at].class)
    }

    /// The first line from `at` on that is neither blank nor a comment.
    pub fn skip_blanks(&mut self, at: usize) -> usize {
        (at..at + 200).find(|&at| !matches!(self.class(at), Some(Class::Blank | Class::Comment))).unwrap_or(at + 200)
    }

    /// Letters are a row in a table that has a name, or beside a line of the same shape.
    pub fn is_row(&mut self, at: usize, is_named: bool) -> bool {
        match self.class(at) {
            Some(Class::Row | Class::Dashes | Class::Void | Class::Frame) => true,
            Some(Class::Whole) => is_named && self.lines[at].fields.len() == 81,
            // A grid with some strange blank must be reported, and not pass for the title of the next.
            Some(Class::Prose) => {
                let is_garbled = |line: &Line| line.fields.len() == 1 && line.letters.iter().any(char::is_ascii_digit);
                let mut is_alike = |other: usize| {
                    matches!(self.class(other), Some(Class::Prose | Class::Letters))
                        && self.lines[other].cells.len() == self.lines[at].cells.len()
                        && is_garbled(&self.lines[at])
                };
                at.checked_sub(1).is_some_and(&mut is_alike) || is_alike(at + 1)
            }
            Some(Class::Letters) if !is_named && self.lines[at].is_capitalised() => false,
            Some(Class::Letters) => {
                let width = self.lines[at].cells.len();
                let mut is_alike = |other: usize| {
                    self.class(other).is_some_and(|class| {
                        class == Class::Letters
                            || class == Class::Row && width > 9
                            || other < at && matches!(class, Class::Row | Class::Prose) && width > 3
                    }) && self.lines[other].cells.len() == width
                };
                is_named || at.checked_sub(1).is_some_and(&mut is_alike) || is_alike(at + 1)
            }
            _ => false,
        }
    }

    /// The paragraph that starts at `start`. It has no rows if none does.
    pub fn paragraph(&mut self, start: usize, is_named: bool) -> Paragraph {
        let (mut end, mut rows, mut goes_on) = (start, Vec::<usize>::new(), false);
        // Since the first row with a cell on it.
        let (mut solid, mut widest, mut has_empty_fields, mut is_framed) = (0, 0, false, false);
        loop {
            match self.class(end) {
                Some(Class::Comment) if end > start && end < start + 2000 => {}
                _ if !self.is_row(end, is_named) => break,
                Some(Class::Frame) if solid > 0 && self.lines[end - 1].class == Class::Frame => break,
                Some(Class::Void)
                    if solid > 0 && (!has_empty_fields || solid >= widest || self.starts_labels(end + 1)) =>
                {
                    break;
                }
                _ if end > start + if is_named || is_framed { 2000 } else { 64.max(4 * widest) } => {
                    goes_on = true;
                    break;
                }
                Some(Class::Frame) => is_framed = true,
                class => {
                    let cells = &self.lines[end].cells;
                    solid += usize::from(solid > 0 || class != Some(Class::Void));
                    has_empty_fields |=
                        class != Some(Class::Void) && cells.iter().rev().skip(1).any(|cell| cell.text.is_empty());
                    widest = widest.max(cells.len());
                    rows.push(end);
                }
            }
            end += 1;
        }
        let plain = rows.iter().filter(|&&row| !matches!(self.lines[row].class, Class::Dashes | Class::Void));
        let width = usual(plain.map(|&row| self.lines[row].cells.len())).unwrap_or(widest);
        let mut paragraph = Paragraph { lines: start..end, rows, width, goes_on };
        self.drop_voids(&mut paragraph, has_empty_fields);
        // A Markdown table has a header row, even if that is empty.
        if let [first, second, ..] = paragraph.rows[..]
            && self.lines[first].cells.is_empty()
            && self.lines[second].class == Class::Dashes
            && self.lines[first].bars.len() + 1 == paragraph.rows.len()
        {
            paragraph.rows.drain(..2);
        }
        self.drop_rules(&mut paragraph);
        let has_blanks = paragraph.rows.iter().flat_map(|&row| &self.lines[row].cells).any(Token::is_blank);
        if !is_named && has_blanks && !super::values::are_regions(self, &paragraph) {
            self.drop_labels(&mut paragraph);
        }
        paragraph
    }

    fn starts_labels(&mut self, at: usize) -> bool {
        let repeats = |pair: &[Token]| !pair[0].is_blank() && pair[0].text == pair[1].text;
        self.class(at).is_some() && self.lines[at].cells.windows(2).any(repeats)
    }

    /// Empty rows of a spreadsheet before and after a grid are part of it if it is too short without them.
    fn drop_voids(&self, Paragraph { rows, width, .. }: &mut Paragraph, has_empty_fields: bool) {
        let is_void = |row: &&usize| self.lines[**row].class == Class::Void;
        let before = rows.iter().take_while(is_void).count();
        let after = rows[before..].iter().rev().take_while(is_void).count();
        let solid = rows.len() - before - after;
        let lacking = if solid == 9 && *width < 12 || !has_empty_fields { 0 } else { width.saturating_sub(solid) };
        let (above, below) = match (before, after) {
            _ if before + after == lacking => (before, after),
            (0, _) if after > lacking => (0, lacking),
            (_, 0) if before > lacking => (lacking, 0),
            _ => (0, 0),
        };
        *rows = rows[before - above..before + solid + below].to_vec();
    }

    /// Dashes are a row if they are as many as its cells, in a grid that has no other blank.
    fn drop_rules(&self, Paragraph { rows, width, .. }: &mut Paragraph) {
        let is_dashes = |row: usize| self.lines[row].class == Class::Dashes;
        let uses = |blanks: &[&str]| {
            rows.iter()
                .filter(|&&row| !is_dashes(row))
                .flat_map(|&row| &self.lines[row].cells)
                .any(|cell| blanks.contains(&&cell.text[..]))
        };
        let (are_blanks, could_be) = (uses(&["-"]), !uses(&[".", "0", "_", "*"]));
        let is_ragged = rows.len() > 12 && are_blanks;
        let fits = |line: &Line| {
            line.cells.len() == *width || is_ragged && line.bars.is_empty() && line.cells.len().is_multiple_of(3)
        };
        rows.retain(|&row| !is_dashes(row) || (are_blanks || could_be) && fits(&self.lines[row]));
        // Rules between the bands of such a grid show by their places.
        let band = width.isqrt().max(1);
        for (count, first) in [(*width + *width / band + 1, 0), ((*width + *width / band).saturating_sub(1), band)] {
            let is_rule = |at: usize| at % (band + 1) == first;
            if band > 1 && rows.len() == count && (0..count).all(|at| !is_rule(at) || is_dashes(rows[at])) {
                *rows = (0..count).filter(|&at| !is_rule(at)).map(|at| rows[at]).collect();
            }
        }
    }

    /// Drops the numbers or letters that name the columns, above a square grid, and those before its rows.
    fn drop_labels(&mut self, Paragraph { rows, width, .. }: &mut Paragraph) {
        let Some(&first) = rows.first().filter(|_| *width > 3) else { return };
        let top: Vec<&Token> = self.lines[first].cells.iter().filter(|cell| !cell.text.is_empty()).collect();
        if rows.len() == top.len() + 1 && (top.len()..top.len() + 2).contains(width) && counts_up(&top) {
            rows.remove(0);
        }
        let side: Vec<&Token> = rows.iter().filter_map(|&row| self.lines[row].cells.first()).collect();
        if *width == rows.len() + 1
            && side.len() == rows.len()
            && counts_up(&side)
            && (side[0].text != "1" || first != rows[0])
        {
            *width -= 1;
            for &row in rows.iter() {
                let line = &mut self.lines[row];
                line.cells.remove(0);
                line.fields.clone_from(&line.cells);
            }
        }
    }
}

fn counts_up(labels: &[&Token]) -> bool {
    let rank = |label: &&Token| {
        let number = label.text.trim_start_matches(char::is_alphabetic).parse::<u32>().ok();
        number.or(label
            .text
            .parse::<char>()
            .ok()
            .filter(char::is_ascii_alphabetic)
            .and_then(|letter| letter.to_digit(36)?.checked_sub(9)))
    };
    let ranks: Option<Vec<u32>> = labels.iter().map(rank).collect();
    // Some boards skip the letter I.
    ranks.is_some_and(|ranks| {
        ranks.len() > 3 && ranks[0] <= 1 && ranks.windows(2).all(|pair| pair[1] == pair[0] + 1 || pair == [8, 10])
    })
}

/// The commonest number, or of several the largest.
pub(super) fn usual(numbers: impl Iterator<Item = usize>) -> Option<usize> {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0])
}
