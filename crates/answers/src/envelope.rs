//! Takes the prose out of a claim lattice: `{"claims": [{"text": …, "evidence_ids": […]}]}`.

use serde::Deserialize;

#[derive(Deserialize)]
struct Lattice {
    claims: Vec<LatticeClaim>,
}

#[derive(Deserialize)]
struct LatticeClaim {
    text: String,
}

/// The claims, one a line. Anything else, broken JSON included, comes back as it is.
pub fn unwrap(answer: &str) -> String {
    let unfenced = answer.trim().trim_matches('`');
    let json = unfenced.strip_prefix("json").unwrap_or(unfenced).trim();
    match serde_json::from_str::<Lattice>(json) {
        Ok(Lattice { claims }) if json.starts_with('{') => {
            let texts: Vec<_> = claims.into_iter().map(|claim| claim.text).collect();
            texts.join("\n")
        }
        _ => answer.to_owned(),
    }
}
