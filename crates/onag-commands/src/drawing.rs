//! The pictures of results.

use onag::{Engine, Position};
use onag_draw::Drawing;

use crate::{Object, Result, Session};

/// How many of a sum's boards are drawn.
pub(crate) const MAX_BOARDS: usize = 12;

/// Draws the components that have pictures, numbered as the moves are if there are several.
pub fn boards(engine: &Engine, position: &Position) -> Result<Vec<Drawing>> {
    labelled_boards(position, |index, component| {
        let text = engine.position_text(component, Engine::TEXT_LIMIT)?;
        Ok(Some(index.map_or(text.clone(), |index| format!("{index} {text}"))))
    })
}

/// Draws them in a row with no text but those numbers, and a word under each that is negated.
pub(crate) fn bare_boards(engine: &Engine, position: &Position) -> Result<Option<Drawing>> {
    let boards = labelled_boards(position, |index, component| {
        let is_negated = engine.position_text(component, Engine::TEXT_LIMIT)?.starts_with('-');
        let words = Vec::from_iter(index.into_iter().chain(is_negated.then(|| "negated".into())));
        Ok((!words.is_empty()).then(|| words.join(" ")))
    })?;
    Ok((!boards.is_empty()).then(|| Drawing::row(boards)))
}

/// Returns a value's text for a drawing, which may go to a file and so takes no summary.
pub(crate) fn caption(text: String) -> String {
    if text.starts_with('<') { "{…}".into() } else { text }
}

/// Does what [`boards`] does, with any captions. Each is made from a component, and its number if there are several.
pub fn labelled_boards(
    position: &Position,
    caption: impl Fn(Option<String>, &Position) -> Result<Option<String>>,
) -> Result<Vec<Drawing>> {
    let several = position.components().len() > 1;
    let pictured = position
        .components()
        .enumerate()
        .filter_map(|(index, component)| Some((index, component.picture()?, component)));
    let mut drawings = Vec::new();
    for (index, picture, component) in pictured.take(MAX_BOARDS + 1) {
        if drawings.len() == MAX_BOARDS {
            drawings.push(Drawing::row([]).caption("and more"));
            break;
        }
        let caption = caption(several.then(|| format!("[{index}]")), &component)?;
        drawings
            .push(caption.iter().fold(Drawing::picture(&picture), |board, it| board.caption(it)));
    }
    Ok(drawings)
}

/// Draws the board of a game that is not won by the last move.
pub(crate) fn scored_board(engine: &Engine, object: &Object) -> Result<Option<Drawing>> {
    let picture = match object.scoring() {
        Some(position) => engine.scoring_picture(&position)?,
        None => object.maker_breaker().map(|position| position.picture()),
    };
    Ok(picture.map(|picture| Drawing::picture(&picture)))
}

/// Draws a result that is a picture in itself, with no search: a position's boards, a
/// thermograph, a graph or the tree of numbers.
pub fn of(engine: &Engine, object: &Object) -> Result<Option<Drawing>> {
    Ok(if let Some(position) = object.position() {
        Some(boards(engine, position)?).filter(|boards| !boards.is_empty()).map(Drawing::row)
    } else if let Some(board) = scored_board(engine, object)? {
        Some(board)
    } else if let Some(graph) = object.graph() {
        Some(Drawing::graph(graph)?)
    } else if let Some(days) = object.number_tree() {
        Some(number_tree(engine, days)?)
    } else if let Some(graph) = object.play_graph() {
        let plain = |vertex: usize| Some((graph.names()[vertex].clone(), None));
        Some(Drawing::picture(&graph.picture(plain, |edge| Some(graph.colours()[edge]))))
    } else {
        object.thermograph().map(Drawing::thermograph)
    })
}

/// Draws the numbers that are born by a day, or by day `omega`.
pub(crate) fn number_tree(engine: &Engine, days: Option<usize>) -> onag::Result<Drawing> {
    days.map_or_else(
        || Drawing::number_tree_to_omega(engine),
        |days| Drawing::number_tree(engine, days),
    )
}

/// Draws the tree of a game, `depth` moves deep. A position's has the value of each node, which
/// takes a search.
pub fn tree(session: &Session, object: &Object, depth: usize) -> Result<Drawing> {
    let engine = session.engine();
    Ok(if object.is_form() {
        Drawing::form_tree(engine, session.form(object)?, depth)?
    } else if let Some(value) = object.misere_value() {
        Drawing::misere_value_tree(engine, value, depth)?
    } else if object.is_loopy() {
        Drawing::loopy_tree(engine, session.loopy_value(object)?, depth)?
    } else if let Some(position) = object.position() {
        Drawing::position_tree(engine, position, depth)?
    } else {
        Drawing::value_tree(engine, session.value(object)?, depth)?
    })
}
