//! Exports, links and packs.

use super::{Download, Question};
use crate::OpenStudy;
use groundsheet_desk::sheet::text_bytes;
use groundsheet_desk::tally::Tally;
use groundsheet_exchange::{Choice, Export, Keys, bundle, export, link, pack};
use serde::{Deserialize, Serialize};

/// Sessions do not compress a hundredfold, so more text than this is not even tried as a link.
const LINKABLE_BYTES: usize = 8 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub struct SaveExport(pub Export);

impl Question for SaveExport {
    type Answer = Download;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let keys = Keys::masked();
        let file = export(self.0, &study.library, &study.log, &keys);
        Ok(Download::new(file.name, file.bytes).with_masked(&keys))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct MakeLink {
    pub choice: Choice,
    /// The page's address, without a fragment.
    pub base: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    /// What it holds, in words.
    pub holds: String,
    /// `None` if it would be too long.
    pub url: Option<String>,
}

impl Question for MakeLink {
    type Answer = Link;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let (OpenStudy { library, log, .. }, Self { choice, base }) = (study, self);
        let entries = library.entries().iter().enumerate();
        let mut chosen = entries.filter(|(_, entry)| choice.has(&entry.id));
        let mut bytes = 0;
        let is_linkable = chosen.all(|(position, _)| {
            bytes += text_bytes(&library.session(position));
            bytes <= LINKABLE_BYTES
        });
        let keys = Keys::masked();
        let url = is_linkable.then(|| link(&base, &bundle(library, log, &choice, &keys)).ok());
        let tally = Tally::of_share(library, log, |id| choice.has(id), choice.blind);
        Ok(Link {
            holds: match keys.summary() {
                Some(masked) => format!("{tally} ({masked})"),
                None => tally.to_string(),
            },
            url: url.flatten(),
        })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavePack {
    pub choice: Choice,
    /// The one-file app.
    pub app_html: String,
}

impl Question for SavePack {
    type Answer = Download;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let keys = Keys::masked();
        let bundle = bundle(&study.library, &study.log, &self.choice, &keys);
        let page = pack(&self.app_html, &bundle).map_err(|error| error.to_string())?;
        let name = if self.choice.blind {
            "worksheet-blind.html"
        } else {
            "worksheet.html"
        };
        Ok(Download::new(name, page).with_masked(&keys))
    }
}
