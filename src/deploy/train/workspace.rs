//! Where training happens: a scratch folder, and processes that can change nothing outside it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use super::watcher::Watcher;
use crate::error::{Error, IoContext, Result};
use crate::files::{ScratchFolder, create_folder};
use crate::settings::TrainSettings;
use crate::{interrupt, platform, text};

const KEPT_BYTES: u64 = 256 * 1024;
const SHOWN_LINES: usize = 80;
const INTERRUPT_CHECK: Duration = Duration::from_millis(50);

/// Held while a JVM runs.
static RUNNING: Mutex<()> = Mutex::new(());

/// For a process that is about to exit: returns once no JVM runs, and none can start.
pub fn end_running() {
    std::mem::forget(RUNNING.lock());
}

pub struct Workspace<'a> {
    pub settings: &'a TrainSettings,
    folder: ScratchFolder,
    watcher: Watcher,
}

pub struct Outcome {
    /// The end of what was printed.
    pub output: String,
    /// How it failed, if it did.
    pub fault: Option<String>,
}

impl Outcome {
    pub fn or_fail(&self, task: &str, hint: impl FnOnce(&str) -> String) -> Result<()> {
        let Some(fault) = &self.fault else {
            return Ok(());
        };
        // Stack frames would push the messages out of sight.
        let lines = self
            .output
            .lines()
            .filter(|line| !line.starts_with("\tat "));
        let lines: Vec<_> = lines
            .map(|line| format!("\n  {}", line.replace('\t', "  ")))
            .collect();
        let shown = lines[lines.len().saturating_sub(SHOWN_LINES)..].concat();
        Err(Error::new(
            format!("{task} {fault}. Its output ends:{shown}"),
            hint(&self.output),
        ))
    }
}

impl<'a> Workspace<'a> {
    /// Neither the scratch folder nor `unfinished` outlives this process, however it ends.
    pub fn open(settings: &'a TrainSettings, unfinished: Option<&Path>) -> Result<Self> {
        let folder = ScratchFolder::create()?;
        let folders: Vec<_> = unfinished.into_iter().chain([folder.path()]).collect();
        let watcher = Watcher::start(&folders)?;
        let workspace = Self {
            settings,
            folder,
            watcher,
        };
        workspace.in_sandbox(|| ()).map(|()| workspace)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.path(name);
        create_folder(&path).writing(&path).map(|()| path)
    }

    /// Runs it within the time limit, and leaves none of its children.
    pub fn run(&self, mut command: Command) -> Result<Outcome> {
        let path = &self.path("output.log");
        let mut log = File::create(path)
            .and_then(|_| File::options().append(true).read(true).open(path))
            .writing(path)?;
        platform::in_own_group(&mut command)
            .env(platform::TEMPORARY_VARIABLE, self.folder("tmp")?)
            .stdout(log.try_clone().writing(path)?)
            .stderr(log.try_clone().writing(path)?);
        let program = PathBuf::from(command.get_program());
        let running = RUNNING.lock();
        let status = self
            .in_sandbox(move || command.spawn())?
            .and_then(|child| self.supervise(child));
        drop(running);
        // The signal's handler ends the process; this is no failure to report.
        interrupt::park_if_asked();
        let fault = match status {
            Ok(Some(status)) if status.success() => None,
            Ok(Some(status)) => Some(format!("failed ({status})")),
            Ok(None) => Some(format!(
                "did not end within {} seconds",
                self.settings.time_limit.as_secs()
            )),
            Err(cause) => Some(format!("cannot start `{}`: {cause}", program.display())),
        };
        let mut bytes = Vec::new();
        log.seek(SeekFrom::End(0))
            .and_then(|end| log.seek(SeekFrom::Start(end.saturating_sub(KEPT_BYTES))))
            .and_then(|_| log.take(KEPT_BYTES).read_to_end(&mut bytes))
            .reading(path)?;
        Ok(Outcome {
            output: text::lenient(&bytes).into_owned(),
            fault,
        })
    }

    /// `None` if it had to be killed.
    fn supervise(&self, mut child: Child) -> io::Result<Option<ExitStatus>> {
        self.watcher.guard(Some(child.id()));
        let (start, mut status) = (Instant::now(), Ok(None));
        while matches!(status, Ok(None))
            && start.elapsed() < self.settings.time_limit
            && !interrupt::is_asked()
        {
            status = child.wait_timeout(INTERRUPT_CHECK);
        }
        platform::kill_group(child.id());
        child.kill().and_then(|()| child.wait())?;
        self.watcher.guard(None);
        status
    }

    /// A thread cannot leave the sandbox again, so `job` gets one of its own.
    fn in_sandbox<T: Send>(&self, job: impl FnOnce() -> T + Send) -> Result<T> {
        if !self.settings.is_sandboxed {
            return Ok(job());
        }
        let job = || match platform::sandbox_this_thread(self.folder.path()) {
            Ok(()) => Ok(job()),
            Err(cause) => Err(Error::new(
                format!("The sandbox for training is not available here: {cause}"),
                "Train on Linux 5.13 or later, or add `--no-sandbox`, with which the application can reach servers and change files",
            )),
        };
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new()
                .spawn_scoped(scope, job)
                .map_err(Error::no_thread)?;
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
