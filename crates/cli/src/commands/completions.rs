use anyhow::Result;
use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use gemss_cli::Set;

use crate::{Cli, report};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(gemss completions bash)
  gemss completions fish > ~/.config/fish/completions/gemss.fish")]
pub(crate) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        // The real parser also takes spelled-out sets, so only the script is given the list.
        let names: Vec<&str> = Set::all().map(|set| &*set.name().leak()).collect();
        let mut command = Cli::command().mut_subcommands(|command| {
            command.mut_args(|arg| match arg.get_long() {
                Some("set") => arg.value_parser(PossibleValuesParser::new(&names)),
                _ => arg,
            })
        });
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "gemss", &mut script);
        report::print(script)
    }
}
