//! What the worker holds of the open study.

use crate::files::Files;
use groundsheet_labels::Log;
use groundsheet_study::{InputFile, Library, Study};

#[derive(Default)]
pub struct OpenStudy {
    pub(crate) library: Library,
    pub(crate) log: Log,
    pub(crate) files: Files,
    /// How many of the files have their hash in the library.
    hashed: usize,
}

impl OpenStudy {
    /// Forgets what was read from the files, but not the files or the human work.
    pub(crate) fn forget_reading(&mut self) {
        (self.library, self.hashed) = (Library::default(), 0);
        for file in &mut self.files.list {
            file.tally = Default::default();
        }
    }

    /// The study with its inputs' hashes, which are only worked out when first asked for.
    pub(crate) fn with_input_hashes(&mut self) -> Result<Study, String> {
        for file in &self.files.list[self.hashed..] {
            if !file.tally.is_empty() {
                let input = InputFile::hash(&file.name, file.bytes.open());
                let input = input.map_err(|error| format!("{}: {error}", file.name))?;
                self.library.add_input(input);
            }
            self.hashed += 1;
        }
        Ok(self.library.study(self.log.clone()))
    }
}
