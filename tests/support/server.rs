//! A web application that runs on loopback until it is dropped.

use std::process::Command;
use std::time::Duration;

use super::process::Process;

pub struct Server {
    process: Process,
    port: u16,
}

impl Server {
    /// Starts the command and waits for it to print `Listening on port N`.
    pub fn start(command: &mut Command) -> Self {
        let mut process = Process::start(command);
        let port = process.wait_for("a port", |process| {
            let exit = process.exit_status();
            let outcome = process.outcome(exit.and_then(|status| status.code()));
            assert!(exit.is_none(), "the server stopped: {outcome}");
            let (_, rest) = outcome.stdout.split_once("Listening on port ")?;
            Some(rest.split_once('\n')?.0.trim().parse().unwrap())
        });
        Self { process, port }
    }

    /// What the application has printed so far.
    pub fn stdout(&self) -> String {
        self.process.outcome(None).stdout
    }

    /// The body of a successful response.
    #[track_caller]
    pub fn get(&self, path: &str) -> String {
        ureq::get(format!("http://127.0.0.1:{}{path}", self.port))
            .config()
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(60)))
            .build()
            .call()
            .and_then(|mut response| response.body_mut().read_to_string())
            .unwrap_or_else(|error| panic!("GET {path}: {error}\n{}", self.process.outcome(None)))
    }
}
