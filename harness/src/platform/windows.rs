//! Windows, which has no signals to pass on and ends a tree only by force.

use std::{
    io,
    os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle},
    path::{Path, PathBuf},
    process::ExitStatus,
    ptr,
};

use tokio::{
    process::{Child, Command},
    signal::windows,
};
use windows_sys::Win32::{
    Foundation::{FALSE, HANDLE, INVALID_HANDLE_VALUE},
    System::{
        Diagnostics::ToolHelp::{
            CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
        },
        JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
            JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
            TerminateJobObject,
        },
        Threading::{
            CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, OpenThread, PROCESS_TERMINATE, ResumeThread,
            THREAD_SUSPEND_RESUME, TerminateProcess,
        },
    },
};

/// The exit status of a process that was ended by force.
const KILLED: u32 = 1;

/// Finds `npx.cmd` for `npx`, as a shell would. The standard library looks only for `.exe`.
pub fn command(program: &str) -> Command {
    let directories: Vec<_> = std::env::var_os("PATH").iter().flat_map(std::env::split_paths).collect();
    let mut candidates = directories
        .iter()
        .flat_map(|directory| ["exe", "cmd", "bat"].map(|end| directory.join(format!("{program}.{end}"))));
    Command::new(candidates.find(|path| path.is_file()).unwrap_or_else(|| program.into()))
}

/// A process with all its descendants, which are a job object here. They end when this is dropped or the harness dies.
pub struct ProcessTree(OwnedHandle);

impl ProcessTree {
    /// Starts a tree that can be ended as a whole, and that the console's Ctrl-C does not reach.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, ProcessTree)> {
        let tree = ProcessTree::new()?;
        // It is suspended until it is in the job, so that it cannot start a process outside.
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED).spawn()?;
        if let Err(error) = tree.add_and_resume(&child) {
            let _ = child.start_kill();
            return Err(error);
        }
        Ok((child, tree))
    }

    fn new() -> io::Result<ProcessTree> {
        // SAFETY: both arguments may be null, and the new handle has no other owner.
        let job = unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null()))? };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the handle is open, and `limits` has the type that the class calls for.
        succeeded(unsafe { SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size) })?;
        Ok(ProcessTree(job))
    }

    fn add_and_resume(&self, child: &Child) -> io::Result<()> {
        let (process, pid) = child.raw_handle().zip(child.id()).expect("a process that was just spawned");
        // SAFETY: both handles are open.
        succeeded(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })?;
        resume(pid)
    }

    pub fn terminate(&self) {
        self.kill();
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), KILLED) };
    }
}

/// Resumes a process that was started suspended. The standard library does not give the handle of its thread.
fn resume(pid: u32) -> io::Result<()> {
    // SAFETY: the new handle has no other owner.
    let snapshot = unsafe { owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))? };
    let mut entry = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..THREADENTRY32::default() };
    // SAFETY: the handle is open, and `dwSize` is set.
    succeeded(unsafe { Thread32First(snapshot.as_raw_handle(), &mut entry) })?;
    while entry.th32OwnerProcessID != pid {
        // SAFETY: as above.
        succeeded(unsafe { Thread32Next(snapshot.as_raw_handle(), &mut entry) })?;
    }
    // SAFETY: the new handle has no other owner.
    let thread = unsafe { owned(OpenThread(THREAD_SUSPEND_RESUME, FALSE, entry.th32ThreadID))? };
    // SAFETY: the handle is open.
    match unsafe { ResumeThread(thread.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// # Safety
///
/// `handle` is what a call that opens a handle has just returned, and nothing else will close it.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Ends a child. Its id cannot have been reused, as long as the caller still holds the child.
pub fn terminate(pid: u32) {
    // SAFETY: the new handle has no other owner.
    if let Ok(process) = unsafe { owned(OpenProcess(PROCESS_TERMINATE, FALSE, pid)) } {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(process.as_raw_handle(), KILLED) };
    }
}

/// The console gives Ctrl-C to the child as well.
pub fn forward(_signal: i32, _pid: u32) {}

/// Nothing to do here, since no descendant can leave its job.
pub struct Orphanage(());

impl Orphanage {
    pub fn open() -> Orphanage {
        Orphanage(())
    }
}

pub fn share_fate(_command: &mut Command) {}

/// The standard streams stay open until the process ends.
pub fn close_stdin() {}

pub fn close_stdout() {}

pub struct Signals(windows::CtrlC);

impl Signals {
    pub fn ending() -> io::Result<Signals> {
        windows::ctrl_c().map(Signals)
    }

    pub fn all() -> io::Result<Signals> {
        Signals::ending()
    }

    pub async fn next(&mut self) -> i32 {
        self.0.recv().await;
        2
    }
}

pub fn on_ending_signal(_handle: impl Fn() + Send + 'static) {}

pub fn describe_exit(status: ExitStatus) -> String {
    format!("exited with status {}", status.code().unwrap_or(1))
}

pub fn exit_like(status: ExitStatus) -> ! {
    std::process::exit(status.code().unwrap_or(1))
}

pub fn write_launcher(stem: &Path, words: &[&str]) -> io::Result<PathBuf> {
    write_script(stem, "", words, "")
}

/// Writes a program that starts this command with its own first argument, and returns at once. It adds a line to
/// the file with its own name and `.opened`.
pub fn write_opener(stem: &Path, words: &[&str]) -> io::Result<PathBuf> {
    write_script(stem, r#"echo.>>"%~f0.opened" & start "" /b "#, words, r#" "%~1""#)
}

fn write_script(stem: &Path, before: &str, words: &[&str], after: &str) -> io::Result<PathBuf> {
    let path = stem.with_extension("cmd");
    let command = super::shell_command(words.iter().copied()).replace('%', "%%");
    std::fs::write(&path, format!("@{before}{command}{after}\r\n"))?;
    Ok(path)
}

/// Without the `\\?\` that `canonicalize` adds, which no client would put into a URI.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    Ok(real.to_str().and_then(|text| text.strip_prefix(r"\\?\")).map_or(real.clone(), PathBuf::from))
}

pub fn is_legal_name(name: &str) -> bool {
    !name.contains(['?', '*', '"', '<', '>', '|']) && !name.ends_with([' ', '.'])
}

pub(super) fn quote(word: &str) -> String {
    format!("\"{}\"", word.replace('"', "\"\""))
}

/// Whether writing to this path would write to this process's stdout. No path names a pipe that was inherited.
pub fn is_stdout(_path: &Path) -> bool {
    false
}
