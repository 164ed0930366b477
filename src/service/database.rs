//! Connections to SQLite: one that writes, and as many as are needed that read beside it.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql, TransactionBehavior};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, locked};
use crate::run;

/// The format's version is their number.
const MIGRATIONS: &[M] = &[M::up(include_str!("schema.sql")), M::up(include_str!("merging.sql"))];
/// Long enough for another process to finish an erasure.
const PATIENCE: Duration = Duration::from_secs(300);

pub(super) struct Database {
    path: PathBuf,
    writer: Mutex<Connection>,
    idle: Mutex<Vec<Connection>>,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let unusable = |error: rusqlite::Error| run::Error::file(path, format!("{error}. Restore a backup."));
        let mut writer = connect(path).map_err(unusable)?;
        // A commit returns once it is on the disk, and what is deleted is overwritten.
        let pragmas = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
            PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 10000; PRAGMA journal_size_limit = 67108864";
        writer.execute_batch(pragmas).map_err(unusable)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut writer).map_err(|error| match error {
            rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
                run::Error::file(path, "a newer slca wrote this database. Upgrade to open it.")
            }
            other => run::Error::file(path, other),
        })?;
        Ok(Self { path: path.to_owned(), writer: Mutex::new(writer), idle: Mutex::default() })
    }

    /// Reads one state of the database, whatever is written meanwhile.
    pub fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        let idle = locked(&self.idle).pop();
        let mut connection = idle.map_or_else(|| connect(&self.path), Ok)?;
        let outcome = work(&*connection.transaction()?);
        locked(&self.idle).push(connection);
        outcome
    }

    /// Writes all or nothing.
    pub fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        let mut writer = locked(&self.writer);
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let outcome = work(&transaction)?;
        transaction.commit()?;
        Ok(outcome)
    }

    /// Writes the files again, so that nothing deleted is left in a page, the search index or the log.
    pub fn scrub(&self, scratch: &Path) -> Result<(), Error> {
        let writer = locked(&self.writer);
        // VACUUM makes a copy of every comment, which must not go to the system's temporary folder.
        writer.pragma_update(None, "temp_store_directory", scratch.to_string_lossy())?;
        Ok(writer.execute_batch(
            "INSERT INTO search (search) VALUES ('optimize'); VACUUM; PRAGMA wal_checkpoint(TRUNCATE)",
        )?)
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.busy_timeout(PATIENCE).map(|()| connection)
}

/// A value in a column of JSON text.
pub(super) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(serde_json::to_string(&self.0).expect("plain data").into())
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    /// Without serde's message, which may quote a comment.
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(|_| FromSqlError::InvalidType)
    }
}
