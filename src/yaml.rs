//! Reads the YAML files that people write, as their editors save them.

use std::io;
use std::path::Path;

/// A file's text, without its byte-order mark. With one it may be UTF-16, which is what `>` writes in PowerShell.
pub fn text(path: &Path) -> io::Result<String> {
    let bytes = std::fs::read(path)?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(io::Error::new(io::ErrorKind::InvalidData, "not UTF-8 text. Save it again as UTF-8.")),
    }
}
