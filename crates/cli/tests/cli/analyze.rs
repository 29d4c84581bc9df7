use std::fs;

use crate::run;

const MATCH: &str = "1 point match\nGame 1\nA\x1b[2J : 0    B : 0\n1) 31: 6/2    42: 8/4 6/4\n";

#[test]
fn a_damaged_file_is_named_and_the_others_are_still_analysed() {
    let folder = tempfile::tempdir().unwrap();
    let [bad, good, page] = ["bad.mat", "good.mat", "page.html"].map(|name| folder.path().join(name));
    fs::write(&bad, MATCH.replace("6/2", "7/3")).unwrap();
    fs::write(&good, MATCH).unwrap();

    let finished = run("analyze --json --html", &[&page, &bad, &good]);
    finished.assert_fails(2, "bad.mat: line 4: ");
    let lines = finished.lines();
    assert!(
        lines[0]["error"].is_string()
            && lines[1]["finished"] == false
            && lines[1]["errors"][0]["best"] == "8/5 6/5"
    );
    assert!(fs::read_to_string(&page).unwrap().contains("bad.mat was not analysed"));

    let text = run("analyze", &[&good, &good]).out;
    assert!(text.contains("unfinished") && text.contains("Totals") && !text.contains('\x1b'));
    run("analyze --html", &[&good, &good]).assert_fails(2, "would overwrite");
    assert_eq!(fs::read_to_string(&good).unwrap(), MATCH);
}
