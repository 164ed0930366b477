//! Files and folders that only their owner can read, for everything that holds patients' words.

use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// How often a rename is tried again on Windows, and the pause before each try.
const RETRIES: (u32, Duration) = (100, Duration::from_millis(50));
/// Windows' ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION.
const IN_USE: [Option<i32>; 2] = [Some(5), Some(32)];

/// In each folder that a process takes for itself.
pub const LOCK: &str = ".lock";

/// Creates a folder and its parents, if they are missing.
pub fn create_dir(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Options that create a file for writing.
pub fn options() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true);
    options
}

/// Creates a file, or empties it.
pub fn create(path: &Path) -> io::Result<File> {
    options().truncate(true).open(path)
}

/// Writes a whole file so that a crash leaves either the old content or the new.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let part = path.with_added_extension("part");
    let mut file = create(&part)?;
    file.write_all(content)?;
    file.sync_data()?;
    drop(file);
    rename(&part, path)
}

/// Windows may refuse to replace a file, or to move a folder, while another of our threads or a virus scanner
/// reads there. So this waits for a few seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let (retries, pause) = RETRIES;
    for _ in 0..retries {
        match std::fs::rename(from, to) {
            Err(error) if cfg!(windows) && IN_USE.contains(&error.raw_os_error()) => std::thread::sleep(pause),
            outcome => return outcome,
        }
    }
    std::fs::rename(from, to)
}

/// As [`lock`], but waits for the other process.
pub fn wait_for(folder: &Path) -> io::Result<File> {
    let file = options().open(folder.join(LOCK))?;
    file.lock().map(|()| file)
}

/// Takes a folder for this process until the file is dropped. `None` if another process has it.
pub fn lock(folder: &Path) -> io::Result<Option<File>> {
    let file = options().open(folder.join(LOCK))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
