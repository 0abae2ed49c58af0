//! The rule and soup setting that a store is for.

use super::{Attempt, Fault};
use crate::census::Census;
use crate::start::Soups;
use rusqlite::{Connection, params};

/// The row of the store's own census. The tables are keyed by it, which leaves room for others.
pub(super) const ID: i64 = 1;

pub(super) fn write(connection: &Connection, census: &Census) -> Attempt<()> {
    let Soups { shape, space, density, symmetry, seed, .. } = &census.soups;
    let (space, shape, symmetry) = (space.to_string(), shape.to_string(), symmetry.to_string());
    // A named rule is kept in full, in case the catalogue changes. A rule string keeps its spelling.
    let rule = if census.rule().name().is_some() { census.rule().text() } else { census.rule().to_string() };
    let row = params![ID, rule, space, shape, density, symmetry, seed.cast_signed()];
    connection.execute("INSERT INTO census VALUES (?, ?, ?, ?, ?, ?, ?)", row)?;
    Ok(())
}

pub(super) fn read(connection: &Connection) -> Attempt<Census> {
    let query = "SELECT rule, space, soup, density, symmetry, last_seed FROM census WHERE id = ?";
    let (rule, space, shape, density, symmetry, seed): (String, String, String, f64, String, i64) =
        connection.query_row(query, [ID], |row| row.try_into())?;
    let census = || {
        let soups = Soups::new(&shape.parse()?, &space.parse()?, density, symmetry.parse()?, seed.cast_unsigned())?;
        Census::new(&rule.parse()?, soups)
    };
    census().map_err(|_| Fault::Damaged("its rule or soup setting cannot be read".into()))
}

pub(super) fn set_seed(connection: &Connection, seed: u64) -> Attempt<()> {
    connection
        .execute("UPDATE census SET last_seed = ?1 WHERE id = ?2 AND last_seed != ?1", [seed.cast_signed(), ID])?;
    Ok(())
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
