//! The run itself: sessions stream from the inputs to a few workers, which ask and save.

use super::agenda::Agenda;
use super::args::Args;
use super::folder::Folder;
use super::progress::Progress;
use super::server::Server;
use super::tally::Tally;
use crate::input::Scan;
use crate::output;
use anyhow::{Context, Result, ensure};
use groundsheet_judge::{ApiKey, Failure, VerdictFile};
use groundsheet_verifier::{Policy, Session, Verifier};
use serde_json::json;
use std::io::{self, Write};
use std::sync::{Mutex, mpsc};
use std::thread;

pub struct JudgeRun<'a> {
    pub args: &'a Args,
    pub scan: &'a Scan,
    pub folder: &'a Folder<'a>,
    pub key: &'a ApiKey,
    pub server: &'a Server<'a>,
    pub progress: &'a Progress,
}

impl JudgeRun<'_> {
    /// Gives one tally for each agenda.
    pub fn judge_all(&self, agendas: &[Agenda]) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); agendas.len()];
        // Each model's first session goes ahead alone, so a bad key or model shows at once.
        for is_opening in [true, false] {
            for (agenda, tally) in agendas.iter().zip(&mut tallies) {
                let first = agenda.due.first();
                let wanted = |at| agenda.due.contains(&at) && (first == Some(&at)) == is_opening;
                if let Err(error) = self.hear_each(agenda, wanted, tally) {
                    self.progress.stop(format!("{error:#}"));
                    return tallies;
                }
            }
        }
        tallies
    }

    fn hear_each(
        &self,
        agenda: &Agenda,
        wanted: impl Fn(usize) -> bool,
        tally: &mut Tally,
    ) -> Result<()> {
        let (sender, receiver) = mpsc::sync_channel(0);
        let (receiver, tally) = (Mutex::new(receiver), Mutex::new(tally));
        let next = || receiver.lock().ok()?.recv().ok();
        thread::scope(|scope| {
            for _ in 0..self.args.jobs() {
                scope.spawn(|| {
                    while let Some(session) = next() {
                        self.hear(agenda, &session, &tally);
                    }
                });
            }
            let hand_over = move |session| {
                ensure!(!self.progress.is_stopping(), "the run is stopping");
                Ok(sender.send(session)?)
            };
            self.scan
                .map_sessions(wanted, |_, session| session, hand_over)
        })
    }

    fn hear(&self, agenda: &Agenda, session: &Session, tally: &Mutex<&mut Tally>) {
        let judge = &agenda.judge;
        match judge.ask(session, self.server, self.key) {
            Ok(file) => match self.save(agenda, session, &file) {
                Ok(one) => {
                    self.progress.judged(file.run.tokens);
                    if let Ok(mut tally) = tally.lock() {
                        tally.add(one);
                    }
                }
                Err(error) => self.progress.stop(format!("{error:#}")),
            },
            Err(Failure::Skipped(cause)) => {
                let (id, name) = (&session.id, &judge.name);
                self.progress
                    .say(format_args!("error: {id}, {name}: {cause}"));
                self.progress.missed();
            }
            Err(Failure::Fatal(cause)) => {
                self.progress
                    .stop(format!("{}: {cause}", judge.settings.model));
            }
        }
    }

    fn save(&self, agenda: &Agenda, session: &Session, file: &VerdictFile) -> Result<Tally> {
        let (id, name) = (&session.id, &agenda.judge.name);
        let replaced = agenda.replaces.get(id);
        let path = replaced.map_or_else(|| self.folder.path(id, name), Clone::clone);
        let written = self.folder.write(&path, file, replaced.is_some());
        written.context(path.display().to_string())?;

        let checked = Verifier::new(session).check(&file.verdict, Policy::Strict);
        if let Some(cause) = &checked.error {
            self.progress
                .say(format_args!("warning: {id}, {name}: {cause}"));
        }
        if self.args.json {
            let line = output::json_line(&json!({
                "session_id": id,
                "judge": name,
                "gate": checked.gate,
                "file": path.to_string_lossy(),
                "tokens": file.run.tokens,
            }))?;
            // The files are the result, so a reader that has left does not end the run.
            self.progress.aside(|| drop(io::stdout().write_all(&line)));
        }
        Ok(Tally::of(checked.gate, &file.run))
    }
}
