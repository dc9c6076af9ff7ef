//! The commands `explain` and `verify`, and `show` of a form.

use crate::{json_lines, onag, piped};

#[test]
fn a_certificate_goes_from_explain_to_verify() {
    let certificate = onag(&["explain", "-1/2 + -1/2 > -1", "--json"]).done();
    let proved = json_lines(&piped(&["verify", "-", "--json"], &certificate).done());
    let statement = proved[0]["proved"].as_str().unwrap();
    assert!(statement.ends_with(" <= form(-1)"), "{statement}");
    assert_eq!(onag(&["eval", statement]).done(), "true\n");
    let windows: Vec<u8> =
        format!("\u{feff}{certificate}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(piped(&["verify", "-"], windows).done(), format!("Proved: {statement}\n"));

    piped(&["verify", "-"], certificate.replace(") <= form(", ") > form("))
        .fails(1, "not its claim");
    piped(&["verify", "-"], certificate.replace("<=", ">")).fails(1, "does not follow");
    piped(&["verify", "-"], &certificate[..40]).fails(1, "line 1 column 40");
    onag(&["verify", "no such file"]).fails(1, "can't read");
}

#[test]
fn explain_heeds_the_limits() {
    onag(&["explain", "form(domineering(6,6))", "--max-memory", "8M"]).fails(3, "memory limit");
    onag(&["explain", "*5000", "--json"]).fails(3, "*4096");
    onag(&["explain", "0", "--tex", "--json"]).fails(2, "cannot be used with");
}

#[test]
fn a_form_is_shown_as_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let [svg, tikz] = ["f.svg", "f.tex"].map(|name| folder.path().join(name).display().to_string());
    let args =
        ["show", "form({1 + -1|2})", "--tree", "2", "--json", "--svg", &svg, "--tikz", &tikz];
    let facts = &json_lines(&onag(&args).done())[0];
    assert_eq!([&facts["height"], &facts["fitting_set"], &facts["value"]], ["3", "(0, 2)", "1"]);
    assert_eq!([&facts["classes"][0], &facts["classes"][3]], ["canonical sum", "zugzwang"]);
    assert!(std::fs::read_to_string(svg).unwrap().contains("{-1|1} = 0"));
    assert!(std::fs::read_to_string(tikz).unwrap().contains(r"$\{-1\mid 1\}$ = $0$"));
}
