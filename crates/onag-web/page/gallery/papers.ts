// The worked pages. They hold questions only: the engine computes every answer.

import fisher from "../../../../examples/fisher-et-al.onag?raw";
import holden from "../../../../examples/holden.onag?raw";
import holshouser from "../../../../examples/holshouser-reiter.onag?raw";
import kant from "../../../../examples/kant-larsson.onag?raw";
import wellFounded from "../../../../examples/well-founded-games.onag?raw";

export interface Step {
  heading: string;
  /** Backticks mark code. */
  text: string;
  cells: string[];
  /** A game of the board explorer, and a board of it to play on. */
  board?: [game: string, board: string];
}

export interface Paper {
  /** Its name in links. */
  name: string;
  title: string;
  authors: string;
  summary: string;
  steps: Step[];
  /** The repository's script that checks the paper's results. */
  script: string;
}

export const PAPERS: Paper[] = [
  {
    name: "holden",
    title: "The Surreal Numbers and Combinatorial Games",
    authors: "Holden",
    summary: "Numbers are born from nothing, day by day, and turn out to measure who is ahead in a game.",
    script: holden,
    steps: [
      {
        heading: "The first days",
        text: "A number is a pair of sets of earlier numbers, with Left's all below Right's. Each day fills every gap, and adds one number at each end.",
        cells: ["number_tree(3)"],
      },
      {
        heading: "The simplest number that fits",
        text: "Braces name the earliest number between the two sides. That need not be the midpoint.",
        cells: ["[{-1|1}, {5/2|7}, {0|2/3}, {|2}]"],
      },
      {
        heading: "Day omega, and after",
        text: "With endless options come the other reals, and numbers that are infinite or infinitesimal.",
        cells: ["show 1/3", "[{0,1,2,…|}, {0|1/2,1/4,…}, {0,1,2,…|ω}]", "number_tree(ω)"],
      },
      {
        heading: "Games that are no numbers",
        text: "Card flipping is Domineering with the players exchanged. On a square of nine cards both want to start, which no number allows.",
        cells: ["show card_flipping(3,3)", "[{1/3|1/3}, {↑|1/3}, {ω|0} + {ω|0}]"],
        board: ["domineering", "...|...|..."],
      },
      {
        heading: "Turning Corners",
        text: "A stone at `(x, y)` is worth the nim product of `x` and `y`, and a board the nim sum of its stones.",
        cells: ["show turning_corners([[2,1], [2,2], [2,5], [3,6], [4,2], [4,5], [5,1]])"],
      },
      {
        heading: "Cloves and Borages",
        text: "A move joins two prongs by a curve, which may close a region. In Borages each player has prongs of their own.",
        cells: ["cloves([[2,4], [3], [1,4]])", 'value(borages("L3R1L1R4"))'],
      },
    ],
  },
  {
    name: "well-founded-games",
    title: "Games as well-founded relations",
    authors: "Unsigned notes",
    summary: "An impartial game is a graph with no endless path. Its Grundy values add and multiply as a field.",
    script: wellFounded,
    steps: [
      {
        heading: "A game is a graph",
        text: "A vertex is a position and an edge is a move. Its Grundy value is the least that no move reaches, and the kernel is where that is 0: the player to move there loses.",
        cells: ["g := graph([[5,4], [5,3], [4,2], [4,1], [3,1], [3,0], [2,0], [1,0]]); g", "kernel(g)"],
      },
      {
        heading: "A game is a set",
        text: "Vertices whose moves lead to the same sets can't be told apart by play. Collapsing merges them.",
        cells: ["collapse(g)"],
      },
      {
        heading: "Sums",
        text: "When a move is made in one part, the Grundy values add in binary with no carry.",
        cells: ["show nim([3,4,5])"],
        board: ["nim", "3,4,5"],
      },
      {
        heading: "Products",
        text: "Conway's product of games multiplies Grundy values. Here are products of heaps, each played out over its whole tree, and then the nim products that they should equal.",
        cells: [
          "table([[grundy(form(conway_product(*a, *b))) for b in 0..3] for a in 0..3])",
          "table([[nim_mul(a, b) for b in 0..7] for a in 0..7])",
        ],
      },
      {
        heading: "Infinite games",
        text: "A game may have endlessly many options, and its Grundy value is then any ordinal. The field is algebraically closed, so a root has roots of its own.",
        cells: [
          "[{∅,{∅}}, {*n for n in 0..}, {*ω}]",
          "[nim_roots([2, 0, 0, 1]), nim_roots([ω, 0, 0, 1])]",
          'show coins(coin_system("twins"), [3, ω, ω + 1])',
        ],
      },
      {
        heading: "Grundy values with a period",
        text: "The same rule solves a game on heaps, one heap after another. This is Kayles.",
        cells: ['plot octal("0.77"), 200'],
        board: ["kayles", "4,7,9"],
      },
    ],
  },
  {
    name: "kant-larsson",
    title: "A number game reconciliation",
    authors: "Kant and Larsson",
    summary: "To be built like a number and to equal a number are different things, with several classes between them.",
    script: kant,
    steps: [
      {
        heading: "A form and its value",
        text: "`form` keeps a game's tree as it is written. This row of Toppling Dominoes equals a number, though some of its followers do not.",
        cells: ['tree form(toppling_dominoes("LRL")), 2', 'value(toppling_dominoes("LRL"))'],
        board: ["toppling_dominoes", "LRL"],
      },
      {
        heading: "Outcomes",
        text: "Outcomes are ordered as Left likes them. No Left option is at least the game itself, which is written `⊲`.",
        cells: ["hasse [L, N, P, R]", "[0 ⊲ *, * + * ≅ {*|*}]"],
      },
      {
        heading: "The classes",
        text: "In a zugzwang every move hurts its maker, in every follower. A weak zugzwang asks that only of the first move. Each “false” comes with its witness.",
        cells: ["classify(form({^|1/2}))"],
      },
      {
        heading: "Fitting sets",
        text: "A number fits if no Left option is at least it, and no Right option at most it. A game equals a number just when one fits, and then it equals the simplest.",
        cells: ["table([[f, fitting_set(f), value(f)] for f in form([{0|0}, {*|*}, {1|2}, {*|1}, {|}])])"],
      },
      {
        heading: "From a form to its value",
        text: "Dominated options go, and reversible ones are bypassed, until the canonical form is left.",
        cells: ["explain {-1, ^, {*|*}|^}"],
      },
    ],
  },
  {
    name: "holshouser-reiter",
    title: "Abstract Composite Games with Moves in All Components Compulsory, Part I",
    authors: "Holshouser and Reiter",
    summary: "Both players have a say in each turn, and every turn is played in all the games at once.",
    script: holshouser,
    steps: [
      {
        heading: "A turn is a contest",
        text: "A turn is written as nested lists, from which the mover and the opponent choose by turns. In the first example the opponent forbids one of 1, 2 and 3, the mover takes another, and the opponent may take one more. The kernel is the piles from which the player to move loses.",
        cells: [
          "take(n, k) := [n - k - j for j in 0..1 if k + j <= n]\nturn(n) := [[[take(n, k) for k in 1..3 if k != b and k <= n] for b in 1..3]]\nfirst := forcing([if n < 2 then [] else turn(n) for n in 0..20])\nkernel(first)",
        ],
      },
      {
        heading: "The opponent moves for you",
        text: "In the third example it is the opponent who takes 1, 2 or 3 counters on the mover's turn.",
        cells: ["third := forcing([if n == 0 then [] else [max(0, n - 3)..n - 1] for n in 0..20])\nkernel(third)"],
      },
      {
        heading: "Suspense",
        text: "The paper's M is how long play lasts if the winner delays and the loser hurries. It is even just at the piles of the kernel.",
        cells: ['M(game) := [suspense(at(game, n)) for n in 0..12]\ntable([["pile"] + (0..12), ["first"] + M(first), ["third"] + M(third)])'],
      },
      {
        heading: "All games at once",
        text: "Each turn is played in every game that has not ended. The greatest M decides who wins, and the strategy names the piles into which the winner forces each game.",
        cells: [
          'both(n) := continued_conjunctive([at(first, 7), at(third, n)])\ntable([["pile", "outcome", "M", "strategy"]] +\n  [[n, outcome(both(n)), suspense(both(n)), strategy(both(n))] for n in 3..7])',
        ],
      },
      {
        heading: "Sums, and Game B",
        text: "Grundy values solve an ordinary sum. If play ends with the first game to end, the least remoteness decides.",
        cells: ["show third", "show conjunctive([at(first, 7), at(third, 6)])"],
      },
      {
        heading: "At a limit",
        text: "From `ω` the mover picks any pile, and from `ω + 1` the opponent does. The winner plays the first game last, to outlast whatever the opponent has picked in the second.",
        cells: [
          "piles := periodic_forcing([[], [0]], 1)\ng := periodic_forcing([[onward(0)], [[onward(0)]]], 0, piles)\nlimits := continued_conjunctive([at(g, ω), at(g, ω + 1)])\n[strategy(limits), strategy(limits, [nothing, 7])]",
        ],
      },
    ],
  },
  {
    name: "fisher-et-al",
    title: "Indecomposable combinatorial games",
    authors: "Fisher, McKay, Milley, Nowakowski and Santos",
    summary: "Which games are sums of younger ones? The answer is known for numbers and for nimbers.",
    script: fisher,
    steps: [
      {
        heading: "Birthdays",
        text: "A game's birthday is the height of its canonical form. These are the games born by day 2, with the greater ones higher up.",
        cells: ["hasse born_by(2)"],
      },
      {
        heading: "Sums of younger games",
        text: "A game is decomposable if it is the sum of two younger ones, and strongly so if their birthdays add up to its own. The first does not imply the second.",
        cells: ["decompositions({0|*2})", "strong_decompositions({0|*2})"],
      },
      {
        heading: "Numbers",
        text: "A number is indecomposable just when it lies from -1 to 1.",
        cells: ["table([[x, strong_decompositions(x)] for x in [1/2, 1, 3/2, 7/4, 2]])"],
      },
      {
        heading: "Nimbers",
        text: "A heap of Nim is indecomposable just when its size is a power of two. A Hackenbush stalk of n edges is born on day n, so two shorter stalks never cancel such a green one.",
        cells: ["table([[*k, strong_decompositions(*k)] for k in 1..8])"],
        board: ["stalk", "GGGG"],
      },
      {
        heading: "Switches, tinies and uptimals",
        text: "A switch decomposes just when it is a number plus a younger switch, and `Tiny(x)` just when `x` is over 1. No power of up does.",
        cells: ["table([[g, decomposition(g)] for g in [+-4, +-5/2, Tiny(1/4), Tiny(5/4), ^<4>]])"],
      },
      {
        heading: "A census",
        text: "This counts the games born on each day up to 3, and the sums among them.",
        cells: [
          'new(day) := filter(born_by(3), g -> birthday(g) == day)\ncount(day, test) := len(filter(new(day), test))\nrow(d) := [d, len(new(d)), count(d, is_decomposable), count(d, is_strongly_decomposable)]\ntable([["day", "games", "decomposable", "strongly"]] + map(0..3, row))',
        ],
      },
    ],
  },
];
