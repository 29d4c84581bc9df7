//! `barpoint progress`.

use barpoint::{Response, render};

use crate::options::Options;
use crate::pupil::Pupil;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pupil: Pupil,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    args.pupil.with_reports(&options.engine()?, &args.pupil.matches.paths()?, |reports| {
        let progress = barpoint::progress(reports, &args.pupil.names)?;
        options.print(&Response::Progress(progress.clone()), || render::progress(&progress))
    })
}
