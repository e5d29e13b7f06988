//! Finds the programs that the chores need, and installs those that are missing.
//!
//! A program of the right version on `PATH` is used as it is. The rest go into a
//! cache outside the checkout, each under a folder of its own.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use xshell::{Cmd, Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The toolchain to take from conda-forge when rustup cannot add the target.
const FALLBACK_RUST: &str = "1.96";
const TRUNK_SERIES: &str = "0.21";

/// A shell at the top of the checkout, with the cached programs on its `PATH`.
pub struct Tools {
    pub shell: Shell,
    pub cache: PathBuf,
}

impl Tools {
    pub fn new() -> Result<Self> {
        let cache = env::var_os("GROUNDSHEET_TOOLS")
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("groundsheet")))
            .context("found no cache folder: set GROUNDSHEET_TOOLS to one")?;
        let shell = Shell::new()?;
        shell.change_dir(crate::root());
        let cache = std::path::absolute(cache)?;
        Ok(Self { shell, cache })
    }

    /// Where `program` is on `PATH`.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, self.shell.var_os("PATH"), crate::root()).ok()
    }

    /// Rust's standard library for WebAssembly: by rustup, or else with a whole
    /// toolchain from conda-forge.
    pub fn wasm_target(&self) -> Result<()> {
        let sh = &self.shell;
        let installed = || {
            cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}")
                .read()
                .is_ok_and(|directory| Path::new(&directory).is_dir())
        };
        if installed() {
            return Ok(());
        }
        let version = FALLBACK_RUST;
        self.provide("wasm-target", installed, |prefix| {
            let by_rustup = cmd!(sh, "rustup target add {WASM_TARGET}").run();
            if by_rustup.is_ok() && installed() {
                return Ok(());
            }
            let rust = format!("rust={version}");
            let target = format!("rust-std-{WASM_TARGET}={version}");
            self.conda_forge(prefix, &[&rust, &target])
        })
    }

    /// Trunk and the programs that it runs, so that it has nothing to download where we can help it.
    pub fn trunk(&self, optimising: bool) -> Result<()> {
        let has_conda_forge = self.find("micromamba").is_some();
        let ready = || self.reports_version("trunk", TRUNK_SERIES);
        self.provide(
            &format!("trunk-{TRUNK_SERIES}"),
            ready,
            |prefix| match has_conda_forge {
                true => self.conda_forge(prefix, &[&format!("trunk={TRUNK_SERIES}")]),
                false => self.cargo_install(prefix, &[&format!("trunk@^{TRUNK_SERIES}")]),
            },
        )?;
        if optimising && has_conda_forge {
            self.program("wasm-opt", "binaryen")?;
        }
        let version = self.wasm_bindgen_version()?;
        self.provide(
            &format!("wasm-bindgen-{version}"),
            || self.reports_version("wasm-bindgen", &version),
            |prefix| {
                // Its default is a TLS library, which only its test runner uses.
                let package = format!("wasm-bindgen-cli@={version}");
                self.cargo_install(prefix, &[&package, "--no-default-features"])
            },
        )
    }

    /// Node.js, and the packages of the journeys.
    pub fn node_packages(&self) -> Result<()> {
        self.program("npm", "nodejs")?;
        Ok(self.npm(&["ci", "--no-audit", "--no-fund"])?.run()?)
    }

    /// npm, working on `tests/`.
    pub fn npm(&self, arguments: &[&str]) -> Result<Cmd<'_>> {
        // By its full name, which on Windows is that of a script.
        let npm = self.find("npm").context("npm is not on PATH")?;
        Ok(cmd!(self.shell, "{npm} --prefix tests {arguments...}"))
    }

    /// The interpreter of a Python environment that holds these packages, made once for each list.
    pub fn python(&self, packages: &[&str]) -> Result<PathBuf> {
        let sh = &self.shell;
        let name = format!("python-{:.12x}", Sha256::digest(packages.join("\n")));
        let folder = self.cache.join(name);
        let (python, finished) = (in_environment(&folder, "python"), folder.join("finished"));
        if !finished.exists() {
            self.empty_environment(&folder)?;
            cmd!(sh, "{python} -m pip install --quiet {packages...}").run()?;
            sh.write_file(finished, "")?;
        }
        Ok(python)
    }

    pub fn empty_environment(&self, folder: &Path) -> Result<()> {
        let name = if cfg!(windows) { "python" } else { "python3" };
        let python = self
            .find(name)
            .context("Python 3.10 or later is not on PATH")?;
        Ok(cmd!(self.shell, "{python} -m venv --clear {folder}").run()?)
    }

    /// Any version of `program`, which conda-forge has in `package`.
    pub fn program(&self, program: &str, package: &str) -> Result<()> {
        self.provide(
            program,
            || self.find(program).is_some(),
            |prefix| self.conda_forge(prefix, &[package]),
        )
    }

    /// Makes `ready` hold: by `PATH`, then by the cache's folder `name`, then by `install`.
    fn provide(
        &self,
        name: &str,
        ready: impl Fn() -> bool,
        install: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        if ready() {
            return Ok(());
        }
        let prefix = self.cache.join(name);
        self.add_to_path(&prefix)?;
        if !ready() {
            eprintln!("Installing {name}, once.");
            install(&prefix).with_context(|| format!("could not install {name}"))?;
            ensure!(
                ready(),
                "{name} is in {} but does not run",
                prefix.display()
            );
        }
        Ok(())
    }

    fn add_to_path(&self, prefix: &Path) -> Result<()> {
        let path = self.shell.var_os("PATH").unwrap_or_default();
        let directories = [prefix.join("bin")]
            .into_iter()
            .chain(env::split_paths(&path));
        self.shell.set_var("PATH", env::join_paths(directories)?);
        Ok(())
    }

    /// Whether `program --version` names `version`, or a release in that series.
    fn reports_version(&self, program: &str, version: &str) -> bool {
        let output = cmd!(self.shell, "{program} --version").read();
        output.is_ok_and(|output| names_version(&output, version))
    }

    fn wasm_bindgen_version(&self) -> Result<String> {
        let id = cmd!(self.shell, "cargo pkgid wasm-bindgen").read()?;
        let (_, version) = id.rsplit_once('@').context("Cargo names no version")?;
        Ok(version.to_owned())
    }

    fn conda_forge(&self, prefix: &Path, packages: &[&str]) -> Result<()> {
        ensure!(
            self.find("micromamba").is_some(),
            "put {} on PATH with your package manager, or install micromamba, \
             with which this command fetches it from conda-forge",
            packages.join(" and ")
        );
        let channel = ["--override-channels", "--channel", "conda-forge"];
        let create = cmd!(
            self.shell,
            "micromamba create --quiet --yes --prefix {prefix}"
        );
        Ok(create.args(channel).args(packages).run()?)
    }

    /// Unoptimised, which compiles several times sooner and runs fast enough.
    fn cargo_install(&self, prefix: &Path, arguments: &[&str]) -> Result<()> {
        let install = cmd!(
            self.shell,
            "cargo install --quiet --locked --debug --root {prefix} {arguments...}"
        );
        Ok(install.env("CARGO_PROFILE_DEV_DEBUG", "false").run()?)
    }
}

/// Where a Python environment keeps `program`.
pub fn in_environment(folder: &Path, program: &str) -> PathBuf {
    let programs = if cfg!(windows) { "Scripts" } else { "bin" };
    folder.join(programs).join(program)
}

fn names_version(output: &str, version: &str) -> bool {
    output
        .split_whitespace()
        .filter_map(|word| word.strip_prefix(version))
        .any(|rest| rest.is_empty() || rest.starts_with('.'))
}

#[cfg(test)]
mod tests {
    use super::names_version;

    #[test]
    fn a_version_matches_whole_numbers_only() {
        assert!(names_version("trunk 0.21.14", "0.21"));
        assert!(names_version("wasm-bindgen 0.2.132 (abc123)", "0.2.132"));
        assert!(!names_version("wasm-bindgen 0.2.132", "0.2.13"));
        assert!(!names_version("trunk 0.20.21", "0.21"));
    }
}
