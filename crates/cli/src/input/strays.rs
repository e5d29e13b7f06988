//! Labels whose id no session has.

use super::Scan;
use anyhow::Result;
use groundsheet_labels::Log;
use groundsheet_study::{Identity, plain_id, rejoin_labels};
use std::collections::HashSet;

/// As [`rejoin_labels`]. Only the sessions that such a label could be about are read for their hash.
pub fn rejoined_log(scan: &Scan) -> Result<Option<Log>> {
    let strays = scan.log.session_ids();
    let strays = strays.filter(|id| scan.join.position(id).is_none());
    let plain_ids: HashSet<&str> = strays.map(plain_id).collect();
    if plain_ids.is_empty() {
        return Ok(None);
    }
    let ids: Vec<&str> = scan.join.ids().collect();
    let mut found = Vec::new();
    scan.map_sessions(
        |position| plain_ids.contains(plain_id(ids[position])),
        |plan, session| [plan.id, plan.source, session.content_hash()],
        |session| {
            found.push(session);
            Ok(())
        },
    )?;
    let sessions = Vec::from_iter(found.iter().map(|[id, source, content_hash]| Identity {
        id,
        source,
        content_hash,
    }));
    Ok(rejoin_labels(&scan.log, &sessions))
}
