use crate::run;

#[test]
fn completions_and_manual_pages_know_the_commands() {
    assert!(run("completions bash", &[]).out.contains("--until-settled"));
    assert!(run("man", &[]).out.contains(".TH barpoint") && run("man rollout", &[]).out.contains("trials"));
    run("man dance", &[]).assert_fails(2, "no command");
}

#[test]
fn the_schema_in_the_repository_is_current() {
    assert!(
        run("schema", &[]).out == include_str!("../../../../schema/barpoint.json"),
        "run scripts/generate.py"
    );
}
