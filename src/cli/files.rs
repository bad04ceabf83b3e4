//! Writes files whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use super::exit::{Exit, complain};

/// Writes beside `path` and then renames, so that a full disk or a kill never spoils what is there.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe cannot be replaced.
        return std::fs::write(path, bytes);
    }
    let path = &path.canonicalize().unwrap_or(path.to_owned());
    let create = |draft: &Path| std::fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(".sugu-").make_in(path.parent().unwrap_or(".".as_ref()), create)?;
    draft.write_all(bytes).and_then(|()| draft.as_file().sync_all())?;
    existing.into_iter().try_for_each(|existing| draft.as_file().set_permissions(existing.permissions()))?;
    Ok(draft.persist(path).map(drop)?)
}

/// Saves to `path`, or with none writes to standard output. A failure is reported.
pub fn deliver(path: Option<&Path>, bytes: &[u8]) -> Exit {
    let written = match path {
        Some(path) => save(path, bytes),
        None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
    };
    written.map_or_else(|error| write_failed(path, &error), |()| Exit::Done)
}

pub fn write_failed(path: Option<&Path>, error: &io::Error) -> Exit {
    // A reader that has gone, such as `head`, needs no message.
    if error.kind() != io::ErrorKind::BrokenPipe {
        complain(format_args!("cannot write {}: {error}", path.unwrap_or("the results".as_ref()).display()));
    }
    Exit::Failure
}

/// A safe file name for the puzzle of a collection with this number.
pub fn numbered(number: u64, puzzle: &sugu::Puzzle) -> String {
    let name: String = puzzle.name().unwrap_or("").chars().take(40).collect();
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(format!("{number:04}"), |name, word| name + "-" + word)
}
