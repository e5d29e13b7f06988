//! The adjudication file: every event of the log, undone ones included, and what the gate was told.

use crate::IN_MEMORY;
use groundsheet_formats::{ADJUDICATION_FORMAT, ADJUDICATION_VERSION};
use groundsheet_labels::{Event, Log};
use groundsheet_verifier::GateSettings;

/// One JSON object, with an event on each line so that two versions of it diff well.
pub fn adjudication_json(log: &Log, settings: &GateSettings) -> String {
    object(log.events(), settings, "\n")
}

/// `gap` goes around each event.
pub(crate) fn object<'a>(
    events: impl Iterator<Item = &'a Event>,
    settings: &GateSettings,
    gap: &str,
) -> String {
    let mut json =
        format!(r#"{{"format":"{ADJUDICATION_FORMAT}","version":{ADJUDICATION_VERSION},"#);
    if settings != GateSettings::NONE {
        json += &format!(
            r#""gate":{},"#,
            serde_json::to_string(settings).expect(IN_MEMORY)
        );
    }
    json += r#""events":["#;
    for (index, event) in events.enumerate() {
        json += if index == 0 { "" } else { "," };
        json += gap;
        json += &serde_json::to_string(event).expect(IN_MEMORY);
    }
    json + gap + "]}\n"
}
