//! Formats that are learnt from cases, with closures for the validators.

use itertools::Itertools;
use tilejudge::internals::base::random::Seed;
use tilejudge::internals::search::{Format, Scale};

type Rows = Vec<Vec<i64>>;

const DRAWS: usize = 200;
const LISTS: [&str; 3] = ["4\n3 -5 4 9\n", "3\n7 2 2\n", "5\n-1 8 0 6 3\n"];
const GRAPHS: [&str; 3] = [
    "4 4\n1 2 3\n2 4 4\n1 3 5\n3 4 6\n",
    "4 2\n1 2 10\n3 4 5\n",
    "5 6\n1 2 2\n1 3 7\n3 2 3\n3 4 1\n3 5 3\n2 4 9\n",
];

fn rows(text: &str) -> Option<Rows> {
    let row = |line: &str| {
        line.split_whitespace()
            .map(|word| word.parse().ok())
            .collect()
    };
    text.lines().map(row).collect()
}

fn learnt(cases: &[&str]) -> Format {
    Format::readings(cases, &[]).remove(0)
}

fn drawn(format: &Format, scale: Scale) -> Vec<String> {
    let draw = |number| format.draw(scale, &mut Seed(1).stream(number));
    let texts = (0..DRAWS).filter_map(draw).collect_vec();
    assert!(
        texts.len() > DRAWS * 9 / 10,
        "only {} were drawn",
        texts.len()
    );
    texts
}

/// Asserts that the cases are admitted, and that what is drawn is new and fits `is_legal`.
#[track_caller]
fn assert_learns(cases: &[&str], is_legal: impl Fn(&str) -> Option<bool>) -> Vec<String> {
    let format = learnt(cases);
    assert!(cases.iter().all(|case| format.admits(case)));
    let texts = drawn(&format, Scale::UpTo(8));
    for text in &texts {
        assert_eq!(is_legal(text), Some(true), "\n{text}");
    }
    assert!(texts.iter().unique().count() > DRAWS / 4);
    texts
}

fn is_list(text: &str, most: i64, values: std::ops::RangeInclusive<i64>) -> Option<bool> {
    let [head, list] = &rows(text)?[..] else {
        return None;
    };
    let is_counted = *head == [list.len() as i64] && (1..=most).contains(&head[0]);
    Some(is_counted && list.iter().all(|value| values.contains(value)))
}

#[test]
fn a_list_stays_within_the_cases_and_reaches_what_people_forget() {
    let texts = assert_learns(&LISTS, |text| is_list(text, 5, -5..=9));
    let lists = texts
        .iter()
        .map(|text| rows(text).unwrap().remove(1))
        .collect_vec();
    let some = |test: &dyn Fn(&[i64]) -> bool| lists.iter().any(|list| test(list));
    assert!(some(&|list| list.len() == 1));
    assert!(some(&|list| list.len() > 2 && list.iter().all_equal()));
    assert!(some(
        &|list| list.len() > 2 && list.iter().all(|&value| value < 0)
    ));
    assert!(some(
        &|list| list.len() > 3 && list.is_sorted_by(|a, b| a < b)
    ));
    assert!(some(
        &|list| list.len() > 3 && list.is_sorted_by(|a, b| a > b)
    ));
    assert!(
        [-5, 0, 9]
            .iter()
            .all(|wanted| some(&|list| list.contains(wanted)))
    );
}

#[test]
fn without_a_validator_there_may_be_more_things_but_no_other_values() {
    let texts = drawn(&learnt(&LISTS).with_more_things(), Scale::UpTo(50));
    assert!(
        texts
            .iter()
            .all(|text| is_list(text, 10, -5..=9) == Some(true))
    );
    assert!(texts.iter().any(|text| text.starts_with("10\n")));
}

#[test]
fn a_graph_has_no_loop_and_no_vertex_past_its_count() {
    assert_learns(&GRAPHS, |text| {
        let rows = rows(text)?;
        let ([vertices, count], edges) = (<[i64; 2]>::try_from(&*rows[0]).ok()?, &rows[1..]);
        let is_edge = |edge: &Vec<i64>| {
            edge.len() == 3
                && edge[0] != edge[1]
                && edge[..2].iter().all(|end| (1..=vertices).contains(end))
        };
        Some(edges.len() as i64 == count && edges.iter().all(is_edge))
    });
}

#[test]
fn a_maze_keeps_its_size_its_start_and_its_goal() {
    let cases = [
        "2 4\nS..#\n#..G\n",
        "3 3\n.S.\n##.\nG..\n",
        "4 5\n#...S\n..#..\n.##..\nG...#\n",
    ];
    assert_learns(&cases, |text| {
        let (head, grid) = text.split_once('\n')?;
        let size = format!(
            "{} {}",
            grid.lines().count(),
            grid.lines().map(str::len).all_equal_value().ok()?
        );
        Some(
            head == size
                && ['S', 'G']
                    .iter()
                    .all(|&mark| grid.matches(mark).count() == 1),
        )
    });
}

#[test]
fn a_second_block_is_drawn_and_a_sorted_list_stays_sorted() {
    let cases = [
        "2\n3\n1 4 9\n4\n2 3 5 8\n",
        "1\n5\n1 2 4 6 7\n",
        "3\n2\n3 9\n1\n4\n3\n2 5 6\n",
    ];
    let texts = assert_learns(&cases, |text| {
        let rows = rows(text)?;
        let is_block =
            |block: &[Vec<i64>]| block[0] == [block[1].len() as i64] && block[1].is_sorted();
        Some(rows.len() as i64 == 2 * rows[0][0] + 1 && rows[1..].chunks(2).all(is_block))
    });
    assert!(texts.iter().any(|text| text.starts_with("2\n")));
}

#[test]
fn commands_keep_their_forms_and_their_last_line() {
    let cases = [
        "GO news\nGO mail\nBACK 1\nEND\n",
        "GO shop\nBACK 3\nGO help\nGO maps\nBACK 2\nEND\n",
    ];
    assert_learns(&cases, |text| {
        let is_command = |line: &str| match line.split_once(' ') {
            Some(("GO", page)) => page.bytes().all(|byte| byte.is_ascii_lowercase()),
            Some(("BACK", steps)) => ["1", "2", "3"].contains(&steps),
            _ => false,
        };
        Some(text.strip_suffix("END\n")?.lines().all(is_command))
    });
}

#[test]
fn times_keep_their_digits_and_their_order() {
    let cases = [
        "2\n09:00 10:30\n10:15 11:00\n",
        "3\n08:45 09:05\n13:00 17:20\n12:00 12:50\n",
    ];
    assert_learns(&cases, |text| {
        let mut spans = text.lines().skip(1).map(|line| line.split_once(' '));
        Some(spans.all(|span| {
            span.is_some_and(|(from, to)| from.len() == 5 && to.len() == 5 && from < to)
        }))
    });
}

#[test]
fn a_validator_gives_the_true_bounds() {
    let is_legal = |text: &str| is_list(text, 2500, -1_000_000..=999_983) == Some(true);
    let format = Format::widened(Format::readings(&LISTS, &[]), &is_legal).unwrap();
    let format = format.with_largest_sizes(&is_legal);
    let long = |count| format!("{count}\n{}\n", vec!["0"; count].join(" "));
    for text in ["2\n-1000000 999983\n", &long(2500)] {
        assert!(format.admits(text));
    }
    for text in ["1\n-1000001\n", "1\n999984\n", &long(2501), &long(0)] {
        assert!(!format.admits(text));
    }
}

#[test]
fn a_bound_that_the_validator_does_not_know_stays_at_the_cases() {
    let is_legal = |text: &str| is_list(text, 100, i64::MIN..=i64::MAX) == Some(true);
    let format = Format::widened(Format::readings(&LISTS, &[]), &is_legal).unwrap();
    assert!(format.admits("2\n-5 9\n") && !format.admits("1\n10\n"));
}

/// Learns from any cases, now and then with a validator, and gives how many inputs were drawn.
fn exercise(cases: &[String], number: usize) -> usize {
    let readings = Format::readings(&cases.iter().map(String::as_str).collect_vec(), &[100]);
    let is_legal = |text: &str| text.len() < 60;
    let widened = number
        .is_multiple_of(30)
        .then(|| Format::widened(readings.clone(), &is_legal));
    let plain = readings.into_iter().map(Format::with_more_things).take(1);
    let (mut random, mut admitted) = (Seed(3).stream(number), 0);
    for format in plain.chain(widened.flatten()) {
        for scale in [Scale::UpTo(2), Scale::UpTo(5), Scale::Filled(30)] {
            if let Some(text) = format.draw(scale, &mut random) {
                assert!(format.admits(&text), "{cases:?} gave {text:?}");
                format.traits(&text);
                admitted += 1;
            }
        }
    }
    admitted
}

#[test]
fn tables_of_any_numbers_can_be_learnt_from() {
    let numbers = [
        "-4000000000000000000",
        "-9",
        "-2",
        "-1",
        "0",
        "1",
        "2",
        "7",
        "4000000000000000000",
        "0.25",
    ];
    let mut admitted = 0;
    for number in 0..600 {
        let bytes = Seed(4).bytes(number);
        let mut bytes = bytes.iter().cycle().map(|&byte| usize::from(byte));
        let mut below = |end: usize| bytes.next().unwrap() % end;
        let (start, span, head, width) = (below(10), 1 + below(5), below(3), 1 + below(3));
        let mut case = || {
            let count = 1 + below(3);
            let mut row = |width| {
                (0..width)
                    .map(|_| numbers[(start + below(span)) % 10])
                    .join(" ")
            };
            let head = format!("{count} {}", row(head));
            format!(
                "{}\n{}\n",
                head.trim_end(),
                (0..count).map(|_| row(width)).join("\n")
            )
        };
        admitted += exercise(&[case(), case()], number);
    }
    assert!(admitted > 1200, "{admitted}");
}

#[test]
fn any_texts_can_be_learnt_from() {
    let pieces = [
        "0",
        "1",
        "2",
        "3",
        "-7",
        "9223372036854775807",
        "0.5",
        "007",
        "a",
        "é",
        "1:2",
        "(",
        "END",
        " ",
        " ",
        " ",
        "\n",
        "\n",
    ];
    let mut admitted = 0;
    for number in 0..300 {
        let bytes = Seed(2).bytes(number);
        let text = |part: &[u8]| {
            String::from_iter(
                part[..usize::from(part[0] % 16)]
                    .iter()
                    .map(|&byte| pieces[usize::from(byte) % pieces.len()]),
            )
        };
        let cases = bytes
            .chunks(16)
            .take(1 + number % 3)
            .map(text)
            .collect_vec();
        admitted += exercise(&cases, number);
    }
    assert!(admitted > 300, "{admitted}");
}

#[test]
fn a_list_with_commas_keeps_them_and_its_spans() {
    let texts = assert_learns(&["1,2,7,9-12\n", "8,1-4,3-6\n", "20-25,14\n"], |text| {
        let ends = |item: &str| {
            item.split('-')
                .map(|end| end.parse().ok())
                .collect::<Option<Vec<u32>>>()
        };
        let items: Vec<_> = text
            .trim_end()
            .split(',')
            .map(ends)
            .collect::<Option<_>>()?;
        Some(
            items
                .iter()
                .all(|ends| ends.len() <= 2 && ends.is_sorted_by(|a, b| a < b)),
        )
    });
    assert!(texts.iter().any(|text| text.contains('-')));
}

#[test]
fn lines_that_do_not_fit_those_before_them_are_taken_out() {
    let is_legal = |text: &str| {
        let mut depth = 0;
        let mut lines = text.lines();
        lines.next() == Some(&(text.lines().count() - 1).to_string())
            && lines.all(|line| {
                depth += if line == "POP" { -1 } else { 1 };
                depth >= 0
            })
    };
    let format = learnt(&["3\nPUSH 1\nPUSH 4\nPOP\n", "4\nPUSH 2\nPOP\nPUSH 3\nPOP\n"]);
    let repaired = format.repaired("5\nPOP\nPUSH 1\nPOP\nPOP\nPUSH 2\n", &is_legal);
    assert_eq!(repaired.as_deref(), Some("3\nPUSH 1\nPOP\nPUSH 2\n"));
}

#[test]
fn names_need_not_be_sorted_and_stretches_of_a_road_are_no_edges() {
    let names = learnt(&[
        "3\nann 7\nben 9\ncy 8\n",
        "4\ndan 5\neva 5\nfinn 8\ngus 2\n",
    ]);
    assert!(names.admits("2\neva 5\nann 5\n") && !names.admits("2\neva 5\neva 7\n"));
    let road = learnt(&[
        "20 3\n2 5\n4 9\n14 18\n",
        "10 2\n5 10\n0 5\n",
        "30 3\n20 27\n0 6\n10 15\n",
    ]);
    assert!(road.admits("10 2\n0 8\n0 8\n") && !road.admits("10 1\n5 5\n"));
}

#[test]
fn a_habit_is_broken_only_on_demand_and_by_itself() {
    let format = learnt(&["4\n1 3 4 9\n", "5\n2 3 5 7 8\n"]);
    let [habit] = format.habits().collect_vec()[..] else {
        panic!("{format:?}");
    };
    assert_eq!(habit.breach, "a list that is not sorted");
    let is_sorted = |text: &String| rows(text).unwrap()[1].is_sorted();
    assert!(drawn(&format, Scale::UpTo(8)).iter().all(is_sorted));
    let text = format.draw_breaking(habit, &mut Seed(1).stream(0)).unwrap();
    assert!(
        !is_sorted(&text) && is_list(&text, 5, 1..=9) == Some(true),
        "{text}"
    );
}
