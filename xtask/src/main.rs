//! `cargo xtask`: sets up the tools, then builds, serves, tests or publishes Mancala.

mod build;
mod check;
mod compile;
mod dev;
mod files;
mod origin;
mod pack;
mod parts;
mod process;
mod release;
mod setup;
mod site;
mod size;
mod tools;
mod wasm;

use std::{env, ffi::OsString, process::ExitCode};

use anyhow::{Context, Result, bail};
use pico_args::Arguments;

use crate::{
    build::{build, build_within_budget},
    origin::Origin,
    process::Run,
    site::Options,
    wasm::Profile,
};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

Every command first installs the tools that it lacks.

  dev [--port N]       Serve the app and its API on 127.0.0.1:8787; rebuild on changes
  build [--dev]        Write the site to dist/ and the server to worker/build/;
                       --dev is quick and unoptimised
  test                 Run every check and test
  lint                 Check formatting, lints and JavaScript types
  size                 Build, then check the size budgets
  package              Make an archive that runs with wrangler alone
  deploy [--dry-run]   Publish to your Cloudflare account
  exec PROGRAM [ARG…]  Run a program with the project's Rust, Node and npm tools on PATH

  --origin URL         The site's public address, such as https://mancala.example, for
                       chat previews and search engines. Default: $MANCALA_ORIGIN, else
                       none; a deploy then works out what the previews need.";

const DEFAULT_PORT: u16 = 8787;

#[derive(Debug, PartialEq)]
enum Task {
    Help,
    Dev {
        port: u16,
    },
    Build(Profile),
    Test,
    Lint,
    Size,
    Package,
    Deploy {
        dry_run: bool,
    },
    Exec {
        program: String,
        arguments: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    let outcome =
        parse(env::args_os().skip(1).collect()).and_then(|(task, origin)| run(task, origin));
    process::wait_if_stopping();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn parse(arguments: Vec<OsString>) -> Result<(Task, Origin)> {
    let mut arguments = Arguments::from_vec(arguments);
    let command = arguments.subcommand()?;
    let task = match command.as_deref() {
        Some("exec") => {
            let program = arguments
                .free_from_str()
                .context("`exec` needs a program to run")?;
            let arguments = arguments.finish();
            return Ok((Task::Exec { program, arguments }, Origin::default()));
        }
        _ if arguments.contains(["-h", "--help"]) => Task::Help,
        None | Some("help") => Task::Help,
        Some("dev") => {
            let port = arguments
                .opt_value_from_str("--port")
                .context("--port takes a number up to 65535")?;
            Task::Dev {
                port: port.unwrap_or(DEFAULT_PORT),
            }
        }
        Some("build") if arguments.contains("--dev") => Task::Build(Profile::Dev),
        Some("build") => Task::Build(Profile::Release),
        Some("test") => Task::Test,
        Some("lint") => Task::Lint,
        Some("size") => Task::Size,
        Some("package") => Task::Package,
        Some("deploy") => Task::Deploy {
            dry_run: arguments.contains("--dry-run"),
        },
        Some(other) => bail!("there is no command `{other}`\n\n{USAGE}"),
    };
    let origin: Option<String> = arguments.opt_value_from_str("--origin")?;
    let origin = origin
        .or_else(|| env::var("MANCALA_ORIGIN").ok())
        .unwrap_or_default();
    if let Some(extra) = arguments.finish().first() {
        bail!("unexpected argument `{}`\n\n{USAGE}", extra.display());
    }
    Ok((task, origin.parse()?))
}

fn run(task: Task, origin: Origin) -> Result<()> {
    let release = Options {
        origin,
        network_first: false,
    };
    match task {
        Task::Help => println!("{USAGE}"),
        Task::Dev { port } => dev::serve(port, release.origin)?,
        Task::Build(profile) => {
            build(&setup::toolchain()?, profile, &release)?;
        }
        Task::Test => check::everything(&release)?,
        Task::Lint => check::lint(&setup::toolchain()?)?,
        Task::Size => build_within_budget(&setup::toolchain()?, &release)?,
        Task::Package => {
            let tools = setup::toolchain()?;
            build_within_budget(&tools, &release)?;
            release::package(&tools)?;
        }
        Task::Deploy { dry_run } => {
            let tools = setup::toolchain()?;
            build_within_budget(&tools, &release)?;
            release::deploy(&tools, dry_run)?;
        }
        Task::Exec { program, arguments } => setup::toolchain()?
            .command(&program)
            .args(arguments)
            .run()?,
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn task(line: &str) -> Result<Task> {
        Ok(parse(line.split_whitespace().map(OsString::from).collect())?.0)
    }

    #[test]
    fn reads_commands_and_their_flags() {
        assert_eq!(task("dev").unwrap(), Task::Dev { port: 8787 });
        assert_eq!(task("dev --port 9000").unwrap(), Task::Dev { port: 9000 });
        assert_eq!(task("build").unwrap(), Task::Build(Profile::Release));
        assert_eq!(task("build --dev").unwrap(), Task::Build(Profile::Dev));
        assert_eq!(task("deploy --help").unwrap(), Task::Help);
        assert_eq!(
            task("exec wrangler --help").unwrap(),
            Task::Exec {
                program: "wrangler".into(),
                arguments: vec!["--help".into()]
            }
        );
    }

    #[test]
    fn names_what_is_wrong_with_a_command_line() {
        for (line, cause) in [
            ("bild", "no command `bild`"),
            ("dev --port 70000", "--port takes a number"),
            ("deploy --dryrun", "unexpected argument `--dryrun`"),
            (
                "build --origin mancala.example",
                "`mancala.example` is not an origin",
            ),
            ("exec", "needs a program"),
        ] {
            let error = task(line).unwrap_err().to_string();
            assert!(error.contains(cause), "{line}: {error}");
        }
    }
}
