//! Stands in for the page. Every message is encoded and decoded, as it is between the threads.

use groundsheet_desk::queue::Desk;
use groundsheet_worker::encoding::{decode, encode};
use groundsheet_worker::protocol::{ClashChoice, Contents, FileInfo, Reply, Request, Update};
use groundsheet_worker::questions::{Download, EncodedAnswer, Question};
use groundsheet_worker::{FileBytes, Worker};
use serde::de::DeserializeOwned;
use serde_json::json;
use std::cell::Cell;
use std::io::Cursor;

thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });

/// Each look at it takes five milliseconds.
fn clock() -> f64 {
    NOW.replace(NOW.get() + 5.0)
}

pub fn session(id: &str, output: &str) -> String {
    let steps = [json!({"command": "./status", "full_output": output})];
    let session = json!({"id": id, "objective": "Bring it up.", "steps": steps});
    format!("{session}\n")
}

pub fn sessions(ids: &[&str]) -> String {
    let up = |id: &&str| session(id, &format!("{id} is listening"));
    ids.iter().map(up).collect()
}

pub fn verdict(id: &str, judge: &str) -> String {
    let quotes = [format!("{id} is listening")];
    let verdict = json!({"session_id": id, "judge": judge, "objective_achieved": true, "deciding_evidence": quotes});
    format!("{verdict}\n")
}

pub struct Page {
    worker: Worker,
    pub desk: Desk,
    pub contents: Contents,
    /// The number of the study that the last update was about.
    pub study: u32,
    pub shares: Vec<f64>,
    /// The position of each row that the worker has sent.
    pub sent: Vec<usize>,
    pub blind_packs: Vec<String>,
    /// Every file that was added, and the choice that the next ones come with.
    pub infos: Vec<FileInfo>,
    pub on_clash: Option<ClashChoice>,
    additions: u64,
}

impl Page {
    pub fn new() -> Self {
        Self {
            worker: Worker::new(clock),
            desk: Desk::default(),
            contents: Contents::default(),
            study: 0,
            shares: Vec::new(),
            sent: Vec::new(),
            blind_packs: Vec::new(),
            infos: Vec::new(),
            on_clash: None,
            additions: 0,
        }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut page = Self::new();
        page.load(files);
        page
    }

    pub fn load(&mut self, files: &[(&str, &str)]) {
        self.start_loading(files);
        while self.take_turn() {}
    }

    pub fn start_loading(&mut self, files: &[(&str, &str)]) {
        self.additions += 1;
        let file = |(index, &(name, text)): (usize, &(&str, &str))| {
            let info = FileInfo {
                key: format!("{}-{index}", self.additions),
                name: name.to_owned(),
                added: (self.additions, index),
                on_clash: self.on_clash,
                ..FileInfo::default()
            };
            (info, FileBytes::new(Cursor::new(text.to_owned())))
        };
        let (infos, bytes): (Vec<_>, _) = files.iter().enumerate().map(file).unzip();
        self.infos.extend(infos.clone());
        self.post(&Request::Load(infos), bytes);
    }

    /// Sends a request, and waits for any reading that it starts.
    pub fn send(&mut self, request: &Request) {
        self.post(request, Vec::new());
        while self.take_turn() {}
    }

    fn post(&mut self, request: &Request, files: Vec<FileBytes>) -> Option<(Reply, EncodedAnswer)> {
        self.worker.handle(decode(&encode(request)).unwrap(), files)
    }

    pub fn take_turn(&mut self) -> bool {
        let goes_on = self.worker.take_turn();
        for reply in self.worker.take_updates() {
            let Ok(Reply::Update { study, update }) = decode(&encode(&reply)) else {
                panic!("not an update: {reply:?}");
            };
            self.study = study;
            match update {
                Update::Read {
                    rows,
                    total,
                    provisional,
                    progress,
                } => {
                    self.sent.extend(rows.iter().map(|row| row.0));
                    self.desk.put_rows(rows, total, provisional);
                    self.shares.push(progress.share);
                }
                Update::BlindPack { key } => self.blind_packs.push(key),
                Update::Labels { added, removed } => {
                    self.desk.forget(removed);
                    self.desk.merge(added);
                }
                Update::Risk(risk) => self.desk.put_risks(risk.scores),
                Update::Answers(rows) => self.desk.put_answers(rows),
                Update::Finished(contents) => self.contents = contents,
            }
        }
        goes_on
    }

    fn exchange(&mut self, question: impl Question) -> Result<EncodedAnswer, String> {
        let question = Box::new(question.into());
        match self.post(
            &Request::Ask {
                ticket: 7,
                question,
            },
            Vec::new(),
        ) {
            Some((Reply::Answer { ticket: 7, failure }, answer)) => failure.map_or(Ok(answer), Err),
            other => panic!("not the answer: {other:?}"),
        }
    }

    pub fn ask<Q: Question<Answer: DeserializeOwned>>(
        &mut self,
        question: Q,
    ) -> Result<Q::Answer, String> {
        decode(&self.exchange(question)?.value)
    }

    /// The file's name and text.
    pub fn download(&mut self, question: impl Question<Answer = Download>) -> (String, String) {
        let EncodedAnswer { value, file } = self.exchange(question).unwrap();
        let (name, _masked): (String, Option<String>) = decode(&value).unwrap();
        (name, String::from_utf8(file.unwrap()).unwrap())
    }

    pub fn ids(&self) -> Vec<&str> {
        (0..).map_while(|position| self.desk.id(position)).collect()
    }

    /// Each file's name, and what it holds.
    pub fn files(&self) -> Vec<(&str, &str)> {
        let files = self.contents.files.iter();
        files.map(|file| (&*file.name, &*file.holds)).collect()
    }
}
