//! Which sessions each judge still has to see, given the files that are already there.

use super::args::Args;
use super::folder::Folder;
use crate::input::Scan;
use crate::terminal;
use anyhow::{Context, Result, bail, ensure};
use groundsheet_formats::{Item, Options, Record, Severity};
use groundsheet_judge::{Judge, Standing};
use groundsheet_study::counted;
use groundsheet_verifier::Session;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Agenda {
    pub judge: Judge,
    /// The sessions' positions.
    pub due: BTreeSet<usize>,
    /// The only files that may be overwritten.
    pub replaces: BTreeSet<PathBuf>,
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
    let selected: Vec<_> = (0..join.sessions()).filter(wanted).collect();
    if is_limited {
        ensure!(
            !selected.is_empty(),
            "the benchmark names no session that was read"
        );
        if selected.len() < join.sessions() {
            let (some, all) = (selected.len(), join.sessions());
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
        let (mut due, mut present, mut namesakes) = (BTreeSet::new(), Vec::new(), 0);
        for &position in selected {
            let plan = scan.join.plan(position);
            let path = folder.path(&plan.id, &judge.name);
            if path.symlink_metadata().is_ok() {
                present.push(position);
            } else {
                due.insert(position);
                let verdicts = plan.verdicts.iter();
                namesakes += verdicts.filter(|it| it.judge == judge.name).count();
            }
        }
        warn_of_namesakes(&judge.name, namesakes);

        let mut standings = Vec::new();
        scan.map_sessions(
            |position| present.binary_search(&position).is_ok(),
            |_, session| {
                let path = folder.path(&session.id, &judge.name);
                standing(&judge, &session, &path, args).map(|standing| (path, standing))
            },
            |found| found.map(|found| standings.push(found)),
        )?;
        let mut agenda = Self {
            judge,
            due,
            replaces: BTreeSet::new(),
            kept: 0,
            kept_errors: 0,
            blocked: 0,
        };
        for (position, (path, standing)) in present.into_iter().zip(standings) {
            agenda.settle(position, &path, standing, args)?;
        }
        Ok(agenda)
    }

    fn settle(&mut self, at: usize, path: &Path, standing: Standing, args: &Args) -> Result<()> {
        let may_replace = match standing {
            Standing::Done => false,
            Standing::JudgeError => args.retry_errors,
            _ => args.overwrite,
        };
        if may_replace {
            self.due.insert(at);
            self.replaces.insert(path.to_owned());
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
