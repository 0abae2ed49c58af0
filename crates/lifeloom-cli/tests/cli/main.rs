//! The `lifeloom` binary, run as a user runs it.

mod advice;
mod census;
mod chance;
mod completions;
mod find;
mod fixtures;
mod golly;
mod golly_or_warning;
mod golly_tables;
mod gpu;
mod hardship;
mod hexagonal;
mod hostile;
#[cfg(unix)]
mod interrupts;
mod manual;
mod old_stores;
mod provenance;
mod reading;
mod recovery;
mod refusals;
#[cfg(unix)]
mod reports;
mod rule;
mod run;
mod sandbox;
mod serve;
mod spaces;
mod state_census;
mod states;
mod study;
mod survey;
mod tab;
