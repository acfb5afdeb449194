//! Why a request failed, and whether and when to make it again.

use std::time::Duration;

use crate::error::Error;

const PAUSES: [Duration; 4] = [
    Duration::from_millis(200),
    Duration::from_millis(600),
    Duration::from_secs(2),
    Duration::from_secs(5),
];
/// The most that `Retry-After` can make of one pause.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub type Attempt<T> = Result<T, Fault>;

pub enum Fault {
    /// One that is already in words, such as a full disk.
    Local(Error),
    Connection {
        server: String,
        cause: ureq::Error,
    },
    Refused(Refusal),
    /// What is wrong with an answer.
    Invalid(&'static str),
    /// This other server asks for a login.
    LoginElsewhere(String),
    /// This token service would get the login without TLS.
    LoginInClear(String),
}

pub struct Refusal {
    pub by_token_service: bool,
    pub status: u16,
    /// The server's codes and messages as they came, so not fit to be printed.
    pub words: String,
    pub retry_after: Option<Duration>,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Local(error)
    }
}

impl Fault {
    pub fn connection(server: &str, cause: ureq::Error) -> Self {
        let cause = match cause {
            // The file that is being uploaded can fail too.
            ureq::Error::Io(cause) => match cause.downcast() {
                Ok(error) => return Self::Local(error),
                Err(cause) => ureq::Error::Io(cause),
            },
            other => other,
        };
        let server = server.to_owned();
        Self::Connection { server, cause }
    }

    pub fn status(&self) -> Option<u16> {
        match self {
            Self::Refused(refusal) => Some(refusal.status),
            _ => None,
        }
    }

    pub fn tls(&self) -> Option<&rustls::Error> {
        match self {
            Self::Connection {
                cause: ureq::Error::Io(cause),
                ..
            } => cause.get_ref()?.downcast_ref(),
            _ => None,
        }
    }

    pub fn is_transient(&self) -> bool {
        match self {
            Self::Connection { .. } => {
                matches!(self.tls(), None | Some(rustls::Error::DecryptError))
            }
            _ => matches!(self.status(), Some(408 | 429 | 500..)),
        }
    }

    /// How long to wait after the try with this index, if another is worth making.
    fn pause(&self, index: usize) -> Option<Duration> {
        let usual = *PAUSES.get(index).filter(|_| self.is_transient())?;
        let Self::Refused(Refusal {
            retry_after: Some(asked),
            ..
        }) = *self
        else {
            return Some(usual);
        };
        let all_that_remain = LONGEST_PAUSE * (PAUSES.len() - index) as u32;
        (asked <= all_that_remain).then(|| asked.clamp(usual, LONGEST_PAUSE))
    }
}

pub fn with_retries<T>(mut attempt: impl FnMut() -> Attempt<T>) -> Attempt<T> {
    let mut index = 0;
    loop {
        match attempt() {
            Ok(answer) => return Ok(answer),
            Err(fault) => std::thread::sleep(fault.pause(index).ok_or(fault)?),
        }
        index += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_lengthens_a_pause_within_bounds() {
        let pause = |seconds, index| {
            let fault = Fault::Refused(Refusal {
                by_token_service: false,
                status: 429,
                words: String::new(),
                retry_after: Some(Duration::from_secs(seconds)),
            });
            fault.pause(index).map(|pause| pause.as_secs())
        };
        assert_eq!(pause(0, 2), Some(2));
        assert_eq!(pause(30, 0), Some(30));
        assert_eq!(pause(200, 0), Some(60));
        assert_eq!(pause(200, 1), None);
        assert_eq!(pause(1, 4), None);
    }
}
