//! A file's content, readable from the start any number of times.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Problem;

const BUFFER_BYTES: usize = 64 << 10;
/// The detector also weighs the letters just before the first that is not ASCII.
const CONTEXT_BYTES: usize = 2;

/// Without this hint, a file whose only special character is "£" is taken for Polish.
const LIKELY_COUNTRY: &[u8] = b"fr";

pub(super) trait Seekable: BufRead + Seek + Send {}
impl<T: BufRead + Seek + Send> Seekable for T {}

type Stamp = (u64, Option<SystemTime>);

pub(super) enum Bytes {
    File {
        path: PathBuf,
        stamp: Stamp,
    },
    /// A pipe can be read only once. Memory keeps its raw text off the disk.
    Piped(Vec<u8>),
}

impl Bytes {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut piped = Vec::new();
        if path == Path::new("-") {
            io::stdin().read_to_end(&mut piped)?;
            return Ok(Self::Piped(piped));
        }
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() {
            return Ok(Self::File { path: path.to_owned(), stamp: stamp(&metadata) });
        }
        file.read_to_end(&mut piped)?;
        Ok(Self::Piped(piped))
    }

    pub fn reader(&self) -> Result<Box<dyn Seekable + '_>, Problem> {
        match self {
            Self::Piped(bytes) => Ok(Box::new(Cursor::new(bytes))),
            Self::File { path, stamp: opened } => {
                let file = File::open(path)?;
                if stamp(&file.metadata()?) != *opened {
                    return Err(Problem::Changed);
                }
                Ok(Box::new(BufReader::with_capacity(BUFFER_BYTES, file)))
            }
        }
    }

    pub fn starts_with(&self, signature: &[u8]) -> Result<bool, Problem> {
        Ok(self.reader()?.fill_buf()?.starts_with(signature))
    }
}

fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok())
}

/// Bytes and their encoding.
pub(super) struct Text {
    pub bytes: Bytes,
    encoding: &'static Encoding,
}

impl Text {
    pub fn new(bytes: Bytes) -> Result<Self, Problem> {
        let encoding = encoding_of(bytes.reader()?)?;
        Ok(Self { bytes, encoding })
    }

    /// The text as UTF-8.
    pub fn reader(&self) -> Result<impl BufRead + Send + '_, Problem> {
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(self.encoding))
            .bom_override(true)
            .build(self.bytes.reader()?);
        Ok(BufReader::with_capacity(BUFFER_BYTES, decoder))
    }
}

/// Judges by the first buffer that is not ASCII and the next, since the detector is sure well before the end.
fn encoding_of(mut reader: impl Read) -> io::Result<&'static Encoding> {
    let mut more = |sample: &mut Vec<u8>| reader.by_ref().take(BUFFER_BYTES as u64).read_to_end(sample);
    let mut sample = Vec::with_capacity(2 * BUFFER_BYTES + CONTEXT_BYTES);
    while sample.is_ascii() {
        sample.drain(..sample.len().saturating_sub(CONTEXT_BYTES));
        if more(&mut sample)? == 0 {
            return Ok(UTF_8);
        }
    }
    let is_last = more(&mut sample)? == 0;
    // The detector would say the same, a hundred times more slowly. The sample may end within a character.
    if str::from_utf8(&sample).err().is_none_or(|error| error.error_len().is_none() && !is_last) {
        return Ok(UTF_8);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, is_last);
    Ok(detector.guess(Some(LIKELY_COUNTRY), Utf8Detection::Allow))
}
