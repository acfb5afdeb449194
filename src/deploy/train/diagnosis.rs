//! Says what a failed training run lacked, from what it printed.

/// Libraries log failures that they survive, so only what follows one of these counts.
const FATAL: [&str; 3] = [
    "Application run failed",
    "APPLICATION FAILED TO START",
    "Exception in thread \"main\"",
];
const NO_CONNECTION: [&str; 5] = [
    "Network is unreachable",
    "UnknownHostException",
    "Connection refused",
    "ConnectException",
    "No resolvable bootstrap urls",
];
const NO_WRITING: [&str; 2] = ["Permission denied", "AccessDeniedException"];
const CONFIGURATION_SERVER: &str = "the configuration server";
/// A word of its exceptions, and its name.
const SERVICES: [(&str, &str); 12] = [
    ("ConfigClient", CONFIGURATION_SERVER),
    ("Vault", "Vault"),
    ("consul", "Consul"),
    ("org.postgresql", "PostgreSQL"),
    ("com.mysql", "MySQL"),
    ("org.mariadb", "MariaDB"),
    ("com.mongodb", "MongoDB"),
    ("redis", "Redis"),
    ("kafka", "Kafka"),
    ("amqp", "RabbitMQ"),
    ("com.datastax", "Cassandra"),
    ("elastic", "Elasticsearch"),
];

/// `stand_ins` names the databases that were only pretended.
pub fn hint(output: &str, is_sandboxed: bool, stand_ins: Option<&str>) -> String {
    let start = FATAL.iter().filter_map(|mark| output.find(mark)).min();
    let fatal = &output[start.unwrap_or(0)..];
    let has = |words: &[&str]| words.iter().any(|word| fatal.contains(word));
    let with_services = "add `--no-sandbox` to train against real services";
    if has(&NO_CONNECTION) {
        let need = connection(fatal);
        let without = if need.contains(CONFIGURATION_SERVER) {
            "Begin its `spring.config.import` with `optional:`"
        } else {
            "Pass what lets it start without one after `--`, such as a profile or `--spring.main.lazy-initialization=true`"
        };
        return if is_sandboxed {
            format!("{need}, which the sandbox forbids. {without}, or {with_services}")
        } else {
            format!("{need}. {without}, or start that server")
        };
    } else if is_sandboxed
        && let Some(line) = fatal
            .lines()
            .rfind(|line| NO_WRITING.iter().any(|word| line.contains(word)))
    {
        let path = line
            .split_whitespace()
            .find(|word| word.starts_with('/'))
            .unwrap_or("a file");
        return format!(
            "It tried to write {path}, which the sandbox forbids. Pass a relative path in its place after `--`, or add `--no-sandbox`"
        );
    }
    let general = "Give it what it needs to start, in arguments after `--`";
    match stand_ins {
        Some(names) => {
            format!("An empty database stood in for {names}. {general}, or {with_services}")
        }
        None => format!(
            "{general}. An application without Spring must end by itself; `--timeout` allows more time"
        ),
    }
}

/// Who wanted to reach what, as a clause.
fn connection(fatal: &str) -> String {
    let faults: Vec<_> = fatal
        .lines()
        .filter(|line| line.contains("Exception") && !line.starts_with("\tat "))
        .collect();
    let service = SERVICES
        .iter()
        .find(|(word, _)| faults.iter().any(|line| line.contains(word)));
    let bean = faults
        .iter()
        .rev()
        .find_map(|line| line.rsplit_once("bean with name '")?.1.split('\'').next());
    let caller = || {
        let mut frames = fatal.lines().filter_map(|line| line.strip_prefix("\tat "));
        frames.find(|frame| !frame.starts_with("java.") && !frame.starts_with("jdk."))
    };
    let who = match (bean, caller()) {
        (Some(bean), _) => format!("The bean `{bean}`"),
        (None, Some(frame)) if service.is_none() => format!("`{frame}`"),
        _ => "The application".to_owned(),
    };
    let what = service.map_or("a server", |(_, name)| name);
    let place = faults.iter().rev().find_map(|line| address(line));
    let place = place.map_or(String::new(), |address| format!(" at {address}"));
    format!("{who} needs a connection to {what}{place}")
}

fn address(line: &str) -> Option<&str> {
    if let Some((_, rest)) = line.rsplit_once("UnknownHostException: ") {
        return rest
            .split([':', ' '])
            .next()
            .filter(|host| !matches!(*host, "" | "Failed"));
    }
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || ".-_:".contains(letter);
    let words = line
        .split(|letter| !is_part(letter))
        .map(|word| word.trim_end_matches(['.', ':']));
    words.into_iter().find(|word| {
        let parts = word.split_once(':');
        parts.is_some_and(|(host, port)| {
            !host.is_empty() && !host.ends_with(".java") && port.parse::<u16>().is_ok()
        })
    })
}
