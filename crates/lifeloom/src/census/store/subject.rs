//! The rule and soup setting that a store is for.

use crate::census::Census;
use crate::database::checked::{integer, malformed, number, replace, select, text};
use crate::database::provenance::Graphs;
use crate::database::{self, Attempt, Fault};
use crate::start::Soups;
use rusqlite::Connection;
use rusqlite::types::Value;

/// The row of the store's own census. The tables are keyed by it, which leaves room for others.
pub(super) const ID: i64 = 1;

pub(super) fn write(connection: &Connection, census: &Census) -> Attempt<()> {
    let Soups { shape, space, density, symmetry, seed, .. } = &census.soups;
    let (space, shape, symmetry) = (space.to_string(), shape.to_string(), symmetry.to_string());
    let rule = census.rule().lasting_text();
    let row =
        vec![ID.into(), rule.into(), space.into(), shape.into(), (*density).into(), symmetry.into(), integer(*seed)];
    replace(connection, "census", row)
}

pub(super) fn read(connection: &Connection) -> Attempt<Census> {
    database::expect(connection, "census")?;
    let row = read_row(connection)?;
    let [_, rule, space, shape, Value::Real(density), symmetry, seed] = &row[..] else { return Err(malformed()) };
    let (rule, space, shape, symmetry, seed) =
        (text(rule)?, text(space)?, text(shape)?, text(symmetry)?, number(seed)?);
    let graphs = Graphs::read(connection)?;
    let census = || {
        let soups = Soups::new(&shape.parse()?, &graphs.space(space)?, *density, symmetry.parse()?, seed)?;
        Census::new(&rule.parse()?, soups)
    };
    census().map_err(|_| Fault::Damaged("its rule or soup setting cannot be read".into()))
}

pub(super) fn set_seed(connection: &Connection, seed: u64) -> Attempt<()> {
    let mut row = read_row(connection)?;
    if row.pop() == Some(integer(seed)) {
        return Ok(());
    }
    row.push(integer(seed));
    replace(connection, "census", row)
}

fn read_row(connection: &Connection) -> Attempt<Vec<Value>> {
    select(connection, "census WHERE id = ?", [ID])?.pop().ok_or_else(malformed)
}

pub(super) fn check(stored: &Census, wanted: &Census) -> Attempt<()> {
    let refuse = |what, stored, wanted| Err(Fault::Refused(format!("it is for the {what} {stored}, not {wanted}")));
    let setting = |census: &Census| {
        let Soups { shape, space, density, symmetry, .. } = &census.soups;
        [space.to_string(), shape.to_string(), density.to_string(), symmetry.to_string()]
    };
    let names = ["space", "soup", "density", "symmetry"];
    for ((what, stored), wanted) in names.into_iter().zip(setting(stored)).zip(setting(wanted)) {
        if stored != wanted {
            return refuse(what, stored, wanted);
        }
    }
    // One rule has many spellings, such as `life` and `B3/S23`.
    let plainest = |census: &Census| census.rule().golly().filter(|_| census.space().dimensions() == 2);
    if stored.law == wanted.law || plainest(stored).is_some_and(|string| Some(string) == plainest(wanted)) {
        return Ok(());
    }
    // Not their names, which an edited rule keeps.
    let spelling = |census| format!("`{}`", plainest(census).unwrap_or_else(|| census.rule().to_string()));
    refuse("rule", spelling(stored), spelling(wanted))
}
