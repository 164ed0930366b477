//! A Batch API on the scripted endpoint.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{Asked, Endpoint, Reply};

/// Answers a file of requests, last line first. `script` gives each reply, or `None` for "expired".
pub fn answer_file(requests: &str, script: impl Fn(&Asked) -> Option<Reply>) -> (String, String) {
    let (mut answers, mut errors) = (String::new(), String::new());
    for (number, line) in requests.lines().rev().enumerate() {
        let request: Value = serde_json::from_str(line).unwrap();
        assert_eq!((&request["method"], &request["url"]), (&json!("POST"), &json!("/v1/chat/completions")));
        let (file, response, error) = match script(&Asked::of(number, request["body"].clone())) {
            Some(Reply { status: Some(200), body, .. }) => {
                (&mut answers, json!({"status_code": 200, "body": body}), Value::Null)
            }
            Some(Reply { status, body, .. }) => {
                (&mut errors, json!({"status_code": status, "body": body}), Value::Null)
            }
            None => (&mut errors, Value::Null, json!({"code": "batch_expired"})),
        };
        file.push_str(&format!(
            "{}\n",
            json!({"custom_id": request["custom_id"], "response": response, "error": error})
        ));
    }
    (answers, errors)
}

/// A Batch API's state.
#[derive(Default)]
pub struct Provider {
    /// By id: name and content.
    pub files: BTreeMap<String, (String, String)>,
    pub batches: Vec<Value>,
    pub uploads: usize,
    pub billed: usize,
    pub holding: bool,
    /// The first call to each of these routes takes effect, and its reply is lost.
    pub lose_reply_to: Vec<&'static str>,
    pub most_queued: Option<usize>,
    /// As Azure: a file takes no batch until it is processed, and a full queue is a 400.
    pub is_azure: bool,
    pub pending: Vec<String>,
    /// As Mistral, whose batches are under another route.
    pub has_files_only: bool,
}

impl Provider {
    pub fn start(self, script: fn(usize, &Asked) -> Option<Reply>) -> (Endpoint, Arc<Mutex<Self>>) {
        let provider = Arc::new(Mutex::new(self));
        let shared = provider.clone();
        let endpoint = Endpoint::start(move |asked| {
            let mut provider = shared.lock().unwrap();
            let reply = provider.serve(asked, script);
            let lost = provider
                .lose_reply_to
                .extract_if(.., |route| asked.method == "POST" && asked.uri.ends_with(*route))
                .count();
            if lost > 0 { Reply::reset() } else { reply }
        });
        (endpoint, provider)
    }

    fn serve(&mut self, asked: &Asked, script: fn(usize, &Asked) -> Option<Reply>) -> Reply {
        let route: Vec<_> = asked.uri.split(['/', '?']).skip(2).collect();
        let found = |body: Value| Reply::json(200, body);
        match (asked.method.as_str(), &route[..]) {
            ("POST", ["files"]) => {
                let form = std::str::from_utf8(&asked.bytes).unwrap();
                assert!(
                    asked.header("content-type").unwrap().starts_with("multipart/form-data")
                        && form.contains("\r\n\r\nbatch\r\n")
                );
                let (name, rest) = form.split_once("filename=\"").unwrap().1.split_once('"').unwrap();
                let content = rest.split_once("\r\n\r\n").unwrap().1.split_once("\r\n--").unwrap().0;
                self.uploads += 1;
                self.files.insert(format!("in{}", self.uploads), (name.into(), content.into()));
                let id = format!("in{}", self.uploads);
                self.pending.extend(self.is_azure.then(|| id.clone()));
                found(json!({"id": id, "status": if self.is_azure { "pending" } else { "processed" }}))
            }
            (_, ["batches", ..]) if self.has_files_only => Reply::text(404, ""),
            ("POST", ["batches"]) => {
                let (id, input) = (self.batches.len(), asked.body["input_file_id"].as_str().unwrap());
                let requests = self.files[input].1.clone();
                let mut batch = json!({"id": id.to_string(), "status": "completed", "input_file_id": input});
                let is_full = self.most_queued.is_some_and(|most| requests.lines().count() > most);
                if self.pending.iter().any(|id| id == input) {
                    return Reply::error(400, "invalidPayload", "The input file is in 'pending' state.");
                } else if is_full && self.is_azure {
                    return Reply::error(400, "token_limit_exceeded", "Too many enqueued tokens.");
                } else if is_full {
                    (batch["status"], batch["errors"]) =
                        (json!("failed"), json!({"data": [{"code": "token_limit_exceeded"}]}));
                } else {
                    let (answers, errors) = answer_file(&requests, |asked| script(id, asked));
                    self.billed += answers.lines().count();
                    for (kind, content) in [("output_file_id", answers), ("error_file_id", errors)]
                        .into_iter()
                        .filter(|(_, content)| !content.is_empty())
                    {
                        batch[kind] = json!(format!("{kind}{id}"));
                        self.files.insert(format!("{kind}{id}"), (String::new(), content));
                    }
                }
                self.batches.push(batch);
                found(json!({"id": id.to_string(), "status": "validating"}))
            }
            ("GET", ["batches", "limit=100"]) => found(json!({"data": self.batches})),
            ("GET", ["batches", id]) if self.holding => found(json!({"id": id, "status": "in_progress"})),
            ("GET", ["batches", id]) => found(self.batches[id.parse::<usize>().unwrap()].clone()),
            ("GET", ["files"]) => found(
                json!({"data": Vec::from_iter(self.files.iter().map(|(id, (name, _))| json!({"id": id, "filename": name})))}),
            ),
            ("GET", ["files", id]) => {
                let was_pending = self.pending.extract_if(.., |pending| pending == id).count() > 0;
                found(json!({"id": id, "status": if was_pending { "running" } else { "processed" }}))
            }
            ("GET", ["files", id, "content"]) => Reply::text(200, &self.files[*id].1),
            ("DELETE", ["files", id]) => Reply::text(if self.files.remove(*id).is_some() { 200 } else { 404 }, "{}"),
            _ => Reply::text(404, ""),
        }
    }
}
