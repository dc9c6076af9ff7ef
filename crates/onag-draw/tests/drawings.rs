//! What each format shows, how it escapes text, and where it stops.

use insta::assert_snapshot;
use onag::{
    Colour, Domineering, Engine, Error, Hackenbush, Moves, Picture, Player, Position, Rational,
    Ruleset, Square, Value,
};
use onag_draw::Drawing;
use unicode_width::UnicodeWidthStr;

const GAMES: [&str; 9] = [
    "{2|-1/2}",
    "{3||2*|1*}",
    "{0|-5/2||-11/4|-5|||-21/4}",
    "{100|1||0|-90}",
    "+-1",
    "*",
    "^",
    "1/4",
    "3",
];
const HOSTILE: &str =
    "</text><a b='&'>]]> \\input{x}$#^_%~|\" --\n\n\x1b[31m\0\u{9b}\u{202e}\u{ffff}é漢😀þ";

fn thermograph(text: &str) -> Drawing {
    let engine = Engine::new();
    Drawing::thermograph(&engine.thermograph(engine.parse(text).unwrap()).unwrap())
}

fn value_tree(text: &str, depth: usize) -> Drawing {
    let engine = Engine::new();
    Drawing::value_tree(&engine, engine.parse(text).unwrap(), depth).unwrap()
}

fn position_tree(position: impl Into<Position>, depth: usize) -> Drawing {
    Drawing::position_tree(&Engine::new(), &position.into(), depth).unwrap()
}

fn grid(rows: usize, columns: usize, square: Square) -> Drawing {
    Drawing::picture(&Picture::Grid(vec![vec![square; columns]; rows]))
}

fn pictures() -> Drawing {
    let board: Domineering = "..#|...".parse().unwrap();
    let row = vec![Colour::Blue, Colour::Red, Colour::Green];
    let pictures = [board.picture().unwrap(), Picture::Stalk(row.clone()), Picture::Dominoes(row)];
    Drawing::row(pictures.iter().map(Drawing::picture))
}

fn two_to(exponent: u32) -> Rational {
    Rational::from(2).pow(exponent)
}

/// Returns each label of the SVG, which must be well formed, with its place.
fn labels(drawing: &Drawing) -> Vec<(String, f64, f64)> {
    let svg = drawing.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let label = |node: roxmltree::Node| {
        let number = |name| node.attribute(name).unwrap().parse().unwrap();
        (node.text().unwrap_or("").trim().to_string(), number("x"), number("y"))
    };
    document.descendants().filter(|node| node.has_tag_name("text")).map(label).collect()
}

fn place(drawing: &Drawing, text: &str) -> (f64, f64) {
    let (_, x, y) = labels(drawing).into_iter().find(|label| label.0 == text).expect(text);
    (x, y)
}

/// Asserts what holds for every drawing, and returns its text.
fn checked(drawing: &Drawing) -> String {
    let (text, svg, tikz) = (drawing.to_text(), drawing.to_svg(), drawing.to_tikz());
    assert!(text.ends_with('\n') && !text.contains(" \n"), "{text}");
    for output in [&text, &svg, &tikz] {
        assert!(output.len() < 500_000 && !output.contains("NaN") && !output.contains("inf"));
        assert!(output.chars().all(|c| c == '\n' || !c.is_control()));
    }
    let points = tikz.split('(').filter_map(|rest| rest.split_once(')')?.0.split_once(','));
    let mut lengths = points.flat_map(|(x, y)| [x, y]).filter_map(|x| x.parse::<f64>().ok());
    assert!(lengths.all(|length| length.abs() <= 500.0));
    let labels = labels(drawing);
    for (index, (a, x, y)) in labels.iter().enumerate() {
        for (b, u, v) in &labels[..index] {
            let room = 3.6 * (a.width() + b.width()) as f64;
            assert!((x - u).abs() >= room || (y - v).abs() >= 12.0, "{a} overlaps {b}");
        }
    }
    text
}

fn narrow(drawing: &Drawing) -> String {
    let text = checked(drawing);
    assert!(text.lines().all(|line| line.width() <= 80), "{text}");
    text
}

#[test]
fn text_snapshots() {
    let graphs = GAMES.map(|game| narrow(&thermograph(game).caption(game)));
    assert_snapshot!("thermographs", graphs.join("\n"));
    assert_snapshot!("pictures", narrow(&pictures()) + &narrow(&grid(2, 28, Square::Free)));
    let sum = Position::from(Domineering::new(2, 1).unwrap()) + "BR".parse::<Hackenbush>().unwrap();
    let trees = [value_tree(GAMES[2], 9), value_tree(GAMES[2], 1), position_tree(sum, 2)];
    assert_snapshot!("trees", trees.map(|tree| narrow(&tree)).join("\n"));
}

#[test]
fn heaps_coins_and_regions() {
    use Colour::{Blue, Green, Red};
    let pictures = [
        Picture::Heaps(vec![3, 0, u64::MAX]),
        Picture::Heaps(vec![]),
        Picture::CoinRow(vec![1, 4]),
        Picture::CoinRow(vec![2, u64::MAX]),
        Picture::CoinRow(vec![]),
        Picture::CoinGrid { first: 1, heads: vec![[2, 1], [3, 4]] },
        Picture::Regions(vec![vec![vec![Green; 3], vec![Green; 40]]]),
        Picture::Regions(vec![vec![vec![Blue], vec![Blue, Red]], vec![vec![Blue, Blue, Red]]]),
        Picture::Regions(vec![]),
    ];
    let drawings = pictures.each_ref().map(Drawing::picture);
    assert_snapshot!("impartial_pictures", drawings.each_ref().map(narrow).join("\n"));
    assert!(place(&drawings[5], "4").0 > place(&drawings[5], "1").0);
    // Six prongs, and the curve that parts the two regions.
    assert_eq!(drawings[7].to_svg().matches("<polyline").count(), 7);
    let many = Picture::Regions(vec![vec![vec![Red]; 50]; 50]);
    assert!(narrow(&Drawing::picture(&many)).contains("cropped to 64 of 2500 pieces"));
}

#[test]
fn vector_snapshots() {
    let drawing = Drawing::row([pictures(), thermograph(GAMES[1]), value_tree(GAMES[1], 2)]);
    assert_snapshot!("svg", drawing.to_svg());
    assert_snapshot!("tikz", drawing.to_tikz());
}

#[test]
fn larger_numbers_are_to_the_left_and_hotter_is_higher() {
    let graph = thermograph("{2|-1/2}");
    let [left, mean, right] = ["2", "mean 3/4", "-1/2"].map(|text| place(&graph, text).0);
    assert!(left < mean && (left + right - 2.0 * mean).abs() < 0.1);
    let rise = place(&graph, "0").1 - place(&graph, "5/4").1;
    assert!((rise - (mean - left)).abs() < 0.1);
}

#[test]
fn extreme_numbers_keep_the_shape() {
    let strokes = |text: &str| text.replace(|c| !"╱╲".contains(c), "");
    let (large, tiny) = (two_to(100), format!("1/{}", two_to(2000)));
    let games = [
        format!("{{{}|{large}}}", &large + Rational::from(1)),
        format!("{{{}|0}}", two_to(2000)),
        format!("{{{tiny}|0}}"),
    ];
    for game in games {
        let graph = thermograph(&game);
        let text = narrow(&graph);
        assert!(text.contains('…'));
        assert_eq!(strokes(&text), strokes(&thermograph("+-1").to_text()));
        let mut stops = labels(&graph).into_iter().rev();
        let (right, left) = (stops.next().unwrap().1, stops.next().unwrap().1);
        assert!((right - left - 320.0).abs() < 0.1);
    }
    assert!(narrow(&thermograph(&tiny)).contains("mean 1/1148130…"));
    narrow(&thermograph(&format!("{{{large}|1||0|-{large}}}")));
}

#[test]
fn every_small_game_draws() {
    let engine = Engine::new();
    let seeds = ["0", "*", "^", "-1", "1/8", "3/4*", "{5|1/4}", "{0|-7}", "{9|8||1/64}", "+-40"];
    let seeds = seeds.map(|text| engine.parse(text).unwrap());
    for (&g, &h) in seeds.iter().flat_map(|g| seeds.iter().map(move |h| (g, h))) {
        for value in [engine.from_options(&[g], &[h]).unwrap(), engine.add(g, h).unwrap()] {
            narrow(&Drawing::thermograph(&engine.thermograph(value).unwrap()));
            narrow(&Drawing::value_tree(&engine, value, 3).unwrap());
        }
    }
}

#[test]
fn a_thermograph_with_many_corners_marks_some() {
    let engine = Engine::new();
    let add =
        |sum: Value, n: i32| engine.add(sum, engine.parse(&format!("+-{n}")).unwrap()).unwrap();
    let sum = (1..=15).fold(engine.zero(), add);
    let text = narrow(&Drawing::thermograph(&engine.thermograph(sum).unwrap()));
    assert!(text.contains("(12 of 16 corner temperatures are marked)"), "{text}");
}

#[test]
fn options_go_down_to_their_players_side() {
    let tree = value_tree("{5|3||1}", 9);
    let [root, left, reply, right] = ["{5|3||1}", "{5|3}", "3", "1"].map(|text| place(&tree, text));
    assert!(left.0 < reply.0 && reply.0 < root.0 && root.0 < right.0);
    assert!(root.1 < left.1 && left.1 == right.1 && left.1 < reply.1);
}

#[test]
fn a_tree_says_where_it_is_cut() {
    assert_eq!(checked(&value_tree("0", 0)), "0\n");
    assert_eq!(checked(&value_tree("1000000", usize::MAX)), "1000000\n└─ L 999999\n");
    let board = Domineering::new(2, 2).unwrap();
    assert!(checked(&position_tree(board.clone(), 0)).contains("cut, at depth 0"));
    assert!(!checked(&position_tree(board, 2)).contains('…'));

    let wide = checked(&value_tree("*400", 1));
    assert_eq!((wide.matches("─ L").count(), wide.matches("─ R").count()), (150, 149));
    let engine = Engine::new();
    let chain = Position::from(engine.number(1_000_000).unwrap());
    let deep = checked(&Drawing::position_tree(&engine, &chain, usize::MAX).unwrap());
    let bushy = checked(&position_tree(Domineering::new(4, 4).unwrap(), usize::MAX));
    for text in [wide, deep, bushy] {
        assert!(text.lines().count() == 301 && text.contains("cut, at 300 nodes"));
    }
}

#[test]
fn long_values_are_abbreviated() {
    let text = narrow(&value_tree(&format!("{{{}|0}}", two_to(200)), 9));
    assert_eq!(text, "{…}\n├─ L 1606938044258990…782792835301376\n└─ R 0\n");
}

#[test]
fn a_tree_passes_on_the_engines_errors() {
    let foreign = Engine::new().parse("{2|1}").unwrap();
    assert_eq!(Drawing::value_tree(&Engine::new(), foreign, 1).unwrap_err(), Error::ForeignValue);
}

#[test]
fn large_pictures_are_cropped() {
    assert!(narrow(&grid(1, 1_000_000, Square::Free)).contains("cropped to 1x64 of 1x1000000"));
    assert!(narrow(&grid(999, 999, Square::Blocked)).contains("cropped to 64x64 of 999x999"));
    for side in [19, 20, 38, 39, 64] {
        assert!(!narrow(&grid(side, side, Square::Free)).contains("cropped"));
    }
    for picture in [Picture::Stalk, Picture::Dominoes] {
        let drawing = Drawing::picture(&picture(vec![Colour::Red; 1_000_000]));
        assert!(narrow(&drawing).contains("cropped to 256 of 1000000"));
    }
    let wide = grid(1, 64, Square::Free);
    assert!(["z", "aa", "az", "ba", "bl"].map(|name| place(&wide, name).0).is_sorted());
}

#[test]
fn empty_and_ragged_pictures_draw() {
    assert_eq!(narrow(&grid(0, 0, Square::Free)), "(empty board)\n");
    assert_eq!(narrow(&grid(3, 0, Square::Free)), "(empty board)\n");
    assert_eq!(narrow(&Drawing::picture(&Picture::Stalk(vec![]))), "(no edges)\n");
    assert_eq!(narrow(&Drawing::picture(&Picture::Dominoes(vec![]))), "(no dominoes)\n");
    assert_eq!(narrow(&Drawing::row([]).caption("")), "\n");
    let ragged = Picture::Grid(vec![vec![], vec![Square::Free]]);
    assert!(narrow(&Drawing::picture(&ragged)).contains("1 │ ? │"));
}

#[test]
fn rows_stack_in_text_only() {
    let word = |text: &str| Drawing::row([]).caption(text);
    assert_eq!(
        Drawing::row([word("漢").caption("abc"), word("d").caption("e")]).to_text(),
        "漢     d\nabc    e\n"
    );
    let (a, b) = ("a".repeat(40), "b".repeat(40));
    let row = Drawing::row([word(&a), word(&b)]);
    assert_eq!(narrow(&row), format!("{a}\n\n{b}\n"));
    assert_eq!(place(&row, &a).1, place(&row, &b).1);
    let nested = (0..100_000).fold(word("a"), |drawing, _| Drawing::row([drawing]));
    assert_eq!(narrow(&nested), "a\n");
}

#[test]
fn a_caption_stays_text() {
    let drawing = Drawing::row([]).caption(HOSTILE);
    let shown = "</text><a b='&'>]]> \\input{x}$#^_%~|\" --  [31mé漢😀þ";
    assert_eq!(narrow(&drawing), format!("{shown}\n"));
    assert_eq!(labels(&drawing)[0].0, shown);
    let tikz = drawing.to_tikz();
    let node = tikz.lines().find_map(|line| line.split_once(") {")).unwrap().1;
    let plain = node.replace(r"\symbol{", "").replace(|c: char| c.is_ascii_digit() || c == '}', "");
    assert_eq!(plain, r"\texttt{/texta b='']] inputx\#| -{-  [mé漢😀þ;");
    for long in ["word ".repeat(100_000), "漢".repeat(100_000), "\u{301}".repeat(100_000)] {
        assert!(narrow(&Drawing::row([]).caption(&long)).len() < 1000);
    }
}

#[test]
fn a_rulesets_names_stay_text() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Rude(bool);

    impl Ruleset for Rude {
        fn moves(&self, _: Player, moves: &mut Moves<Self>) {
            if self.0 {
                moves.add(HOSTILE, Rude(false));
            }
        }

        fn text(&self) -> String {
            HOSTILE.repeat(1000)
        }
    }

    let tree = position_tree(Rude(true), 1);
    assert_eq!(narrow(&tree).lines().count(), 3);
    assert_eq!(labels(&tree).iter().filter(|label| label.0.starts_with("</text>")).count(), 3);
    assert!(!tree.to_tikz().contains(['<', '&', '%']) && !tree.to_tikz().contains(r"\input"));
}

#[test]
fn a_graph_shows_its_names_tints_colours_and_ground() {
    let vertices = [("a", None), ("b", Some(Colour::Blue)), (HOSTILE, None), ("alone", None)];
    let vertices: Vec<_> = vertices.map(|(name, tint)| (name.to_string(), tint)).into();
    let edges = vec![([0, 1], Some(Colour::Red)), ([1, 0], None), ([1, 2], None), ([2, 2], None)];
    for ground in [vec![], vec![0]] {
        let picture = Picture::Graph { vertices: vertices.clone(), edges: edges.clone(), ground };
        let drawing = Drawing::picture(&picture);
        assert!(checked(&drawing).lines().next().unwrap().ends_with("─ b (R), b"));
        assert_ne!(place(&drawing, "a"), place(&drawing, "b (L)"));
    }
    let stalk = Picture::Graph { vertices: vertices.clone(), edges, ground: vec![0] };
    let drawing = Drawing::picture(&stalk);
    assert!(place(&drawing, "b (L)").1 < place(&drawing, "a").1);
    assert!(checked(&drawing).ends_with("on the ground: a\n"));
    let large = Picture::Graph { vertices, edges: vec![([0, 1], None); 501], ground: vec![] };
    assert!(checked(&Drawing::picture(&large)).contains("too many to draw"));
}

#[test]
fn a_digraph_lists_where_its_arcs_lead_and_draws_their_heads() {
    let vertices = ["a", "b", HOSTILE].map(|name| (name.to_string(), None)).into();
    let arcs = vec![([0, 1], None), ([1, 0], Some(Colour::Red)), ([2, 0], None), ([2, 2], None)];
    let drawing = Drawing::picture(&Picture::Digraph { vertices, arcs });
    let text = checked(&drawing);
    assert!(text.lines().zip(["→ b", "→ a (R)"]).all(|(line, end)| line.ends_with(end)), "{text}");
    assert_eq!(drawing.to_svg().matches("<polygon").count(), 4);
}

/// Returns the width and the height in points of what the TikZ draws.
fn printed_size(drawing: &Drawing) -> [f64; 2] {
    let tikz = drawing.to_tikz();
    let points = tikz.split('(').filter_map(|rest| rest.split_once(')')?.0.split_once(','));
    let points = points.filter_map(|(x, y)| x.parse::<f64>().ok().zip(y.parse().ok()));
    points.fold([0.0; 2], |[width, height], (x, y)| [x.max(width), f64::max(y, height)])
}

#[test]
fn a_wide_figure_is_laid_out_afresh_for_a_page() {
    let tree = position_tree(Domineering::new(2, 3).unwrap(), 2);
    let row = Drawing::row(vec![grid(4, 6, Square::Free); 6]);
    for drawing in [tree, row] {
        let [width, height] = printed_size(&drawing);
        assert!(width <= 315.0 && height > 200.0 && drawing.tikz_font_size() == 9.0);
    }
    let strip = grid(1, 64, Square::Free);
    assert!(printed_size(&strip)[0] <= 315.0 && strip.tikz_font_size() < 3.0);
}

#[test]
fn values_are_typeset_and_names_are_not() {
    let tikz = value_tree("{1|-1/2}", 1).caption("v1").value_caption("^^").to_tikz();
    for label in [r"{$\{1\mid -\frac{1}{2}\}$}", "{v1}", r"{${\Uparrow}$}"] {
        assert!(tikz.contains(label), "{tikz}");
    }
}

#[test]
fn thermographs_share_one_scale() {
    let engine = Engine::new();
    let named =
        |text: &str| (text.into(), engine.thermograph(engine.parse(text).unwrap()).unwrap());
    let shared = Drawing::thermographs(&["{7|3}", "{-1|-3}"].map(named), &[]).unwrap();
    narrow(&shared);
    let [a, b, c] = ["7", "3", "-1"].map(|text| place(&shared, text).0);
    assert!(a < b && (a + c - 2.0 * b).abs() < 0.1);
    let rise = place(&shared, "0").1 - place(&shared, "2").1;
    assert!(rise >= (b - a) / 2.0);
    let key = Drawing::thermographs(&["+-1", "v"].map(named), &["v1".into()]).unwrap().to_tikz();
    assert!(key.contains("{v1}") && key.matches("downarrow").count() == 1, "{key}");
    for games in GAMES.windows(6).chain(GAMES.chunks(1)) {
        narrow(
            &Drawing::thermographs(&Vec::from_iter(games.iter().copied().map(named)), &[]).unwrap(),
        );
    }
    assert!(
        Drawing::thermographs(&[], &[]).is_err()
            && Drawing::thermographs(&GAMES.map(named), &[]).is_err()
    );
}
