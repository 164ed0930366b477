//! `slca.yaml`: flags kept in a file.
//!
//! Its keys are the flags of `slca classify` and `slca serve`, and become arguments, so both are checked by the same code.

use std::any::TypeId;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::json;
use yaml_serde::{Mapping, Value};

use super::Usage;
use super::engine_flags::Kind;

const DEFAULT: &str = "slca.yaml";
/// These change with each run, or must be a deliberate act each time.
const COMMAND_LINE_ONLY: [&str; 8] =
    ["out", "overwrite", "dry-run", "json", "settings", "no-settings", "help", "version"];

/// The command line, followed by the file's flags that it neither gives nor contradicts.
pub fn complete(mut cli: Command, mut arguments: Vec<OsString>) -> anyhow::Result<Vec<OsString>> {
    // Required flags may be in the file, so errors wait for the real parse.
    let Ok(given) = cli.clone().ignore_errors(true).try_get_matches_from(&arguments) else { return Ok(arguments) };
    let Some((name, given)) = given.subcommand() else { return Ok(arguments) };
    let path = match given.get_one::<PathBuf>("settings") {
        Some(path) => path.as_path(),
        None if given.value_source("no_settings") != Some(ValueSource::CommandLine) && Path::new(DEFAULT).exists() => {
            DEFAULT.as_ref()
        }
        None => return Ok(arguments),
    };
    cli.build();
    let (mut command, mut given) = (cli.find_subcommand(name).expect("a subcommand"), given);
    while let Some((name, below)) = given.subcommand() {
        (command, given) = (command.find_subcommand(name).expect("a subcommand"), below);
    }

    let mut added = Vec::new();
    let settings = read(path)?;
    let is_local = flag(command, "engine").is_some() && needs_no_endpoint(given, &settings);
    for (key, value) in settings {
        let fault = |problem: &str| Usage(format!("{}: \"{key}\" {problem}", path.display()));
        let setting = settable(&cli).find(|flag| flag.get_long() == Some(&key));
        let setting = setting.ok_or_else(|| {
            fault(
                "is not a setting. Settings are named as the flags in `slca classify --help` and `slca serve --help`.",
            )
        })?;
        // `erase --id` is an id and `classify --id` a column: only the very same flag is shared.
        let Some(setting) = flag(command, &key).filter(|flag| flag.get_value_names() == setting.get_value_names())
        else {
            continue;
        };
        let of_other_engine = match key.as_str() {
            "engine" => given.contains_id("endpoint"),
            _ => is_local && setting.get_help_heading() == Some("Endpoint"),
        };
        if !of_other_engine && !overridden(command, setting, given) {
            added.extend(spell(setting, &key, value, path).map_err(fault)?);
        }
    }
    if !added.is_empty() {
        tell!("Settings from {}.", path.display());
    }
    let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    arguments.splice(end..end, added);
    Ok(arguments)
}

/// The file's JSON Schema.
pub fn schema(mut cli: Command) -> serde_json::Value {
    cli.build();
    let setting = |flag: &Arg| {
        let key = flag.get_long()?;
        let choices = Vec::from_iter(flag.get_possible_values().iter().map(|choice| choice.get_name().to_owned()));
        let mut schema = match flag.get_action() {
            ArgAction::SetTrue => json!({"type": "boolean"}),
            ArgAction::Append => {
                json!({"type": ["string", "number", "array"], "items": {"type": ["string", "number"]}})
            }
            _ if choices.is_empty() => json!({"type": ["string", "number"]}),
            _ => json!({"enum": choices}),
        };
        schema["description"] = flag.get_help()?.to_string().into();
        Some((key.to_owned(), schema))
    };
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": DEFAULT,
        "description": "Flags of `slca classify` and `slca serve`, kept in a file.",
        "type": "object",
        "properties": serde_json::Map::from_iter(settable(&cli).filter_map(setting)),
        "additionalProperties": false,
    })
}

fn settable(cli: &Command) -> impl Iterator<Item = &Arg> {
    let flags =
        ["classify", "serve"].into_iter().filter_map(|name| cli.find_subcommand(name)).flat_map(Command::get_arguments);
    flags.filter(|flag| flag.get_long().is_some_and(|key| !COMMAND_LINE_ONLY.contains(&key)))
}

fn read(path: &Path) -> anyhow::Result<Vec<(String, Value)>> {
    let text = crate::yaml::text(path).with_context(|| path.display().to_string())?;
    let settings: Option<Mapping> =
        yaml_serde::from_str(&text).map_err(|error| Usage(format!("{}: {error}", path.display())))?;
    let entry =
        |(key, value): (Value, Value)| (scalar(&key).unwrap_or_default().to_lowercase().replace('_', "-"), value);
    Ok(settings.into_iter().flatten().map(entry).collect())
}

/// The command line chooses the engine if it names one, or a model; else the file does.
fn needs_no_endpoint(given: &ArgMatches, settings: &[(String, Value)]) -> bool {
    let setting = |name: &str| settings.iter().find(|(key, value)| key == name && !value.is_null());
    match (given.get_one::<Kind>("engine"), setting("engine")) {
        _ if given.contains_id("trained") => true,
        (Some(kind), _) => *kind != Kind::Endpoint,
        _ if given.contains_id("endpoint") || given.contains_id("model") => false,
        (None, Some((_, kind))) => kind != "endpoint",
        (None, None) => setting("endpoint").or(setting("model")).is_none(),
    }
}

fn flag<'a>(command: &'a Command, long: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| flag.get_long() == Some(long))
}

fn overridden(command: &Command, setting: &Arg, given: &ArgMatches) -> bool {
    let is_given = |flag: &&Arg| given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    let clash = |a: &Arg, b: &Arg| command.get_arg_conflicts_with(a).contains(&b);
    // The file's key is for the file's endpoint.
    let strands_key = |flag: &Arg| flag.get_id() == "endpoint" && setting.get_id() == "key_env";
    command
        .get_arguments()
        .filter(is_given)
        .any(|flag| flag == setting || clash(flag, setting) || clash(setting, flag) || strands_key(flag))
}

fn spell(setting: &Arg, key: &str, value: Value, file: &Path) -> Result<Vec<OsString>, &'static str> {
    let values = match value {
        Value::Null => Vec::new(),
        Value::Bool(on) if !setting.get_action().takes_values() => {
            return Ok(on.then(|| format!("--{key}").into()).into_iter().collect());
        }
        _ if !setting.get_action().takes_values() => return Err("takes true or false."),
        Value::Sequence(values) => values,
        value => vec![value],
    };
    let is_path = setting.get_value_parser().type_id() == TypeId::of::<PathBuf>();
    let argument = |value: &Value| {
        let value = scalar(value).ok_or("takes a value or a list of values.")?;
        let mut argument = OsString::from(format!("--{key}="));
        argument.push(if is_path { file.parent().unwrap_or(file).join(value) } else { value.into() });
        Ok(argument)
    };
    values.iter().map(argument).collect()
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(on) => Some(on.to_string()),
        _ => None,
    }
}
