//! The shell command that a report gives for repeating a run.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::args::{Judging, Like, Tested};
use crate::{
    engine::Settings,
    outcome::{Report, Severity},
    platform,
};

/// The command that repeats one run, with only the options that bear on its verdict.
pub struct RepeatCommand {
    program: String,
    /// What follows the options that name the run.
    rest: String,
}

impl RepeatCommand {
    pub fn new(args: &Tested, like: &Like, cases: &[PathBuf], judging: &Judging, timeout: Duration) -> RepeatCommand {
        let mut words: Vec<_> = like.profiles.iter().flat_map(|name| ["--like".to_owned(), name.clone()]).collect();
        let directories = [
            ("--cases", cases),
            ("--allow-root", judging.allow_roots.as_slice()),
            ("--schema-dir", judging.schema_dir.as_slice()),
        ];
        for (option, directories) in directories {
            for directory in directories {
                words.extend([option.to_owned(), directory.to_string_lossy().into_owned()]);
            }
        }
        let times = [
            ("--timeout", timeout, Settings::TIMEOUT),
            ("--startup-timeout", args.startup_timeout, Settings::STARTUP_TIMEOUT),
        ];
        for (option, time, default) in times {
            // A host has other defaults.
            if time != default || args.host.is_some() {
                words.extend([option.to_owned(), humantime::format_duration(time).to_string()]);
            }
        }
        words.extend(args.without.iter().flat_map(|feature| ["--without".to_owned(), feature.clone()]));
        if args.launch {
            words.push("--launch".to_owned());
        }
        words.extend(args.proxy.iter().map(|serves| format!("--proxy={serves}")));
        words.push(match args.reference.as_deref() {
            None if let Some(host) = &args.host => format!("--host={host}"),
            None => "--".to_owned(),
            Some("") => "--reference".to_owned(),
            Some(variant) => format!("--reference={variant}"),
        });
        let options = platform::shell_command(words.iter().map(String::as_str));
        let typed = std::env::args_os().next().and_then(|program| program.into_string().ok());
        let typed = typed.filter(|program| !Path::new(program).is_absolute());
        RepeatCommand {
            program: typed.unwrap_or_else(|| "mcp-proctor".to_owned()),
            rest: format!("{options} {}", args.secrets().command()).trim_end().to_owned(),
        }
    }

    /// Gives the command to each run that a report may show as an example. One that differs from its snapshot in
    /// `snapshots` is compared with it again.
    pub fn add_to(&self, report: &mut Report, snapshots: Option<&Path>) {
        let snapshots = snapshots.map(Path::to_string_lossy);
        for (position, run) in report.runs.iter_mut().enumerate() {
            let has_finding = run.findings.iter().any(|finding| finding.verdict > Severity::Note);
            let differs = report.differences.iter().any(|difference| difference.runs.first() == Some(&position));
            if !has_finding && !differs && !run.is_flaky() {
                continue;
            }
            let glob = globset::escape(&run.case);
            let mut words = vec![self.program.as_str(), "run", "--case", &glob];
            words.extend(["--revision", run.revision.as_str(), "--transport", run.transport.as_str()]);
            if differs && let Some(directory) = &snapshots {
                words.extend(["--snapshots", directory]);
            }
            if run.is_flaky() {
                words.extend(["--repeat", "10"]);
            }
            run.repeat = Some(format!("{} {}", platform::shell_command(words), self.rest));
        }
    }
}
