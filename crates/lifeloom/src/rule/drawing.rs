//! Draws a rule's groups as text.

use crate::law::{Group, Member};

/// Groups that reach farther are described and not drawn.
const MAX_DRAWN_REACH: i32 = 12;
const PAGE_WIDTH: usize = 80;
const GAP: &str = "    ";

/// The groups side by side: `o` is a member, a number is a weight, and the cell itself is `@`, or `x` if left out.
pub(super) fn draw(groups: &[(&str, Group)], dimensions: usize) -> String {
    let mut shelves: Vec<Vec<Vec<String>>> = Vec::new();
    let mut used = 0;
    for panel in groups.iter().flat_map(|(name, group)| panels(name, group, dimensions)) {
        let needed = width(&panel) + GAP.len();
        match shelves.last_mut() {
            Some(shelf) if used + needed <= PAGE_WIDTH => shelf.push(panel),
            _ => {
                used = 0;
                shelves.push(vec![panel]);
            }
        }
        used += needed;
    }
    shelves.iter().map(|shelf| side_by_side(shelf)).collect::<Vec<_>>().join("\n\n")
}

/// A titled picture of each layer of the group that has members.
fn panels(name: &str, group: &Group, dimensions: usize) -> Vec<Vec<String>> {
    let reach = group.members.iter().flat_map(|member| member.offset).map(i32::abs).fold(1, i32::max);
    if reach > MAX_DRAWN_REACH {
        return vec![vec![name.into(), format!("size {}, reach {reach}", group.members.len())]];
    }
    let is_weighted = group.members.iter().any(|member| member.weight != 1);
    let digits = group.members.iter().map(|member| member.weight.to_string().len()).max().unwrap_or(1);
    let symbol = |offset| {
        let place = group.members.binary_search_by_key(&offset, |member: &Member| member.offset);
        match (place, offset == [0; 4]) {
            (Ok(place), _) if is_weighted => group.members[place].weight.to_string(),
            (Ok(_), is_centre) => if is_centre { "@" } else { "o" }.into(),
            (Err(_), is_centre) => if is_centre { "x" } else { "." }.into(),
        }
    };
    let mut layers: Vec<_> = group.members.iter().map(|member| (member.offset[3], member.offset[2])).collect();
    layers.sort_unstable();
    layers.dedup();
    let panel = |(w, z): (i32, i32)| {
        let title = match dimensions {
            3 => format!("{name} z={z}"),
            4 => format!("{name} z={z} w={w}"),
            _ => name.into(),
        };
        let row = |y| (-reach..=reach).map(|x| format!("{:>digits$}", symbol([x, y, z, w]))).collect::<Vec<_>>();
        let rows = if dimensions == 1 { 0..=0 } else { -reach..=reach };
        [title].into_iter().chain(rows.map(|y| row(y).join(" "))).collect()
    };
    layers.into_iter().map(panel).collect()
}

fn width(panel: &[String]) -> usize {
    panel.iter().map(|line| line.chars().count()).max().unwrap_or(0)
}

fn side_by_side(panels: &[Vec<String>]) -> String {
    let line = |row: usize| {
        let part = |panel: &Vec<String>| {
            let text = panel.get(row).map_or("", String::as_str);
            text.to_owned() + &" ".repeat(width(panel) - text.chars().count())
        };
        panels.iter().map(part).collect::<Vec<_>>().join(GAP).trim_end().to_owned()
    };
    (0..panels.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>().join("\n")
}
