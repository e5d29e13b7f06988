//! What a run would send.

use super::agenda::Agenda;
use super::tally::{masked_keys, remarks};
use crate::input::Scan;
use crate::{output, terminal};
use anyhow::Result;
use groundsheet_judge::ApiKey;
use groundsheet_study::counted;
use serde_json::json;
use std::io::Write;

pub fn describe(agenda: &Agenda, scan: &Scan, key: &ApiKey, as_json: bool) -> Result<()> {
    let judge = &agenda.judge;
    let mut out = output::stdout();
    let (mut tokens, mut digests, mut too_long) = (0, 0, 0);
    scan.map_sessions(
        |position| agenda.due.contains(&position),
        |_, session| (judge.prompt(&session), session.id),
        |(prompt, id)| {
            let Some(prompt) = prompt else {
                too_long += 1;
                return Ok(());
            };
            tokens += prompt.estimated_tokens();
            digests += usize::from(prompt.is_digest);
            if as_json {
                out.write_all(&output::json_line(&json!({
                    "session_id": id,
                    "judge": judge.name,
                    "digest": prompt.is_digest,
                    "estimated_tokens": prompt.estimated_tokens(),
                    "system": key.redact(prompt.system),
                    "user": key.redact(&prompt.user),
                }))?)?;
            }
            Ok(())
        },
    )?;
    let samples = judge.settings.samples as usize;
    let requests = (agenda.due.len() - too_long) * samples;
    let summary = format!(
        "{}: {} to judge{}; {}, about {} tokens in, at most {} out{}",
        judge.name,
        counted(agenda.due.len(), "session"),
        remarks([
            (digests, "from a digest"),
            (too_long, "too long to send"),
            (agenda.kept, "already there"),
        ]),
        counted(requests, "request"),
        tokens * samples,
        requests * judge.settings.reply_limit(),
        masked_keys(agenda),
    );
    if as_json {
        terminal::say(summary);
    } else {
        writeln!(out, "{}", terminal::safe(&summary))?;
    }
    Ok(out.flush()?)
}
