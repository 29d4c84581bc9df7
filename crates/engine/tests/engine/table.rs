use barpoint_engine::MatchTable;
use barpoint_rules::Score;

const KAZAROSS: &str = include_str!("../../src/met/Kazaross-XG2.xml");

fn chance(table: &MatchTable, ours: u32, theirs: u32, crawford: bool) -> f64 {
    table.chance(Score::new(64, [64 - ours, 64 - theirs], crawford && ours.min(theirs) == 1).unwrap())
}

#[test]
fn the_published_figures_stand() {
    let table = MatchTable::default();
    assert_eq!([2, 3, 4].map(|theirs| chance(&table, 1, theirs, true)), [0.67736, 0.75076, 0.81436]);
    assert_eq!([2, 3, 4].map(|ours| chance(&table, ours, 1, false)), [0.48803, 0.32264, 0.31002]);
}

#[test]
fn up_to_64_away_the_table_is_symmetric_and_every_point_helps() {
    let table = MatchTable::default();
    for (ours, theirs, crawford) in
        (1..=64).flat_map(|a| (1..=64).flat_map(move |b| [(a, b, true), (a, b, false)]))
    {
        let here = chance(&table, ours, theirs, crawford);
        assert!((here + chance(&table, theirs, ours, crawford) - 1.0).abs() < 1e-4, "{ours}, {theirs}");
        assert!(
            ours == 1 || here < chance(&table, ours - 1, theirs, crawford || theirs > 1),
            "{ours}, {theirs}"
        );
    }
}

#[test]
fn a_damaged_table_names_its_fault() {
    for (xml, cause) in [
        (KAZAROSS[..KAZAROSS.len() / 2].into(), "not well-formed"),
        (KAZAROSS.replacen("0.67736", "67.736", 1), "not a chance"),
        (KAZAROSS.replacen("<me>0.67736</me>", "", 1), "square"),
        (KAZAROSS.replacen("explicit", "zadeh", 1), "formula"),
        (KAZAROSS.replacen("0.67736", "0.70736", 1), "unequal players"),
    ] {
        let error = MatchTable::from_xml(xml.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
