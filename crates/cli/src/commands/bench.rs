//! `barpoint bench`.

use barpoint::render;

use crate::options::{Options, at_least};

#[derive(clap::Args)]
pub struct Args {
    /// How often to repeat each measurement
    #[arg(long, default_value_t = 5, value_name = "N", value_parser = at_least(1_u16))]
    repeats: u16,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let figures = options.engine()?.benchmark(args.repeats);
    options.print(&figures, || {
        let row = |label: &str, value: f64, name: &str| {
            vec![label.into(), format!("{value:.0}"), format!("{:.0}%", 100.0 * figures.spread[name])]
        };
        let all_threads = format!("Evaluations a second, {} threads", figures.threads);
        let rows = [
            ["", "Median", "Spread"].map(String::from).into(),
            row("Plays generated a second", figures.plays_generated_per_s, "plays_generated_per_s"),
            row("Evaluations a second, one thread", figures.evaluations_per_s, "evaluations_per_s"),
            row(&all_threads, figures.evaluations_per_s_all_threads, "evaluations_per_s_all_threads"),
            row("One evaluation, in ns", figures.latency_ns, "latency_ns"),
        ];
        let decisions = figures.decisions_per_s.iter().map(|(ply, &rate)| {
            row(&format!("Decisions a second at {ply}-ply"), rate, &format!("decisions_per_s_{ply}"))
        });
        let table = render::table(rows.into_iter().chain(decisions));
        format!(
            "Kernel {}, signature {}; {} repeats\n\n{table}",
            figures.kernel, figures.signature, args.repeats
        )
    })
}
