//! Text to puzzles. The format is recognised from the content, puzzle by puzzle.
//!
//! [`parse`] reads one puzzle from a string, and a [`Reader`] any number from a stream.

mod document;
mod error;
mod line;
mod parser;
mod reader;
mod split;

pub use document::to_json;
pub use error::{Cause, ReadError};
pub use parser::Parser;
pub use reader::{Chunk, Parsed, Reader};

use crate::puzzle::Puzzle;

/// The most bytes in the text of one puzzle. An input may hold any number of puzzles.
pub const MAX_TEXT: usize = 32 << 20;

struct Format {
    recognises: fn(&[u8]) -> bool,
    read: fn(&[u8], &mut Parser) -> Result<Puzzle, ReadError>,
}

/// Every format, in the order in which they are tried.
const FORMATS: &[Format] = &[
    Format { recognises: document::recognises, read: document::read },
    Format { recognises: line::recognises, read: line::read },
];

/// Reads the one puzzle in `text`.
///
/// # Errors
/// If the text is not a puzzle, or is more than one.
pub fn parse(text: &str) -> Result<Puzzle, ReadError> {
    let mut puzzles = Reader::new(text.as_bytes());
    let puzzle = puzzles.next().unwrap_or_else(|| Err(Cause::NoPuzzle.into()))?;
    let Some(mut rest) = puzzles.next_chunk(1) else { return Ok(puzzle) };
    rest.parse(&mut Parser::new()).try_for_each(|second| {
        let surplus = ReadError::from(error::malformed!("a second puzzle follows the first"));
        second.puzzle.and(Err(surplus.within(None, second.line, 0)))
    })?;
    Ok(puzzle)
}
