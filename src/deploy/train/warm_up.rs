//! Sends requests to the application in training, which cannot send any itself.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::listener::Listener;
use super::workspace::{Outcome, Workspace};
use crate::error::{Error, Result};

/// Some classes load only when a request comes again, as a cache is filled or a call is inlined.
const ROUNDS: usize = 3;
/// With no page named, one that is missing still takes a request through the whole server.
const ANY_PAGE: &str = "/bootpack-training";
const POLL: Duration = Duration::from_millis(20);

/// Also returns notes on the pages, which count only if the run succeeded.
pub fn run_with_requests(
    mut command: Command,
    listener: &Listener,
    workspace: &Workspace,
) -> Result<(Outcome, Result<Vec<String>>)> {
    let (input, until_closed) = std::io::pipe().map_err(Error::no_thread)?;
    command.stdin(input);
    let has_ended = AtomicBool::new(false);
    let settings = workspace.settings;
    let is_wanted = !settings.warm_up.is_empty();
    let pages = if is_wanted {
        settings.warm_up.clone()
    } else {
        vec![ANY_PAGE.to_owned()]
    };
    let client = || {
        let _ends_the_run = until_closed;
        while !has_ended.load(Ordering::Relaxed) {
            match listener.answer("port").map(|port| port.parse()) {
                Some(Ok(port)) => return request_all(port, &pages, settings.time_limit),
                Some(Err(_)) => break,
                None => std::thread::sleep(POLL),
            }
        }
        Err(Error::new(
            "The application started no web server, so it cannot serve `--warm-up`",
            "Leave that option out",
        ))
    };
    std::thread::scope(|scope| {
        let client = std::thread::Builder::new()
            .spawn_scoped(scope, client)
            .map_err(Error::no_thread)?;
        let outcome = workspace.run(command);
        has_ended.store(true, Ordering::Relaxed);
        let notes = client
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok((outcome?, if is_wanted { notes } else { Ok(Vec::new()) }))
    })
}

fn request_all(port: u16, pages: &[String], limit: Duration) -> Result<Vec<String>> {
    let agent: ureq::Agent = ureq::Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_global(Some(limit))
        .build()
        .into();
    let mut notes = Vec::new();
    for (round, path) in (0..ROUNDS).flat_map(|round| pages.iter().map(move |path| (round, path))) {
        let status = agent
            .get(format!("http://127.0.0.1:{port}{path}"))
            .call()
            .and_then(|mut answer| {
                // A stream of events has no end.
                if answer.body().mime_type() != Some("text/event-stream") {
                    std::io::copy(&mut answer.body_mut().as_reader(), &mut std::io::sink())?;
                }
                Ok(answer.status())
            });
        let status = status.map_err(|cause| {
            Error::new(
                format!("The application did not serve `--warm-up {path}`: {cause}"),
                "Name a page that it serves over plain HTTP",
            )
        })?;
        if round == 0 && !status.is_success() {
            notes.push(format!(
                "`{path}` was answered with {status}, so the cache may lack what that page needs"
            ));
        }
    }
    Ok(notes)
}
