//! The built-in model on the reference sets.

use barpoint::{Engine, Options};
use barpoint_arena::ReferenceSet;

/// Each limit is about two standard errors above the figure in the docs.
#[test]
fn the_built_in_model_is_as_strong_as_promised() {
    let engine = Engine::new();
    for (name, ply, most) in
        [("plays-cubeless", 0, 0.48), ("plays-cubeful", 0, 1.52), ("cube", 0, 1.28), ("cube", 2, 0.63)]
    {
        let set =
            ReferenceSet::load(format!("{}/../../data/{name}.jsonl.gz", env!("CARGO_MANIFEST_DIR")).as_ref());
        let grade = set.unwrap().grade(&engine, &Options::new().ply(ply), || {}).unwrap();
        assert!(grade.pr <= most, "{name} at {ply}-ply: {grade:?}");
    }
}
