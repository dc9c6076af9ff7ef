//! Results as TeX, which needs no package.

use onag::Engine;
pub use onag_formats::tex::*;

use crate::item::Item;
use crate::render::Renderer;
use crate::{Object, Result, Session};

impl Session {
    /// Returns a value or a form as TeX for mathematics mode. Anything else has none, and nor has
    /// what is too long to print.
    ///
    /// ```
    /// let mut session = onag_lang::Session::new(onag::Engine::new());
    /// let game = session.eval("{1|*}")?;
    /// assert_eq!(session.tex(&game)?.unwrap(), r"\{1\mid {\ast}\}");
    /// # Ok::<(), onag_lang::Error>(())
    /// ```
    pub fn tex(&self, object: &Object) -> Result<Option<String>> {
        let item = &object.0;
        if !item.is_form() && !matches!(item, Item::Number(..) | Item::Game(..) | Item::Theory(..))
        {
            return Ok(None);
        }
        let text = self.text(object)?;
        Ok(match item {
            _ if text.starts_with('<') => None,
            Item::Theory(value, _) => value.tex(&text),
            _ => Some(game(&text)),
        })
    }
}

/// Spells what `latex` takes: mathematics with no dollar signs, in which text is a box.
pub(crate) fn item(renderer: Renderer<'_>, item: &Item) -> Result<String> {
    let line = match item {
        Item::Text(words) => return Ok(format!(r"\mbox{{{}}}", text(words))),
        _ => renderer.whole().line(&with_values(renderer.engine, item)?)?,
    };
    value(&line).ok_or_else(|| item.expected("a game, an outcome, a list of those, or text"))
}

/// Returns an item with each position in it replaced by its value.
fn with_values(engine: &Engine, item: &Item) -> Result<Item> {
    match item {
        Item::List(items) => Item::list(items.iter().map(|item| with_values(engine, item))),
        _ if item.is_position() => item.evaluated(engine),
        _ => Ok(item.clone()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_value_is_spelt() {
        let mut session = Session::new(onag::Engine::new());
        for (expression, expected) in [
            ("vv*", r"{\Downarrow}{\ast}"),
            ("{2|-1/2}", r"\{2\mid -\frac{1}{2}\}"),
            ("+-1", r"{\pm}1"),
            ("^[3]", r"{\uparrow}^{[3]}"),
            ("Tiny(2)", r"{+}_{2}"),
            ("over", r"\mathrm{over}"),
            ("1 & 0", r"1 \mathbin{\&} 0"),
            ("*[[2],0]", r"{\ast}[[2],0]"),
            ("form(* + *)", r"\{{\ast}\mid {\ast}\}"),
            ("omega^omega^2*3 + 1", r"{\omega}^{{\omega}^{2}}{\cdot}3+1"),
            ("sqrt(omega) + sqrt(2)", r"{\omega}^{1/2}+\sqrt{2}"),
            ("omega^2/2 - 3/4", r"{\omega}^{2}/2-\frac{3}{4}"),
            ("1/(omega^2 + 1)", r"1/({\omega}^{2}+1)"),
        ] {
            let object = session.eval(expression).unwrap();
            assert_eq!(session.tex(&object).unwrap().as_deref(), Some(expected), "{expression}");
        }
    }

    #[test]
    fn latex_spells_games_of_every_theory_and_keeps_text_as_text() {
        let mut session = Session::new(onag::Engine::new());
        for (expression, expected) in [
            ("[domineering(2,4), N, v<2>]", r"[{-}_{2}, \mathcal{N}, {\downarrow}_{2}]"),
            ("{omega^2*3|-1/2}", r"\{{\omega}^{2}{\cdot}3\mid -\frac{1}{2}\}"),
            ("omega + ^*", r"{\omega} + {\uparrow}{\ast}"),
            ("*omega", r"{\ast}{\omega}"),
            (r#"scoring("<!1|2>")"#, r"\langle \emptyset^{1}\mid 2\rangle "),
            (r#"simplest_form(*, "dicot")"#, r"{\ast}"),
            ("1/2^100", "1/1267650600228229401496703205376"),
            (r#""\\x{5%}""#, r"\mbox{\texttt{\symbol{92}x\symbol{123}5\symbol{37}\symbol{125}}}"),
            ("[NHat, PCheck]", r"[\hat{\mathcal{N}}, \check{\mathcal{P}}]"),
        ] {
            let tex = session.eval(&format!("latex({expression})")).unwrap();
            assert_eq!(tex.0, Item::Text(expected.into()), "{expression}");
        }
        for other in ["true", "x -> x", r#"["v"]"#, "path_graph(2)"] {
            let error = session.eval(&format!("latex({other})")).unwrap_err();
            assert!(error.message().starts_with("expected a game"), "{other}");
        }
    }
}
