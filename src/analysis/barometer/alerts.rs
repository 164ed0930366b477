//! Every comment with an alert, whatever its status and however small its group.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::run::Record;

/// A comment that a person must read.
#[derive(Clone, Debug)]
pub(crate) struct Alerted {
    pub ward: usize,
    pub record: Record,
}

#[derive(Default)]
pub(crate) struct Alerts(HashMap<u128, Alerted>);

impl Alerts {
    /// A kind of harm that any run saw in a comment stays, even if a newer run missed it.
    pub fn add(&mut self, identity: u128, ward: usize, record: &Record) {
        let first = || Alerted { ward, record: record.clone() };
        let known = &mut self.0.entry(identity).or_insert_with(first).record.alerts;
        for alert in &record.alerts {
            if known.iter().all(|other| other.kind != alert.kind) {
                known.push(alert.clone());
            }
        }
    }

    /// The undated first, since they may be the newest, then from the newest to the oldest.
    pub fn finish(self) -> Vec<Alerted> {
        let mut alerts: Vec<_> = self.0.into_iter().collect();
        alerts
            .sort_by_key(|(identity, Alerted { record, .. })| (record.date.map(Reverse), record.source.row, *identity));
        alerts.into_iter().map(|(_, alerted)| alerted).collect()
    }
}
