//! A server on loopback that stands before a registry, and answers some requests itself.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

pub enum Answer {
    Forward,
    /// Adds this header, and forwards.
    ForwardWith(String),
    /// The status and any headers, and the body.
    Reply(String, String),
    HangUp,
    /// Forwards, and hangs up before the answer's last bytes.
    CutShort,
}

impl Answer {
    pub fn status(code: u16) -> Self {
        Self::Reply(format!("{code} Test"), String::new())
    }

    pub fn location(code: u16, url: &str) -> Self {
        Self::Reply(format!("{code} Test\r\nLocation: {url}"), String::new())
    }
}

pub struct Proxy {
    pub host: String,
    heads: Arc<Mutex<Vec<String>>>,
}

impl Proxy {
    pub fn before(registry: &str, rule: impl FnMut(&str) -> Answer + Send + 'static) -> Self {
        Self::on("127.0.0.1", registry, rule)
    }

    /// The rule sees each request's line and headers.
    pub fn on(
        address: &str,
        registry: &str,
        mut rule: impl FnMut(&str) -> Answer + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind((address, 0)).unwrap();
        let host = listener.local_addr().unwrap().to_string();
        let heads = Arc::new(Mutex::new(Vec::new()));
        let (registry, log) = (registry.to_owned(), Arc::clone(&heads));
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                // A client may go away at any time.
                let _ = serve(&client, &registry, |head| {
                    log.lock().unwrap().push(head.to_owned());
                    rule(head)
                });
            }
        });
        Self { host, heads }
    }

    pub fn image(&self, name: &str) -> String {
        format!("docker://{}/{name}", self.host)
    }

    /// How many requests had this text in their line or headers.
    pub fn count(&self, text: &str) -> usize {
        let heads = self.heads.lock().unwrap();
        heads.iter().filter(|head| head.contains(text)).count()
    }
}

pub fn target(head: &str) -> &str {
    head.split(' ').nth(1).unwrap()
}

fn serve(
    mut client: &TcpStream,
    registry: &str,
    rule: impl FnOnce(&str) -> Answer,
) -> io::Result<()> {
    let mut reader = BufReader::new(client);
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        if reader.read_line(&mut head)? == 0 {
            return Ok(());
        }
    }
    head.truncate(head.len() - 2);
    let length = head
        .lines()
        .find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body)?;
    let forward = |header: &str| {
        let mut server = TcpStream::connect(registry)?;
        write!(server, "{head}{header}Connection: close\r\n\r\n")?;
        server.write_all(&body)?;
        let mut answer = Vec::new();
        server.read_to_end(&mut answer).map(|_| answer)
    };
    match rule(&head) {
        Answer::Forward => client.write_all(&forward("")?),
        Answer::ForwardWith(header) => client.write_all(&forward(&format!("{header}\r\n"))?),
        Answer::Reply(start, body) => write!(
            client,
            "HTTP/1.1 {start}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        ),
        Answer::HangUp => Ok(()),
        Answer::CutShort => forward("").and_then(|all| client.write_all(&all[..all.len() - 9])),
    }
}
