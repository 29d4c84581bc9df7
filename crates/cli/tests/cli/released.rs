//! What the first release wrote must open whole. These files are never regenerated.

use std::fs;

use serde_json::Value;

use crate::{Finished, data, run, start};

/// Whether `new` has all that `old` has, with the same chances.
fn keeps(old: &Value, new: &Value, is_chance: bool) -> bool {
    match old {
        Value::Object(fields) => fields.iter().all(|(name, old)| {
            new.get(name).is_some_and(|new| keeps(old, new, is_chance || name == "probabilities"))
        }),
        Value::Array(items) => {
            items.iter().enumerate().all(|(index, old)| keeps(old, &new[index], is_chance))
        }
        Value::Number(old) if is_chance => (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 0.005,
        _ => std::mem::discriminant(old) == std::mem::discriminant(new),
    }
}

#[test]
fn its_model_gives_the_answers_that_it_gave() {
    let text = fs::read_to_string(data("released/model-answers.jsonl")).unwrap();
    let old: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let positions: String = old.iter().map(|answer| format!("{}\n", answer["xgid"])).collect();
    let child = start("eval - --json --ply 0 --top 3 --model", &[&data("released/model.safetensors")]);
    let new = Finished::of(child, &positions).lines();
    assert!(old.len() > 10 && new.len() == old.len());
    for (old, new) in old.iter().zip(&new) {
        assert!(keeps(old, new, false), "{old}\n{new}");
    }
}

#[test]
fn its_recipes_keep_every_setting() {
    for name in ["released/recipe.toml", "released/printed-recipe.toml"] {
        let printed = run("train --print-recipe --recipe", &[&data(name)]).out;
        let text = fs::read_to_string(data(name)).unwrap();
        for (setting, value) in
            text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
        {
            let prefix = format!("{} = ", setting.rsplit('.').next().unwrap());
            let found = printed.lines().find_map(|line| line.strip_prefix(&prefix)).unwrap();
            let is_same = found == value || found.parse().is_ok_and(|found: f64| Ok(found) == value.parse());
            assert!(is_same || setting == "version", "{setting} = {found}");
        }
    }
}

#[test]
fn its_model_trains_on_and_its_interrupted_run_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (next, resumed, recipe) = (folder.path().join("next"), folder.path(), data("released/recipe.toml"));
    let summary = run(
        "train --games 70 --json --from",
        &[&data("released/model.safetensors"), "--out".as_ref(), &next],
    )
    .json();
    assert_eq!(summary["lineage"]["games"], 3070);

    for name in ["model.safetensors", "metrics.csv", "curve.svg"] {
        fs::write(resumed.join(name), fs::read(data("released/interrupted-run").join(name)).unwrap())
            .unwrap();
    }
    let finished = run("train --games 30000 --seed 8 --json --recipe", &[&recipe, "--out".as_ref(), resumed]);
    assert!(finished.err.contains("Resuming at") && finished.json()["lineage"]["games"] == 30_000);
}

#[test]
fn its_match_is_read() {
    assert_eq!(run("analyze --ply 0 --json", &[&data("released/match.mat")]).json()["finished"], true);
}
