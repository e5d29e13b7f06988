//! Every statistic against values from established libraries.

use groundsheet_stats::*;
use serde_json::{Value, json};
use std::{env, fs, path::Path};

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn every_reference_case_matches() {
    let shared = env::var_os("GROUNDSHEET_SHARED").expect("GROUNDSHEET_SHARED is set");
    let bytes = fs::read(Path::new(&shared).join("data/statistics.json")).unwrap();
    let file: Value = serde_json::from_slice(&bytes).unwrap();
    let mut checked = 0;
    for (name, statistic) in file["statistics"].as_object().unwrap() {
        let tolerance = statistic["tolerance"].as_f64().unwrap();
        for case in statistic["cases"].as_array().unwrap() {
            let got = compute(name, &case["input"]).unwrap_or(Value::Null);
            let (case_name, want) = (&case["name"], &case["expected"]);
            let matches = close(&got, want, tolerance);
            assert!(matches, "{name}, {case_name}: got {got}, want {want}");
            checked += 1;
        }
    }
    assert!(checked >= 176, "only {checked} cases");
}

fn close(got: &Value, want: &Value, tolerance: f64) -> bool {
    match (want, got.as_f64().zip(want.as_f64())) {
        (Value::Object(fields), _) => fields.iter().all(|(key, want)| {
            let got = got.get(key);
            got.is_some_and(|got| close(got, want, tolerance))
        }),
        (_, Some((got, want))) => (got - want).abs() <= tolerance,
        _ => got == want,
    }
}

fn compute(name: &str, input: &Value) -> Result<Value, Undefined> {
    let count = |key: &str| input[key].as_u64().unwrap() as usize;
    let number = |key: &str| input[key].as_f64().unwrap();
    let table = |key: &str| serde_json::from_value::<Vec<Vec<usize>>>(input[key].clone()).unwrap();
    let share = |hits, misses| Share::counted(count(hits), count(hits) + count(misses));
    Ok(match name {
        "cohen_kappa" => kappa(&table("table"), &input["weights"])?,
        "fleiss_kappa" => json!({"kappa": fleiss_kappa(&table("counts"))?}),
        "krippendorff_alpha" => json!({"alpha": alpha(input)?}),
        "gwet_ac1" => {
            let ac1 = gwet_ac1(&table("table"))?;
            json!({"ac1": ac1.value, "se": ac1.standard_error})
        }
        "wilson" => json!(Share::counted(count("k"), count("n")).wilson(number("confidence"))?),
        "clopper_pearson" => {
            json!(Share::counted(count("k"), count("n")).clopper_pearson(number("confidence"))?)
        }
        "mcnemar_exact" => json!({"p": mcnemar_exact(count("first_only"), count("second_only"))?}),
        "tango_paired_difference" => {
            let (first, second) = (count("first_only"), count("second_only"));
            let n = first + second + count("both") + count("neither");
            let found = Paired::counted(first, second, n).tango(number("confidence"))?;
            json!({"difference": found.value, "low": found.low, "high": found.high})
        }
        "rogan_gladen" => {
            let judged = Share::counted(count("judged_pass"), count("judged_total"));
            let sensitivity = share("true_pass", "false_fail");
            let specificity = share("true_fail", "false_pass");
            json!({"rate": rogan_gladen(judged, sensitivity, specificity, 0.95)?.value})
        }
        "rows_needed" => {
            let confidence = number("one_sided_confidence");
            json!({"n": rows_needed(count("errors"), number("bound"), confidence)})
        }
        _ => panic!("no such statistic: {name}"),
    })
}

fn kappa(table: &[Vec<usize>], weights: &Value) -> Result<Value, Undefined> {
    let credit = match weights.as_str() {
        Some("linear") => Credit::Linear,
        Some("quadratic") => Credit::Quadratic,
        _ => Credit::None,
    };
    let kappa = cohen_kappa(table, credit)?;
    let interval = kappa.interval(0.95);
    let (low, high) = interval.map(|found| (found.low, found.high)).unzip();
    Ok(json!({"kappa": kappa.value, "se": kappa.standard_error, "low": low, "high": high}))
}

fn alpha(input: &Value) -> Result<f64, Undefined> {
    let units: Vec<Vec<Option<usize>>> = serde_json::from_value(input["units"].clone()).unwrap();
    let highest = units.iter().flatten().flatten().copied().max().unwrap_or(0);
    let tally = |unit: &Vec<Option<usize>>| -> Vec<usize> {
        let raters = |level| unit.iter().filter(|&&given| given == Some(level)).count();
        (0..=highest).map(raters).collect()
    };
    let level = match input["level"].as_str() {
        Some("ordinal") => Level::Ordinal,
        _ => Level::Nominal,
    };
    krippendorff_alpha(&units.iter().map(tally).collect::<Vec<_>>(), level)
}
