//! Objects as the page lists them.

use super::edits::{at_origin, plane_rle};
use super::messages::Point;
use lifeloom::{Kind, Object, Result, Rule};
use serde_json::{Value, json};

const COMMONEST_KINDS: usize = 60;
/// Ships, puffers and guns are what people look for, so they are listed however rare.
const RARE_KINDS: usize = 40;
const PICTURED_CELLS: usize = 2000;

/// The protocol's `Specimen`.
pub fn specimen(object: &Object, count: Option<u64>, rule: &Rule) -> Result<Value> {
    let cells = at_origin(&object.cells);
    Ok(json!({
        "code": object.code,
        "name": object.name(rule),
        "kind": object.kind.name(),
        "period": object.period,
        "speed": object.speed(),
        "count": count,
        "cells": Vec::from_iter(cells.cells().take(PICTURED_CELLS).map(Point::clamped)),
        "rle": plane_rle(cells, rule)?,
    }))
}

/// The protocol's `Listing` of objects with their counts, which come commonest first.
pub fn listing<'a>(
    mut counted: impl ExactSizeIterator<Item = (&'a Object, Option<u64>)>,
    rule: &Rule,
) -> Result<Value> {
    let kinds = counted.len();
    let mut shown = Vec::from_iter(counted.by_ref().take(COMMONEST_KINDS));
    shown.extend(counted.filter(|(object, _)| !matches!(object.kind, Kind::Still | Kind::Oscillator)).take(RARE_KINDS));
    let shown = shown.into_iter().map(|(object, count)| specimen(object, count, rule)).collect::<Result<Vec<_>>>()?;
    Ok(json!({ "shown": shown, "kinds": kinds }))
}
