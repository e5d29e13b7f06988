//! The folder of verdict files.

use crate::output::draft_of;
use anyhow::{Context, Result};
use groundsheet_exchange::file_stems;
use groundsheet_judge::{Judge, VerdictFile};
use groundsheet_study::Join;
use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Folder<'a> {
    dir: &'a Path,
    /// What stands for each session's id, and each judge's name, in a file name.
    sessions: HashMap<String, String>,
    judges: HashMap<String, String>,
}

impl<'a> Folder<'a> {
    pub fn new(dir: &'a Path, join: &Join, judges: &[Judge]) -> Self {
        Self {
            dir,
            sessions: stems(join.ids().collect()),
            judges: stems(judges.iter().map(|judge| judge.name.as_str()).collect()),
        }
    }

    pub fn path(&self, session_id: &str, judge: &str) -> PathBuf {
        let (session, judge) = (&self.sessions[session_id], &self.judges[judge]);
        self.dir.join(format!("{session}.tier2.{judge}.json"))
    }

    /// The files that are there under a judge's name.
    pub fn files_of(&self, judge: &str) -> impl Iterator<Item = PathBuf> {
        let ending = format!(".tier2.{}.json", self.judges[judge]);
        let entries = fs::read_dir(self.dir).into_iter().flatten().flatten();
        let paths = entries.map(|entry| entry.path());
        paths.filter(move |path| path.to_string_lossy().ends_with(&ending))
    }

    /// Fails now rather than after a verdict has been paid for.
    pub fn prepare(&self) -> Result<()> {
        let probe = fs::create_dir_all(self.dir).and_then(|()| tempfile::tempfile_in(self.dir));
        probe.with_context(|| format!("{}: cannot write here", self.dir.display()))?;
        Ok(())
    }

    /// The file appears whole or not at all.
    pub fn write(&self, path: &Path, file: &VerdictFile, may_replace: bool) -> io::Result<()> {
        let mut json = serde_json::to_vec_pretty(file)?;
        json.push(b'\n');
        let mut draft = draft_of(path)?;
        draft.write_all(&json)?;
        draft.as_file().sync_all()?;
        if may_replace {
            draft.persist(path)?;
        } else {
            draft.persist_noclobber(path)?;
        }
        Ok(())
    }
}

fn stems(names: Vec<&str>) -> HashMap<String, String> {
    let stems = file_stems(names.iter().copied());
    names.into_iter().map(str::to_owned).zip(stems).collect()
}
