//! A player's weaknesses as text.

use barpoint_analysis::coach::{Progress, Rating};

use crate::table;

fn row(label: String, rating: &Rating) -> Vec<String> {
    let interval =
        rating.ci95.map_or("too few to tell".into(), |[low, high]| format!("{low:.1} to {high:.1}"));
    vec![
        label,
        format!("{:.1}", rating.pr),
        interval,
        rating.decisions.to_string(),
        format!("{:.2}", rating.equity_lost),
    ]
}

fn ratings(title: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    table(
        [[title, "PR", "95% interval", "Decisions", "Equity lost"].map(String::from).into()]
            .into_iter()
            .chain(rows),
    )
}

/// What costs most, and then the ratings by type and by month, and the habits.
pub fn progress(progress: &Progress) -> String {
    let matches = format!("{} match{}", progress.matches, if progress.matches == 1 { "" } else { "es" });
    let mut text = ratings("", [row(matches, &progress.rating)].into_iter());
    text += match (progress.rating.ci95, &progress.costliest[..]) {
        (None, _) => "\nThere are too few decisions to tell what costs most.\n",
        (_, []) => "",
        _ => "\nWhat costs most:\n",
    };
    for (rank, cost) in (1..).zip(&progress.costliest) {
        let habit = cost.habit.map(|habit| format!("; above all, {} ({} errors)", habit.habit, habit.errors));
        text += &format!(
            "{rank}. {}: {:.0}% of the equity lost{}\n",
            cost.r#type,
            100.0 * cost.share,
            habit.unwrap_or_default()
        );
    }
    let types = progress.types.iter().map(|own| row(own.r#type.to_string(), &own.rating));
    let months =
        progress.months.iter().map(|own| row(own.month.clone().unwrap_or("no date".into()), &own.rating));
    let habits = progress.habits.iter().map(|tendency| {
        let (usual, opposite) = (tendency.usual, tendency.opposite);
        vec![
            usual.habit.to_string(),
            usual.errors.to_string(),
            format!("{:.2}", usual.equity_lost),
            opposite.errors.to_string(),
            if tendency.is_clear { "a habit" } else { "may be chance" }.into(),
        ]
    });
    let heads = ["Leaning", "Errors", "Equity lost", "The other way", ""].map(String::from).into();
    format!(
        "{text}\n{}\n{}\n{}",
        ratings("Type", types),
        ratings("Month", months),
        table([heads].into_iter().chain(habits))
    )
}
