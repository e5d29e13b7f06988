//! The flags that decide what a corpus holds, in `report`, `audit` and `export corpus` alike.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use groundsheet_report::{CorpusSettings, Settings};
use groundsheet_verifier::Hold;
use strum::VariantArray;

#[derive(clap::Args)]
#[command(next_help_heading = "The corpus")]
pub struct Admission {
    /// The judge whose grounded passes may enter [default: the best validated one]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Let the judge admit sessions although it is not validated; the manifest says so
    #[arg(long)]
    allow_unvalidated: bool,
    /// Go on although some input could not be read, and may hold a human's fail
    #[arg(long)]
    allow_unreadable: bool,
    /// Let in the passes that this hold keeps out; the manifest says so; may be repeated
    #[arg(long, value_name = "HOLD", value_delimiter = ',', value_parser = hold())]
    release: Vec<Hold>,
    /// Leave out the sessions from this file or folder; may be repeated
    #[arg(long, value_name = "PATH")]
    without_source: Vec<String>,
    /// Leave out the sessions of this skill; may be repeated
    #[arg(long, value_name = "SKILL")]
    without_skill: Vec<String>,
    /// How many false fails one false pass is worth
    #[arg(long, value_name = "COST", default_value_t = Settings::default().false_pass_cost)]
    false_pass_cost: f64,
    /// A validated judge provably passes less than this share of the humans' fails
    #[arg(long, value_name = "PERCENT", default_value_t = Settings::default().limit_percent)]
    limit: f64,
}

fn hold() -> impl TypedValueParser<Value = Hold> {
    let names = Hold::VARIANTS.iter().map(|hold| hold.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Hold>())
}

impl Admission {
    pub fn settings(&self) -> Settings {
        Settings {
            false_pass_cost: self.false_pass_cost,
            limit_percent: self.limit,
            ..Settings::default()
        }
    }

    pub fn corpus_settings(&self) -> CorpusSettings {
        CorpusSettings {
            judge: self.judge.clone(),
            allow_unvalidated: self.allow_unvalidated,
            allow_unreadable: self.allow_unreadable,
            without_sources: self.without_source.clone(),
            without_skills: self.without_skill.clone(),
            released: self.release.clone(),
        }
    }
}
