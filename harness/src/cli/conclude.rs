//! What every command that judges does with its report: baseline, notices, files and the exit status.

use std::{path::Path, rc::Rc};

use anyhow::{Context, Result, anyhow};

use super::{
    Status,
    args::{Judging, Outputs},
    print,
};
use crate::{
    engine::{Library, RootsSeen},
    files,
    outcome::{Report, Verdict},
    platform,
    protocol::{Revision, schema::Schemas},
    report::{
        baseline::{Baseline, Ids, LeftOut},
        github, html, junit,
        lock::Lock,
        markdown,
        terminal::{self, Audit},
    },
    rules,
};

/// The ids of the runs that are not cases.
pub const RECORDING: &str = "check/recording";
pub const TAPPED: &str = "tap/connection";

/// The options on judging, read and checked before any client is started.
pub struct Reporter {
    pub args: Judging,
    pub schemas: Rc<Schemas>,
    /// Absolute, and also without symbolic links where that differs.
    pub allow_roots: Vec<String>,
    baseline: Option<Baseline>,
}

impl Reporter {
    pub fn new(args: Judging, library: &Library) -> Result<Reporter> {
        let schemas = Rc::new(args.schema_dir.as_deref().map_or_else(|| Ok(Schemas::embedded()), published)?);
        let mut allow_roots = Vec::new();
        for directory in &args.allow_roots {
            let text = directory.to_string_lossy();
            if text.starts_with("file:") {
                anyhow::bail!("--allow-root takes a directory, not the URI {text}");
            }
            // A recording may come from the other kind of system.
            let is_absolute = text.starts_with('/') || text.get(1..2) == Some(":");
            let absolute =
                if is_absolute { directory.clone() } else { std::path::absolute(directory).context("--allow-root")? };
            let real = platform::real_path(directory).ok().filter(|real| *real != absolute);
            allow_roots.extend([absolute].into_iter().chain(real).map(|path| path.to_string_lossy().into_owned()));
        }
        let baseline = load_baseline(&args, library)?;
        Ok(Reporter { args, schemas, allow_roots, baseline })
    }

    pub fn baseline(&self) -> Option<&Baseline> {
        self.baseline.as_ref()
    }

    /// [`Reporter::weigh`], but an update starts from the file as it is now, which another command may have changed
    /// meanwhile. Afterwards [`Reporter::baseline`] is the updated one.
    pub fn weigh_with_current_baseline(
        &mut self,
        report: &mut Report,
        roots: RootsSeen,
        left_out: &[LeftOut],
        library: &Library,
    ) -> Result<()> {
        let (Some(path), true) = (&self.args.baseline, self.args.update_baseline) else {
            return self.weigh(report, roots, left_out);
        };
        let path = std::path::absolute(path).context("--baseline")?;
        let _lock = Lock::on(path.parent().unwrap_or(&path));
        self.baseline = load_baseline(&self.args, library)?;
        self.weigh(report, roots, left_out)?;
        self.baseline = load_baseline(&self.args, library)?;
        Ok(())
    }

    /// Adds what is about the report as a whole.
    pub fn weigh(&self, report: &mut Report, roots: RootsSeen, left_out: &[LeftOut]) -> Result<()> {
        self.weigh_against(self.baseline(), report, roots, left_out)
    }

    /// [`Reporter::weigh`] for `check`, `serve` and `tap`.
    pub fn weigh_recording(&self, report: &mut Report, roots: RootsSeen, may_be_trial: bool) -> Result<()> {
        let baseline = self.baseline().map(|baseline| baseline.for_recording(report, may_be_trial));
        self.weigh_against(baseline.as_ref(), report, roots, &[])
    }

    fn weigh_against(
        &self,
        baseline: Option<&Baseline>,
        report: &mut Report,
        roots: RootsSeen,
        left_out: &[LeftOut],
    ) -> Result<()> {
        report.strict = self.args.strict;
        if let Some(name) = &self.args.name {
            report.client.name.clone_from(name);
        }
        let was_broken = !report.errors.is_empty() || report.count(Verdict::Error) > 0;
        if !was_broken && !report.runs.iter().any(|run| run.verdict.is_judged()) {
            report.errors.push("nothing was judged: no run applied to the client and could be observed".to_owned());
        }
        if roots.never_listed() && !was_broken {
            let notice = "The client declared roots, but they were never listed, so no list was judged.";
            report.notices.insert(0, notice.to_owned());
            // A finding fails by itself, and a baseline can excuse it.
            if report.strict && !roots.has_refusal_finding {
                let mismatch = "roots were declared and never listed, which --strict does not let pass";
                report.mismatches.push(mismatch.to_owned());
            }
        }
        match (baseline, &self.args.baseline) {
            (Some(baseline), Some(path)) if self.args.update_baseline && report.errors.is_empty() => {
                let updated = baseline.updated(report, left_out);
                files::write_atomic(path, |file| file.write_all(updated.to_yaml().as_bytes()))?;
                updated.apply(report, left_out);
            }
            (Some(baseline), _) => baseline.apply(report, left_out),
            (None, _) => {}
        }
        Ok(())
    }

    /// Writes the files first, so that a closed stdout cannot cost them.
    pub fn publish(&self, mut report: Report, audit_default: Audit) -> Result<Status> {
        let written = write_reports(&self.args.outputs, std::slice::from_ref(&report));
        report.errors.extend(written.err().map(|error| format!("{error:#}")));
        let mut text = terminal::render(&report, audit(&self.args.outputs, audit_default), self.args.outputs.verbose);
        if std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
            text += &github::annotations(&report);
        }
        print(&text)?;
        Ok(status(&report))
    }
}

fn load_baseline(args: &Judging, library: &Library) -> Result<Option<Baseline>> {
    let Some(path) = &args.baseline else { return Ok(None) };
    if args.update_baseline && !path.exists() {
        return Ok(Some(Baseline::default()));
    }
    let own_rules = library.own_rules()?;
    let mut rules: Vec<(&str, &str)> = own_rules.iter().map(|id| (id.as_str(), id.as_str())).collect();
    for rule in rules::all() {
        for name in rule.ids() {
            rules.push((name, rule.id()));
        }
    }
    let served = crate::player::served::heading().id;
    let cases = library.ids().chain([RECORDING, TAPPED, &served]).collect();
    Baseline::load(path, &Ids { rules, cases }).map(Some)
}

pub fn status(report: &Report) -> Status {
    let mut findings = report.runs.iter().flat_map(|run| &run.findings);
    if !report.errors.is_empty() || report.count(Verdict::Error) > 0 {
        Status::Broken
    } else if !report.mismatches.is_empty() || findings.any(|finding| finding.fails(report.strict)) {
        Status::Failed
    } else {
        Status::Passed
    }
}

pub fn audit(outputs: &Outputs, default: Audit) -> Audit {
    if outputs.audit { Audit::Whole } else { default }
}

impl Outputs {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.json, &self.junit, &self.markdown, &self.html].into_iter().filter_map(|path| path.as_deref())
    }
}

/// Tries every file, even after one has failed.
pub fn write_reports(outputs: &Outputs, reports: &[Report]) -> Result<()> {
    let mut outcome = Ok(());
    if let Some(path) = &outputs.json {
        outcome = files::write_atomic(path, |file| {
            serde_json::to_writer_pretty(&mut *file, &reports[0])?;
            writeln!(file)
        });
    }
    let renderers = [
        (&outputs.junit, junit::render as fn(&[Report]) -> String),
        (&outputs.markdown, markdown::render),
        (&outputs.html, html::render),
    ];
    for (path, render) in renderers {
        let Some(path) = path else { continue };
        let written = files::write_atomic(path, |file| file.write_all(render(reports).as_bytes()));
        outcome = outcome.and(written);
    }
    outcome
}

fn published(directory: &Path) -> Result<Schemas> {
    let read = |revision: Revision| {
        let path = directory.join(revision.as_str()).join("schema.json");
        let document = serde_json::from_str(&files::read_text(&path)?)
            .with_context(|| format!("{} is not JSON", path.display()))?;
        Ok((revision, document))
    };
    let documents = Revision::ALL.into_iter().map(read).collect::<Result<_>>().context("--schema-dir")?;
    Schemas::published(documents).map_err(|cause| anyhow!("--schema-dir: {cause}"))
}
