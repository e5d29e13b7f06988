//! Runs a cross-encoder for natural language inference, on the CPU or as WebAssembly.
//!
//! A model is the three [`groundsheet_answers::MODEL_FILES`]. Callers fetch them; this crate only
//! sees bytes. Time grows with the length of a pair, and memory is about twice the weights.

mod network;

use groundsheet_answers::{Inference, Nli, NliError};
use network::Network;
use serde::Deserialize;
use std::collections::BTreeMap;
use tokenizers::{Tokenizer, TruncationParams};

/// What both supported architectures were trained on.
const MAX_TOKENS: usize = 512;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("config.json: {0}")]
    Config(serde_json::Error),
    #[error("config.json: the model type is {0:?}; use a roberta, xlm-roberta or deberta-v2 model")]
    Architecture(String),
    #[error("config.json: no label is named {0:?}, so this is not a three-way NLI model")]
    Label(&'static str),
    #[error("tokenizer.json: {0}")]
    Tokenizer(tokenizers::Error),
    #[error("model.safetensors: {0}")]
    Weights(candle_core::Error),
}

pub struct CrossEncoder {
    name: String,
    tokenizer: Tokenizer,
    network: Network,
    entailment_index: usize,
    contradiction_index: usize,
}

impl CrossEncoder {
    /// `name` is what results will call the model.
    pub fn load(name: &str, [config, tokenizer, weights]: [Vec<u8>; 3]) -> Result<Self, LoadError> {
        let header: Header = serde_json::from_slice(&config).map_err(LoadError::Config)?;
        Ok(Self {
            name: name.to_owned(),
            entailment_index: header.index_of("entailment")?,
            contradiction_index: header.index_of("contradiction")?,
            tokenizer: load_tokenizer(&tokenizer).map_err(LoadError::Tokenizer)?,
            network: Network::load(&header.model_type, header.id2label.len(), &config, &weights)?,
        })
    }

    fn probabilities(&self, premise: &str, hypothesis: &str) -> tokenizers::Result<Vec<f32>> {
        let pair = self.tokenizer.encode_fast((premise, hypothesis), true)?;
        Ok(self.network.classify(pair.get_ids())?)
    }
}

impl Nli for CrossEncoder {
    fn name(&self) -> &str {
        &self.name
    }

    fn infer(&self, premise: &str, hypothesis: &str) -> Result<Inference, NliError> {
        let probabilities = self
            .probabilities(premise, hypothesis)
            .map_err(|error| NliError(error.to_string()))?;
        Ok(Inference {
            entailment: probabilities[self.entailment_index],
            contradiction: probabilities[self.contradiction_index],
        })
    }
}

/// The part of `config.json` that every architecture has.
#[derive(Deserialize)]
struct Header {
    model_type: String,
    #[serde(default)]
    id2label: BTreeMap<usize, String>,
}

impl Header {
    /// Models order their labels differently, so they are found by name.
    fn index_of(&self, label: &'static str) -> Result<usize, LoadError> {
        let mut names = self.id2label.values();
        let index = names.position(|name| name.eq_ignore_ascii_case(label));
        index.ok_or(LoadError::Label(label))
    }
}

fn load_tokenizer(json: &[u8]) -> tokenizers::Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_bytes(json)?;
    // An answer that spells out `</s>` must not end the premise early.
    tokenizer.set_encode_special_tokens(true);
    tokenizer.with_padding(None);
    tokenizer.with_truncation(Some(TruncationParams {
        max_length: MAX_TOKENS,
        ..TruncationParams::default()
    }))?;
    Ok(tokenizer)
}
