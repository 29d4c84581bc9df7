//! `barpoint cards`.

use std::path::PathBuf;

use barpoint::{ANKI_DECK, Response, anki_deck};

use crate::options::Options;
use crate::progress::watching;
use crate::pupil::Pupil;

#[derive(clap::Args)]
pub struct Args {
    /// The deck to write
    #[arg(long, value_name = "DECK.apkg")]
    out: PathBuf,
    /// How many of his worst errors to take; 0 takes all
    #[arg(long, default_value_t = 50, value_name = "N")]
    top: usize,
    #[command(flatten)]
    pupil: Pupil,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let (engine, paths) = (options.engine()?, args.pupil.matches.paths()?);
    let mut deck = options.outputs(&paths).destination(&args.out, ANKI_DECK)?;
    args.pupil.with_reports(&engine, &paths, |reports| {
        let settings = barpoint::Options::new().top(args.top);
        let cards =
            watching(settings, "errors", |settings| engine.cards(reports, &args.pupil.names, settings))?;
        deck.write(&anki_deck(&cards)?)?;
        let twins = cards.iter().filter(|card| card.change.is_some()).count();
        let text = format!("Wrote {}. Errors: {}; twins: {twins}.", args.out.display(), cards.len() - twins);
        options.print(&Response::Cards(cards.into()), || text)
    })
}
