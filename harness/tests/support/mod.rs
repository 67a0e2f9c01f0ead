//! Running the program in a directory of its own.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_mcp-proctor");

/// A working directory, which also holds the program's temporary files.
pub struct Sandbox(TempDir);

pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    /// What `--json result.json` wrote, or null.
    pub json: Value,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(TempDir::new().unwrap());
        std::fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The program with `words`, which are split at spaces, as it runs outside CI.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(words.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command
            .env("TMPDIR", self.path("tmp"))
            .env_remove("CI")
            .env_remove("GITHUB_ACTIONS")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, words: &str) -> Finished {
        self.finish(&mut self.command(words))
    }

    pub fn finish(&self, command: &mut Command) -> Finished {
        let _ = std::fs::remove_file(self.path("result.json"));
        self.collect(command.output().unwrap())
    }

    /// Checks that the transcripts in `saved` give the runs of `live`, and gives their verdicts.
    #[track_caller]
    pub fn assert_transcripts_give(&self, live: &Finished) -> BTreeSet<String> {
        let judgements = |finished: &Finished| -> BTreeSet<String> {
            let finding = |finding: &Value| json!([finding["rule"], finding["verdict"], finding["message"]]);
            let judgement = |run: &Value| {
                let findings: Vec<_> = run["findings"].as_array().unwrap().iter().map(finding).collect();
                json!([
                    run["case"],
                    run["revision"],
                    run["transport"],
                    run["verdict"],
                    run["reason"],
                    run["kept"],
                    findings
                ])
            };
            finished.runs().iter().map(|run| judgement(run).to_string()).collect()
        };
        assert_eq!(judgements(&self.run("check saved --json result.json")), judgements(live));
        live.verdicts().into_iter().map(String::from).collect()
    }

    pub fn collect(&self, output: Output) -> Finished {
        let json = std::fs::read(self.path("result.json"))
            .map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap());
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Finished {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
            json,
        }
    }
}

impl Finished {
    pub fn output(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    /// Checks the exit status, and that the output holds `text`.
    #[track_caller]
    pub fn expect(&self, status: i32, text: &str) -> &Finished {
        let output = self.output();
        assert!(
            self.status == status && output.contains(text),
            "expected {status} and {text:?}, got {}:\n{output}",
            self.status
        );
        self
    }

    pub fn runs(&self) -> &[Value] {
        self.json["runs"].as_array().unwrap_or_else(|| panic!("no result was written:\n{}", self.output()))
    }

    pub fn findings(&self) -> impl Iterator<Item = &Value> {
        self.runs().iter().flat_map(|run| run["findings"].as_array().unwrap())
    }

    /// The rules with a warning or a failure.
    pub fn broken_rules(&self) -> BTreeSet<&str> {
        self.findings()
            .filter(|finding| finding["verdict"] != "note")
            .map(|finding| finding["rule"].as_str().unwrap())
            .collect()
    }

    pub fn verdicts(&self) -> BTreeSet<&str> {
        self.runs().iter().map(|run| run["verdict"].as_str().unwrap()).collect()
    }
}

/// A path in this repository.
pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Calls `test` for each item on a few threads, since these tests mostly wait, and fails with all that went wrong.
pub fn for_each<T: Sync>(items: &[T], threads: usize, test: impl Fn(&T) -> Result<(), String> + Sync) {
    let next = std::sync::atomic::AtomicUsize::new(0);
    let work = || {
        std::iter::from_fn(|| items.get(next.fetch_add(1, std::sync::atomic::Ordering::Relaxed)))
            .filter_map(|item| test(item).err())
            .collect()
    };
    let failures: Vec<String> = std::thread::scope(|scope| {
        let workers: Vec<std::thread::ScopedJoinHandle<Vec<String>>> =
            (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert!(failures.is_empty(), "{} of {} went wrong:\n\n{}", failures.len(), items.len(), failures.join("\n\n"));
}

#[cfg(unix)]
pub fn signal(name: &str, pid: &str) -> bool {
    let script = format!("kill -s {name} {pid}");
    Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap().success()
}

#[cfg(unix)]
#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let held = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        holds()
    });
    assert!(held, "waited in vain until {what}");
}
