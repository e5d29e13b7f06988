//! What the crate needs from the outside world.

use serde_json::Value;
use std::time::{Duration, SystemTime};

/// A way to one server's chat endpoint.
pub trait Transport {
    fn post(&self, body: &Value) -> Result<Response, NetworkError>;

    /// Pauses before a retry. It may return early if the run is stopping.
    fn wait(&self, delay: Duration, cause: &str);

    fn now(&self) -> SystemTime;
}

#[derive(Clone, Debug, Default)]
pub struct Response {
    pub status: u16,
    /// The `Retry-After` header: seconds, or a date.
    pub retry_after: Option<String>,
    pub body: String,
}

/// No response came.
#[derive(Clone, Debug)]
pub enum NetworkError {
    /// Such as a timeout or a dropped connection.
    Passing(String),
    /// Such as a bad certificate, or an address at which nothing has ever answered.
    Lasting(String),
}
