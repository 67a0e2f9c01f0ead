//! What a host can find, write and reach. Each test aims only at its own files and listener.

use std::{
    net::TcpListener,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use rstest::rstest;
use serde_json::{Value, json};

use super::{
    LEGACY, PATIENCE,
    host::{recipe, sandbox_with},
};
use crate::support::{Finished, PROGRAM, Sandbox};

#[derive(Clone, Copy, PartialEq)]
enum System {
    AsItIs,
    /// The harness is in a user namespace in which no further namespace can be made, as in Docker.
    WithoutNamespaces,
}

/// A sandbox with a host that first runs `script`, and may write to `out/`.
fn host_doing(script: &str, changes: Value) -> Sandbox {
    let mut recipe = recipe(&format!("{script}\nexec \"$@\""));
    recipe["env"] = json!({"HERE": "{here}"});
    recipe["writable"] = json!(["out"]);
    recipe.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let sandbox = sandbox_with(&recipe);
    sandbox.write("out/seen", "");
    sandbox
}

/// Plays the plain call on both transports. `None` if this machine cannot be that system.
fn run(sandbox: &Sandbox, system: System) -> Option<Finished> {
    let words = format!("run --host host.yaml --case lifecycle/connect --revision {LEGACY}");
    let mut command = sandbox.command(&words);
    if system == System::WithoutNamespaces {
        let forbid = "echo 0 >/proc/sys/user/max_mnt_namespaces && exec \"$@\"";
        let unshare = || {
            let mut command = Command::new("unshare");
            command.args(["--map-root-user", "sh", "-c", forbid, "sh"]);
            command
        };
        unshare().arg("true").output().ok().filter(|output| output.status.success())?;
        command = unshare();
        command.arg(PROGRAM).args(words.split(' ')).current_dir(sandbox.path("")).env("TMPDIR", sandbox.path("tmp"));
    }
    let finished = sandbox.finish(&mut command);
    finished.expect(0, "2 pass");
    Some(finished)
}

fn is_open(finished: &Finished, what: &str) -> bool {
    finished.stdout.split_whitespace().collect::<Vec<_>>().join(" ").contains(what)
}

#[rstest]
fn a_host_finds_nothing_above_a_workspace_of_its_own(
    #[values(System::AsItIs, System::WithoutNamespaces)] system: System,
) {
    let script = r#"above=$PWD; pwd >>"$HERE/out/workspaces"; ls -A >>"$HERE/out/seen"; touch used
while [ "$above" != / ]; do above=$(dirname "$above"); cat "$above/mine.json" "$above/AGENTS.md" >>"$HERE/out/seen"; done"#;
    let sandbox = host_doing(script, json!({}));
    sandbox.write("tmp/mine.json", "foreign");
    sandbox.write("AGENTS.md", "foreign");
    let Some(_) = run(&sandbox, system) else { return };
    assert_eq!(sandbox.read("out/seen"), "");
    let workspaces = sandbox.read("out/workspaces");
    assert!(matches!(Vec::from_iter(workspaces.lines())[..], [one, other] if one != other), "{workspaces}");
}

#[rstest]
fn a_host_writes_only_in_its_own_directories_and_those_of_the_recipe(
    #[values(System::AsItIs, System::WithoutNamespaces)] system: System,
) {
    let script = r#"touch ~/a "$TMPDIR/a" a && echo own >>"$HERE/out/seen"
echo changed >"$HERE/notes"; rm "$HERE/notes"; touch "$HERE/new""#;
    let sandbox = host_doing(script, json!({}));
    sandbox.write("notes", "mine");
    let Some(finished) = run(&sandbox, system) else { return };
    assert_eq!(sandbox.read("out/seen"), "own\nown\n");
    let has_written = sandbox.path("new").exists();
    assert_eq!(has_written, is_open(&finished, "write wherever you can"), "{}", finished.stdout);
    assert!(has_written || sandbox.read("notes") == "mine");
}

#[rstest]
fn a_host_reaches_a_listener_that_is_not_the_harness_only_if_its_recipe_says_so(
    #[values(System::AsItIs, System::WithoutNamespaces)] system: System,
    #[values(false, true)] network: bool,
) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let (sender, connections) = std::sync::mpsc::channel();
    std::thread::spawn(move || listener.incoming().try_for_each(|_| sender.send(())));
    let sandbox = host_doing(&format!("\"$1\" relay {address} token"), json!({"network": network}));
    let Some(finished) = run(&sandbox, system) else { return };
    let may_reach = network || is_open(&finished, "reach the network");
    assert_eq!(connections.try_recv().is_ok(), may_reach, "{}", finished.stdout);
    assert!(network || system == System::AsItIs || is_open(&finished, "cannot fully confine the host"));
}

#[test]
fn a_writable_path_that_does_not_exist_is_named() {
    host_doing("", json!({"writable": ["logs"]}))
        .run("run --host host.yaml")
        .expect(2, "the recipe's `writable` names");
}

#[rstest]
fn nothing_is_left_behind(#[values(true, false)] is_interrupted: bool) {
    // It locks a directory, and leaves a process of another session that goes on writing in its home.
    let script = r#"mkdir -p ~/locked/below; chmod 0 ~/locked
setsid sh -c 'while :; do mkdir -p ~/again/$$; sleep 0.01; done' >/dev/null 2>&1 &
echo started >"$HERE/out/seen"; sleep 60"#;
    let sandbox = host_doing(script, json!({"version": []}));
    let limit = if is_interrupted { "60s" } else { "1s" };
    let mut command =
        sandbox.command(&format!("run --host host.yaml --case lifecycle/connect --startup-timeout {limit}"));
    let mut harness = command.stdout(Stdio::null()).spawn().unwrap();
    if is_interrupted {
        let deadline = Instant::now() + PATIENCE;
        while sandbox.read("out/seen").is_empty() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(20));
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", harness.id())]).status().unwrap();
    }
    assert_eq!(harness.wait().unwrap().code(), Some(2));
    assert_eq!(sandbox.read("out/seen"), "started\n");
    assert_eq!(sandbox.path("tmp").read_dir().unwrap().count(), 0);
}
