//! `solve --checkpoint`, against a plain `solve`.

use std::process::Stdio;
use std::time::Duration;

use crate::{Folder, Run, onag};

/// So short that a job which looks at the clock is split.
const SPLIT: [&str; 4] = ["--checkpoint", "journal", "--job-time", "1us"];

fn solve(folder: &Folder, words: &[&str]) -> Run {
    folder.onag(&[&["solve"], words, &SPLIT].concat())
}

#[test]
fn a_journal_changes_no_answer_and_then_gives_it_with_no_search() {
    let own = "f(n, who) := [named(n - k, [\"x\", \"x\\n2\"][k % 2]) for k in (if who == L then [1, 4] else [2, 3]) if k <= n]";
    let own = format!("{own}; position(f, 30) + domineering(4,5)");
    for words in [
        &["domineering(6,8)", "--all"][..],
        &["domineering(5,7) - domineering(3,6) + {1|*}", "--all"],
        &["clobber(3,5)", "--first", "R", "--all"],
        &[&own, "--all"],
        &["domineering(5,5) == 0"],
        &["domineering(5,6) > 3/2"],
        &["domineering(4,7) <| domineering(7,4)"],
        &["cram(4,7)", "--grundy"],
        &["cram(3,9) + *5", "--all"],
        &["{|}"],
    ] {
        let (folder, plain) = (Folder::with(&[]), onag(&[&["solve"], words].concat()).done());
        assert_eq!(solve(&folder, words).done(), plain, "{words:?}");
        let journal = folder.read("journal");
        let again = solve(&folder, &[words, &["--stats"]].concat()).done();
        assert!(again.starts_with(&plain) && folder.read("journal") == journal, "{again}");
        assert!(again.contains("Nodes         0\n"), "{words:?}: {again}");
    }
}

#[test]
fn comparisons_and_grundy_values_are_those_of_the_language() {
    let games = ["domineering(2,3)", "domineering(3,3)", "+-1", "(-2)"];
    for relation in ["==", "!=", "<=", ">=", "<", ">", "<>", "<|", "|>"] {
        for (g, h) in [(0, 1), (1, 2), (0, 3), (3, 0)] {
            let claim = format!("{} {relation} {}", games[g], games[h]);
            let truth = onag(&["eval", &claim]).done();
            assert_eq!(
                onag(&["solve", &claim]).done(),
                format!("Holds         {truth}"),
                "{claim}"
            );
        }
    }
    let heaps = ["solve", "nim([10^15, 1])", "--grundy", "--checkpoint", "journal"];
    assert_eq!(Folder::with(&[]).onag(&heaps).done(), "Grundy value  1000000000000001\n");
    onag(&["solve", "domineering(2,3)", "--grundy"]).fails(1, "needs an impartial game");
    onag(&["solve", "1 > 0", "--first", "L"]).fails(1, "a comparison takes no");
}

#[test]
fn a_solve_that_is_killed_goes_on() {
    let (folder, mut lengths) = (Folder::with(&[]), vec![]);
    let words = [
        "solve",
        "domineering(8,8)",
        "--first",
        "L",
        "--checkpoint",
        "journal",
        "--job-time",
        "5ms",
    ];
    for turn in 1..8u64 {
        let mut child = folder.command(&words).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(turn * 7919 % 150));
        child.kill().and_then(|()| child.wait()).unwrap();
        lengths.push(std::fs::read(folder.path("journal")).unwrap_or_default().len());
    }
    assert!(lengths.is_sorted(), "{lengths:?}");
    let certified = [&words[..], &["--certificate", "proof.gz"]].concat();
    assert_eq!(folder.onag(&certified).done(), onag(&words[..4]).done());
    let proved = folder.onag(&["verify", "proof.gz"]).done();
    assert!(proved.starts_with("Proved: Left wins by moving first on this board."), "{proved}");
}

#[test]
fn a_journal_that_is_cut_goes_on_and_one_that_is_changed_is_refused() {
    let (folder, words) = (Folder::with(&[]), ["domineering(5,6)", "--all"]);
    let (answer, journal) = (solve(&folder, &words).done(), folder.read("journal"));
    assert!(journal.lines().count() > 20);
    for place in (0..24).map(|turn| turn * turn * 7919 % (journal.len() - 1)) {
        folder.write("journal", &journal[..place]);
        assert_eq!(solve(&folder, &words).done(), answer, "cut at {place}");
        let mut changed = journal.clone().into_bytes();
        changed[place] ^= 2;
        folder.write("journal", &changed);
        solve(&folder, &words).fails(1, "can't resume");
        assert_eq!(std::fs::read(folder.path("journal")).unwrap(), changed);
    }
    folder.write("journal", journal.replace('\n', "\r\n"));
    assert_eq!(solve(&folder, &words).done(), answer);
    folder.write("journal", journal.replace(r#""version":1"#, r#""version":2"#));
    solve(&folder, &words).fails(1, "version 2");
}

#[test]
fn a_journal_is_for_one_question() {
    let folder = Folder::with(&[("game.onag", "f(n) := 0..n - 1"), ("notes", "mine")]);
    let words = [r#"import "game.onag"; position(f, 3)"#];
    solve(&folder, &words).done();
    solve(&folder, &["domineering(2,2)"]).fails(1, "it is about `import");
    folder.write("game.onag", "f(n) := []");
    solve(&folder, &words).fails(1, "the file `game.onag` has changed");
    folder.onag(&["solve", "*", "--checkpoint", "notes"]).fails(1, "it is no journal");
    assert_eq!(folder.read("notes"), "mine");
}

#[test]
fn a_law_answers_with_no_job_for_each_move() {
    let folder = Folder::with(&[]);
    for words in [&["--first", "L"][..], &["--grundy"], &["--grundy"]] {
        let plain = [&["solve", "nim([5000,3])"], words].concat();
        let kept = folder.onag(&[&plain[..], &["--checkpoint", "journal"]].concat());
        assert_eq!(kept.done(), onag(&plain).done());
    }
    assert_eq!(folder.read("journal").lines().count(), 4);
}

#[test]
fn a_prompt_gives_no_journal_to_another_game_of_the_same_name() {
    let folder = Folder::with(&[]);
    let path = folder.path("journal");
    let solve = |game: &str| format!("solve {game} --checkpoint {}\n", path.display());
    let lines = [
        "b := domineering(3,3)\n".into(),
        solve("b == +-1"),
        solve("domineering(3,3) == +-1"),
        "b := cram(3,3)\n".into(),
        solve("b == +-1"),
        "domineering := cram\n".into(),
        solve("domineering(3,3) == +-1"),
    ];
    let run = crate::piped(&[], lines.concat());
    assert_eq!(run.out.matches("Holds         true").count(), 2, "{}", run.err);
    assert_eq!(run.err.matches("it is about").count(), 2, "{}", run.err);
}

/// Its split leaves out both winning moves, as it would if they were listed elsewhere.
#[test]
fn places_in_another_list_of_moves_are_ignored() {
    let folder = Folder::with(&[("journal", include_str!("reordered.journal"))]);
    let report = solve(&folder, &["domineering(3,3)", "--first", "L"]).done();
    assert!(report.contains("Left wins by  b1-b2"), "{report}");
}

#[test]
fn version_1_opens() {
    let folder = Folder::with(&[("journal", include_str!("version-1.journal"))]);
    let report = solve(&folder, &["domineering(7,7)", "--first", "L", "--stats"]).done();
    assert!(report.contains("Left wins by  b1-b2\nNodes         0\n"), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_loses_nothing() {
    let folder = Folder::with(&[]);
    let words = format!("solve 'domineering(6,6)' --all {}", SPLIT.join(" "));
    let mut shell = std::process::Command::new("bash");
    let script = format!("trap '' XFSZ; ulimit -f 1; $0 {words}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_onag")]).current_dir(&folder.0);
    crate::finished(shell.output().unwrap()).fails(1, "can't write");
    let words = ["solve", "domineering(6,6)", "--all"];
    assert_eq!(solve(&folder, &words[1..]).done(), onag(&words).done());
}
