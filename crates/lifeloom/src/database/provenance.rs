//! What a store's results depend on beside its options: the method that made them, and the edges of their graphs.

use super::checked::{malformed, number, replace, select, text};
use super::{Attempt, Database, Fault, is_blank};
use crate::error::{Error, Result};
use crate::space::Space;
use rusqlite::Connection;
use std::path::Path;

/// Raise this when a release gives any soup, surveyed rule or run of a study another outcome than the last did.
const METHOD: u32 = 1;

/// The graphs that a store keeps, which stand in for the files that they were read from.
#[derive(Debug, Default)]
pub struct Graphs(Vec<Space>);

impl Graphs {
    /// Those of the store at `path`, if there is one yet.
    pub fn at(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        Database::open(path, false)?
            .read(|connection| if is_blank(connection)? { Ok(Self::default()) } else { Self::read(connection) })
    }

    pub(crate) fn read(connection: &Connection) -> Attempt<Self> {
        let graph = |(file, edges): &(String, String)| Space::from_edge_list(file, edges).map_err(|_| malformed());
        edge_lists(connection)?.iter().map(graph).collect::<Attempt<_>>().map(Self)
    }

    /// The space called `name`. No file is read for a graph that is kept here.
    pub fn space(&self, name: &str) -> Result<Space> {
        self.0.iter().find(|kept| kept.to_string() == name).cloned().map_or_else(|| name.parse(), Ok)
    }

    /// Refuses new work on a graph whose file has been edited, since the user would expect the new edges.
    pub fn check_files(&self) -> Result<()> {
        for kept in &self.0 {
            if kept.to_string().parse::<Space>()? != *kept {
                return Err(Error::bad_input(format!(
                    "the edges of {kept} have changed since the store was made, so nothing can be added to it; \
                     put the old file back, or start a new store"
                )));
            }
        }
        Ok(())
    }
}

/// Marks a new store as made by this method in these `spaces`.
pub(crate) fn write(connection: &Connection, spaces: &[&Space]) -> Attempt<()> {
    replace(connection, "method", vec![METHOD.into()])?;
    let mut lists = spaces.iter().filter_map(|space| space.edge_list());
    lists.try_for_each(|(file, edges)| replace(connection, "graph", vec![file.into(), edges.into()]))
}

/// Refuses a store whose results must not be mixed with those of this Lifeloom.
pub(crate) fn check_method(connection: &Connection) -> Attempt<()> {
    let row = select(connection, "method", [])?.pop().ok_or_else(malformed)?;
    match number(row.first().ok_or_else(malformed)?)? {
        method if method == u64::from(METHOD) => Ok(()),
        method => Err(Fault::Refused(format!(
            "its results come from method {method}, and this Lifeloom uses method {METHOD}; \
             it can be reported on, but not added to or merged"
        ))),
    }
}

/// Refuses a store whose graphs have other edges than those among `spaces`.
pub(crate) fn check_graphs(connection: &Connection, spaces: &[&Space]) -> Attempt<()> {
    let kept = edge_lists(connection)?;
    match spaces.iter().filter_map(|space| space.edge_list()).find(|list| !kept.contains(list)) {
        Some((file, _)) => Err(Fault::Refused(format!("it was made when graph:{file} had other edges"))),
        None => Ok(()),
    }
}

/// The path and the edges of each graph.
fn edge_lists(connection: &Connection) -> Attempt<Vec<(String, String)>> {
    let list = |row: &Vec<_>| match &row[..] {
        [file, edges] => Ok((text(file)?.to_owned(), text(edges)?.to_owned())),
        _ => Err(malformed()),
    };
    select(connection, "graph", [])?.iter().map(list).collect()
}
