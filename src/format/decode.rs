//! Bytes in any of the usual encodings, as UTF-8.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(super) type Decoded<R> = DecodeReaderBytes<Marked<R>, Vec<u8>>;

pub(super) fn decode<R: Read>(input: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(Marked { input, start: None })
}

/// Puts a byte-order mark before UTF-16 that has none, which shows by a zero in its first two bytes.
pub(super) struct Marked<R> {
    input: R,
    start: Option<io::Cursor<Vec<u8>>>,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.start.is_none() {
            let mut start = Vec::new();
            self.input.by_ref().take(2).read_to_end(&mut start)?;
            let mark: &[u8] = match start[..] {
                [1..=255, 0] => &[0xFF, 0xFE],
                [0, 1..=255] => &[0xFE, 0xFF],
                _ => &[],
            };
            self.start = Some(io::Cursor::new([mark, &start].concat()));
        }
        match self.start.as_mut().map_or(Ok(0), |start| start.read(buffer))? {
            0 => self.input.read(buffer),
            read => Ok(read),
        }
    }
}

/// One line as text. What is not UTF-8 is taken for Windows-1252, as older editors and spreadsheets save it.
pub(super) fn to_text(line: &[u8]) -> std::borrow::Cow<'_, str> {
    std::str::from_utf8(line).map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(line).0, Into::into)
}
