//! Shrinking with closures for the validator and the fault. `tests/programs/shapes` has the common
//! shapes, with real programs; these are the rarer ones.

use std::ops::ControlFlow;
use tilejudge::internals::base::random::{Choices, Seed};
use tilejudge::internals::search::{ByShape, Reply, Shrinker, mutate};

type Rows = Vec<Vec<i64>>;
/// `None` for an input that is illegal, and otherwise whether it fails.
type Oracle = fn(&Rows) -> Option<bool>;

fn reply(oracle: Oracle, text: &str) -> Reply {
    let row = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect();
    let rows: Option<Rows> = text.lines().map(row).collect();
    match rows.and_then(|rows| oracle(&rows)) {
        None => Reply::Illegal,
        Some(false) => Reply::Passes,
        Some(true) => Reply::Fails,
    }
}

/// What `rows` shrink to. The same candidates must lead there for any width, each of them once.
#[track_caller]
fn shrunk(rows: &Rows, oracle: Oracle) -> String {
    let line = |row: &Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let input: String = rows.iter().map(line).collect();
    assert_eq!(reply(oracle, &input), Reply::Fails);
    let with_width = |width| {
        let mut asked = Vec::new();
        let shrunk = Shrinker::run(&input, &mut ByShape, width, &mut |text, next| {
            assert!(next.len() < width && !asked.iter().any(|earlier| earlier == text));
            asked.push(text.to_owned());
            ControlFlow::Continue(reply(oracle, text))
        });
        (shrunk.input, asked)
    };
    let result = with_width(1);
    assert_eq!(with_width(5), result);
    result.0
}

fn list(rows: &Rows, missing: usize) -> Option<&Vec<i64>> {
    match &rows[..] {
        [header, list] if header[0] == (list.len() + missing) as i64 => Some(list),
        _ => None,
    }
}

#[test]
fn a_permutation_stays_one() {
    let rows = vec![vec![101], (1..=101).map(|at| at * 37 % 101 + 1).collect()];
    let has_two_descents: Oracle = |rows| {
        let list = list(rows, 0)?;
        let is_whole = (1..=list.len() as i64).all(|value| list.contains(&value));
        is_whole.then(|| list.windows(2).filter(|pair| pair[0] > pair[1]).count() > 1)
    };
    assert_eq!(shrunk(&rows, has_two_descents), "3\n3 2 1\n");
}

#[test]
fn a_list_of_parents_is_renumbered() {
    let rows = vec![vec![200], (2..=200).map(|child| child * 2 / 3).collect()];
    let has_a_grandchild: Oracle = |rows| {
        let parents = list(rows, 1)?;
        let is_tree = (2..)
            .zip(parents)
            .all(|(child, parent)| (1..child).contains(parent));
        is_tree.then(|| parents.iter().any(|&parent| parent > 1))
    };
    assert_eq!(shrunk(&rows, has_a_grandchild), "3\n1 2\n");
}

#[test]
fn a_bound_in_the_first_line_follows_its_count_down() {
    let rows = vec![vec![300, 250], (0..300).collect()];
    let has_a_late_value: Oracle = |rows| {
        let (list, &window) = (list(rows, 0)?, rows[0].get(1)?);
        (1..=list.len() as i64)
            .contains(&window)
            .then(|| list.contains(&123))
    };
    assert_eq!(shrunk(&rows, has_a_late_value), "1 1\n123\n");
}

#[test]
fn a_square_matrix_loses_a_row_with_each_column() {
    let mut rows = vec![vec![30]];
    rows.extend((0..30).map(|y| {
        (0..30)
            .map(|x| i64::from((x, y) == (7, 21)) * 500)
            .collect()
    }));
    let is_lopsided: Oracle = |rows| {
        let (header, matrix) = rows.split_first()?;
        let size = matrix.len();
        let is_square = *header == [size as i64] && matrix.iter().all(|row| row.len() == size);
        is_square.then(|| (0..size).any(|y| (0..size).any(|x| matrix[y][x] != matrix[x][y])))
    };
    assert_eq!(shrunk(&rows, is_lopsided), "2\n0 0\n1 0\n");
}

#[test]
fn a_count_may_stand_in_its_own_line() {
    let mut rows = vec![vec![20]];
    rows.extend((10..30).map(|size| [size].into_iter().chain(100..100 + size).collect()));
    let has_a_long_list: Oracle = |rows| {
        let (header, lists) = rows.split_first()?;
        let are_counted = lists.iter().all(|list| list[0] == list.len() as i64 - 1);
        (*header == [lists.len() as i64] && are_counted)
            .then(|| lists.iter().any(|list| list[0] > 2))
    };
    assert_eq!(shrunk(&rows, has_a_long_list), "1\n3 0 0 0\n");
}

#[test]
fn brackets_stay_matched() {
    let is_legal = |text: &str| {
        let mut simple = text.trim_end().replace(|c: char| c.is_ascii_digit(), "1");
        for _ in 0..text.len() {
            simple = simple
                .replace("(1)", "1")
                .replace("1+1", "1")
                .replace("1*1", "1");
        }
        simple == "1"
    };
    let reply = |text: &str| match (is_legal(text), text.contains('*')) {
        (false, _) => Reply::Illegal,
        (true, false) => Reply::Passes,
        (true, true) => Reply::Fails,
    };
    let mut test = |text: &str, _: &[&str]| ControlFlow::Continue(reply(text));
    assert_eq!(
        Shrinker::run(
            "((1+2)+(3+((4)*(5+6+7))))+((8+9)+1)\n",
            &mut ByShape,
            1,
            &mut test
        )
        .input
        .len(),
        "4*5\n".len()
    );
}

#[test]
fn a_halt_keeps_the_best_so_far_and_is_not_minimal() {
    let mut calls = 0;
    let result = Shrinker::run("a\nb\nc\nd\n", &mut ByShape, 1, &mut |_, _| {
        calls += 1;
        match calls {
            1 => ControlFlow::Continue(Reply::Fails),
            _ => ControlFlow::Break(()),
        }
    });
    assert_eq!(
        (result.input.as_str(), result.is_minimal),
        ("a\nb\n", false)
    );
}

#[test]
fn most_mutations_keep_a_count_true_and_some_make_the_list_longer() {
    let input = "8\n31 41 59 26 53 58 97 93\n";
    let mutated = |index| mutate(input, &mut Choices::new(&Seed(1).bytes(index)));
    let mutants: Vec<_> = (0..200)
        .map(mutated)
        .filter(|mutant| mutant != input)
        .collect();
    let replies = mutants
        .iter()
        .map(|mutant| reply(|rows| Some(list(rows, 0)?.len() > 8), mutant));
    let count = |wanted| replies.clone().filter(|&reply| reply == wanted).count();
    assert!(count(Reply::Illegal) < 40 && count(Reply::Fails) > 20 && count(Reply::Passes) > 80);
}
