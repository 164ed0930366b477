//! Downloads one pinned file.
//!
//! The bytes go to a `.partial` file, which gets its real name only once its hash is right. An
//! interrupted download goes on from there the next time.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::iter::successors;
use std::path::PathBuf;
use std::time::Duration;

use reqwest::blocking::{Client, Response};
use reqwest::header::RANGE;
use reqwest::{StatusCode, Url};

use super::pinned::Pinned;
use crate::learn::encoder::Error;

/// One file, its address and its destination.
pub(super) struct Download<'a> {
    pub file: &'a Pinned<'a>,
    pub url: String,
    pub path: PathBuf,
    pub timeout: Duration,
}

impl Download<'_> {
    /// Fetches and checks the file, telling `progress` how many of its bytes are on disk.
    pub fn run(&self, progress: &dyn Fn(u64)) -> Result<(), Error> {
        let unwritable = |cause| self.unwritable(cause);
        let partial_path = self.path.with_added_extension("partial");
        let mut partial = (File::options().read(true).write(true))
            .create(true)
            .truncate(false)
            .open(&partial_path)
            .map_err(unwritable)?;

        let on_disk = partial.metadata().map_err(unwritable)?.len();
        if on_disk < self.file.size {
            let response = self.request(on_disk)?;
            let resumed = response.status() == StatusCode::PARTIAL_CONTENT;
            let start = if resumed { on_disk } else { 0 };
            partial.set_len(start).map_err(unwritable)?;
            partial.seek(SeekFrom::End(0)).map_err(unwritable)?;
            self.copy(response, &mut partial, start, progress)?;
        }

        let difference = self.file.difference(&partial).map_err(unwritable)?;
        partial.sync_all().map_err(unwritable)?;
        drop(partial);
        match difference {
            None => crate::private::rename(&partial_path, &self.path).map_err(unwritable),
            Some(difference) => {
                fs::remove_file(&partial_path).map_err(unwritable)?;
                Err(self.failed(format!("the server sent a different file ({difference})")))
            }
        }
    }

    fn request(&self, start: u64) -> Result<Response, Error> {
        let failed = |error: reqwest::Error| self.failed(causes(&error.without_url()));
        let client = Client::builder()
            .user_agent(concat!("slca/", env!("CARGO_PKG_VERSION")))
            .timeout(self.timeout)
            .build()
            .map_err(failed)?;
        let mut request = client.get(&self.url);
        if start > 0 {
            request = request.header(RANGE, format!("bytes={start}-"));
        }
        request.send().and_then(Response::error_for_status).map_err(failed)
    }

    fn copy(&self, response: Response, partial: &mut File, mut done: u64, progress: &dyn Fn(u64)) -> Result<(), Error> {
        // One byte too many is enough to tell a wrong file, and an endless one cannot fill the disk.
        let mut body = response.take(self.file.size + 1 - done);
        let mut buffer = vec![0; 1 << 18];
        loop {
            progress(done.min(self.file.size));
            let count = body.read(&mut buffer).map_err(|error| self.failed(causes(&error)))?;
            if count == 0 {
                return Ok(());
            }
            partial.write_all(&buffer[..count]).map_err(|cause| self.unwritable(cause))?;
            done += count as u64;
        }
    }

    fn failed(&self, reason: String) -> Error {
        let without_password = |mut url: Url| url.set_password(None).ok().map(|()| url.into());
        let url = Url::parse(&self.url).ok().and_then(without_password);
        Error::Download { url: url.unwrap_or_else(|| self.url.clone()), reason }
    }

    fn unwritable(&self, cause: io::Error) -> Error {
        Error::Unwritable { path: self.path.clone(), cause }
    }
}

/// An error and its causes: only the last tells a refused connection from a bad certificate.
fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    let mut messages: Vec<_> = successors(Some(error), |error| error.source()).map(ToString::to_string).collect();
    messages.dedup();
    messages.join(": ")
}
