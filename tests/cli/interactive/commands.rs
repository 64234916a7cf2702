//! The other commands and flags, on interactive puzzles.

use super::{DOUBLE, DOUBLING_JUDGE, puzzle};
use crate::support::{TestDir, needs};

#[test]
fn shards_resuming_and_a_gradebook_give_the_same_grades() {
    let dir = puzzle(DOUBLING_JUDGE, "");
    dir.write("class/ada.sh", DOUBLE);
    dir.write("class/bo.sh", "read n; echo 2");
    let fields = ["submission", "case", "verdict", "transcript"];
    let whole = dir
        .run("grade twice --submissions class", 1)
        .results(&fields);
    let resumed = dir
        .run("grade twice --submissions class --resume", 1)
        .says(&["Reused 4"]);
    assert_eq!(resumed.results(&fields), whole);

    for shard in [1, 2] {
        dir.finish(&mut dir.command(&format!(
            "grade twice --submissions class --shard {shard}/2 --out {shard}"
        )));
    }
    dir.write("export.csv", "Student,ID,SIS Login ID,Section,Twice (7)\nPoints Possible,,,,10\nAda,1,ada,A,\nBo,2,bo,A,\n");
    assert_eq!(
        dir.run("report 1 2 --gradebook export.csv", 1)
            .results(&fields),
        whole
    );
    assert!(dir.read("reports/gradebook.csv").contains("bo,A,5\n"));

    // No result outlives the interactor that gave it.
    dir.write("twice/judge.sh", DOUBLING_JUDGE.replace("2 * number", "2"));
    let ran = dir.run("grade twice --submissions class --resume", 1);
    assert_eq!(ran.rows("scores", &["points"]), ["50.0", "100.0"]);
}

#[test]
fn stress_shrinks_a_wrong_answer_and_a_deadlock_and_says_how_to_see_them_again() {
    let dir = puzzle(
        DOUBLING_JUDGE,
        "solution = 'model.sh'\nvalidator = 'valid.sh'\ngenerator = 'gen.sh'",
    );
    dir.write("twice/model.sh", DOUBLE);
    dir.write("twice/valid.sh", "read n; [[ $n =~ ^[1-9][0-9]*$ ]]");
    dir.write("twice/gen.sh", "echo $(($1 % 900 + 100))");
    dir.write("class/ada.sh", DOUBLE);
    dir.write("class/bo.sh", "read n; echo $((n > 9 ? n : 2 * n))");
    dir.write(
        "class/cy.sh",
        "read n; ((n > 9)) && read n; echo $((2 * n))",
    );
    let ran = dir.run("stress twice --submissions class --seed 1 --runs 10", 1);
    assert_eq!(
        ran.rows(
            "findings",
            &["submission", "verdict", "input", "transcript"]
        ),
        [
            "bo wrong_answer 10\n < 10\n> 10\n",
            "cy time_limit 10\n < 10\n"
        ]
    );
    let command = ran.rows("findings", &["reproduce"]).remove(0);
    let again = dir.run(
        &format!("{} --out again", &command["tilejudge ".len()..]),
        1,
    );
    again.says(&["10 is not twice 10"]);

    dir.run("generate twice --count 2 --seed 1 --out new", 0);
    assert_eq!(dir.list("new"), ["twice-1-0001.in", "twice-1-0002.in"]);
    dir.run("bless twice", 0).says(&["0 written"]);
}

#[test]
#[ignore = "slow"]
fn strengthening_adds_a_case_that_a_wrong_program_fails() {
    needs!("python3");
    let dir = TestDir::new();
    dir.copy("examples/higher-lower", "game");
    std::fs::remove_file(dir.path("game/sample/2.in")).unwrap();
    for (case, text) in [("2", "1000 500\n"), ("3", "12 3\n"), ("4", "100 25\n")] {
        dir.write(&format!("game/exam/{case}.in"), text);
    }
    dir.run("check game", 1)
        .says(&["no case gives wrong answer"]);
    dir.run("check game --strengthen --budget 40", 0)
        .says(&["never_the_top.py passed all your cases"]);
    assert!(
        dir.list("game/exam")
            .iter()
            .all(|name| name.ends_with(".in"))
    );
}
