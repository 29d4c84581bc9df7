//! Lines from a pipe, a terminal or a socket.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_8};

/// The most bytes in a line.
const LONGEST_LINE: usize = 4096;

/// A line past the limit. The reader has skipped it, and can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than the limit of {LONGEST_LINE} bytes")]
pub struct LineTooLong;

/// Reads lines of bounded length with any line ending, in UTF-8 or as a byte-order mark says.
/// NULs are dropped: GNU Backgammon sends one after each line.
pub struct Lines<R> {
    reader: BufReader<R>,
    /// `None` once the stream has ended.
    decoder: Option<Decoder>,
    arrived: VecDeque<Result<String, LineTooLong>>,
    partial: String,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    /// The lines of `stream`.
    pub fn new(stream: R) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, stream),
            decoder: Some(UTF_8.new_decoder()),
            arrived: VecDeque::new(),
            partial: String::new(),
            after_return: false,
        }
    }

    /// Whether the next line has arrived whole, so that reading it will not wait.
    pub fn is_ready(&self) -> bool {
        !self.arrived.is_empty()
    }

    /// The next line, or `None` at the end.
    pub fn read(&mut self) -> io::Result<Option<Result<String, LineTooLong>>> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| self.arrived.is_empty()) {
            let bytes = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let is_last = bytes.is_empty();
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let (_, used, _) = decoder.decode_to_string(bytes, &mut text, is_last);
            self.reader.consume(used);
            text.chars().for_each(|c| self.take(c));
            if is_last {
                self.decoder = None;
                if !self.partial.is_empty() {
                    self.end_line();
                }
            }
        }
        Ok(self.arrived.pop_front())
    }

    fn take(&mut self, c: char) {
        match c {
            '\0' | '\u{feff}' => return,
            '\n' if self.after_return => {}
            '\r' | '\n' => self.end_line(),
            _ if self.partial.len() <= LONGEST_LINE => self.partial.push(c),
            _ => {}
        }
        self.after_return = c == '\r';
    }

    fn end_line(&mut self) {
        let line = (self.partial.len() <= LONGEST_LINE).then(|| self.partial.clone());
        self.arrived.push_back(line.ok_or(LineTooLong));
        self.partial.clear();
    }
}
