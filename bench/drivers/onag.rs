//! onag's side of the arithmetic: `onag-driver WORK FILE`. Also `onag-driver positions GRID`,
//! which prints how many positions a board's search visits.

mod arithmetic;

use onag::{Domineering, Engine, Value};

const UNLIMITED: &str = "the engine has no limits";

impl arithmetic::Games for Engine {
    type Game = Value;

    fn game(&self, left: Vec<Value>, right: Vec<Value>) -> Value {
        self.from_options(&left, &right).expect(UNLIMITED)
    }

    fn add(&self, g: &Value, h: &Value) -> Value {
        Engine::add(self, *g, *h).expect(UNLIMITED)
    }

    fn leq(&self, g: &Value, h: &Value) -> bool {
        Engine::leq(self, *g, *h).expect(UNLIMITED)
    }

    fn text(&self, g: &Value) -> String {
        self.text_within(*g, usize::MAX).expect(UNLIMITED)
    }
}

fn main() {
    let [_, work, input] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("expected WORK INPUT")
    };
    let engine = Engine::builder().threads(1).build();
    if work == "positions" {
        engine.value(&input.parse::<Domineering>().expect("a grid")).expect(UNLIMITED);
        println!("{}", engine.progress().positions);
    } else {
        arithmetic::run(&engine, work, input);
    }
}
