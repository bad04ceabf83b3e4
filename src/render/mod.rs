//! Draws boards.

mod terminal;

pub use terminal::{Ink, TerminalBoard, printable};
