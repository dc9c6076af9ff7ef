//! Literal forms.

use super::{Call, Function, Gives};
use crate::Result;
use crate::eval::to_forms;
use crate::item::Item;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "form",
        parameters: &["X"],
        gives: Gives::Form,
        help: "A literal game tree. Inside it, braces, `+`, `-`, `*` and `:` simplify nothing, a \
               value stands for its canonical form, and a position for its whole tree. Sums and \
               negatives of forms stay forms.",
        example: ("form(1 + -1)", "form({-1|1})"),
        body: |call| call.get(0, |item| to_forms(call.engine, item)),
        overloads: &[(
            |item| item.universe_value().is_some(),
            |call| {
                let value = call.arguments[0].universe_value().expect("it passed the test");
                Ok(Item::Form(call.engine.universe_form(value)?))
            },
        )],
        ..Function::OF_FORMS
    },
    Function {
        name: "identical",
        parameters: &["F", "G"],
        gives: Gives::Truth,
        help: "Whether two forms have the same sets of options, all the way down. `==` asks only \
               for equal values. It is also written `F ≡ G` or `F ≅ G`.",
        example: ("[identical(form(* + *), 0), form(* + *) == 0]", "[false, true]"),
        body: identical,
        ..Function::OF_FORMS
    },
    Function {
        name: "equivalent",
        parameters: &["P", "Q"],
        gives: Gives::Truth,
        help: "Whether two impartial games are the same as nested sets of options, which is to \
               say that their forms are identical. Of infinite games, it is decided where laws tell.",
        example: ("equivalent(wythoff(0,3), nim(3))", "true"),
        body: identical,
        ..Function::OF_FORMS
    },
    Function {
        name: "formal_birthday",
        parameters: &["F"],
        gives: Gives::Integer,
        help: "The height of a form's tree.",
        example: ("formal_birthday(form(1/2 + 1/2))", "4"),
        body: |call| call.get(0, |f| Ok(call.engine.rank(&*f.as_written(call.engine)?)?.into())),
        ..Function::OF_FORMS
    },
    Function {
        name: "followers",
        parameters: &["F"],
        gives: Gives::List(&Gives::Form),
        help: "Every form that moves by either player can reach, each once and in order of height. \
               The last is `F` itself.",
        example: ("followers(form(1 + -1))", "[form(0), form(-1), form(1), form({-1|1})]"),
        body: |call| {
            let followers = call.get(0, |f| Ok(call.engine.followers(f.form(call.engine)?)?))?;
            Item::list(followers.into_iter().map(Item::Form).map(Ok))
        },
        ..Function::OF_FORMS
    },
];

fn identical(call: &mut Call<'_>) -> Result<Item> {
    let game = |index| {
        call.get(index, |item| match item.is_misere() {
            true => Ok(std::sync::Arc::new(item.form(call.engine)?.into())),
            false => item.as_written(call.engine),
        })
    };
    Ok(call.engine.are_identical(&*game(0)?, &*game(1)?)?.into())
}
