//! Who is charged for a wait, and when a wait is known to be endless.

use super::{DOUBLE, DOUBLING_JUDGE, puzzle};
use crate::support::{needs, shipped};

const PYTHON_WITH_A_READER: &str = "import os, sys, threading, time
number = int(input())
threading.Thread(target=sys.stdin.read, daemon=True).start()
time.sleep(0.3)
print(2 * number, flush=True)
os._exit(0)";
const NODE_WITH_A_TIMER: &str = "require('readline').createInterface({input: process.stdin})
    .on('line', line => setTimeout(() => console.log(2 * line), 300));";
const JAVA_WITH_A_WRITER: &str = "public class Main { public static void main(String[] args) {
    var in = new java.util.Scanner(System.in);
    int number = in.nextInt();
    new Thread(() -> { try { Thread.sleep(300); } catch (Exception e) {} System.out.println(2 * number); }).start();
    in.hasNext();
} }";

#[test]
fn a_deadlock_is_found_long_before_the_wall_limit() {
    // The wall limit is over an hour.
    let dir = puzzle(DOUBLING_JUDGE, "limits.time = 2000").without_sanitizers();
    let program = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); scanf(\"%d\", &n); }";
    dir.write("class/ada.c", program);
    dir.write("class/bo.sh", "read -t 20 n; read -t 20 n");
    dir.write("class/cy.sh", "timeout 20 cat | tail -n 1");
    let ran = dir
        .run("grade twice/1.in --submissions class", 1)
        .says(&["forgotten to flush, as with `fflush(stdout)`."]);
    assert_eq!(
        ran.results(&["verdict", "deadlock"]),
        ["time_limit true"; 3]
    );
}

#[test]
fn the_interactors_time_and_memory_do_not_count_and_the_programs_own_sleep_does() {
    // The program's wall limit is 1.1 s.
    let slow =
        "[[ $(cat $1) = 2 ]] && sleep 1.3 && head -c 90M /dev/zero | tail -c 90M > /dev/null; ";
    let dir = puzzle(
        &format!("{slow}{DOUBLING_JUDGE}"),
        "limits = { time = 0.05, memory = 32 }",
    );
    dir.write("class/ada.sh", DOUBLE);
    dir.write("class/bo.sh", "read n; ((n == 1)) && sleep 20; echo 4");
    let ran = dir
        .run("grade twice --submissions class", 1)
        .says(&["wall time"]);
    assert_eq!(
        ran.results(&["verdict"]),
        ["accepted", "accepted", "time_limit", "accepted"]
    );
}

#[test]
fn waiting_for_a_busy_interactor_to_read_is_free_and_polling_is_not() {
    // The program's wall limit is 1.1 s. `read -t` is a timer beside a wait for input.
    let busy = "until (($(date +%s%3N) > start + 1300)); do :; done; [[ $(wc -c) = 3145728 ]]";
    let dir = puzzle(
        &format!("read first || exit 1; start=$(date +%s%3N); [[ $first = go ]] || exit 1; {busy}"),
        "limits.time = 0.05",
    );
    dir.write("class/ada.sh", "echo go; exec head -c 3M /dev/zero");
    dir.write(
        "class/bo.sh",
        "while ((SECONDS < 20)); do read -t 0.05 line; done",
    );
    let ran = dir.run("grade twice/1.in --submissions class", 1);
    assert_eq!(
        ran.results(&["verdict", "deadlock"]),
        ["accepted null", "time_limit true"]
    );
}

#[test]
fn an_interactors_own_timer_is_no_deadlock() {
    let dir = puzzle(&format!("read -t 1.2 early; {DOUBLING_JUDGE}"), "");
    dir.write("ada.sh", DOUBLE);
    dir.run("grade twice/1.in --submissions ada.sh", 0);
}

#[test]
fn with_a_solution_last_words_after_a_deadlock_cast_no_doubt() {
    let judge = "read word; [[ $word = hello ]] || { echo -1; exit 1; }";
    let dir = puzzle(judge, "solution = 'model.sh'");
    dir.write("twice/model.sh", "echo hello");
    dir.write("ada.sh", "read word");
    let ran = dir.run("grade twice/1.in --submissions ada.sh", 1);
    assert_eq!(ran.results(&["verdict", "transcript"]), ["time_limit "]);

    // Nor do they after a line that the program has not finished.
    let dir = puzzle(judge, "");
    dir.write("ada.sh", "printf bye; read word");
    dir.run("grade twice/1.in --submissions ada.sh", 1);
}

#[test]
fn a_program_sees_the_end_of_its_input_when_the_interactor_closes_that() {
    // The second case is too long to pass through the grader.
    let judge = "read n < $1; seq $n; exec >&-; read reply; [[ $reply = $n ]]";
    let dir = puzzle(judge, "");
    dir.write("twice/2.in", "400000\n");
    dir.write("ada.sh", "wc -l");
    dir.run("grade twice --submissions ada.sh", 0);
}

#[test]
fn javascript_has_codingames_readline_and_loses_no_output_in_a_pipe() {
    needs!("node");
    let judge = "echo a; read one; printf 'é\\n\\nlast'; exec >&-; sleep 0.1; read rest
                 [[ \"$one $rest $(wc -c)\" = 'a é,,last,null 3000001' ]]";
    let dir = puzzle(judge, "");
    let program = "print(readline()); print([0, 0, 0, 0].map(() => String(readline())).join());
                   print('x'.repeat(3e6)); process.exit();";
    dir.write("ada.js", program);
    dir.run("grade twice --submissions ada.js", 0);
}

#[test]
#[ignore = "slow"]
fn a_timer_beside_a_wait_for_input_is_no_deadlock() {
    needs!("python3", "node", "javac");
    let dir = puzzle(DOUBLING_JUDGE, "");
    dir.write("class/ada.py", PYTHON_WITH_A_READER);
    dir.write("class/bo.js", NODE_WITH_A_TIMER);
    dir.write("class/cy.java", JAVA_WITH_A_WRITER);
    dir.run("grade twice --submissions class", 0);
}

#[test]
#[ignore = "slow"]
fn a_deadlock_is_found_in_each_runtime() {
    needs!(
        "python3", "node", "javac", "go", "dotnet", "php", "ruby", "perl"
    );
    let dir = puzzle("read reply; exit 1", "");
    let files = [
        "python.py",
        "javascript.js",
        "java final.java",
        "go_test.go",
        "csharp.cs",
        "php.php",
        "ruby.rb",
        "perl.pl",
    ];
    for (number, file) in files.iter().enumerate() {
        let text = std::fs::read(shipped("tests/programs/languages").join(file)).unwrap();
        dir.write(&format!("class/student{number}/{file}"), text);
    }
    let ran = dir.run("grade twice/1.in --submissions class", 1);
    assert_eq!(
        ran.results(&["verdict", "deadlock"]),
        ["time_limit true"; 8]
    );
}
