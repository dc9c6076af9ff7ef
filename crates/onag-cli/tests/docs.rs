//! The manual's examples are run, and its reference is the one that the table of functions gives.

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn transcripts_are_true() {
    std::env::set_current_dir(ROOT).unwrap();
    trycmd::TestCases::new().case("README.md").case("docs/*.md").run();
}

#[test]
fn the_reference_is_current() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/functions.md")).unwrap();
    assert!(
        page.replace("\r\n", "\n") == onag_lang::reference(),
        "run `cargo run -- doc --markdown > docs/functions.md`"
    );
}
