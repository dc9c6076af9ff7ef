//! Sweeps, against plain evaluation and against themselves undisturbed.

use std::collections::BTreeMap;
use std::io;

use onag::{Engine, Rational};
use onag_commands::sweep::{Format, Members, Plan, Recorder, Rows, Sweep};
use onag_lang::{Error, Session};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{answer, session};

fn plan(members: Members, columns: &[&str]) -> Plan {
    let mut plan = Plan::new(members);
    plan.columns = columns.iter().map(ToString::to_string).collect();
    plan
}

fn fillings(board: &str, columns: &[&str]) -> Plan {
    plan(Members::Fillings(board.into()), columns)
}

fn run(sweep: &mut Sweep, lines: &str, recorder: &mut dyn Recorder) -> Result<(), Error> {
    let mut session = Session::new(Engine::builder().threads(3).build());
    sweep.run(&mut session, lines.lines().map(|line| Ok(line.into())), recorder)
}

fn table(plan: &Plan, lines: &str) -> String {
    let mut text = Vec::new();
    match run(&mut Sweep::new(plan.clone()), lines, &mut text) {
        Ok(()) => String::from_utf8(text).unwrap(),
        Err(error) => error.to_string(),
    }
}

/// Reads CSV as the manual says to.
fn rows(table: &str) -> Vec<Vec<String>> {
    let cell = |cell: &str| cell.strip_prefix('\'').unwrap_or(cell).to_owned();
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(cell).collect()).collect()
}

#[test]
fn every_row_is_what_plain_evaluation_gives() {
    let columns = [
        "value(p)",
        "p.Temperature + mean(p)",
        "len(moves(p, L)) + left_stop(p)",
        "(birthday -> birthday(p))(formal_birthday)",
        "is_hot(p)",
    ];
    for (board, classes) in [("domineering(3,3)", 168), ("cram(3,3)", 102)] {
        let (mut plan, mut session) = (fillings(board, &columns), session());
        plan.definitions = vec!["is_hot(x) := len(moves(x, R))".into()];
        session.eval(&plan.definitions[0]).unwrap();
        let rows = rows(&table(&plan, ""));
        assert_eq!(rows.len(), classes);
        for row in rows {
            let plain =
                columns.map(|column| answer(&mut session, &format!("p := {}; {column}", row[0])));
            assert_eq!(plain, row[1..]);
        }
    }
}

#[test]
fn filters_tops_tallies_and_shards_agree_with_the_whole_table() {
    let whole = fillings("domineering(3,5)", &["temperature"]);
    let changed = |change: &dyn Fn(&mut Plan)| {
        let mut plan = whole.clone();
        change(&mut plan);
        rows(&table(&plan, ""))
    };
    let (all, key) = (changed(&|_| {}), |row: &Vec<String>| row[1].parse::<Rational>().unwrap());
    let hot = Vec::from_iter(all.iter().filter(|row| key(row) > 1.into()).cloned());
    assert_eq!(changed(&|plan| plan.filters = vec!["temperature(p) > 1".into()]), hot);

    let mut sorted = all.clone();
    sorted.sort_by_cached_key(|row| std::cmp::Reverse(key(row)));
    assert_eq!(changed(&|plan| plan.rows = Rows::Top(40, "temperature".into())), sorted[..40]);

    let mut counts = BTreeMap::<_, u64>::new();
    all.iter().for_each(|row| *counts.entry(key(row)).or_default() += 1);
    let counts = Vec::from_iter(counts.iter().map(|(t, n)| vec![t.to_string(), n.to_string()]));
    assert_eq!(changed(&|plan| plan.rows = Rows::Tally), counts);

    let shards = [1, 2, 3].map(|shard| changed(&|plan| plan.shard = (shard, 3)));
    assert!(shards.iter().all(|shard| shard.len() > all.len() / 4));
    let (mut joined, mut all) = (shards.concat(), all);
    joined.sort();
    all.sort();
    assert_eq!(joined, all);
}

#[test]
fn a_tally_counts_values_and_not_spellings() {
    let counts = |list: &str| {
        let mut plan = plan(Members::List(list.into()), &["p"]);
        plan.rows = Rows::Tally;
        plan.definitions = vec!["x := sqrt(2+sqrt(2)) + sqrt(2-sqrt(2)); omega := 0".into()];
        Vec::from_iter(rows(&table(&plan, "")).into_iter().map(|mut row| row.remove(1))).join(" ")
    };
    for (list, expected) in [
        ("[2^400000, 2^400000 + 1, 2^400000]", "2 1"),
        ("[x, sqrt(4+2*sqrt(2)), sqrt(2)]", "1 2"),
        ("[[nim(1), [x]], [nim(1), [sqrt(4+2*sqrt(2))]], [nim(1), x]]", "2 1"),
        ("[1/3 + {2|0}, 4/3 + {1|-1}, 1/epsilon]", "2 1"),
        ("(c -> [c, c + * + *, dud, c + 1 - 1])(a{0,{1|1,{*,{1*|1*,a}|*}}|0})", "3 1"),
        ("[thermograph(*), thermograph(*2)]", "2"),
        ("[misere_value(nim([1,1])), *[0], *[2]]", "2 1"),
        ("[nim([1,1]), nim([2,2]), nim([1,1])]", "2 1"),
        ("[form({*|*}), form(0), form({*|*})]", "1 2"),
        (r#"[L, "L", L]"#, "1 2"),
    ] {
        assert_eq!(counts(list), expected, "{list}");
    }
}

/// A disk that takes so many more bytes or checkpoints, and then fails.
#[derive(Default)]
struct Disk {
    table: Vec<u8>,
    checkpoint: Option<String>,
    room: usize,
    saves: usize,
}

impl Recorder for Disk {
    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        let fits = text.len().min(self.room);
        self.table.extend(&text[..fits]);
        self.room -= fits;
        if fits < text.len() { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn progress(&mut self, sweep: &Sweep) -> io::Result<()> {
        self.saves = self.saves.checked_sub(1).ok_or(io::ErrorKind::StorageFull)?;
        if self.saves.is_multiple_of(2) {
            self.checkpoint = Some(sweep.checkpoint());
        }
        Ok(())
    }
}

proptest! {
    #![proptest_config(Config { cases: 36, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn a_sweep_that_fails_again_and_again_ends_as_an_undisturbed_one(
        choices in [0..3usize, 0..3, 0..3],
        faults in prop::collection::vec((0..11u32, 0..9usize), 1..6),
    ) {
        let sizes = ["m", "n"].map(|name| (name.into(), "1..4".into())).into();
        let members = [
            Members::Fillings("domineering(2,7)".into()),
            Members::Ranges("domineering(m,n)".into(), sizes),
            Members::Lines(None),
        ];
        let mut plan = plan(members[choices[0]].clone(), &["value", "mean"]);
        plan.rows = [Rows::All, Rows::Top(5, "temperature".into()), Rows::Tally][choices[1]].clone();
        plan.format = [Format::Csv, Format::JsonLines, Format::Latex][choices[2]];
        let lines = String::from_iter((0..20).map(|n| format!("{{{}|-1}}\n\n", n * 7 % 11)));
        let mut disk = Disk::default();
        let faults = faults.iter().map(|&(room, saves)| (3usize.pow(room), saves));
        for (room, saves) in faults.chain([(usize::MAX, usize::MAX)]) {
            let mut sweep = match &disk.checkpoint {
                Some(text) => Sweep::resume(plan.clone(), text, &disk.table[..]).unwrap(),
                None => Sweep::new(plan.clone()),
            };
            disk.table.truncate(sweep.written() as usize);
            (disk.room, disk.saves) = (room, saves);
            match run(&mut sweep, &lines, &mut disk) {
                Ok(()) => break,
                Err(error) => prop_assert!(error.message().starts_with("can't write the table")),
            }
        }
        prop_assert!(disk.table == table(&plan, &lines).as_bytes());
    }
}

#[test]
fn each_version_is_resumed_but_not_with_other_work() {
    let [first, checkpoint] =
        [include_str!("../fixtures/sweep-v1.resume"), include_str!("../fixtures/sweep-v2.resume")]
            .map(|text| text.replace("\r\n", "\n"));
    let mut plan = plan(Members::Lines(None), &["value"]);
    plan.rows = Rows::Tally;
    let (mut sweep, mut head) = (Sweep::new(plan.clone()), Vec::new());
    run(&mut sweep, "1\n1\n1/0", &mut head).unwrap_err();
    assert_eq!(sweep.checkpoint(), checkpoint);
    let resume = |plan: &Plan, checkpoint: &str, table: &[u8], lines| {
        let mut rest = Vec::new();
        let sweep = Sweep::resume(plan.clone(), checkpoint, table);
        let result = sweep.and_then(|mut sweep| run(&mut sweep, lines, &mut rest));
        result.map_or_else(|error| error.to_string(), |()| String::from_utf8(rest).unwrap())
    };
    for checkpoint in [&first, &checkpoint] {
        assert_eq!(resume(&plan, checkpoint, &head, "1\n1\n*\n1"), "1,3\n*,1\n");
    }
    // Version 1 wrote as text what is no short game, and summarised what is long.
    let with = |text: &str| first.replace(r#"{"value":"1"}"#, &format!(r#"{{"text":"{text}"}}"#));
    assert_eq!(resume(&plan, &with("over"), &head, "1\n1\nover"), "over,3\n");
    let long = with("4/3 + +-1");
    assert_eq!(resume(&plan, &long, &head, "1\n1\n1/3 + {2|0}"), "4/3 + +-1,3\n");
    let summary = with("<a number: over 100000 characters, printed only with --full>");
    assert!(resume(&plan, &summary, &head, "1\n1").contains("wrote a summary"));
    assert!(resume(&plan, &checkpoint, &head, "1\n2\n*").contains("not the lines"));
    assert!(resume(&plan, &checkpoint, &head, "1").contains("not the lines"));
    assert!(resume(&plan, &checkpoint, b"Value,count\n", "").contains("has been changed"));
    assert!(resume(&plan, &checkpoint[..90], &head, "").contains("damaged"));
    assert!(resume(&plan, &checkpoint.replacen(":2,", ":3,", 1), &head, "").contains("version 2"));
    // Version 1 wrote LaTeX as it went.
    let (begun, mut printed) = (b"\\begin{tabular}{ll}\n", plan.clone());
    printed.format = Format::Latex;
    let mark = format!(r#""bytes":{},"table_checksum":{}"#, begun.len(), 3620207185u32);
    let latex =
        first.replace("csv", "latex").replace(r#""bytes":12,"table_checksum":3761064656"#, &mark);
    assert_eq!(resume(&printed, &latex, begun, "1\n1\n1"), "{}$1$ & $3$ \\\\\n\\end{tabular}\n");
    plan.shard = (1, 2);
    assert!(resume(&plan, &checkpoint, &head, "").contains("another sweep"));
}

/// Gives the session a fresh small engine whenever it is asked.
struct Forgetful(Vec<u8>, usize);

fn small() -> Engine {
    Engine::builder().threads(2).max_memory(4 << 20).build()
}

impl Recorder for Forgetful {
    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        self.0.write(text)
    }

    fn forget(&mut self, session: &mut Session, _: &Error) -> bool {
        self.1 += 1;
        session.replace_engine(small()).is_ok()
    }
}

#[test]
fn it_forgets_to_stay_within_memory_unless_one_member_is_too_much() {
    let ranges = |list: &str| {
        let members =
            Members::Ranges("position(f, [k, k])".into(), vec![("k".into(), list.into())]);
        // Each member leaves values of its own in the store, which can't forget.
        let mut plan = plan(members, &["value(p) + g", "len([{k || 0 | -j} for j in 1..400])"]);
        let rules = "g := {1|0}; f(x) := if x[1] > 0 then [[x[0], x[1] - 1]] else []";
        plan.definitions = vec![rules.into()];
        plan
    };
    let sweep = |plan| {
        let mut recorder = Forgetful(vec![], 0);
        let result = Sweep::new(plan).run(&mut Session::new(small()), [], &mut recorder);
        (result, String::from_utf8(recorder.0).unwrap(), recorder.1)
    };
    let (result, text, forgettings) = sweep(ranges("1..250"));
    assert!(result.is_ok() && forgettings > 1, "{result:?} {forgettings}");
    assert_eq!(text, table(&ranges("1..250"), ""));
    let (result, text, _) = sweep(ranges("[2, 10^6, 4]"));
    assert!(result.unwrap_err().message().starts_with("at `k = 1000000`: the memory limit"));
    assert_eq!(text, "k,value(p) + g,len([{k || 0 | -j} for j in 1..400])\n2,{1|0},400\n");
}

#[test]
fn cells_stay_text_and_read_back() {
    let list =
        r#"[-1/2, +-1, "=1+1", "@a", "'b", " +c", "d;=e", "\t", "x\ny", "q\"", "", "\\{%_"]"#;
    let mut plan = plan(Members::List(list.into()), &["-1"]);
    let csv = table(&plan, "");
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    for row in reader.records() {
        assert!(!row.unwrap().iter().any(|cell| cell.trim().starts_with(['+', '-', '=', '@'])));
    }
    plan.format = Format::JsonLines;
    let cells = |line: &str| {
        let row: serde_json::Value = line.parse().unwrap();
        Vec::from(["position", "-1"].map(|name| row[name].as_str().unwrap().to_owned()))
    };
    let json = Vec::from_iter(table(&plan, "").lines().map(cells));
    assert_eq!((json.len(), &*json[2][0], &json), (12, "=1+1", &rows(&csv)));

    plan.format = Format::Latex;
    plan.members = Members::List(r#"["\\end{x} & 5%_$", {1|v*}, ^<2>, Tiny(1)]"#.into());
    plan.columns.clear();
    let expected = r"{\renewcommand{\arraystretch}{1.3}%
\begin{tabular}{l}
\hline
position \\
\hline
\texttt{\symbol{92}end\symbol{123}x\symbol{125} \symbol{38} 5\symbol{37}\symbol{95}\symbol{36}} \\
$\{1\mid {\downarrow}{\ast}\}$ \\
${\uparrow}^{2}$ \\
${+}_{1}$ \\
\hline
\end{tabular}}
";
    assert_eq!(table(&plan, ""), expected);
}

#[test]
fn lines_as_people_save_them_read_like_clean_ones() {
    let boards = plan(Members::Lines(Some("domineering".into())), &["value"]);
    let clean = table(&boards, "#.|..\n..|..");
    assert_eq!(rows(&clean).len(), 2);
    assert_eq!(table(&boards, "Position\n\n \"#.|..\",,\n;;\n// next\n..|..\u{a0}\t"), clean);
    let sums = plan(Members::Lines(None), &["value"]);
    let saved = "position\n# boards\n\"domineering(\"\"#.|..\"\")\"\n'domineering(2,2);";
    assert_eq!(table(&sums, saved), clean);
    assert_eq!(table(&sums, &clean), clean);
    assert_eq!(table(&boards, "sep=;\nn;\"Position\"\n1;#.|..\n;\n2;..|.."), clean);
    assert!(table(&sums, "position\n").contains("no positions"));

    let mut graphs = plan(Members::Graph6("len".into()), &["p"]);
    graphs.definitions = vec!["graph6(line) := [line, line]".into()];
    assert_eq!(table(&graphs, ">>graph6<<A_\n@\n"), "graph6,p\nA_,2\n'@,2\n");
}

#[test]
fn a_table_of_lines_is_csv_and_loses_no_row() {
    let (sums, boards) = (Members::Lines(None), Members::Lines(Some("domineering".into())));
    let (sums, boards) = (plan(sums, &["value"]), plan(boards, &["value"]));
    let clean = table(&boards, "#.|..\n..|..");
    for lines in [
        "id,note,position\n1,\"two\n\n// lines, \"\"x\"\"\",#.|..\n2,plain,..|..",
        "id;position\n1;\"#.\n..\"\n2;\"..\n..\"",
        "\"#.\n..\"\n\"..\n..\"",
        "My boards\nExported,2026-01-05\n\nid,position\n1,#.|..\n// 2,.\n# one\n3,..|..",
        "Boards\nid\tposition\n1\t#.|..\n2\t..|..",
        "My boards,,\n\nposition\n#.|..\n..|..",
        "note,position\n# of moves is odd,#.|..\nsep=1,..|..",
        "id,kind,position\n1,Position,#.|..\n2,sum,..|..",
        "#.|..\nposition\n..|..",
        "id,position\n1,#.|..\nposition,id\n..|..,2",
    ] {
        assert_eq!(table(&boards, lines), clean, "{lines}");
    }
    assert_eq!(table(&sums, "My heaps\nposition\nnim(3)"), "position,value\nnim([3]),*3\n");
    assert_eq!(rows(&table(&sums, "if true then 1 else 2\nposition\nlen(\"a,\")")).len(), 2);
    for (lines, expected) in [
        ("id,note,position\n1,\"a\nb\",1\n2,c,1/0", "in line 4, `1/0`"),
        ("position,note\n1,\"5 inches\n2,none", "in line 2: a `\"` is never closed"),
        ("note,position\nno, 1,2", "in line 2: this row has more cells"),
        ("id,position\n1,1\n2,", "in line 3: this row has nothing under `position`"),
        ("nim(3)\nid,position\n1,1", "in line 1: `nim(3)` could be a title or a position"),
    ] {
        assert!(table(&sums, lines).starts_with(expected), "{}", table(&sums, lines));
    }
}

#[test]
fn faults_name_their_member() {
    let range =
        |name: &str| Members::Ranges("1/(3 - n)".into(), vec![(name.into(), "1..9".into())]);
    for (plan, lines, expected) in [
        (plan(range("n"), &["p"]), "", "at `n = 3`: division by zero (at column 3)"),
        (plan(range("p"), &[]), "", "`p` is the member"),
        (plan(range("n"), &["n"]), "", "two columns are called `n`"),
        (plan(Members::Lines(None), &[]), "1\n\n2 +", "in line 3, `2 +`: "),
        (plan(Members::Lines(Some("1 + 1".into())), &[]), "1", "in line 1, `1`: only a function"),
        (fillings("nim(3)", &[]), "", "this game does not list"),
        (fillings("domineering(8,8)", &[]), "", "a family of these boards has at most 63"),
        (fillings("domineering(1,1)", &["temprature"]), "", "at `domineering(\"#\")`: unknown"),
    ] {
        let error = table(&plan, lines);
        assert!(error.starts_with(expected), "{error}");
    }
}

/// The 16 digraphs on three vertices.
const DIGRAPHS: &str = "&B??\n&BG?\n&BG_\n&BH?\n&BGO\n&B?o\n&BH_\n&BGo\n&BHo\n&BX?\n&BP_\n&B\\?\n&B[O\n&BSo\n&B\\_\n&B\\o";

#[test]
fn every_colouring_of_each_graph_is_taken_once() {
    let colourings = |game: &str, columns| plan(Members::Colourings(game.into()), columns);
    let all = colourings("digraph_placement", &["value", "x := value(p) + len(edges(g))", "g"]);
    let found = rows(&table(&all, DIGRAPHS));
    // OEIS A000595.
    assert_eq!(found.len(), 104);
    let mut plain = session();
    for row in &found {
        let [p, value, x, g] = &row[..] else { panic!("{row:?}") };
        assert!(p.contains(g));
        assert_eq!(&answer(&mut plain, &format!("value({p})")), value);
        assert_eq!(&answer(&mut plain, &format!("value({p}) + len(edges({g}))")), x);
    }

    let (mut shared, mut top) = (Vec::new(), all.clone());
    for shard in 1..=3 {
        top.shard = (shard, 3);
        shared.extend(rows(&table(&top, DIGRAPHS)));
    }
    assert!(shared.len() == found.len() && found.iter().all(|row| shared.contains(row)));
    (top.shard, top.rows) = ((1, 1), Rows::Top(5, "0".into()));
    assert_eq!(rows(&table(&top, DIGRAPHS)), found[..5]);

    // A triangle has 10 colourings in three colours, and a path of three has 18.
    assert_eq!(rows(&table(&colourings("snort", &["value"]), "Bw\n:Bd\n")).len(), 28);
    for (game, lines, error) in [
        ("node_kayles", "Bw", "no colours"),
        ("digraph_placement", "&@?\nBw", "in line 2"),
        ("snort", ":O", "at most 15 vertices"),
        ("snort", ":Bd\n;Bw", "incremental"),
    ] {
        let found = table(&colourings(game, &["value"]), lines);
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn a_sweep_of_colourings_resumes_at_the_graph_that_failed() {
    let mut all = plan(Members::Colourings("digraph_placement".into()), &["value"]);
    all.filters = vec!["1 / (3 * len(edges(g)) + len(moves(p, R)) - 7) != 0".into()];
    let (mut sweep, mut text) = (Sweep::new(all.clone()), Vec::new());
    assert!(run(&mut sweep, "&A?\n&AW", &mut text).is_err());
    let mut sweep = Sweep::resume(all.clone(), &sweep.checkpoint(), &text[..]).unwrap();
    run(&mut sweep, "&A?\n&AO", &mut text).unwrap();
    assert_eq!(String::from_utf8(text).unwrap(), table(&all, "&A?\n&AO"));
}

#[test]
fn quantities_see_the_graph_unless_its_name_is_taken() {
    let mut graphs = plan(Members::Graph6("node_kayles".into()), &["len(edges(g))"]);
    assert_eq!(table(&graphs, ">>sparse6<<:Fa@x^\nBw"), "graph6,len(edges(g))\n:Fa@x^,4\nBw,3\n");
    graphs.definitions = vec!["g := path_graph(2)".into()];
    assert_eq!(table(&graphs, "Bw"), "graph6,len(edges(g))\nBw,1\n");
}

/// No machine evaluates 12×12 in the time, and the other boards take too little to look at the clock.
#[test]
fn a_member_that_runs_out_of_time_leaves_a_gap() {
    let sizes = vec![("n".into(), "[2, 12, 1]".into())];
    let mut whole =
        plan(Members::Ranges("domineering(n,n)".into(), sizes), &["m := n + 1", "value"]);
    whole.timeout_each = Some(std::time::Duration::from_millis(300));
    let changed = |change: &dyn Fn(&mut Plan)| {
        let mut plan = whole.clone();
        change(&mut plan);
        table(&plan, "")
    };
    assert_eq!(changed(&|_| {}), "n,m,value\n2,3,'+-1\n12,13,timeout\n1,2,0\n");
    let json = changed(&|plan| plan.format = Format::JsonLines);
    assert_eq!(json.lines().nth(1), Some(r#"{"n":"12","m":"13","value":null}"#));
    assert!(changed(&|plan| plan.format = Format::Latex).contains(r"$13$ & timeout"));
    assert_eq!(
        changed(&|plan| plan.rows = Rows::Tally),
        "m,value,count\n2,0,1\n3,'+-1,1\n13,timeout,1\n"
    );
    let unknown = "n,m,value\n12,timeout,timeout\n2,3,'+-1\n";
    assert_eq!(changed(&|plan| plan.rows = Rows::Top(1, "temperature".into())), unknown);
    assert_eq!(
        changed(&|plan| plan.filters = vec!["n > 1 and mean(p) == 0".into()]).lines().count(),
        3
    );
}
