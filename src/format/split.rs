//! Cuts a stream into the texts of single puzzles, without parsing them.
//!
//! This is the only part of reading that cannot run on several threads, so it does as little as it can: it looks
//! for line ends, and in JSON for the brace that closes an object. Only other text is surveyed line by line. A broken
//! puzzle must never take its neighbours with it.

use std::io::{ErrorKind, Read};
use std::sync::Arc;

use memchr::{memchr, memchr2, memchr3, memmem};

use super::error::malformed;
use super::text::{self, Context, Cut, List};
use super::{Cause, MAX_TEXT, line};

const READ_SIZE: usize = 1 << 16;

/// The text of one puzzle, or why there is none.
pub(super) struct Piece<'a> {
    pub text: Result<&'a [u8], Cause>,
    pub line: u64,
    /// The bytes before it on its line.
    pub indent: usize,
    /// The list of which it is a row.
    pub list: Option<&'a Arc<List>>,
}

pub(super) struct Splitter<R> {
    input: R,
    /// The bytes from `start` to `end` are read but not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    at_end_of_input: bool,
    line: u64,
    indent: usize,
    /// The line on which a JSON array was opened that is not yet closed.
    array: Option<u64>,
    /// The progress through a piece whose end has not been read yet.
    scan: Option<Scan>,
    pub context: Context,
    /// The list that the input is in, and the last line that it has had.
    list: Option<(Arc<List>, u64)>,
}

#[derive(Default)]
struct Scan {
    is_object: bool,
    /// The bytes before the object on its line.
    indent: usize,
    /// Whether the piece goes on past its first line, as far as [`text::cut`] says.
    is_passage: bool,
    /// Whether the piece has outgrown [`MAX_TEXT`]. It is then reported, and the rest of it skipped.
    too_long: bool,
    offset: usize,
    lines: u64,
    line_start: usize,
    /// Whether the line has had more than white space.
    line_begun: bool,
    /// Open braces and open square brackets.
    depth: usize,
    brackets: usize,
    in_string: bool,
    escaped: bool,
    after_colon: bool,
}

impl<R: Read> Splitter<R> {
    pub fn new(input: R) -> Self {
        let buffer = Vec::new();
        Self {
            input,
            buffer,
            start: 0,
            end: 0,
            at_end_of_input: false,
            line: 1,
            indent: 0,
            array: None,
            scan: None,
            context: Context::default(),
            list: None,
        }
    }

    /// The next piece. Unless `may_wait`, nothing is also returned when more input would have to be read.
    #[inline]
    pub fn next(&mut self, may_wait: bool) -> Option<Piece<'_>> {
        loop {
            if self.scan.is_none() {
                self.scan = self.skip_to_piece();
            }
            let (line, indent) = (self.line, self.indent);
            let fault = |cause| Some(Piece { text: Err(cause), line, indent, list: None });
            if let Some(scan) = &mut self.scan {
                let text = &self.buffer[self.start..self.end];
                let is_all = self.at_end_of_input;
                let end = match scan.is_object {
                    true => scan.object_end(text, is_all),
                    false => scan.line_end(text, self.array.is_some()),
                };
                let end = end.or(is_all.then_some(text.len()));
                let may_be_text = !scan.is_object && !scan.too_long && self.array.is_none();
                let cut = match end {
                    Some(length)
                        if may_be_text
                            && (scan.is_passage || self.list.is_some() || !line::starts_plainly(&text[..length])) =>
                    {
                        self.list.take_if(|(list, last)| !list.is_table() && *last + 1 < line);
                        scan.passage_end(text, is_all, self.list.as_ref().map(|(list, _)| &**list), &mut self.context)
                    }
                    Some(length) if scan.too_long || text.first() == Some(&b'#') => Some(Cut::Skip(length)),
                    _ => end.map(|length| self.context.after_line(length)),
                };
                if let Some(cut) = cut {
                    let (start, length) = (self.start, cut.length());
                    self.indent = length - scan.line_start + if scan.lines == 0 { indent } else { 0 };
                    (self.line, self.start, self.scan) = (line + scan.lines, start + length, None);
                    let is_row = matches!(cut, Cut::Row(_));
                    match (cut, &mut self.list) {
                        (Cut::Heading(list), _) => self.list = Some((list.into(), self.line)),
                        (Cut::Skip(_), list) => list.iter_mut().for_each(|(_, last)| *last = self.line),
                        (_, list) => {
                            // A slip of one line does not end a list.
                            list.iter_mut()
                                .filter(|_| is_row || line == self.line)
                                .for_each(|(_, last)| *last = self.line);
                            let list = self.list.as_ref().filter(|_| is_row).map(|(list, _)| list);
                            return Some(Piece {
                                text: Ok(trim_end(&self.buffer[start..start + length])),
                                line,
                                indent,
                                list,
                            });
                        }
                    }
                    continue;
                }
                if scan.too_long {
                    self.start += scan.offset;
                    (scan.offset, scan.line_start) = (0, 0);
                } else if text.len() > MAX_TEXT {
                    scan.too_long = true;
                    return fault(Cause::TooLong);
                }
            } else if self.at_end_of_input {
                let opened = self.array.take()?;
                return fault(malformed!("the input ends inside the array that starts on line {opened}"));
            }
            if !may_wait {
                return None;
            }
            if let Err(error) = self.read_more() {
                (self.start, self.scan, self.array, self.at_end_of_input) = (self.end, None, None, true);
                return fault(error.into());
            }
        }
    }

    /// Passes white space and the punctuation between JSON objects.
    #[inline]
    fn skip_to_piece(&mut self) -> Option<Scan> {
        loop {
            let (&byte, rest) = self.buffer[self.start..self.end].split_first()?;
            match byte {
                b'\n' => (self.line, self.indent) = (self.line + 1, usize::MAX),
                b'\r' | 0xEF if rest.len() < 2 && !self.at_end_of_input && rest != b"\n" => return None,
                b'\r' if !rest.starts_with(b"\n") => (self.line, self.indent) = (self.line + 1, usize::MAX),
                // Files that were joined have byte-order marks in the middle.
                0xEF if rest.starts_with(&[0xBB, 0xBF]) => self.start += 2,
                // Indentation is part of a grid, and tabs may be its empty cells.
                b' ' | b'\t' if self.indent == 0 && self.array.is_none() => {
                    match rest.iter().find(|&&next| next != b' ' && next != b'\t') {
                        None if !self.at_end_of_input && rest.len() < READ_SIZE => return None,
                        Some(b'{') => {}
                        Some(b'[')
                            if !rest
                                .iter()
                                .take(READ_SIZE)
                                .find(|next| !b" \t[".contains(next))
                                .is_some_and(u8::is_ascii_digit) => {}
                        _ => return Some(Scan::default()),
                    }
                }
                b' ' | b'\t' | b'\r' => {}
                b',' if self.array.is_some() || self.indent > 0 => {}
                b']' if self.array.is_some() => self.array = None,
                b'[' if self.array.is_none() => match rest.trim_ascii_start().first() {
                    Some(b'{' | b']') => self.array = Some(self.line),
                    None if !self.at_end_of_input && rest.len() < READ_SIZE => return None,
                    _ => return Some(Scan::default()),
                },
                _ => return Some(Scan { is_object: byte == b'{', indent: self.indent, ..Scan::default() }),
            }
            self.start += 1;
            self.indent = self.indent.wrapping_add(1);
        }
    }

    fn read_more(&mut self) -> std::io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + READ_SIZE / 2 {
            self.buffer.resize(self.end + READ_SIZE, 0);
        }
        loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => {
                    let read = outcome?;
                    (self.end, self.at_end_of_input) = (self.end + read, read == 0);
                    return Ok(());
                }
            }
        }
    }
}

/// Keeps the tabs at the end of a grid, which are its last empty cells.
#[inline]
fn trim_end(text: &[u8]) -> &[u8] {
    if text.last().is_some_and(|&last| last > b' ') || text.contains(&b'\t') && text.contains(&b'\n') {
        text
    } else {
        text.trim_ascii_end()
    }
}

impl Scan {
    /// Called whenever a further line has come in.
    #[inline(never)]
    fn passage_end(&mut self, text: &[u8], is_all: bool, list: Option<&List>, context: &mut Context) -> Option<Cut> {
        self.is_passage = true;
        let cut = match list.map_or(Some(None), |list| list.cut(text, is_all))? {
            Some(Cut::Row(length)) => {
                context.after_line(length);
                Cut::Row(length)
            }
            Some(cut) => cut,
            None => text::cut(text, is_all, context)?,
        };
        for (_, next) in text::lines(&text[..cut.length()]).filter(|(line, next)| line.end < *next) {
            (self.lines, self.line_start) = (self.lines + 1, next);
        }
        Some(cut)
    }

    /// In an array, whatever is not an object ends where the next object starts, or the array closes.
    #[inline]
    fn line_end(&mut self, text: &[u8], in_array: bool) -> Option<usize> {
        let from = std::mem::replace(&mut self.offset, text.len());
        let found =
            if in_array { memchr3(b'\n', b'{', b']', &text[from..]) } else { memchr2(b'\n', b'\r', &text[from..]) };
        found.map(|at| from + at)
    }

    #[inline]
    fn object_end(&mut self, text: &[u8], is_all: bool) -> Option<usize> {
        (self.offset == 0 && self.depth == 0)
            .then(|| end_of_plain_object(text))
            .flatten()
            .or_else(|| self.walk(text, is_all))
    }

    /// Goes byte by byte, and also ends an object where it is plain that it was cut off.
    fn walk(&mut self, text: &[u8], is_all: bool) -> Option<usize> {
        while let Some(&byte) = text.get(self.offset) {
            let starts_line = self.lines > 0 && !self.line_begun && !byte.is_ascii_whitespace();
            if starts_line && !matches!(byte, b'"' | b'[' | b']' | b'}') {
                let (rest, is_inner) = (&text[self.offset..], self.offset - self.line_start > self.indent);
                match memchr(b'\n', rest).or(is_all.then_some(rest.len())) {
                    Some(length) if is_whole_puzzle(&rest[..length], is_inner) => return Some(self.offset),
                    None if rest.len() < 16 * READ_SIZE => return None,
                    _ => {}
                }
            }
            self.line_begun |= starts_line;
            let escaped = std::mem::take(&mut self.escaped);
            match byte {
                // No JSON string spans lines, so one that is still open was cut off.
                b'\n' => {
                    (self.in_string, self.line_begun, self.lines, self.line_start) =
                        (false, false, self.lines + 1, self.offset + 1)
                }
                _ if escaped => {}
                b'"' => self.in_string = !self.in_string,
                _ if self.in_string => self.escaped = byte == b'\\',
                b'{' if self.depth > 0 && self.brackets == 0 && !self.after_colon => return Some(self.offset),
                b']' if self.brackets == 0 && starts_line => return Some(self.offset),
                b'{' => self.depth += 1,
                b'}' => self.depth -= 1,
                b'[' => self.brackets += 1,
                b']' => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            self.after_colon = byte == b':' || self.after_colon && byte.is_ascii_whitespace();
            self.offset += 1;
            if self.depth == 0 {
                return Some(self.offset);
            }
        }
        None
    }
}

/// The quick way for the usual object: on one line, without escapes, and with objects in it only as fields.
#[inline]
fn end_of_plain_object(text: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string) = (0, false);
    for at in memchr::memchr3_iter(b'"', b'{', b'}', text) {
        match text[at] {
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' if depth == 0 || text[..at].trim_ascii_end().ends_with(b":") => depth += 1,
            b'{' => return None,
            _ => depth -= 1,
        }
        if depth == 0 {
            return memchr2(b'\n', b'\\', &text[..at]).is_none().then_some(at + 1);
        }
    }
    None
}

/// Whether a line is a puzzle by itself, so that the object before it must have been cut off. An object
/// that `is_inner`, indented more than that one, is part of it whatever its fields are called.
fn is_whole_puzzle(line: &[u8], is_inner: bool) -> bool {
    let has = |field: &[u8]| memmem::find(line, field).is_some();
    let line = line.trim_ascii_end();
    let is_object = line.starts_with(b"{") && line.strip_suffix(b",").unwrap_or(line).ends_with(b"}");
    let is_line = line.len() >= 81 && line[..81].iter().all(|&byte| byte == b'.' || byte.is_ascii_digit());
    let has_board = (has(b"\"clues\"") || has(b"\"cells\"")) && (has(b"\"kind\"") || has(b"[["));
    is_line || is_object && has_board && !is_inner
}
