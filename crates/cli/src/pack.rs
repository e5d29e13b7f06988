//! `groundsheet pack`: a study in one HTML file, or in a link.

use crate::bundle::Contents;
use crate::exit::Exit;
use crate::export::Masking;
use crate::output::Destination;
use crate::terminal;
use anyhow::{Context, Result, bail};
use groundsheet_exchange::{Favour, link, unpack, write_pack};
use std::borrow::Cow;
use std::fs;
use std::path::PathBuf;

/// Empty when the build could not make the page.
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/groundsheet.html"));

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    contents: Contents,
    /// Print a link to the page hosted at this address, with the study in its fragment
    #[arg(long, value_name = "BASE", conflicts_with = "page")]
    link: Option<String>,
    #[command(flatten)]
    app: App,
    #[command(flatten)]
    masking: Masking,
    #[command(flatten)]
    out: Destination,
}

/// The `--page` argument.
#[derive(clap::Args)]
pub struct App {
    /// Use this copy of groundsheet.html instead of the built-in page
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
}

impl App {
    pub fn html(&self) -> Result<Cow<'static, str>> {
        let Some(path) = &self.page else {
            if BUILT_IN.is_empty() {
                bail!(
                    "this groundsheet was built without its page; run \
                     `rustup target add wasm32-unknown-unknown` and install it again, \
                     or name a copy of groundsheet.html with --page"
                );
            }
            return Ok(BUILT_IN.into());
        };
        let name = || path.display().to_string();
        let html = fs::read_to_string(path).with_context(name)?;
        unpack(&html).with_context(name)?;
        Ok(html.into())
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.link {
        Some(base) => write_link(args, base),
        None => write_page(args),
    }
}

fn write_page(args: &Args) -> Result<Exit> {
    let html = args.app.html()?;
    args.out.refuse_terminal()?;
    let bundle = args.contents.read()?;
    let exit = bundle.scan.report();
    args.masking.apply(|keys| {
        args.out.write(&bundle.scan, |out| {
            write_pack(out, &html, |out| bundle.write(out, keys, Favour::Size))
        })
    })?;
    Ok(exit)
}

fn write_link(args: &Args, base: &str) -> Result<Exit> {
    let bundle = args.contents.read()?;
    let exit = bundle.scan.report();
    let mut bytes = Vec::new();
    args.masking
        .apply(|keys| bundle.write(&mut bytes, keys, Favour::Size))?;
    let link = link(base, &bytes)?;
    let holds = match bundle.is_blind() {
        true => "whole transcripts, with no verdicts, outcomes or labels",
        false => "whole transcripts, with their verdicts, outcomes and labels",
    };
    terminal::say(format_args!(
        "note: the link has {} characters and holds {holds}",
        link.len()
    ));
    args.out
        .write_text(&bundle.scan, (link + "\n").as_bytes())?;
    Ok(exit)
}
