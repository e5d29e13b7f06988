//! Serves an unoptimised page as soon as there is one, and then replaces it with the one that ships.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::build::{self, Variant};
use crate::page::APP;
use crate::tools::Tools;

/// What each part of a first run takes, in seconds of one core.
const FIRST_PAGE: u64 = 300;
const BINDING: u64 = 40;
const OPTIMISED_PAGE: u64 = 900;

pub fn run(tools: &Tools, variant: &Variant, port: u16) -> Result<()> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("port {port} is taken: choose another with --port"))?;
    announce("Compiling a quick page", FIRST_PAGE + BINDING);
    build::compile(tools, APP, true)?;
    announce("Binding it for the browser", BINDING);
    let mut server = Server::start(tools, port)?;
    eprintln!("\nThe page is at http://127.0.0.1:{port}/\n");

    if !variant.dev {
        announce(
            "It works now, but slowly and without NLI. Optimising it",
            OPTIMISED_PAGE,
        );
    }
    build::prepare(tools, variant)?;
    server.is_running()?;
    eprintln!("Reload after each \"success\" below. Saving a source file builds the page again.");
    Ok(build::trunk(tools, "watch", variant.dev).run()?)
}

fn announce(step: &str, core_seconds: u64) {
    // The largest crates compile on one core each, so more than four cores gain little.
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
    let minutes = core_seconds.div_ceil(60 * cores as u64);
    eprintln!("\n{step}: about {minutes} min left on a first run, much less afterwards.");
}

/// Serves `dist/`, whatever later builds put there.
struct Server(Child);

impl Server {
    fn start(tools: &Tools, port: u16) -> Result<Self> {
        // Trunk always watches something, so it gets a file that does not change.
        let serve = build::trunk(tools, "serve", true)
            .args(["--log=warn", "--watch=LICENSE"])
            .arg(format!("--port={port}"));
        let mut server = Self(Command::from(serve).spawn()?);
        // It listens once it has built the page.
        while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
            server.is_running()?;
            thread::sleep(Duration::from_millis(200));
        }
        Ok(server)
    }

    fn is_running(&mut self) -> Result<()> {
        match self.0.try_wait()? {
            Some(status) => bail!("the server stopped with {status}"),
            None => Ok(()),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have stopped already.
        let _ = self.0.kill();
    }
}
