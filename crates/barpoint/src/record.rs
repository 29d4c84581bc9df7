//! Matches as they were played, to and from files.

use std::path::Path;

use barpoint_files::read_limited;
use barpoint_formats::Overrides;
use barpoint_rules::{Played, Turn, TurnKind};
use twox_hash::XxHash3_128;

use crate::{BySeat, Error, Options, Rules};

/// A match or a money session as it was played, from a file or from a [`Match`](crate::Match).
#[derive(Clone, Debug, PartialEq)]
pub struct MatchRecord(pub(crate) barpoint_rules::MatchRecord);

impl MatchRecord {
    /// The extensions that match files have. The format is told from the contents.
    pub const EXTENSIONS: [&str; 5] = barpoint_formats::EXTENSIONS;
    /// The size limit for a match file.
    pub const LARGEST_FILE_MB: u64 = barpoint_formats::LARGEST_FILE_MB;

    /// The matches in a file; at least one. Any rules in the options override the file's.
    pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Vec<Self>, Error> {
        Self::from_bytes(&read_limited(path.as_ref(), Self::LARGEST_FILE_MB).map_err(Error::Io)?, options)
    }

    /// The same for the contents of a file.
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Vec<Self>, Error> {
        let &Options { jacoby, beavers, cubeless, .. } = options;
        Ok(barpoint_formats::read(bytes, Overrides { jacoby, beavers, cubeless })?
            .into_iter()
            .map(Self)
            .collect())
    }

    /// The players.
    pub fn names(&self) -> &BySeat<String> {
        &self.0.names
    }

    /// When it was played, such as `2020-01-31`.
    pub fn date(&self) -> Option<&str> {
        self.0.date.as_deref()
    }

    /// The tournament or other occasion.
    pub fn event(&self) -> Option<&str> {
        self.0.event.as_deref()
    }

    /// The length and the optional rules.
    pub fn rules(&self) -> Rules {
        self.0.rules
    }

    /// A sentence for each game of which the file's account could not be followed to the end.
    pub fn slips(&self) -> Vec<String> {
        let slips = (1..).zip(&self.0.games).filter_map(|(number, game)| Some((number, game.slip.as_ref()?)));
        slips
            .map(|(number, slip)| {
                format!("{}: {}; the rest of game {number} is left out", slip.place, slip.cause)
            })
            .collect()
    }

    /// What tells this match from all others, whatever its format, seating and spelling of names: a
    /// digest of its plays and doubles. Libraries store it, so it must stay as it is.
    pub fn fingerprint(&self) -> String {
        /// Fewer plays could be those of other people too.
        const UNIQUE: usize = 12;
        // Formats differ in what they keep of a last roll, a dance and an illegal play.
        let result = |turn: &Turn| match &turn.kind {
            TurnKind::Roll { played: Played::Legal(play), .. } if !play.moves().is_empty() => {
                (!play.result().is_over()).then(|| play.result().id())
            }
            TurnKind::Roll { .. } => None,
            TurnKind::Double(_) => Some("double".into()),
        };
        let mut parts = Vec::from_iter(self.0.games.iter().flat_map(|game| &game.turns).filter_map(result));
        if parts.len() < UNIQUE {
            parts.push(self.to_mat());
        }
        format!(
            "{:032x}",
            XxHash3_128::oneshot(format!("{} {}", self.0.rules.length, parts.join(" ")).as_bytes())
        )
    }

    /// The text of a `.mat` file.
    pub fn to_mat(&self) -> String {
        let mut file = MatWriter::default();
        file.add(self);
        file.text().into()
    }
}

/// A `.mat` file of one money session that grows record by record, and keeps only its text.
#[derive(Clone, Debug, Default)]
pub struct MatWriter(barpoint_formats::MatWriter);

impl MatWriter {
    /// Adds a record's games. The first record gives the rules.
    pub fn add(&mut self, record: &MatchRecord) {
        self.0.add(&record.0);
    }

    /// The file so far.
    pub fn text(&self) -> &str {
        self.0.text()
    }
}
