//! `barpoint completions`, `man` and `schema`: the program described for other programs.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Cli;
use crate::failure::bad_input;

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "barpoint", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn man(name: Option<&str>) -> anyhow::Result<()> {
    let mut program = Cli::command();
    program.build();
    let command = name.map_or(Some(&program), |name| program.find_subcommand(name));
    let command =
        command.ok_or_else(|| bad_input(format!("there is no command {:?}", name.unwrap_or_default())))?;
    Ok(Man::new(command.clone()).render(&mut io::stdout())?)
}

pub fn schema() -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{:#}", barpoint::json_schema())?)
}
