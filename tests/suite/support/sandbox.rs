//! A temporary folder in which to run the real binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no {words:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        assert!(
            !self.stdout.contains(words) && !self.stderr.contains(words),
            "{words:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl From<Output> for Ended {
    fn from(output: Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With this text in `in.csv`.
    pub fn with(input: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write("in.csv", input);
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `slca` with these arguments, split at spaces, and none of the user's keys or proxies.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slca"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        for variable in
            ["SLCA_API_KEY", "SLCA_LOG", "HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy", "NO_PROXY", "no_proxy"]
        {
            command.env_remove(variable);
        }
        command
    }

    pub fn slca(&self, arguments: &str) -> Ended {
        self.slca_with(&[], arguments)
    }

    pub fn slca_with(&self, variables: &[(&str, &str)], arguments: &str) -> Ended {
        self.command(arguments).envs(variables.iter().copied()).output().unwrap().into()
    }

    /// Classifies `in.csv` into `run`, without workbook or report.
    pub fn classify(&self, endpoint: &super::Endpoint, flags: &str) -> Ended {
        let out = if flags.contains("--out") { "" } else { "--out run" };
        self.slca(&format!("classify in.csv --no-report {out} {} {flags}", endpoint.flags()))
    }

    #[track_caller]
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    #[track_caller]
    pub fn records(&self, run: &str) -> Vec<Value> {
        self.read(&format!("{run}/results.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn replace_records(&self, run: &str, records: impl Iterator<Item = Value>) {
        self.write(&format!("{run}/results.jsonl"), String::from_iter(records.map(|record| record.to_string() + "\n")));
    }

    /// A workbook's sheet, as text.
    #[track_caller]
    pub fn sheet(&self, workbook: &str, sheet: &str) -> Vec<Vec<String>> {
        let range =
            calamine::Reader::worksheet_range(&mut calamine::open_workbook_auto(self.path(workbook)).unwrap(), sheet)
                .unwrap();
        range.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect()
    }

    /// Every file under a folder.
    pub fn files(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        Self::below(entries)
    }

    /// A running server may remove a file or a folder meanwhile.
    fn below(entries: fs::ReadDir) -> Vec<PathBuf> {
        let files = |path: PathBuf| match fs::read_dir(&path) {
            Ok(entries) => Self::below(entries),
            Err(_) => Vec::from_iter(path.is_file().then_some(path)),
        };
        entries.flatten().flat_map(|entry| files(entry.path())).collect()
    }

    /// The files under a folder whose bytes hold these words, workbooks being unpacked.
    pub fn holding(&self, folder: &str, words: &str) -> Vec<PathBuf> {
        let holds = |path: &PathBuf| {
            let mut bytes = match fs::read(path) {
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => return false,
                other => other.unwrap(),
            };
            if let Ok(mut archive) = zip::ZipArchive::new(std::io::Cursor::new(bytes.clone())) {
                (0..archive.len())
                    .for_each(|part| _ = std::io::copy(&mut archive.by_index(part).unwrap(), &mut bytes).unwrap());
            }
            memchr::memmem::find(&bytes, words.as_bytes()).is_some()
        };
        self.files(folder).into_iter().filter(holds).collect()
    }
}

fn label(item: &Value) -> String {
    [&item["category"], &item["tone"]].into_iter().filter_map(Value::as_str).collect::<Vec<_>>().join(":")
}

/// A record's labels, such as `meals:negative`.
pub fn labels(record: &Value) -> Vec<String> {
    record["labels"].as_array().unwrap().iter().map(label).collect()
}

/// A record's rejected labels, such as `meals:negative runs_disagree`.
pub fn rejected(record: &Value) -> Vec<String> {
    let with_reason = |item: &Value| format!("{} {}", label(item), item["reason"].as_str().unwrap());
    record["rejected"].as_array().unwrap().iter().map(with_reason).collect()
}

/// The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(mut happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !happened() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
