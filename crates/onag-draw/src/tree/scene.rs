//! A tree with Left's subtrees wholly to the left of their parent, and Right's to the right.

use super::Node;
use crate::scene::{Ink, Kind, LINE, Scene, text_width};

/// The least room on either side of a node, which also makes a lone edge slant.
const MIN_REACH: f64 = 20.0;

pub(super) fn draw(nodes: &[Node]) -> Scene {
    // How far each subtree reaches to the left and to the right of its root.
    let mut reach = vec![[0.0; 2]; nodes.len()];
    // The widest fan at each depth, which needs the most height to keep its edges apart.
    let mut fans = vec![0.0; nodes[nodes.len() - 1].depth + 1];
    for (index, node) in nodes.iter().enumerate().rev() {
        let width = text_width(&node.label).max(node.name.as_deref().map_or(0.0, text_width));
        let own = (width / 2.0 + 6.0).max(MIN_REACH);
        let sides = node.children.clone().map(|range| reach[range].iter().flatten().sum::<f64>());
        reach[index] = sides.map(|side| side.max(own));
        fans[node.depth] = f64::max(fans[node.depth], sides[0].max(sides[1]));
    }

    let (mut scene, mut places) = (Scene::default(), vec![(0.0, 0.0); nodes.len()]);
    for (index, node) in nodes.iter().enumerate() {
        let (x, y) = places[index];
        scene.label(Ink::Black, (x, y), &node.label);
        if node.cut && node.children().next().is_none() {
            scene.label(Ink::Black, (x, y + LINE), "…");
        }
        let end = y + (fans[node.depth] / 5.0).clamp(2.5 * LINE, 8.0 * LINE);
        if node.cut && node.children().next().is_some() {
            // Between the two players' edges is the one place that is sure to be clear.
            scene.label(Ink::Black, (x, end - LINE / 2.0), "…");
        }
        let mut edge = x - reach[node.children[0].clone()].iter().flatten().sum::<f64>();
        for (player, child) in node.children() {
            let x_child = edge + reach[child][0];
            edge = x_child + reach[child][1];
            scene.add(Kind::Line(1.5), player.into(), &[(x, y + LINE * 0.6), (x_child, end)]);
            places[child] = (x_child, end + LINE * 0.6);
            // A name stands at the end of its edge, where no other edge crosses it.
            if let Some(name) = &nodes[child].name {
                scene.label(player.into(), places[child], name);
                places[child].1 += LINE;
            }
        }
    }
    scene
}
