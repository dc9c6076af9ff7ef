//! How wide this module's TeX is when it is set, and where a line of it may break.

/// The most digits and braces with no break between them.
const MAX_RUN: usize = 20;

/// Yields each control sequence and each other character.
fn tokens(mut tex: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = tex.chars().next()?;
        let length = match tex.strip_prefix('\\') {
            Some(name) => 1 + name.bytes().take_while(u8::is_ascii_alphabetic).count().max(1),
            None => first.len_utf8(),
        };
        let token;
        (token, tex) = tex.split_at_checked(length)?;
        Some(token)
    })
}

/// Estimates from above the width in points of some TeX from this module, in Computer Modern at
/// 10 points. Mathematics stands between dollar signs.
pub fn width(tex: &str) -> f64 {
    let (mut sum, mut depth, mut is_math, mut tokens) = (0.0, 0, false, tokens(tex));
    // The depths of braces at which a `\texttt` and a subscript or a superscript start.
    let (mut typewriter, mut script) = (None, None);
    while let Some(token) = tokens.next() {
        let c = token.chars().next().unwrap_or(' ');
        let mut argument = || tokens.by_ref().skip(1).take_while(|&token| token != "}").count();
        match token {
            "{" => depth += 1,
            "}" => {
                depth -= 1;
                typewriter.take_if(|start| *start == depth);
                script.take_if(|start| *start == depth);
            }
            "$" => is_math = !is_math,
            "^" | "_" => script = script.or(Some(depth)),
            r"\texttt" => typewriter = Some(depth),
            _ => {
                let full = match token {
                    r"\symbol" => 5.25 * argument().min(1) as f64,
                    r"\frac" => 2.4 + 4.0 * argument().max(argument()) as f64,
                    _ if c > '\u{2ff}' || token == r"\ldots" => 16.0,
                    _ if typewriter.is_some() && !is_math => 5.25,
                    r"\mathrm" | r"\mathcal" => 0.0,
                    " " if is_math => 1.2,
                    "-" if is_math => 10.0,
                    r"\mid" | r"\pm" | r"\Uparrow" | r"\Downarrow" | r"\omega" => 7.8,
                    "=" | "+" | "m" | "M" | "W" | r"\parallel" | r"\mathbin" | r"\sqrt" => 11.0,
                    " " | "|" | "." | "(" | ")" | "[" | "]" | "-" | "i" | "l" | "t" | "r" => 4.0,
                    _ if c.is_ascii_digit() || matches!(token, "," | r"\{" | r"\}") => 5.0,
                    _ if c.is_uppercase() || c == 'w' => 8.0,
                    _ => 5.6,
                };
                sum += if script.is_some() { 0.9 * full } else { full };
            }
        }
    }
    sum
}

/// Cuts mathematics at each place where a line may break. Each piece can be set by itself.
pub fn pieces(math: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut at) = (Vec::new(), 0, 0);
    let (mut depth, mut run, mut may_break) = (0, 0, false);
    for token in tokens(math) {
        let is_filler = matches!(token, r"\{" | r"\}" | "[" | "]" | r"\rangle" | r"\langle")
            || token.starts_with(|c: char| c.is_ascii_digit());
        if depth == 0 {
            run += usize::from(is_filler);
            let is_due = is_filler && run > MAX_RUN || token == "+" && at > start;
            if is_due || may_break && token != " " && !math[..at].ends_with(r"\mathrel") {
                pieces.push(&math[start..at]);
                (start, run, may_break) = (at, 0, false);
            }
            may_break |= matches!(token, "," | r"\mid" | r"\parallel" | r"\mathrel");
        }
        depth += i32::from(token == "{") - i32::from(token == "}");
        at += token.len();
    }
    pieces.push(&math[start..]);
    pieces
}
