//! Modules import in the order that `ARCHITECTURE.md` gives, so there is no cycle.

use std::path::Path;

use crate::support::Sandbox;

/// Each may import only those before it.
const ORDER: [&str; 15] = [
    "stats",
    "taxonomy",
    "feedback",
    "consistency",
    "llm",
    "learn",
    "engine",
    "run",
    "analysis",
    "report",
    "schema",
    "service",
    "web",
    "fuzzing",
    "cli",
];

#[test]
fn no_module_imports_a_later_one() {
    let (sandbox, src) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let import = regex::Regex::new(r"crate::(\w+|\{[^}]*)").unwrap();
    let mut imports = 0;
    for (rank, module) in ORDER.iter().enumerate().filter(|(_, module)| src.join(module).is_dir()) {
        for file in sandbox.files(src.join(module)).iter().filter(|file| file.extension() == Some("rs".as_ref())) {
            let code = std::fs::read_to_string(file).unwrap();
            let code = String::from_iter(code.lines().filter(|line| !line.trim_start().starts_with("//")));
            for names in import.captures_iter(&code) {
                let later = names[1].split([',', '{', ' ']).find(|name| ORDER[rank + 1..].contains(name));
                assert_eq!(later, None, "{}", file.display());
                imports += 1;
            }
        }
    }
    assert!(imports > 0);
}
