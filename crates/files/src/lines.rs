//! Lines from a pipe, a terminal or a socket.

use std::io::{self, BufRead, BufReader, Read};

/// The most bytes in a line.
const LONGEST_LINE: usize = 4096;

/// A line past the limit. The reader has skipped it, and can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than the limit of {LONGEST_LINE} bytes")]
pub struct LineTooLong;

/// Reads lines of bounded length with any line ending. NUL bytes and byte-order marks are dropped,
/// which also makes ASCII out of UTF-16.
pub struct Lines<R> {
    reader: BufReader<R>,
    after_return: bool,
}

fn is_ending(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

impl<R: Read> Lines<R> {
    /// The lines of `stream`.
    pub fn new(stream: R) -> Self {
        Self { reader: BufReader::with_capacity(1 << 16, stream), after_return: false }
    }

    /// Whether the next line has arrived whole, so that reading it will not wait.
    pub fn is_ready(&self) -> bool {
        let mut bytes = self.reader.buffer().iter().filter(|&&byte| byte != 0).peekable();
        bytes.next_if(|&&byte| self.after_return && byte == b'\n');
        bytes.any(is_ending)
    }

    /// The next line, or `None` at the end.
    pub fn read(&mut self) -> io::Result<Option<Result<String, LineTooLong>>> {
        let (mut line, mut ended) = (Vec::new(), false);
        while !ended {
            let chunk = match self.reader.fill_buf() {
                Ok([]) if line.is_empty() => return Ok(None),
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            let (text, rest) = chunk.split_at(chunk.iter().position(is_ending).unwrap_or(chunk.len()));
            line.extend(text.iter().filter(|&&byte| byte != 0).take(LONGEST_LINE + 1 - line.len()));
            if let Some(&ending) = rest.first() {
                ended = !(self.after_return && ending == b'\n' && line.is_empty());
                self.after_return = ending == b'\r';
            }
            let used = text.len() + rest.len().min(1);
            self.reader.consume(used);
        }
        let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
        let text = marks.iter().find_map(|mark| line.strip_prefix(*mark)).unwrap_or(&line);
        Ok(Some(if line.len() > LONGEST_LINE { Err(LineTooLong) } else { Ok(crate::decode_text(text)) }))
    }
}
