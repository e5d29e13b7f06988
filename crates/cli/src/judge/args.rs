//! The command's arguments, and the judges that they describe.

use crate::export::Masking;
use crate::input::Inputs;
use anyhow::{Context, Result, bail, ensure};
use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};
use groundsheet_judge::{ApiKey, Backend, Instructions, Judge, Rubric, Settings};
use std::path::{Path, PathBuf};
use std::{env, fs};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Api {
    Ollama,
    Openai,
    Anthropic,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The API that the server speaks
    #[arg(long)]
    backend: Api,
    /// The base URL that the API's own clients take; OpenAI's ends in /v1
    #[arg(long, value_name = "BASE")]
    pub url: String,
    /// The model; repeat it for a sweep
    #[arg(long, required = true, value_parser = NonEmptyStringValueParser::new())]
    model: Vec<String>,
    /// The judge's name; in a sweep, one for each model or a prefix for all [default: the model]
    #[arg(long, value_name = "JUDGE", value_parser = NonEmptyStringValueParser::new())]
    name: Vec<String>,
    /// The folder for the verdicts, each named SESSION.tier2.JUDGE.json
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Print a line of JSON for each verdict, or in a dry run for each prompt
    #[arg(long)]
    pub json: bool,
    /// Say what would be sent; send and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Judge every session, even with a benchmark CSV among the inputs
    #[arg(long)]
    pub all: bool,
    /// Replace files that other settings, an older session or another tool made
    #[arg(long)]
    pub overwrite: bool,
    /// Ask again where an earlier run got a JUDGE_ERROR
    #[arg(long)]
    pub retry_errors: bool,
    #[command(flatten)]
    masking: Masking,

    /// `evidence`, `loose` (the control arm: no quotes), or a file with your own instructions
    #[arg(long, default_value = "evidence", help_heading = "The judge")]
    prompt: PathBuf,
    /// A file of `name: question` lines that replace the seven dimensions
    #[arg(long, value_name = "FILE", help_heading = "The judge")]
    rubric: Option<PathBuf>,
    /// Judge each session N times, at temperature 0 and then 0.7, for a vote
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        help_heading = "The judge"
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=99))]
    samples: u32,
    /// The seed of the first sample; each later one adds 1
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        help_heading = "The judge"
    )]
    seed: u32,
    /// Show at most N lines of each text, the same whatever the model
    #[arg(long, value_name = "N", value_parser = up_to(1_000_000), help_heading = "The judge")]
    digest_lines: Option<usize>,
    /// The model's context [default: ollama 16384, openai 128000, anthropic 200000]
    #[arg(long, value_name = "TOKENS", value_parser = up_to(1 << 28), help_heading = "The judge")]
    context: Option<usize>,
    /// The longest reply, thinking included [default: 4096, anthropic 16384]
    #[arg(long, value_name = "TOKENS", value_parser = up_to(1 << 28), help_heading = "The judge")]
    max_reply_tokens: Option<usize>,

    /// The variable that holds the key [default: the provider's, such as OPENAI_API_KEY, for its own host only]
    #[arg(long, value_name = "NAME", help_heading = "The server")]
    pub key_env: Option<String>,
    /// The most requests in flight [default: 4, ollama 1]
    #[arg(long, value_name = "N", value_parser = up_to(256), help_heading = "The server")]
    jobs: Option<usize>,
    /// How often to repeat a request after a 429, a 5xx or a timeout
    #[arg(long, value_name = "N", default_value_t = Settings::RETRIES, help_heading = "The server")]
    retries: u32,
    /// How long one request may take
    #[arg(
        long,
        value_name = "SECONDS",
        default_value_t = 900,
        help_heading = "The server"
    )]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    (1..=most).into()
}

impl Args {
    pub fn backend(&self) -> Backend {
        match self.backend {
            Api::Ollama => Backend::Ollama,
            Api::Openai => Backend::OpenAi,
            Api::Anthropic => Backend::Anthropic,
        }
    }

    pub fn jobs(&self) -> usize {
        // By default Ollama runs one request at a time, and the rest would time out in its queue.
        let is_ollama = self.backend() == Backend::Ollama;
        self.jobs.unwrap_or(if is_ollama { 1 } else { 4 })
    }

    pub fn key(&self) -> Result<ApiKey> {
        let variable = self.key_env.as_deref();
        let value = env::var_os(variable.unwrap_or(self.backend().key_variable()));
        // The name is not repeated, in case the key itself was typed in its place.
        ensure!(
            value.is_some() || variable.is_none(),
            "--key-env takes the name of an environment variable, and this one is not set"
        );
        let key = value.unwrap_or_default().to_str().and_then(ApiKey::new);
        key.context("the key's variable holds a space or a special character, so cannot be a key")
    }

    pub fn judges(&self) -> Result<Vec<Judge>> {
        let (names, instructions) = (self.names()?, self.instructions()?);
        let judge = |(name, model): (&String, &String)| {
            let usual = Settings::new(self.backend(), model);
            let settings = Settings {
                samples: self.samples,
                seed: self.seed,
                digest_lines: self.digest_lines,
                context: self.context.unwrap_or(usual.context),
                max_reply_tokens: self.max_reply_tokens,
                retries: self.retries,
                keep_keys: self.masking.keep_keys,
                ..usual
            };
            Judge::new(name, settings, instructions.clone()).context("raise --context")
        };
        names.iter().zip(&self.model).map(judge).collect()
    }

    fn names(&self) -> Result<Vec<String>> {
        let models = &self.model;
        let names = match &self.name[..] {
            names if names.len() == models.len() => names.to_vec(),
            [] => models.clone(),
            [prefix] => models.iter().map(|it| format!("{prefix}-{it}")).collect(),
            _ => bail!("give one --name, or one for each --model"),
        };
        for (index, name) in names.iter().enumerate() {
            ensure!(
                !names[..index].contains(name),
                "two judges are named {name}"
            );
            ensure!(
                name != "human",
                "the name `human` stands for the reviewers' labels"
            );
        }
        Ok(names)
    }

    fn instructions(&self) -> Result<Instructions> {
        let rubric = match &self.rubric {
            Some(path) => read_text(path)?
                .parse()
                .context(path.display().to_string())?,
            None => Rubric::default(),
        };
        Ok(match self.prompt.to_str() {
            Some("evidence") => Instructions::evidence(&rubric),
            Some("loose") => Instructions::loose(&rubric),
            _ => {
                let brief = read_text(&self.prompt);
                let brief = brief.context("--prompt takes evidence, loose or a file")?;
                Instructions::custom(&brief, &rubric)
            }
        })
    }
}

fn read_text(path: &Path) -> Result<String> {
    let name = path.display();
    let bytes = fs::read(path).context(name.to_string())?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !is_garbled && !text.contains('\0'),
        "{name}: not text; save it as UTF-8"
    );
    ensure!(!text.trim().is_empty(), "{name}: the file is empty");
    Ok(text.into_owned())
}
