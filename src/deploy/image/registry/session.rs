//! Keeps the requests to one repository logged in, from any number of threads.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::address::{self, Address};
use super::answer::Answer;
use super::challenge::{Challenge, TokenService};
use super::credentials::{Credentials, Login};
use super::fault::{Attempt, Fault};
use super::http::{Http, Request};
use super::token::{self, Token};
use crate::settings::{ImageName, Network};

/// Of one request. The token that another thread has fetched in between may be refused too.
const MAX_RENEWALS: usize = 2;

pub struct Session {
    http: Http,
    /// `/v2/`
    pub root: Address,
    name: ImageName,
    scope: String,
    /// Looked up when the registry first asks, since a helper can be slow or prompt the user.
    credentials: OnceLock<Credentials>,
    /// Locked while a token is fetched, so that all threads get that one.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    challenge: Option<Challenge>,
    /// Those that are of use but not needed, such as the base's.
    more_scopes: Vec<String>,
    grant: Option<Grant>,
    /// Tells one grant from the next, even if their text is the same.
    grants_made: u64,
    tokens: Vec<String>,
}

struct Grant {
    header: String,
    asked_at: Instant,
    good_for: Duration,
}

impl Session {
    pub fn new(
        http: Http,
        root: Address,
        challenge: Option<Challenge>,
        name: &ImageName,
        scope: String,
        more_scopes: Vec<String>,
    ) -> Self {
        Self {
            http,
            root,
            name: name.clone(),
            scope,
            credentials: OnceLock::new(),
            state: Mutex::new(State {
                challenge,
                more_scopes,
                ..State::default()
            }),
        }
    }

    /// Any status is an answer, a 401 that a new token did not cure too.
    pub fn send(&self, request: &Request) -> Attempt<Answer> {
        let mut renewals = 0;
        loop {
            let (header, grant) = if request.address.has_origin_of(&self.root) {
                self.authorization()?
            } else {
                (None, 0)
            };
            let answer = self.http.send(request, header.as_deref())?;
            if answer.status() != 401 {
                return Ok(answer);
            }
            if !answer.address.has_origin_of(&self.root) {
                return Err(Fault::LoginElsewhere(answer.address.server().to_owned()));
            }
            if renewals == MAX_RENEWALS || !self.take_refusal(answer.challenge(), grant) {
                return Ok(answer);
            }
            answer.discard();
            renewals += 1;
        }
    }

    /// `None` until the registry has asked for a login.
    pub fn credentials(&self) -> Option<&Credentials> {
        self.credentials.get()
    }

    /// All that a server could quote back, in every form in which it was sent.
    pub fn secrets(&self) -> Vec<String> {
        let mut secrets = self.state().tokens.clone();
        if let Some(login) = self.credentials().and_then(|found| found.login.as_ref()) {
            secrets.extend(login.encoded());
            secrets.extend([address::escape(login.secret()), login.secret().to_owned()]);
        }
        secrets
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn login(&self) -> Option<&Login> {
        let files = &self.http.network().auth_files;
        let found = self
            .credentials
            .get_or_init(|| Credentials::find(&self.name, files));
        found.login.as_ref()
    }

    /// The header for the next request, and the number of its grant.
    fn authorization(&self) -> Attempt<(Option<String>, u64)> {
        let mut state = self.state();
        let is_spent = |grant: &Grant| grant.asked_at.elapsed() >= grant.good_for;
        if state.grant.as_ref().is_none_or(is_spent) {
            let asked_at = Instant::now();
            let made = match state.challenge.clone() {
                None => None,
                Some(Challenge::Basic) => {
                    let login = self.login().and_then(Login::encoded);
                    login.map(|login| (format!("Basic {login}"), Duration::MAX))
                }
                Some(Challenge::Bearer(service)) => {
                    let Token { text, lifetime } = self.token(&service, &mut state.more_scopes)?;
                    let header = format!("Bearer {text}");
                    state.tokens.push(text);
                    // An upload that meets an expired token has to be sent again.
                    Some((header, lifetime / 4 * 3))
                }
            };
            state.grants_made += u64::from(made.is_some());
            state.grant = made.map(|(header, good_for)| Grant {
                header,
                asked_at,
                good_for,
            });
        }
        let header = state.grant.as_ref().map(|grant| grant.header.clone());
        Ok((header, state.grants_made))
    }

    /// Says whether the request is worth sending again.
    fn take_refusal(&self, challenge: Option<Challenge>, refused_grant: u64) -> bool {
        let mut state = self.state();
        if state.grants_made != refused_grant {
            return true;
        }
        let challenge = challenge.or(state.challenge.clone());
        let is_worth_it = match &challenge {
            Some(Challenge::Bearer(_)) => true,
            Some(Challenge::Basic) => state.grant.is_none() && self.login().is_some(),
            None => false,
        };
        if is_worth_it {
            (state.challenge, state.grant) = (challenge, None);
        }
        is_worth_it
    }

    fn token(&self, service: &TokenService, more_scopes: &mut Vec<String>) -> Attempt<Token> {
        let realm = self.root.join(&service.realm);
        let realm = realm.ok_or(Fault::Invalid("it names no usable token service"))?;
        let login = self.login();
        let is_private = realm.is_tls()
            || Network::is_loopback(realm.host())
            || self.http.network().is_plain_http(realm.server());
        if login.is_some() && self.root.is_tls() && !is_private {
            return Err(Fault::LoginInClear(realm.server().to_owned()));
        }
        let fetch = |more: &[String]| {
            let mut scopes = vec![self.scope.clone()];
            for scope in more {
                if !scopes.contains(scope) {
                    scopes.push(scope.clone());
                }
            }
            let outcome = token::fetch(
                &self.http,
                &realm,
                service.service.as_deref(),
                &scopes,
                login,
            );
            (outcome, scopes.len() > 1)
        };
        match fetch(&[&more_scopes[..], &service.scopes].concat()) {
            // Some services refuse all scopes for the sake of one.
            (Err(fault), true) if fault.status().is_some() && !fault.is_transient() => {
                more_scopes.clear();
                fetch(&[]).0
            }
            (outcome, _) => outcome,
        }
    }
}
