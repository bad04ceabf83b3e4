//! One line of text: what it is, as far as it shows by itself.

use std::ops::Range;

use super::head;
use super::token::{BLANKS, Token};
use crate::format::Format;
use crate::format::decode::to_text;
use crate::format::table::TABLE;

/// The bytes of each line without its end, and where the next one starts.
pub(in crate::format) fn lines(text: &[u8]) -> impl Iterator<Item = (Range<usize>, usize)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        next = text.len().min(end + 1 + usize::from(text[end..].starts_with(b"\r\n")));
        Some((start..end, next))
    })
}

/// A longer line is not looked into.
const MAX_LINE: usize = 1 << 17;
/// A run of this many cells is a whole puzzle, or a slip in one.
const LONG_RUN: usize = 60;

/// What a table of a passage holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Clues,
    Pencil,
    Regions,
    Solution,
    Entries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Blank,
    Comment,
    /// A rule across the page, or the walls between two rows.
    Frame,
    Row,
    /// Only dashes: a frame, or a row of blanks.
    Dashes,
    /// Only letters: a word, or a row of labels.
    Letters,
    /// Only separators: a blank line, or a row of empty fields.
    Void,
    /// The name of the table that follows.
    Section(Role),
    Prose,
    /// A puzzle by itself.
    Whole,
    /// The start of JSON.
    Json,
}

#[derive(Debug)]
pub(super) struct Line {
    /// From 0.
    pub number: usize,
    pub bytes: Range<usize>,
    /// As it was written, for titles.
    pub raw: String,
    /// With look-alikes replaced by plain characters.
    pub letters: Vec<char>,
    pub class: Class,
    /// What stands between spaces, bars or separators.
    pub fields: Vec<Token>,
    /// The same, or the single characters if cells are run together.
    pub cells: Vec<Token>,
    pub bars: Vec<usize>,
    pub separator: Option<char>,
}

pub(super) fn is_bar(letter: char) -> bool {
    "|!¦│┃║".contains(letter)
}

pub(super) fn is_drawing(letter: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&letter)
}

pub(super) fn plain(raw: &str) -> Vec<char> {
    // Bold, which is how a terminal gets our clues, becomes their brackets.
    let mut pieces = raw.split('\u{1b}');
    let mut text = pieces.next().unwrap_or("").to_owned();
    let mut is_bold = false;
    for (code, rest) in pieces.map(|piece| piece.split_once('m').unwrap_or(("", piece))) {
        is_bold = code == "[1" || is_bold && code != "[0";
        text += &if is_bold && rest.len() > 2 { format!("[{}]", rest.trim()) } else { rest.into() };
    }
    let plain = |letter: char| match letter {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(letter as u32 - 0xfee0),
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' => Some('.'),
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '┆' | '┊' | '╎' => Some(' '),
        _ if letter.is_whitespace() && letter != '\t' => Some(' '),
        _ => Some(letter),
    };
    // Word processors make an ellipsis of three blanks.
    let text = text.replace('…', "...");
    let text = ["[code]", "[/code]", "[CODE]", "[/CODE]"].iter().fold(text, |text, tag| text.replace(tag, ""));
    let quoted = text.len() - text.trim_start_matches("> ").len();
    (" ".repeat(quoted) + &text[quoted..]).chars().filter_map(plain).collect()
}

impl Line {
    pub fn new(number: usize, text: &[u8], bytes: Range<usize>) -> Self {
        let whole = &text[bytes.clone()];
        let raw = to_text(&whole[..whole.len().min(MAX_LINE)]).into_owned();
        let (letters, class) = (plain(&raw), Class::Whole);
        let mut line = Self {
            number,
            bytes,
            raw,
            letters,
            class,
            fields: Vec::new(),
            cells: Vec::new(),
            bars: Vec::new(),
            separator: None,
        };
        if whole.len() <= MAX_LINE {
            line.class = line.classify();
        }
        line
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect::<String>().trim().into()
    }

    pub fn is_capitalised(&self) -> bool {
        let text = self.text();
        text.starts_with(char::is_uppercase) && text.chars().skip(1).all(char::is_lowercase)
    }

    /// The format that knows this line for one of its own.
    pub fn foreign_format(&self) -> Option<Format> {
        let text = self.text();
        let at = TABLE.iter().position(|row| (row.recognises)(text.trim_matches(['"', '<', '>']).as_bytes()));
        at.map(|at| Format::ALL[at]).filter(|&format| format != Format::Line || text.contains("sugu"))
    }

    fn classify(&mut self) -> Class {
        let text = self.text();
        if text.is_empty() && self.letters.iter().filter(|&&letter| letter == '\t').count() < 3
            || text.starts_with("```")
        {
            return Class::Blank;
        } else if ["#", "\"#", "//", "%", "sep="].iter().any(|mark| text.starts_with(mark)) {
            return Class::Comment;
        } else if text.strip_prefix('[').unwrap_or(&text).trim_start().starts_with('{') {
            return Class::Json;
        } else if let Some(role) = head::section(&text) {
            return Class::Section(role);
        } else if head::field(&text).is_some() || is_date(&text) {
            return Class::Prose;
        } else if self.foreign_format().is_some() {
            return Class::Whole;
        }
        self.tokenise();
        let only = |allowed: &str| text.chars().all(|letter| allowed.contains(letter) || is_drawing(letter));
        let is_ruled = text.contains(|letter| "+=".contains(letter) || is_drawing(letter) && !is_bar(letter));
        if self.separator.is_some() && self.fields.iter().all(|field| field.text.is_empty()) && !text.contains(']') {
            return Class::Void;
        } else if only(" \t+=-|!*.:'`/\\_~#") && (is_ruled || text.contains("---") && text.contains(['*', '.', ':']))
            || only(" [],;") && !only(" ")
        {
            return Class::Frame;
        } else if only(" \t|-") && text.contains('-') {
            return Class::Dashes;
        } else if self.long_run().is_some()
            || self.fields.len() == 9 && self.cells.len() == 81 && text.contains(['0', '.', '-'])
            || self.fields.len() == 81 && !self.fields.iter().any(Token::is_word)
        {
            return Class::Whole;
        }
        let solid = || self.fields.iter().filter(|field| !field.text.is_empty());
        let is_letters = |field: &Token| {
            field.text.bytes().all(|byte| byte.is_ascii_alphabetic()) && field.text.len() == self.fields[0].text.len()
        };
        match solid().filter(|field| field.is_word()).count() {
            words if 5 * words <= solid().count() && (words == 0 || self.fields.iter().any(Token::is_blank)) => {
                Class::Row
            }
            _ if self.fields.iter().all(is_letters) => Class::Letters,
            // Letters as values, with few blanks between them.
            _ if self.cells.len() > 9
                && self.fields.len() == 1
                && text.contains(|letter: char| letter.is_ascii_digit())
                && text.chars().all(|letter| letter.is_ascii_hexdigit() || letter.is_ascii_uppercase()) =>
            {
                Class::Row
            }
            _ => Class::Prose,
        }
    }

    /// The first field that is long enough to be a puzzle. Hashes are shorter, or have no grid's length.
    pub fn long_run(&self) -> Option<&Token> {
        let is_grid = |field: &&Token| {
            let (length, cells) = (
                field.text.len(),
                field.text.bytes().filter(|&byte| byte.is_ascii_digit() || BLANKS.contains(char::from(byte))).count(),
            );
            length >= LONG_RUN
                && (10 * cells >= 9 * length
                    || length > 81 && length.isqrt().pow(2) == length && !field.text.contains('/'))
        };
        self.fields.iter().find(is_grid)
    }
}

fn is_date(text: &str) -> bool {
    let lengths = |separator| {
        text.split(separator)
            .map(|part| if part.bytes().all(|byte| byte.is_ascii_digit()) { part.len() } else { 0 })
            .collect::<Vec<_>>()
    };
    text.len() == 10
        && ['-', '.', '/'].into_iter().any(|separator| matches!(lengths(separator)[..], [4, 2, 2] | [2, 2, 4]))
}
