//! The arithmetic workloads, written once for both engines.

/// What a driver needs of an engine.
pub trait Games {
    type Game: Clone;

    fn game(&self, left: Vec<Self::Game>, right: Vec<Self::Game>) -> Self::Game;
    fn add(&self, g: &Self::Game, h: &Self::Game) -> Self::Game;
    fn leq(&self, g: &Self::Game, h: &Self::Game) -> bool;
    fn text(&self, g: &Self::Game) -> String;
}

/// Reads a file in which each line is a game, `0 3|1`, whose options are earlier lines. The last
/// line lists the operands.
fn operands<G: Games>(games: &G, path: &str) -> Vec<G::Game> {
    let mut lines: Vec<G::Game> = Vec::new();
    for line in std::fs::read_to_string(path).expect("the runner wrote the file").lines() {
        let pick = |indices: &str| {
            indices
                .split_whitespace()
                .map(|index| lines[index.parse::<usize>().expect("an index")].clone())
                .collect()
        };
        match line.split_once('|') {
            Some((left, right)) => lines.push(games.game(pick(left), pick(right))),
            None => return pick(line),
        }
    }
    panic!("the file lists no operands")
}

/// Does the work, and prints its results as values, one to a line.
pub fn run<G: Games>(games: &G, work: &str, path: &str) {
    let operands = operands(games, path);
    let results: Vec<String> = match work {
        "sums" => {
            operands.chunks(2).map(|pair| games.text(&games.add(&pair[0], &pair[1]))).collect()
        }
        "total" => operands
            .into_iter()
            .reduce(|sum, g| games.add(&sum, &g))
            .iter()
            .map(|sum| games.text(sum))
            .collect(),
        "comparisons" => {
            // For each game, the sum of the places of those that are at least it.
            let row = |g| {
                operands
                    .iter()
                    .zip(1u64..)
                    .filter(|(h, _)| games.leq(g, h))
                    .map(|(_, place)| place)
                    .sum::<u64>()
            };
            operands.iter().map(|g| row(g).to_string()).collect()
        }
        _ => panic!("no work is called {work}"),
    };
    println!("{}", results.join("\n"));
}
