//! The engine's folders use each other in one direction, and its games use only what is public.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

// The games are compiled here a second time, outside the engine.
use onag::*;
#[allow(dead_code, unused_imports, reason = "that they compile is the test")]
#[path = "../src/games/mod.rs"]
mod games;

/// Each folder may use only those before it.
const LAYERS: &[&str] = &[
    "base",
    "table",
    "number",
    "short",
    "rules",
    "board",
    "search",
    "transfinite",
    "form",
    "census",
    "loopy",
    "impartial",
    "misere",
    "scoring",
    "universe",
    "positional",
    "games",
    "position",
];

#[test]
fn a_game_that_is_compiled_outside_the_engine_gets_the_same_search() -> Result<()> {
    let [inside, outside] = [(); 2].map(|()| Engine::builder().threads(1).build());
    let value = inside.text(inside.value(&Domineering::new(5, 5)?)?)?;
    assert_eq!(outside.text(outside.value(&games::Domineering::new(5, 5)?)?)?, value);
    assert_eq!(outside.statistics().nodes, inside.statistics().nodes);
    Ok(())
}

/// Returns the code of each file in a folder, without its comments and tests.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let source = |path: std::path::PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {" && line != "#[test]");
        let code = lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>();
        vec![(path.display().to_string(), code.join("\n"))]
    };
    paths.flat_map(source).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Yields the name that follows each place where `before` stands.
fn after<'t>(code: &'t str, before: &'t str) -> impl Iterator<Item = &'t str> {
    code.split(before).skip(1).filter_map(|rest| words(rest).next())
}

/// Returns the blocks of methods that a file adds to the engine and its workers.
fn shared_impls(code: &str) -> impl Iterator<Item = &str> {
    let is_shared = |block: &&str| {
        let head = block.lines().next().unwrap();
        !head.contains(" for ") && words(head).any(|word| word == "Engine" || word == "Worker")
    };
    code.split("\nimpl").skip(1).filter(is_shared).map(|block| block.split("\n}").next().unwrap())
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = std::fs::read_dir(&source).unwrap().map(|entry| entry.unwrap().path());
    let folders = folders.filter(|path| path.is_dir());
    let folders = BTreeSet::from_iter(folders.map(|path| path.file_name().unwrap().to_owned()));
    assert_eq!(folders, LAYERS.iter().map(Into::into).collect());

    let (root, layers) = (std::fs::read_to_string(source.join("lib.rs")).unwrap(), 0..LAYERS.len());
    let mut homes: BTreeMap<&str, usize> = LAYERS.iter().copied().zip(layers.clone()).collect();
    for export in root.split("\npub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let home = homes[names.next().unwrap()];
        homes.extend(names.map(|name| (name, home)));
    }
    // A method needs no import, so it could hide a use of a later folder.
    let files: Vec<_> = LAYERS.iter().map(|layer| sources(&source.join(layer))).collect();
    let mut methods = BTreeMap::new();
    for layer in layers.clone() {
        for block in files[layer].iter().flat_map(|(_, code)| shared_impls(code)) {
            after(block, "fn ").for_each(|name| _ = methods.entry(name).or_insert(layer));
        }
    }

    let mut faults = Vec::new();
    for (layer, (file, code)) in layers.flat_map(|at| files[at].iter().map(move |file| (at, file)))
    {
        let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => words(list.split('}').next().unwrap()).collect(),
            None => Vec::from_iter(words(rest).next()),
        });
        let own = shared_impls(code).flat_map(|block| after(block, "self."));
        let calls = ["engine.", "engine().", "worker."].into_iter().flat_map(|at| after(code, at));
        let calls = calls.chain(own).filter_map(|name| Some((name, *methods.get(name)?)));
        let uses = paths.map(|name| (name, homes[name])).chain(calls);
        faults.extend(uses.filter(|&(_, home)| home > layer).map(|(name, _)| (file, name)));
    }
    assert!(faults.is_empty(), "these use a later folder: {faults:#?}");
}
