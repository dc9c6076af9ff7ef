//! Impartial games played together, and the lengths of play that solve them.

use onag::impartial::{Compound, Graph};
use onag::transfinite::Ordinal;
use onag::{Engine, Position};

use super::graphs::vertex_table;
use super::{Call, Function, Gives};
use crate::eval::{Reading, check_bits, combine_forms};
use crate::item::Item;
use crate::origin::Origin;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "conjunctive",
        parameters: &["parts", "..."],
        gives: Gives::Position,
        help: "The compound in which a move is a move in every part, and play ends with the first \
               part to end. Its remoteness is the least of the parts'. Parts may be positions of \
               forcing games. Of game graphs, this and the next two give the graph of all pairs.",
        example: ("outcome(conjunctive([nim([2,2]), wythoff(4,7)]))", "P"),
        body: |call| compound(call, Compound::Conjunctive),
        ..Function::OF_POSITIONS
    },
    Function {
        name: "continued_conjunctive",
        parameters: &["parts", "..."],
        gives: Gives::Position,
        help: "The compound in which a move is a move in every part that has not ended. Its \
               suspense is the greatest of the parts'. Parts may be positions of forcing games.",
        example: ("outcome(continued_conjunctive([nim([2,2]), nim(9)]))", "P"),
        body: |call| compound(call, Compound::ContinuedConjunctive),
        ..Function::OF_POSITIONS
    },
    Function {
        name: "selective",
        parameters: &["parts", "..."],
        gives: Gives::Position,
        help: "The compound in which a move is a move in one or more parts. The player to move \
               loses exactly when they would lose each part.",
        example: (
            "best_move(selective([nim(3), nim(5)]), L).move",
            r#""[0] take 3 from heap 1 & [1] take 5 from heap 1""#,
        ),
        body: |call| compound(call, Compound::Selective),
        ..Function::OF_POSITIONS
    },
    Function {
        name: "conway_product",
        parameters: &["G", "H"],
        gives: Gives::Played,
        help: "The product that makes numbers, and nimbers, a field. Of impartial positions it is \
               a compound, whose Grundy value is the nim product; of forms, a form; and of \
               other games, the value of the product of their forms as they are written.",
        example: ("[conway_product(*2, *3), grundy(conway_product(nim(2), nim(2)))]", "[*, 3]"),
        body: conway_product,
        reads: |call, _| call.of_factor(),
        ..Function::PLAIN
    },
    Function {
        name: "reduced_sum",
        parameters: &["parts", "..."],
        gives: Gives::Position,
        help: "The sum in which moves in two parts cancel if they lead to identical forms. Its \
               Grundy value is the nim sum.",
        example: ("form(reduced_sum(nim(3), nim(5)))", "form(*6)"),
        body: |call| compound(call, Compound::ReducedSum),
        ..Function::OF_POSITIONS
    },
    Function {
        name: "reduced_product",
        parameters: &["G", "H"],
        gives: Gives::Position,
        help: "The Conway product of impartial games with reduced sums for its options. Its Grundy \
               value is the nim product.",
        example: ("form(reduced_product(nim(2), nim(3)))", "form(+-{0,*2,*3})"),
        body: |call| compound(call, Compound::ReducedProduct),
        ..Function::OF_POSITIONS
    },
    Function {
        name: "parts",
        parameters: &["C"],
        gives: Gives::List(&Gives::Played),
        help: "The parts of a compound, or the `misere_parts` of a misère value.",
        example: ("parts(selective([nim(1), *2]))", "[nim([1]), nim([2])]"),
        body: |call| {
            let position = call.position(0)?;
            let error = || Error::new("this is not a compound").in_operand(0);
            let (_, parts) = position.as_compound().ok_or_else(error)?;
            Item::list(parts.iter().map(|part| Ok(part.clone().into())))
        },
        overloads: &[(Item::is_misere, super::misere_algebra::parts)],
        ..Function::PLAIN
    },
    Function {
        name: "rank",
        parameters: &["P"],
        gives: Gives::Number,
        help: "The number of moves in the longest play; with an infinite heap, the least ordinal \
               above every option's rank. Of a graph, each vertex with its rank.",
        example: ("rank(nim([3,4]))", "7"),
        body: |call| length(call, Engine::rank),
        overloads: &[(Item::is::<Graph>, |call| vertex_table(call, |it| Some(it.rank().into())))],
        ..Function::OF_POSITIONS
    },
    Function {
        name: "remoteness",
        parameters: &["P"],
        gives: Gives::Number,
        help: "How long an impartial or forcing game lasts if the winner hurries and the loser delays. It is \
               even exactly when the player to move loses.",
        example: ("remoteness(wythoff(6,10))", "8"),
        body: |call| length(call, Engine::remoteness),
        ..Function::OF_POSITIONS
    },
    Function {
        name: "suspense",
        parameters: &["P"],
        gives: Gives::Number,
        help: "How long an impartial or forcing game lasts if the winner delays and the loser \
               hurries. It is even exactly when the player to move loses.",
        example: ("suspense(nim([3,5,6]))", "4"),
        body: |call| length(call, Engine::suspense),
        ..Function::OF_POSITIONS
    },
];

fn length(call: &Call<'_>, find: fn(&Engine, &Position) -> onag::Result<Ordinal>) -> Result<Item> {
    call.get(0, |item| Ok(find(call.engine, &*item.as_written(call.engine)?)?.into()))
}

/// The parts are the arguments, among which a list stands for its items.
fn compound(call: &Call<'_>, kind: Compound) -> Result<Item> {
    if let Some(graph) = super::graph_compounds::of_arguments(call, kind)? {
        return Ok(graph);
    }
    let mut parts = Vec::new();
    for (index, argument) in call.arguments.iter().enumerate() {
        for item in argument.spread() {
            let part = call.get(index, |_| item.as_written(call.engine))?;
            if !call.engine.is_impartial(&*part)? {
                let message = format!("part {} of this compound is not impartial", parts.len());
                let advice = "in each part, both players must have the same moves; write a Nim \
                              heap as `nim(3)`";
                return Err(Error::new(message).advise(advice).in_operand(index));
            }
            parts.push(Position::clone(&part));
        }
    }
    Ok(call.engine.compound(kind, parts)?.into())
}

fn conway_product(call: &mut Call<'_>) -> Result<Item> {
    let (engine, factors) = (call.engine, [&call.arguments[0], &call.arguments[1]]);
    let [g, h] = [0, 1].map(|index| call.get(index, |factor| factor.as_written(engine)));
    let (g, h, origin) = (g?, h?, Origin::of_position(factors));
    // An impartial product has a law, so its form, which can be huge, waits until it is needed.
    if engine.is_impartial(&*g)? && engine.is_impartial(&*h)? {
        let product = compound(call, Compound::ConwayProduct)?;
        return match origin {
            _ if product.position(engine)?.is_transfinite() => Ok(product),
            Origin::Written if call.reading == Reading::Value => {
                check_bits(product.evaluated(engine)?)
            }
            _ => Ok(product.with_origin(origin)),
        };
    } else if call.reading == Reading::Form || factors.iter().any(|factor| factor.is_form()) {
        return combine_forms(engine, Engine::form_product, factors).map(Item::Form);
    }
    let is_played = factors.iter().any(|factor| matches!(factor, Item::Position(..)));
    check_bits(call.result(match is_played {
        true => engine.form_product_value(engine.form(&*g)?, engine.form(&*h)?)?,
        false => engine.conway_product(call.game(0)?, call.game(1)?)?,
    })?)
}
