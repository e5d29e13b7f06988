//! Makes the app's HTML from `index.html`, the styles, the bootstrap and a module.
//!
//! Styles and scripts are inline in both editions. The hosted one then needs just
//! one more request, and its Content-Security-Policy can allow scripts by hash alone.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use xshell::Shell;

/// A pack puts its study into this element, and finds it by this exact text.
const STUDY_SLOT: &str = r#"<script id="groundsheet-study" type="application/gzip"></script>"#;

/// The package of the page and its worker.
pub const APP: &str = "groundsheet-app";
/// The package of the model runtime, which the page loads only when it is needed.
pub const NLI: &str = "groundsheet-app-nli";

/// A WebAssembly module with its wasm-bindgen bindings.
pub struct Module {
    /// Changes whenever the module does.
    pub file_name: String,
    pub wasm: Vec<u8>,
    bindings: String,
}

impl Module {
    /// Reads what wasm-bindgen wrote for `package`.
    pub fn read(sh: &Shell, directory: &Path, package: &str) -> Result<Self> {
        let wasm = sh.read_binary_file(directory.join(format!("{package}_bg.wasm")))?;
        Ok(Self {
            file_name: format!("{package}-{}.wasm", fingerprint(&wasm)),
            wasm,
            bindings: sh.read_file(directory.join(format!("{package}.js")))?,
        })
    }

    fn link(&self, id: &str, attributes: &str) -> String {
        format!(r#"<link id="{id}" {attributes} href="{}">"#, self.file_name)
    }

    fn packed(&self, id: &str) -> Result<String> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&self.wasm)?;
        data_block(id, &BASE64_STANDARD.encode(encoder.finish()?))
    }
}

/// Everything that the two editions share.
pub struct Page {
    template: String,
    icon: String,
    styles: String,
    page_boot: String,
    worker_boot: String,
    pub app: Module,
    /// A dev build leaves it out.
    pub nli: Option<Module>,
}

impl Page {
    pub fn read(sh: &Shell, app: Module, nli: Option<Module>) -> Result<Self> {
        // Browsers hash inline text with plain newlines, whatever the checkout has.
        let read = |path: &Path| -> Result<String> {
            Ok(sh
                .read_file(crate::root().join(path))?
                .replace("\r\n", "\n"))
        };
        let styles = sh
            .read_dir(crate::root().join("public/styles"))?
            .iter()
            .filter(|path| path.extension().is_some_and(|extension| extension == "css"))
            .map(|path| read(path))
            .collect::<Result<Vec<_>>>()?;
        Ok(Self {
            template: read("index.html".as_ref())?,
            icon: read("public/icon.svg".as_ref())?,
            styles: styles.join("\n"),
            page_boot: read("app/boot/page.js".as_ref())?,
            worker_boot: read("app/boot/worker.js".as_ref())?,
            app,
            nli,
        })
    }

    /// The page of the site, which fetches its modules from beside itself.
    pub fn hosted(&self) -> Result<String> {
        // A `#src=` link or a model may be on any host.
        let policy = "connect-src 'self' https: http:; worker-src 'self' blob:";
        let app = self
            .app
            .link("app-wasm", r#"rel="preload" as="fetch" crossorigin"#);
        let nli = self.nli_elements(|nli| Ok(nli.link("nli-wasm", r#"rel="related""#)))?;
        self.html(policy, &app, &nli)
    }

    /// The whole app in one file, which can make no request.
    pub fn one_file(&self) -> Result<String> {
        let policy = "connect-src 'none'; worker-src blob:";
        let nli = self.nli_elements(|nli| nli.packed("nli-wasm"))?;
        let html = self.html(policy, &self.app.packed("app-wasm")?, &(nli + STUDY_SLOT))?;
        ensure!(
            html.matches(STUDY_SLOT).count() == 1,
            "a script or a style repeats {STUDY_SLOT}"
        );
        Ok(html.replacen("<html", "<html data-one-file", 1))
    }

    fn nli_elements(&self, wasm: fn(&Module) -> Result<String>) -> Result<String> {
        match &self.nli {
            Some(nli) => Ok(data_block("nli-bindings", &nli.bindings)? + &wasm(nli)?),
            None => Ok(String::new()),
        }
    }

    /// Puts the app where `index.html` has Trunk's link. `early` precedes the
    /// bootstrap, and `late` is parsed while the module compiles.
    fn html(&self, edition_policy: &str, early: &str, late: &str) -> Result<String> {
        let link = self
            .template
            .lines()
            .find(|line| line.starts_with("<link data-trunk"))
            .context("index.html has no line that starts with <link data-trunk")?;
        let policy = format!("{}; {edition_policy}", self.policy());
        let icon = BASE64_STANDARD.encode(&self.icon);
        let head = [
            &format!(r#"<meta http-equiv="Content-Security-Policy" content="{policy}">"#),
            early,
            &format!(r#"<link rel="icon" href="data:image/svg+xml;base64,{icon}">"#),
            &data_block("worker-boot", &self.worker_boot)?,
            &inline("script", r#" id="app-bindings""#, &self.app.bindings)?,
            &inline("script", "", &self.page_boot)?,
            &inline("style", "", &self.styles)?,
            late,
        ];
        Ok(self.template.replacen(link, &head.join("\n"), 1))
    }

    fn policy(&self) -> String {
        let hash =
            |text: &str| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)));
        format!(
            "default-src 'none'; script-src {} {} 'wasm-unsafe-eval'; style-src {}; \
             style-src-attr 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'",
            hash(&self.app.bindings),
            hash(&self.page_boot),
            hash(&self.styles),
        )
    }
}

/// An element whose text the bootstrap reads and the browser does not run.
fn data_block(id: &str, text: &str) -> Result<String> {
    inline("script", &format!(r#" id="{id}" type="text/plain""#), text)
}

fn inline(tag: &str, attributes: &str, text: &str) -> Result<String> {
    let lowercase = text.to_ascii_lowercase();
    for markup in [&format!("</{tag}"), "<!--"] {
        ensure!(
            !lowercase.contains(markup),
            "an inline <{tag}{attributes}> cannot hold {markup}"
        );
    }
    Ok(format!("<{tag}{attributes}>{text}</{tag}>"))
}

pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:.16x}", Sha256::digest(bytes))
}
