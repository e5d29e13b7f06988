//! The supported architectures behind one call.

use crate::LoadError;
use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::debertav2::DebertaV2SeqClassificationModel as Deberta;
use candle_transformers::models::xlm_roberta::XLMRobertaForSequenceClassification as Roberta;

pub enum Network {
    Deberta(Box<Deberta>),
    Roberta(Box<Roberta>),
}

impl Network {
    pub fn load(
        model_type: &str,
        labels: usize,
        config: &[u8],
        weights: &[u8],
    ) -> Result<Self, LoadError> {
        let tensors = || VarBuilder::from_slice_safetensors(weights, DType::F32, &Device::Cpu);
        let network = match model_type {
            "deberta-v2" => {
                let config = serde_json::from_slice(config).map_err(LoadError::Config)?;
                let model =
                    tensors().and_then(|all| Deberta::load(all.pp("deberta"), &config, None));
                model.map(Box::new).map(Self::Deberta)
            }
            "roberta" | "xlm-roberta" => {
                let config = serde_json::from_slice(config).map_err(LoadError::Config)?;
                let model = tensors().and_then(|all| Roberta::new(labels, &config, all));
                model.map(Box::new).map(Self::Roberta)
            }
            other => return Err(LoadError::Architecture(other.to_owned())),
        };
        network.map_err(LoadError::Weights)
    }

    /// The probability of each label. Neither architecture uses token types.
    pub fn classify(&self, tokens: &[u32]) -> candle_core::Result<Vec<f32>> {
        let tokens = Tensor::new(tokens, &Device::Cpu)?.unsqueeze(0)?;
        let logits = match self {
            Self::Deberta(model) => model.forward(&tokens, None, None),
            Self::Roberta(model) => {
                model.forward(&tokens, &tokens.ones_like()?, &tokens.zeros_like()?)
            }
        }?;
        candle_nn::ops::softmax_last_dim(&logits)?
            .squeeze(0)?
            .to_vec1()
    }
}
