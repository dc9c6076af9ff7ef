//! A tree that grows to the right, for one that is too wide for a page. Left's moves are above
//! Right's.

use super::Node;
use crate::scene::{FRACTION, Ink, Kind, LINE, Scene, text_width};

/// How far an edge goes to the right, and the room beside a label.
const RUN: f64 = 32.0;
const PAD: f64 = 5.0;

pub(super) fn draw(nodes: &[Node]) -> Scene {
    let label = |node: &Node| format!("{}{}", node.label, if node.cut { " …" } else { "" });
    let name_width = |node: &Node| node.name.as_deref().map_or(0.0, |name| text_width(name) + PAD);
    // The lines that each subtree fills, and the widest name and label at each depth.
    let mut lines = vec![1.0; nodes.len()];
    let mut widths = vec![[0.0_f64; 2]; nodes[nodes.len() - 1].depth + 1];
    for (index, node) in nodes.iter().enumerate().rev() {
        lines[index] = node.children().map(|(_, child)| lines[child]).sum::<f64>().max(1.0);
        let [name, value] = widths[node.depth];
        widths[node.depth] = [name.max(name_width(node)), value.max(text_width(&label(node)))];
    }
    // A long label of the root stands above the tree.
    let has_title = widths[0][1] > 2.0 * RUN;
    if has_title {
        widths[0] = [0.0; 2];
    }

    // Where each subtree starts: its left edge, and its first line.
    let (mut scene, mut corners) = (Scene::default(), vec![(0.0, 0.0); nodes.len()]);
    for (index, node) in nodes.iter().enumerate() {
        let ((left, mut line), [name, value]) = (corners[index], widths[node.depth]);
        let (y, right) = ((line + lines[index] / 2.0) * FRACTION, left + name + value);
        if index == 0 && has_title {
            scene.label_after(Ink::Black, (0.0, -LINE / 2.0), &label(node));
            scene.add(Kind::Dot(2.5), Ink::Black, &[(PAD, y)]);
        } else {
            scene.label_after(Ink::Black, (left + name, y), &label(node));
        }
        for (player, child) in node.children() {
            corners[child] = (right + RUN + 2.0 * PAD, line);
            let end = (right + PAD + RUN, (line + lines[child] / 2.0) * FRACTION);
            scene.add(Kind::Line(1.0), player.into(), &[(right + PAD, y), end]);
            if let Some(name) = &nodes[child].name {
                scene.label_after(player.into(), (end.0 + PAD, end.1), name);
            }
            line += lines[child];
        }
    }
    scene
}
