//! One judge: a model, its settings and its instructions.

use crate::backend::Dialect;
use crate::digest::Transcript;
use crate::instructions::BYTES_PER_TOKEN;
use crate::requests::SessionRequests;
use crate::{
    ApiKey, Instructions, Prompt, Run, Settings, Standing, Tokens, Transport, VerdictFile,
};
use groundsheet_verifier::{Gate, Masker, Policy, Session, Verdict, Verifier, content_hash};
use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, PoisonError};

const SMALLEST_ROOM_BYTES: usize = 1_000;

pub struct Judge {
    pub name: String,
    pub settings: Settings,
    pub(crate) instructions: Instructions,
    /// How many bytes of transcript should fit beside the instructions and the reply.
    room: usize,
    /// That of the last answered request, so that each refusal is met only once.
    pub(crate) dialect: Mutex<Dialect>,
    /// Has met the keys of every session that a prompt was made for.
    masked: Mutex<Masker>,
}

#[derive(Debug, thiserror::Error)]
#[error("a context of {context} tokens, less {reply} for the reply, leaves no room for a session")]
pub struct NoRoom {
    context: usize,
    reply: usize,
}

/// Why a session has no verdict. A judge's own fault is not one of these: it is a `JUDGE_ERROR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A later run may get one.
    Skipped(String),
    /// The run should end.
    Fatal(String),
}

impl Judge {
    pub fn new(name: &str, settings: Settings, instructions: Instructions) -> Result<Self, NoRoom> {
        let (context, reply) = (settings.context, settings.reply_limit());
        let bytes = context
            .saturating_sub(reply)
            .saturating_mul(BYTES_PER_TOKEN);
        let room = bytes.saturating_sub(instructions.text.len());
        if room < SMALLEST_ROOM_BYTES {
            return Err(NoRoom { context, reply });
        }
        Ok(Self {
            name: name.to_owned(),
            settings,
            instructions,
            room,
            dialect: Mutex::default(),
            masked: Mutex::default(),
        })
    }

    /// What would be sent first. `None` if even the shortest digest is too long.
    pub fn prompt(&self, session: &Session) -> Option<Prompt<'_>> {
        let (shown, met) = self.shown(session);
        self.masked().merge(met);
        self.prompt_within(&Transcript::new(&shown, &shown.conversation()), self.room)
    }

    /// How many different keys have been masked in prompts so far.
    pub fn masked_keys(&self) -> usize {
        self.masked().count()
    }

    fn masked(&self) -> MutexGuard<'_, Masker> {
        self.masked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The session as the judge may see it, and the keys that were masked for that.
    fn shown<'a>(&self, session: &'a Session) -> (Cow<'a, Session>, Masker) {
        let mut masker = Masker::default();
        let shown = match self.settings.keep_keys {
            true => Cow::Borrowed(session),
            false => masker.record(session),
        };
        (shown, masker)
    }

    pub(crate) fn prompt_within(&self, transcript: &Transcript, room: usize) -> Option<Prompt<'_>> {
        let whole = transcript.whole();
        let digest = match self.settings.digest_lines {
            // Its size depends on nothing but the number, so that every judge reads the same.
            Some(lines) => Some(transcript.digest(lines.max(8).saturating_mul(1_000), lines)?),
            None if whole.len() <= room => None,
            None => Some(transcript.digest(room, usize::MAX)?),
        };
        let digest = digest.filter(|digest| *digest != whole);
        Some(Prompt {
            system: &self.instructions.text,
            is_digest: digest.is_some(),
            user: digest.unwrap_or(whole),
        })
    }

    /// Takes every sample. Nothing in the result holds `key`, even if the server echoed it.
    pub fn ask(
        &self,
        session: &Session,
        transport: &impl Transport,
        key: &ApiKey,
    ) -> Result<VerdictFile, Failure> {
        let (shown, met) = self.shown(session);
        self.masked().merge(met);
        let turns = shown.conversation();
        let transcript = Transcript::new(&shown, &turns);
        let mut requests = SessionRequests {
            judge: self,
            transport,
            key,
            prompt: self.prompt_within(&transcript, self.room),
            run: self.run(&transcript),
            transcript,
        };
        let mut samples = Vec::new();
        for sample in 0..self.settings.samples {
            samples.push(Verdict {
                session_id: session.id.clone(),
                judge: self.name.clone(),
                ..requests.sample(sample)?
            });
        }
        let mut verdict = match <[Verdict; 1]>::try_from(samples) {
            Ok([only]) => only,
            Err(samples) => Verdict {
                session_id: session.id.clone(),
                judge: self.name.clone(),
                samples,
                ..Verdict::default()
            },
        };
        verdict.content_hash = Some(session.content_hash());
        let run = requests.run;
        Ok(VerdictFile { verdict, run })
    }

    /// Compares a file that is already there with what [`Judge::ask`] would put in its place.
    pub fn standing(&self, session: &Session, existing: &[u8]) -> Standing {
        let Ok(VerdictFile { verdict, run }) = serde_json::from_slice(existing) else {
            return Standing::Foreign;
        };
        let (shown, _) = self.shown(session);
        let planned = self.run(&Transcript::new(&shown, &shown.conversation()));
        if verdict.session_id != session.id || verdict.judge != self.name {
            Standing::Foreign
        } else if let Some(setting) = run.differs_in(&planned) {
            Standing::OtherSetting(setting)
        } else if run.input_hash != planned.input_hash {
            Standing::Stale
        } else if Verifier::new(session).check(&verdict, Policy::Strict).gate == Gate::JudgeError {
            Standing::JudgeError
        } else {
            Standing::Done
        }
    }

    fn run(&self, transcript: &Transcript) -> Run {
        let settings = &self.settings;
        Run {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            backend: settings.backend,
            model: settings.model.clone(),
            prompt: self.instructions.kind.to_owned(),
            prompt_hash: content_hash([self.instructions.text.as_str()]),
            samples: settings.samples,
            seed: settings.seed,
            digest_lines: settings.digest_lines,
            context: settings.context,
            max_reply_tokens: settings.reply_limit(),
            input_hash: transcript.hash.clone(),
            tokens: Tokens::default(),
            calls: Vec::new(),
        }
    }
}
