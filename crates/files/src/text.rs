//! Text as people really save it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A match file has little text to tell a code page by, so the guess starts from Western Europe's.
const WESTERN: &[u8] = b"uk";

/// Decodes text as a web browser would. Every kind of line ending becomes `\n`, and the NULs that
/// old programs pad with are dropped.
pub fn decode_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    text.replace(['\0', '\u{feff}'], "").replace("\r\n", "\n").replace('\r', "\n")
}

/// Users' text made safe for a terminal: control characters, and the marks that reorder text,
/// become U+FFFD.
pub fn printable(text: &str) -> String {
    let acts = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(acts, "\u{fffd}")
}
