//! The report files of a census or a survey.

use lifeloom::{Error, OutputFile, Result};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Form {
    Html,
    Json,
    Csv,
}

pub struct Output {
    path: PathBuf,
    form: Form,
}

impl Output {
    /// Checks, before any work, that `path` can be written and is none of the `stores`.
    pub fn plan(path: &Path, stores: &[&PathBuf]) -> Result<Self> {
        let refuse = |reason| Err(Error::bad_input(format!("cannot write {}: {reason}", path.display())));
        let form = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Form::Html,
            Some("json") => Form::Json,
            Some("csv") => Form::Csv,
            _ => return refuse("a report is .html, .json or .csv"),
        };
        let trial = OutputFile::create(path)?;
        let target =
            |store: &Path| store.canonicalize().ok().or_else(|| Some(OutputFile::create(store).ok()?.target().into()));
        if stores.iter().any(|store| target(store).as_deref() == Some(trial.target())) {
            return refuse("it is a store");
        }
        Ok(Self { path: path.into(), form })
    }

    pub fn write(&self, render: impl Fn(Form) -> Result<String>) -> Result<()> {
        OutputFile::save(&self.path, &render(self.form)?)
    }
}
