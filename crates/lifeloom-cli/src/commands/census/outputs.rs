//! The report files.

use lifeloom::{Error, OutputFile, Report, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Output {
    path: PathBuf,
    render: fn(&Report) -> Result<String>,
}

impl Output {
    /// Checks, before any work, that `path` can be written and is none of the `stores`.
    pub fn plan(path: &Path, stores: &[&PathBuf]) -> Result<Self> {
        let refuse = |reason| Err(Error::bad_input(format!("cannot write {}: {reason}", path.display())));
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let render: fn(&Report) -> Result<String> = match extension.to_str() {
            Some("html" | "htm") => |report| report.html(),
            Some("json") => |report| Ok(report.json() + "\n"),
            Some("csv") => |report| Ok(report.csv()),
            _ => return refuse("a census writes .html, .json or .csv"),
        };
        let trial = OutputFile::create(path)?;
        let target =
            |store: &Path| store.canonicalize().ok().or_else(|| Some(OutputFile::create(store).ok()?.target().into()));
        if stores.iter().any(|store| target(store).as_deref() == Some(trial.target())) {
            return refuse("it is a store");
        }
        Ok(Self { path: path.into(), render })
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        let text = (self.render)(report)?;
        let mut file = OutputFile::create(&self.path)?;
        file.write_all(text.as_bytes())
            .map_err(|cause| Error::system(format!("cannot write {}: {cause}", self.path.display())))?;
        file.commit()
    }
}
