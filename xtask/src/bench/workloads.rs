//! The benchmark's inputs and peers. Each is made once, and kept in the tool cache.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::cmd;

use crate::test::shared_folder;
use crate::tools::Tools;

pub const SESSIONS: &str = "sessions.jsonl";
pub const VERDICTS: &str = "verdicts.jsonl";
/// The size of the study that the large ones are compared with.
pub const SMALL_STUDY: usize = 120;
/// How many sessions an enlarged study has enlarged: all that the benchmark opens.
const ENLARGED: usize = 8;
const PEERS: [&str; 3] = ["inspect_ai==0.3.299", "orjson==3.13.0", "rapidfuzz==4.0.1"];

pub struct Workloads<'a> {
    pub tools: &'a Tools,
    shared: PathBuf,
}

impl<'a> Workloads<'a> {
    pub fn new(tools: &'a Tools) -> Result<Self> {
        Ok(Self {
            tools,
            shared: shared_folder()?,
        })
    }

    pub fn script(&self, name: &str) -> PathBuf {
        self.shared.join("bench").join(name)
    }

    /// A program of the Python environment that holds the peers.
    pub fn peer(&self, program: &str) -> Result<PathBuf> {
        Ok(self.tools.python(&PEERS)?.with_file_name(program))
    }

    /// `count` sessions of real text, each with two judges' verdicts.
    pub fn study(&self, count: usize) -> Result<PathBuf> {
        self.made(&format!("study-{count}"), |folder| {
            let (scale, source) = (
                self.script("scale.py"),
                self.shared.join("data/citations/real"),
            );
            let count = count.to_string();
            Ok(cmd!(
                self.tools.shell,
                "python3 {scale} {source} {folder} {count}"
            )
            .run()?)
        })
    }

    /// `count` sessions so short that hundreds fit in a link.
    pub fn short_study(&self, count: usize) -> Result<PathBuf> {
        self.repeated(
            "short-study",
            &crate::root().join("public/demo/sessions.jsonl"),
            count,
        )
    }

    /// The small study, with its first sessions grown to 5,000 steps.
    pub fn many_steps(&self) -> Result<PathBuf> {
        self.enlarged("many-steps", |steps| {
            *steps = steps.iter().cycle().take(5_000).cloned().collect();
        })
    }

    /// The small study, with a 10 MB output added to its first sessions.
    pub fn long_output(&self) -> Result<PathBuf> {
        self.enlarged("long-output", |steps| {
            let log: String = (0..250_000)
                .map(|n| format!("[{n:06}] compiled one more source file.\n"))
                .collect();
            steps.insert(0, json!({"command": "make", "full_output": log}));
        })
    }

    /// The labels of five raters, who each labelled `count` sessions.
    pub fn labels(&self, count: usize) -> Result<PathBuf> {
        self.made(&format!("labels-{count}"), |folder| {
            for rater in 1..=5 {
                let rows: String = (0..count)
                    .map(|n| {
                        format!(
                            "s{n:04},rater-{rater},{}\n",
                            ["pass", "fail"][n / rater % 2]
                        )
                    })
                    .collect();
                let file = folder.join(format!("rater-{rater}.csv"));
                fs::write(file, format!("session_id,rater,label\n{rows}"))?;
            }
            Ok(())
        })
    }

    /// One labels CSV of 14 MB, in rows as short as they come.
    pub fn long_labels(&self) -> Result<PathBuf> {
        self.made("long-labels", |folder| {
            let rows: String = (0..950_000).map(|n| format!("s{n:06},r,pass\n")).collect();
            let table = format!("session_id,rater,label\n{rows}");
            Ok(fs::write(folder.join("labels.csv"), table)?)
        })
    }

    /// One file of these records.
    pub fn records(&self, name: &str, make: impl FnOnce() -> Vec<Value>) -> Result<PathBuf> {
        self.made(&name.replace(' ', "-"), |folder| {
            write_lines(&folder.join("records.jsonl"), make().into_iter())
        })
    }

    /// `count` question-answer records.
    pub fn answers(&self, count: usize) -> Result<PathBuf> {
        self.repeated(
            "answers",
            &self.shared.join("data/answers/ragtruth_qa.jsonl"),
            count,
        )
    }

    /// An Inspect log of 2,000 samples.
    pub fn inspect_log(&self) -> Result<PathBuf> {
        let logs = self.tools.shell.read_dir(self.inspect_logs()?)?;
        logs.into_iter()
            .next()
            .context("no Inspect log was written")
    }

    /// Inspect View's static bundle of that log.
    pub fn inspect_view(&self) -> Result<PathBuf> {
        self.made("inspect-view", |folder| {
            let (inspect, logs) = (self.peer("inspect")?, self.inspect_logs()?);
            let bundle = cmd!(
                self.tools.shell,
                "{inspect} view bundle --log-dir {logs} --output-dir {folder}"
            );
            Ok(bundle.args(["--overwrite", "--display=none"]).run()?)
        })
    }

    fn inspect_logs(&self) -> Result<PathBuf> {
        let folder = self.made("inspect-logs", |folder| {
            let (python, make) = (self.peer("python")?, self.script("make_inspect_logs.py"));
            Ok(cmd!(
                self.tools.shell,
                "{python} {make} {folder} --sizes 2000 --formats eval"
            )
            .run()?)
        })?;
        Ok(folder.join("eval2000"))
    }

    /// `count` records, taken in turn from `source` and given ids of their own.
    fn repeated(&self, name: &str, source: &Path, count: usize) -> Result<PathBuf> {
        self.made(&format!("{name}-{count}"), |folder| {
            let records = read_lines(source)?.into_iter().cycle().take(count);
            let numbered = records.enumerate().map(|(n, mut record)| {
                record["id"] = json!(format!("r{n}"));
                record
            });
            write_lines(&folder.join("records.jsonl"), numbered)
        })
    }

    fn enlarged(&self, name: &str, grow: fn(&mut Vec<Value>)) -> Result<PathBuf> {
        self.made(name, |folder| {
            let small = self.study(SMALL_STUDY)?;
            fs::copy(small.join(VERDICTS), folder.join(VERDICTS))?;
            let sessions = read_lines(&small.join(SESSIONS))?.into_iter().enumerate();
            write_lines(
                &folder.join(SESSIONS),
                sessions.map(|(n, mut session)| {
                    if let Some(steps) = session["steps"].as_array_mut().filter(|_| n < ENLARGED) {
                        grow(steps);
                    }
                    session
                }),
            )
        })
    }

    /// The cache's folder `name`, which `make` fills unless it has finished before.
    fn made(&self, name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let bench = self.tools.cache.join("bench");
        let (folder, finished) = (bench.join(name), bench.join(format!("{name}.finished")));
        if !(finished.exists() && folder.exists()) {
            fs::create_dir_all(&folder)?;
            make(&folder).with_context(|| format!("could not make {}", folder.display()))?;
            fs::write(finished, "")?;
        }
        Ok(folder)
    }
}

fn read_lines(path: &Path) -> Result<Vec<Value>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    Ok(text
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}

fn write_lines(path: &Path, records: impl Iterator<Item = Value>) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for record in records {
        writeln!(file, "{record}")?;
    }
    Ok(file.flush()?)
}
