//! The requests that it takes to get one judge's samples on one session.

use crate::backend::{Ending, Reply, Request};
use crate::digest::Transcript;
use crate::fault::{self, Fault, Remedy};
use crate::overflow::overflowed;
use crate::{ApiKey, Call, Failure, Judge, NetworkError, Prompt, Run, Transport};
use groundsheet_formats::parse_verdict_reply;
use groundsheet_verifier::{Verdict, content_hash};
use std::sync::PoisonError;
use std::time::Duration;

const DOES_NOT_FIT: &str = "the digest does not fit the model's context";
const LONGEST_WAIT: Duration = Duration::from_secs(600);
const LONGEST_CAUSE_CHARS: usize = 400;

pub(crate) struct SessionRequests<'a, T> {
    pub(crate) judge: &'a Judge,
    pub(crate) transport: &'a T,
    pub(crate) key: &'a ApiKey,
    pub(crate) transcript: Transcript<'a>,
    /// `None` if no digest is short enough.
    pub(crate) prompt: Option<Prompt<'a>>,
    pub(crate) run: Run,
}

impl<'a, T: Transport> SessionRequests<'a, T> {
    pub(crate) fn sample(&mut self, sample: u32) -> Result<Verdict, Failure> {
        let judge = self.judge;
        let learnt = || judge.dialect.lock().unwrap_or_else(PoisonError::into_inner);
        let mut dialect = *learnt();
        while let Some(prompt) = self.prompt.clone() {
            let request = Request {
                settings: &judge.settings,
                prompt: &prompt,
                schema: &judge.instructions.schema,
                dialect,
                sample,
            };
            let Fault { remedy, cause } = match self.attempt(&request) {
                Ok(verdict) => {
                    *learnt() = dialect;
                    return Ok(verdict);
                }
                Err(fault) => fault,
            };
            let cause = self.presentable(&cause);
            match remedy {
                Remedy::Adapt(adapted) => dialect = adapted,
                // Judges that read different texts could not be compared.
                Remedy::Shorten if judge.settings.digest_lines.is_some() => {
                    return Ok(broken(format!("{DOES_NOT_FIT} ({cause})")));
                }
                Remedy::Shorten => self.shorten(&prompt, &cause)?,
                Remedy::Refused => return Ok(broken(format!("the judge refused ({cause})"))),
                Remedy::Retry | Remedy::Skip => return Err(Failure::Skipped(cause)),
                Remedy::Stop => return Err(Failure::Fatal(cause)),
            }
        }
        Ok(broken(DOES_NOT_FIT.to_owned()))
    }

    fn attempt(&mut self, request: &Request) -> Result<Verdict, Fault> {
        let reply = self.send(request)?;
        self.run.tokens = self.run.tokens + reply.tokens;
        if overflowed(request, &reply) {
            return Err(Fault {
                remedy: Remedy::Shorten,
                cause: format!("the server cut the prompt, at {}", reply.tokens),
            });
        }
        let (verdict, call) = self.read(request, &reply);
        self.run.calls.push(call);
        Ok(verdict)
    }

    /// If even the shortest digest is refused, the limits are at fault and not the judge.
    fn shorten(&mut self, refused: &Prompt, cause: &str) -> Result<(), Failure> {
        let room = refused.user.len() * 3 / 5;
        self.prompt = self.judge.prompt_within(&self.transcript, room);
        match self.prompt {
            Some(_) => Ok(()),
            None => Err(Failure::Skipped(format!(
                "{DOES_NOT_FIT}; set --context to the server's ({cause})"
            ))),
        }
    }

    /// Sends one request, and again after each passing fault.
    fn send(&self, request: &Request) -> Result<Reply, Fault> {
        let body = request.body();
        let mut retry = 0;
        loop {
            let (result, retry_after) = match self.transport.post(&body) {
                Ok(response) => (fault::interpret(request, &response), response.retry_after),
                Err(error) => (Err(error.into()), None),
            };
            let cause = match result {
                Err(fault) if fault.remedy == Remedy::Retry && retry < request.settings.retries => {
                    self.presentable(&fault.cause)
                }
                settled => return settled,
            };
            let delay = fault::delay(retry, retry_after.as_deref(), self.transport.now());
            if delay > LONGEST_WAIT {
                return Err(Fault {
                    remedy: Remedy::Stop,
                    cause: format!("the server asks for a pause of {delay:.0?} ({cause})"),
                });
            }
            self.transport.wait(delay, &cause);
            retry += 1;
        }
    }

    fn read(&self, request: &Request, reply: &Reply) -> (Verdict, Call) {
        let text = self.key.redact(&reply.text);
        let verdict = match &reply.ending {
            Ending::Complete => self.own_words(parse_verdict_reply(&text)),
            Ending::CutOff | Ending::OutOfContext => broken(format!(
                "the reply was cut off at the limit of {} tokens",
                request.settings.reply_limit()
            )),
            Ending::Refused(why) if why.is_empty() => broken("the judge refused".to_owned()),
            Ending::Refused(why) => {
                broken(format!("the judge refused ({})", self.presentable(why)))
            }
            Ending::Failed(why) | Ending::Other(why) => {
                broken(format!("the reply ended early ({})", self.presentable(why)))
            }
        };
        let call = Call {
            served_by: self.presentable(&reply.model),
            temperature: request.temperature(),
            seed: request.seed(),
            structure: request.dialect.structure,
            digest: request.prompt.is_digest,
            request_hash: content_hash([request.body().to_string().as_str()]),
            unread_reply: verdict.error.is_some().then_some(text),
        };
        (verdict, call)
    }

    /// A reply is one sample, and cannot bring its own vote. Decoding it may have bared the key.
    fn own_words(&self, verdict: Verdict) -> Verdict {
        let redact = |text: &String| self.key.redact(text);
        let scores = verdict.dimensions.iter();
        Verdict {
            dimensions: scores.map(|(name, &score)| (redact(name), score)).collect(),
            deciding_evidence: verdict.deciding_evidence.iter().map(redact).collect(),
            reasoning: redact(&verdict.reasoning),
            error: verdict.error.as_deref().map(|it| self.presentable(it)),
            samples: Vec::new(),
            ..verdict
        }
    }

    /// A server's words on one short line, without the key or a masked form that shows its ends.
    fn presentable(&self, words: &str) -> String {
        let words = self.key.redact(words);
        let unmasked = words.split_whitespace().filter(|it| !it.contains("***"));
        let line = unmasked.collect::<Vec<_>>().join(" ");
        line.chars().take(LONGEST_CAUSE_CHARS).collect()
    }
}

impl From<NetworkError> for Fault {
    fn from(error: NetworkError) -> Self {
        let (remedy, cause) = match error {
            NetworkError::Passing(cause) => (Remedy::Retry, cause),
            NetworkError::Lasting(cause) => (Remedy::Stop, cause),
        };
        Self { remedy, cause }
    }
}

fn broken(cause: String) -> Verdict {
    Verdict {
        error: Some(cause),
        ..Verdict::default()
    }
}
