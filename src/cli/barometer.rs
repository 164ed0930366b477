//! `slca barometer`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use indicatif::HumanCount;

use super::Ending;
use super::drivers::ScaleFlags;
use crate::analysis::barometer::{Barometer, Grain, Options, Organisation, Rows, Summary, language_of};
use crate::run::{Namesakes, Withdrawn};
use crate::taxonomy::Language;
use crate::{Run, report};

const MOST_NAMES: usize = 10;

/// Turn runs into a report, a workbook and a CSV file
///
/// report.html, barometer.xlsx and barometer.csv hold figures only, and are safe to forward. The pages
/// under internal/ add patients' words and every alert.
#[derive(Args)]
#[command(after_help = "Example:\n  slca barometer runs/2025-* --out barometer --wards units.xlsx")]
pub struct Command {
    /// The runs, or a folder of runs; a comment that is in several counts once
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The barometer's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The report's language [default: that of the comments]
    #[arg(long, value_name = "LANG", value_enum, ignore_case = true)]
    lang: Option<Language>,
    /// The sheet of the table of wards, in a workbook that has several
    #[arg(long, value_name = "WARDS_SHEET", requires = "wards")]
    sheet: Option<String>,
    #[command(flatten)]
    grouping: GroupingFlags,
}

#[derive(Args)]
pub struct GroupingFlags {
    /// The length of a period
    #[arg(long, value_name = "PERIOD", value_enum, default_value_t, ignore_case = true)]
    period: Grain,
    /// Suppress any group with fewer comments, and whatever would give it away
    #[arg(long, value_name = "N", default_value_t = Options::MIN_COMMENTS)]
    min_comments: u32,
    /// A table with the columns unit, ward and division (or UF, service and pôle)
    #[arg(long, value_name = "FILE")]
    wards: Option<PathBuf>,
    #[command(flatten)]
    scale: ScaleFlags,
}

impl GroupingFlags {
    /// `sheet` is that of the table of wards.
    pub fn into_options(self, sheet: Option<&str>) -> anyhow::Result<Options> {
        let organisation = self.wards.map(|path| Organisation::read(&path, sheet)).transpose()?;
        Ok(Options {
            grain: self.period,
            scale: self.scale.into_scale()?,
            min_comments: self.min_comments,
            organisation: organisation.unwrap_or_default(),
        })
    }
}

impl Command {
    pub fn run(self) -> anyhow::Result<Ending> {
        let runs: Vec<_> = Run::folders_in(&self.runs)?.iter().map(|path| Run::open(path)).collect::<Result<_, _>>()?;
        let options = self.grouping.into_options(self.sheet.as_deref())?;
        let minimum = options.min_comments;
        let barometer = Barometer::of_runs(&runs, options)?;
        let written =
            report::barometer::write(&barometer, self.lang.unwrap_or_else(|| language_of(&runs)), &runs, &self.out)?;

        tell!("{}", describe(barometer.summary(), minimum).join("\n"));
        tell_namesakes(Withdrawn::among(&runs)?.namesakes(&runs)?);
        if !written.slightly_revised.is_empty() {
            tell!(
                "Careful  {} changed by under {} comments since the last edition in this folder. Whoever has both \
                 can work out what those say.",
                Vec::from_iter(written.slightly_revised).join(", "),
                minimum
            );
        }
        tell!("");
        let mut out = io::stdout().lock();
        writeln!(out, "To forward    {}, with barometer.xlsx and barometer.csv", written.public.display())?;
        let wards = if written.wards > 0 { format!(", with {} ward file(s)", written.wards) } else { String::new() };
        writeln!(out, "Confidential  {}{wards}", written.internal.display())?;
        Ok(Ending::Done)
    }
}

/// The report that ends `slca classify`.
pub fn write_own(run: &Run, options: Options) -> anyhow::Result<()> {
    let written = report::barometer::write_own(run, options)
        .context("the run is complete, but its report could not be written")?;
    tell!("Report   {}", written.internal.display());
    Ok(())
}

fn tell_namesakes(Namesakes { left_out, counted }: Namesakes) {
    if left_out > 0 {
        tell!(
            "Note     {left_out} comment(s) are left out: their id opted out in another run, and no date shows \
             whether it is the same patient."
        );
    }
    if counted > 0 {
        tell!(
            "Note     {counted} comment(s) are counted though their id opted out in another run: their date, ward or \
             words differ. If an id stays with one patient, classify each export with --opt-out."
        );
    }
}

fn describe(summary: &Summary, minimum: u32) -> Vec<String> {
    let Summary { rows, alerts, groups, suppressed, left_out, origins, unlisted, free_text, too_varied, .. } = summary;
    let Rows { ok, empty, excluded, failed, repeated } = *rows;
    let total = HumanCount(ok + empty + excluded + failed + repeated);
    let [ok, empty, excluded, failed, repeated] = [ok, empty, excluded, failed, repeated].map(HumanCount);
    let names = |names: &[String]| {
        let shown: Vec<_> = names.iter().take(MOST_NAMES).map(|name| format!("{name:?}")).collect();
        shown.join(", ") + if names.len() > MOST_NAMES { "…" } else { "" }
    };
    [
        (*alerts > 0, format!("ALERTS   {alerts} comment(s) for a person to read, in the confidential report")),
        (true, format!("Rows     {total}: {ok} ok, {empty} empty, {excluded} excluded, {failed} failed, {repeated} repeated")),
        (
            *suppressed > 0,
            format!("Hidden   {suppressed} of {groups} groups by ward and period: under {minimum} comments, or protecting one that is"),
        ),
        (*left_out > 0, format!("Note     {left_out} comment(s) are in no figure: they have no date, or their period has too few.")),
        (
            *origins > 1,
            format!("Note     {origins} different engines, models, methods or taxonomies made these runs. Periods that differ are not compared."),
        ),
        (!unlisted.is_empty(), format!("Note     Not in the table of wards, and shown as they are: {}", names(unlisted))),
        (*free_text > 0, format!("Note     {free_text} ward cell(s) hold free text. The reports show them as (?) and a number.")),
        (!too_varied.is_empty(), format!("Note     Too many different values to be a filter: {}", names(too_varied))),
    ]
    .into_iter()
    .filter_map(|(applies, line)| applies.then_some(line))
    .collect()
}
