//! A tree as an indented outline.

use onag::Player;

use super::Node;
use crate::label;

pub(super) fn draw(nodes: &[Node]) -> Vec<String> {
    let mut lines = Vec::new();
    // Each node to come, with the start of its own line and of its children's.
    let mut stack = vec![(0, String::new(), String::new())];
    while let Some((index, start, indent)) = stack.pop() {
        let node = &nodes[index];
        let name = node.name.as_ref().map_or(String::new(), |name| format!("{name} → "));
        let cut = if node.cut { " …" } else { "" };
        lines.push(label::plain(&format!("{start}{name}{}{cut}", node.label)));
        for (from_last, (player, child)) in node.children().rev().enumerate() {
            let (branch, trunk) = if from_last == 0 { ('└', ' ') } else { ('├', '│') };
            let mark = if player == Player::Left { 'L' } else { 'R' };
            stack.push((child, format!("{indent}{branch}─ {mark} "), format!("{indent}{trunk}  ")));
        }
    }
    lines
}
