//! Fitting a table to a width: a wide cell takes several lines, and the columns that still don't fit
//! go on in another block underneath.

/// The most characters of text with no break between them.
const MAX_WORD: usize = 20;

/// What one cell says, in pieces between which a line may break.
#[derive(Clone, Default)]
pub(super) struct Run {
    pub(super) pieces: Vec<String>,
    /// What is done to each line of them, if anything.
    pub(super) setting: Option<fn(&str) -> String>,
}

impl Run {
    pub(super) fn line(&self, text: &str) -> String {
        self.setting.map_or_else(|| text.into(), |set| set(text))
    }

    /// Yields each piece as if it were a line.
    pub(super) fn set(self) -> impl Iterator<Item = String> {
        (0..self.pieces.len()).map(move |index| self.line(&self.pieces[index]))
    }
}

/// Cuts text after its spaces, commas and bars, and inside long words.
pub(super) fn pieces(text: &str) -> Vec<String> {
    let (mut pieces, mut last, mut length) = (Vec::<String>::new(), ' ', 0);
    for c in text.chars() {
        let may_break = matches!(last, ' ' | ',' | '|') && !matches!(c, ' ' | '|');
        match pieces.last_mut().filter(|_| !may_break && length < MAX_WORD) {
            Some(piece) => piece.push(c),
            None => {
                pieces.push(c.into());
                length = 0;
            }
        }
        (last, length) = (c, length + 1);
    }
    pieces
}

/// Rows, of which the first is the head. Each has one line or more, with a text for each column.
pub(super) type Block = Vec<Vec<Vec<String>>>;

pub(super) struct Page {
    pub(super) width: f64,
    /// The room that each column takes besides its text.
    pub(super) gap: f64,
    /// No column is wrapped to less than this.
    pub(super) narrow: f64,
    pub(super) measure: fn(&str) -> f64,
}

impl Page {
    fn widths<'p>(&'p self, run: &'p Run) -> impl Iterator<Item = f64> + 'p {
        run.pieces.iter().map(|piece| (self.measure)(&run.line(piece)))
    }

    /// Fills lines of a width. Each has at least one piece.
    pub(super) fn lines(&self, run: &Run, room: f64) -> Vec<String> {
        let (mut lines, mut used) = (Vec::<String>::new(), 0.0);
        for (piece, width) in run.pieces.iter().zip(self.widths(run)) {
            used += width;
            match lines.last_mut().filter(|_| used <= room) {
                Some(line) => *line += piece,
                None => {
                    lines.push(piece.clone());
                    used = width;
                }
            }
        }
        lines.iter().map(|line| run.line(line)).collect()
    }

    /// Lays out rows. Each block repeats the first `keys` columns, if there is room for that.
    pub(super) fn blocks(&self, rows: &[Vec<Run>], keys: usize) -> Vec<Block> {
        // The least and the most that each column can use.
        let mut needs = vec![[0.0_f64; 2]; rows[0].len()];
        for (column, run) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            let ([least, most], whole) = (needs[column], self.widths(run).sum::<f64>());
            let own = self.widths(run).fold(whole.min(self.narrow), f64::max);
            needs[column] = [least.max(own), most.max(whole)];
        }
        let room = |column: usize, cap: f64| cap.min(needs[column][1]).max(needs[column][0]);
        let fits = |columns: &[usize], cap: f64| {
            columns.iter().map(|&column| room(column, cap) + self.gap).sum::<f64>() <= self.width
        };
        let mut bands = vec![Vec::new()];
        for column in 0..needs.len() {
            let band = bands.last_mut().expect("there is a band");
            band.push(column);
            if band.len() > 1 && !fits(band, 0.0) {
                band.pop();
                let keyed = Vec::from_iter((0..keys.min(column)).chain([column]));
                bands.push(if fits(&keyed, 0.0) { keyed } else { vec![column] });
            }
        }
        let block = |band: &Vec<usize>| {
            // The widest columns share what the others leave.
            let mut cap = self.width;
            while cap > self.narrow && !fits(band, cap) {
                cap -= 1.0;
            }
            let row = |row: &Vec<Run>| {
                let cells = band.iter().map(|&column| self.lines(&row[column], room(column, cap)));
                let cells = Vec::from_iter(cells);
                let line = |n: usize| {
                    cells.iter().map(|it| it.get(n).map_or("", String::as_str).into()).collect()
                };
                (0..cells.iter().map(Vec::len).fold(1, usize::max)).map(line).collect()
            };
            // In a grid, a row may have nothing in these columns.
            let is_blank = |row: &[Run]| {
                let mut own = band.iter().filter(|&&column| column >= keys).peekable();
                bands.len() > 1
                    && own.peek().is_some()
                    && own.all(|&column| row[column].pieces.is_empty())
            };
            let kept = rows[1..].iter().filter(|row| !is_blank(row));
            rows[..1].iter().chain(kept).map(row).collect()
        };
        bands.iter().map(block).collect()
    }
}
