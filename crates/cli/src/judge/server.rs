//! HTTP to the one server that the user named.

use super::progress::Progress;
use groundsheet_judge::{NetworkError, Response, Transport};
use serde_json::Value;
use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};
use ureq::http::Uri;
use ureq::{Agent, Error, Proxy};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
const MOST_REPLY_BYTES: u64 = 16 << 20;

pub struct Server<'a> {
    agent: Agent,
    endpoint: Uri,
    headers: Vec<(&'static str, String)>,
    progress: &'a Progress,
    /// Tells a server that is restarting from a wrong address.
    has_answered: AtomicBool,
}

impl<'a> Server<'a> {
    pub fn new(
        endpoint: Uri,
        headers: Vec<(&'static str, String)>,
        proxy: Option<Proxy>,
        timeout: Duration,
        progress: &'a Progress,
    ) -> Self {
        let config = Agent::config_builder()
            .proxy(proxy)
            // It would hand the transcript and the key to a host that the user did not name.
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(timeout))
            .user_agent(concat!("groundsheet/", env!("CARGO_PKG_VERSION")))
            .tls_config(crate::tls::config());
        Self {
            agent: config.build().new_agent(),
            endpoint,
            headers,
            progress,
            has_answered: AtomicBool::new(false),
        }
    }

    fn exchange(&self, body: &Value) -> Result<Response, Error> {
        let mut request = self.agent.post(&self.endpoint);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let mut response = request.send(body.to_string())?;
        self.has_answered.store(true, Relaxed);
        let retry_after = response.headers().get("retry-after");
        let retry_after = retry_after.and_then(|it| it.to_str().ok().map(str::to_owned));
        let reader = response.body_mut().with_config().limit(MOST_REPLY_BYTES);
        Ok(Response {
            body: reader.lossy_utf8(true).read_to_string()?,
            status: response.status().as_u16(),
            retry_after,
        })
    }
}

impl Transport for Server<'_> {
    fn post(&self, body: &Value) -> Result<Response, NetworkError> {
        if self.progress.is_stopping() {
            return Err(NetworkError::Lasting("the run is stopping".to_owned()));
        }
        self.exchange(body).map_err(|error| {
            let cause = match self.agent.config().proxy() {
                Some(_) => format!("{}, through HTTPS_PROXY: {error}", self.endpoint),
                None => format!("{}: {error}", self.endpoint),
            };
            if self.has_answered.load(Relaxed) || was_connected(&error) {
                NetworkError::Passing(cause)
            } else {
                NetworkError::Lasting(cause)
            }
        })
    }

    fn wait(&self, delay: Duration, cause: &str) {
        let progress = self.progress;
        let seconds = delay.as_secs_f64();
        progress.say(format_args!("note: trying again in {seconds:.0}s: {cause}"));
        progress.sleep(delay);
    }

    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

fn was_connected(error: &Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    match error {
        Error::Timeout(phase) => !matches!(phase, ureq::Timeout::Resolve | ureq::Timeout::Connect),
        Error::Io(error) => matches!(
            error.kind(),
            BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof
        ),
        _ => false,
    }
}
