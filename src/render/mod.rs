//! Draws boards.

mod cactus;
mod terminal;

pub use cactus::cactus;
pub use terminal::{Ink, TerminalBoard, printable};

/// A user's text as it can stand in XML.
fn markup(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
