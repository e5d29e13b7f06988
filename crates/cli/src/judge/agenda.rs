//! Which sessions each judge still has to see, given the files that are already there.

use super::args::Args;
use super::earlier::Earlier;
use super::folder::Folder;
use crate::input::Scan;
use crate::terminal;
use anyhow::{Context, Result, bail, ensure};
use groundsheet_formats::{Item, Options, Record, Severity};
use groundsheet_judge::{Judge, Standing};
use groundsheet_study::counted;
use groundsheet_verifier::Session;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Agenda {
    pub judge: Judge,
    /// The sessions' positions.
    pub due: BTreeSet<usize>,
    /// The only files that may be overwritten, by their session's id.
    pub replaces: BTreeMap<String, PathBuf>,
    /// Verdicts that stand.
    pub kept: usize,
    /// Of those, the ones whose gate is `JUDGE_ERROR`.
    pub kept_errors: usize,
    /// Files that are in the way.
    pub blocked: usize,
}

/// The positions of the sessions to judge: a benchmark's, or all.
pub fn select(scan: &Scan, args: &Args) -> Result<Vec<usize>> {
    let join = &scan.join;
    let is_limited = join.has_benchmark() && !args.all;
    let wanted = |&position: &usize| !is_limited || join.plan(position).row.is_some();
    let selected: Vec<_> = scan.chosen().filter(wanted).collect();
    if is_limited {
        ensure!(
            !selected.is_empty(),
            "the benchmark names no session that was read"
        );
        let (some, all) = (selected.len(), scan.chosen().count());
        if some < all {
            terminal::say(format_args!(
                "note: the benchmark names {some} of {all} sessions; --all judges the rest too"
            ));
        }
    } else if !args.all {
        // Without it the whole corpus would be sent, and paid for.
        let diagnostics = join.diagnostics(&scan.log, &[]);
        let mut errors = diagnostics
            .iter()
            .filter(|it| it.severity == Severity::Error);
        if let Some(table) = errors.find(|it| it.file.to_lowercase().ends_with(".csv")) {
            bail!(
                "{}: unreadable, and it may be the benchmark; fix it, or give --all",
                table.file
            );
        }
    }
    ensure!(!selected.is_empty(), "the inputs hold no session to judge");
    Ok(selected)
}

impl Agenda {
    pub fn draw(
        judge: Judge,
        selected: &[usize],
        scan: &Scan,
        folder: &Folder,
        args: &Args,
    ) -> Result<Self> {
        let earlier = Earlier::find(folder, &judge, scan.join.ids());
        let (mut due, mut present) = (BTreeSet::from_iter(selected.iter().copied()), Vec::new());
        let path_of = |id: &str| folder.path(id, &judge.name);
        let has_file = |id: &str| path_of(id).symlink_metadata().is_ok();
        let mut wanted = selected.to_vec();
        wanted.retain(|&at| !earlier.is_empty() || has_file(&scan.join.plan(at).id));
        scan.map_sessions(
            |position| wanted.binary_search(&position).is_ok(),
            |_, mut session| {
                let mut path = path_of(&session.id);
                if !has_file(&session.id) {
                    (session.id, path) = earlier.of(&session)?.clone();
                }
                Some(standing(&judge, &session, &path, args).map(|standing| (path, standing)))
            },
            |found| found.transpose().map(|found| present.push(found)),
        )?;
        let present = wanted.into_iter().zip(present);
        let present = Vec::from_iter(present.filter_map(|(at, found)| Some((at, found?))));
        for (position, _) in &present {
            due.remove(position);
        }
        let verdicts = due.iter().flat_map(|&at| scan.join.plan(at).verdicts);
        warn_of_namesakes(
            &judge.name,
            verdicts.filter(|it| it.judge == judge.name).count(),
        );

        let mut agenda = Self {
            judge,
            due,
            replaces: BTreeMap::new(),
            kept: 0,
            kept_errors: 0,
            blocked: 0,
        };
        for (position, (path, standing)) in present {
            let id = scan.join.plan(position).id;
            agenda.settle(position, id, &path, standing, args)?;
        }
        Ok(agenda)
    }

    fn settle(
        &mut self,
        at: usize,
        id: String,
        path: &Path,
        standing: Standing,
        args: &Args,
    ) -> Result<()> {
        let may_replace = match standing {
            Standing::Done => false,
            Standing::JudgeError => args.retry_errors,
            _ => args.overwrite,
        };
        if may_replace {
            self.due.insert(at);
            self.replaces.insert(id, path.to_owned());
            return Ok(());
        }
        let path = path.display();
        let obstacle = match standing {
            Standing::Done | Standing::JudgeError => {
                self.kept += 1;
                self.kept_errors += usize::from(standing == Standing::JudgeError);
                return Ok(());
            }
            // To go on would file two judges' verdicts under one name.
            Standing::OtherSetting(setting) => bail!(
                "{path}: made with another {setting}; choose another --name, or give --overwrite"
            ),
            Standing::Stale => "the session has changed since this verdict",
            Standing::Foreign => "not a verdict that this command wrote for this session",
        };
        terminal::say(format_args!(
            "error: {path}: {obstacle}; --overwrite replaces it"
        ));
        self.blocked += 1;
        Ok(())
    }
}

fn standing(judge: &Judge, session: &Session, path: &Path, args: &Args) -> Result<Standing> {
    let name = path.display().to_string();
    let bytes = fs::read(path).context(name.clone())?;
    let standing = judge.standing(session, &bytes);
    if standing == Standing::Foreign && args.overwrite {
        // Under its own name, whatever it holds would be taken for a verdict.
        let items = groundsheet_formats::read("unnamed.json", &bytes, &Options::default());
        let records = Vec::from_iter(items.iter().filter_map(|item| match item {
            Item::Record(_, record) => Some(&**record),
            Item::Diagnostic(_) => None,
        }));
        ensure!(
            matches!(records[..], [] | [Record::Verdict(_)]),
            "{name}: holds more than a verdict, so it is never replaced; choose another --out"
        );
    }
    Ok(standing)
}

fn warn_of_namesakes(judge: &str, count: usize) {
    if count > 0 {
        terminal::say(format_args!(
            "warning: the inputs already hold {} by {judge}; read together with the new ones, \
             those that differ are judge errors",
            counted(count, "verdict")
        ));
    }
}
