//! SGF's syntax: trees of nodes, each a list of properties.

use crate::matches::error::quoted;
use crate::matches::{MatchError, Place};

pub(super) struct Node {
    pub place: Place,
    /// Each property's name in capitals, with its values.
    properties: Vec<(String, Vec<String>)>,
}

impl Node {
    pub fn values(&self, name: &str) -> &[String] {
        self.properties.iter().find(|(known, _)| known == name).map_or(&[], |(_, values)| values)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.values(name).first().map(|value| value.trim())
    }
}

/// The main line of each tree in `text`, whose first line has this number. Text after the last is ignored.
pub(super) fn trees(text: &str, mut line: usize) -> Result<Vec<Vec<Node>>, MatchError> {
    let mut trees: Vec<Vec<Node>> = Vec::new();
    let (mut depth, mut in_main_line, mut name) = (0_usize, true, String::new());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let place = Place::Line(line);
        let nodes = trees.last_mut().filter(|_| in_main_line && depth > 0);
        match c {
            '\n' => line += 1,
            _ if c.is_whitespace() => {}
            '(' if depth == 0 => {
                trees.push(Vec::new());
                (depth, in_main_line) = (1, true);
            }
            _ if depth == 0 && !chars.as_str().contains('[') => break,
            _ if depth == 0 => return Err(place.error("there is text between two games")),
            '(' => depth += 1,
            ')' => (depth, in_main_line) = (depth - 1, false),
            ';' => {
                if let Some(nodes) = nodes {
                    nodes.push(Node { place, properties: Vec::new() });
                }
            }
            '[' => {
                let value =
                    value(&mut chars, &mut line).ok_or(place.error("the file is cut off inside a value"))?;
                let name = std::mem::take(&mut name);
                if let Some(Node { properties, .. }) = nodes.and_then(|nodes| nodes.last_mut()) {
                    match properties.last_mut() {
                        Some((_, values)) if name.is_empty() => values.push(value),
                        _ => properties.push((name, vec![value])),
                    }
                }
            }
            _ if c.is_ascii_alphabetic() => name.push(c.to_ascii_uppercase()),
            _ => return Err(place.error(format!("cannot read {}", quoted(&c.to_string())))),
        }
    }
    if depth > 0 { Err(Place::Line(line).error("the file is cut off inside a game")) } else { Ok(trees) }
}

/// The text up to the closing bracket.
fn value(chars: &mut std::str::Chars, line: &mut usize) -> Option<String> {
    let mut value = String::new();
    loop {
        let c = match chars.next()? {
            ']' => return Some(value),
            '\\' => chars.next()?,
            c => c,
        };
        *line += usize::from(c == '\n');
        value.push(c);
    }
}
