//! SGF's syntax: trees of nodes, each a list of properties.

use barpoint_rules::Place;

use crate::error::quoted;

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

/// The main line of one game, as far as its syntax holds.
#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub fault: Option<(Place, String)>,
}

/// The trees in `text`, whose first line has this number. Text between them is ignored.
pub(super) fn trees(text: &str, mut line: usize) -> Vec<Tree> {
    let mut trees: Vec<Tree> = Vec::new();
    let (mut depth, mut in_main_line, mut name) = (0_usize, true, String::new());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let place = Place::Line(line);
        let tree = trees.last_mut().filter(|tree| in_main_line && depth > 0 && tree.fault.is_none());
        match (c, tree) {
            ('\n', _) => line += 1,
            _ if c.is_whitespace() => {}
            // A game that lacks its closing bracket must not swallow the next.
            ('(', _)
                if opens_game(chars.as_str())
                    || depth == 0 && chars.as_str().trim_start().starts_with(';') =>
            {
                trees.push(Tree::default());
                (depth, in_main_line, name) = (1, true, String::new());
            }
            // Nor is one lost with its opening bracket.
            (';', _) if depth == 0 && names_format(chars.as_str()) => {
                trees.push(Tree { nodes: vec![Node { place, properties: Vec::new() }], fault: None });
                (depth, in_main_line, name) = (1, true, String::new());
            }
            _ if depth == 0 => {}
            ('(', _) => depth += 1,
            (')', _) => (depth, in_main_line) = (depth - 1, false),
            (';', Some(tree)) => tree.nodes.push(Node { place, properties: Vec::new() }),
            ('[', tree) => {
                let (name, value) = (std::mem::take(&mut name), value(&mut chars, &mut line));
                if let Some((node, value)) = tree.and_then(|tree| tree.nodes.last_mut()).zip(value) {
                    match node.properties.last_mut() {
                        Some((_, values)) if name.is_empty() => values.push(value),
                        _ => node.properties.push((name, vec![value])),
                    }
                }
            }
            _ if c.is_ascii_alphabetic() => name.push(c.to_ascii_uppercase()),
            (_, Some(tree)) => tree.fault = Some((place, format!("cannot read {}", quoted(&c.to_string())))),
            (_, None) => {}
        }
    }
    if let Some(tree) = trees.last_mut().filter(|_| depth > 0) {
        tree.fault.get_or_insert((Place::Line(line), "the file is cut off inside a game".into()));
    }
    trees
}

/// Whether the text after a bracket is a game's first node.
pub(super) fn opens_game(text: &str) -> bool {
    text.trim_start().strip_prefix(';').is_some_and(names_format)
}

fn names_format(node: &str) -> bool {
    let node = node.trim_start();
    let starts_with = |name: &&str| node.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(name));
    ["FF[", "GM[", "CA[", "AP["].iter().any(starts_with)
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
