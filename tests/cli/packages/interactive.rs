//! Interactive and multi-pass packages.

use super::{CURRENT, package, points};
use crate::support::TestDir;

/// It says the case's word, and wants that back. `half` earns a score.
const ECHO_JUDGE: &str =
    "cat $1; read reply; [[ $reply = half ]] && echo $4 > $3/score.txt && exit 42
[[ $reply = $(cat $1) ]] && exit 42; exit 43";
const ECHO: &str = "read word; echo $word";
/// The first pass must turn the case's word into another, and the second that back into the word.
const CODE_JUDGE: &str = "read reply; echo heard $reply >> $3/judgemessage.txt
if [[ -e $3/word ]]; then [[ $reply = $(cat $3/word) ]] && exit 42; exit 43; fi
[[ $reply && $reply != $(cat $1) ]] || exit 43
cp $1 $3/word; echo $reply > $3/nextpass.in; exit 42";
const ROT13: &str = "read word; tr a-z n-za-m <<< $word";

#[test]
fn interactive_packages_of_both_formats_are_checked_and_scored() {
    let legacy = package(
        "type: scoring\nvalidation: custom interactive score",
        &["secret/a", "secret/b"],
    );
    legacy.write("echo/output_validators/judge.sh", ECHO_JUDGE);
    legacy.write(
        "echo/data/secret/testdata.yaml",
        "accept_score: 50\nrange: 0 100\noutput_validator_flags: '25'",
    );
    legacy.write("echo/data/testdata.yaml", "range: 0 100");
    let current = package(
        &format!("{CURRENT}type: [scoring, interactive]"),
        &["secret/a", "secret/b"],
    );
    current.write("echo/output_validator/judge.sh", ECHO_JUDGE);
    current.write(
        "echo/data/secret/test_group.yaml",
        "output_validator_args: ['25']",
    );
    for dir in [legacy, current] {
        dir.write("echo/data/sample/1.interaction", "<a\n>a\n");
        dir.write("echo/submissions/accepted/cat.sh", ECHO);
        dir.write("echo/submissions/time_limit_exceeded/a.sh", "tail -n 1");
        dir.run("check echo --strict", 0).says(&["2 of 2"]);
        assert_eq!(points(&dir, "read word; echo ${word/b/half}"), "75.0 100.0");
    }
}

fn with_two_passes(kinds: &str, judge: &str) -> TestDir {
    let dir = package(
        &format!("{CURRENT}type: {kinds}"),
        &["sample/abc", "secret/xyz"],
    );
    dir.write("echo/output_validator/judge.sh", judge);
    dir.write("echo/submissions/accepted/cat.sh", ROT13);
    dir
}

#[test]
fn only_the_input_passes_from_one_pass_to_the_next() {
    let interactive = format!("cat $1; {CODE_JUDGE}");
    for (kinds, judge) in [
        ("multi-pass", CODE_JUDGE),
        ("[interactive, multi-pass]", &interactive),
    ] {
        let dir = with_two_passes(kinds, judge);
        dir.write("class/ada.sh", ROT13);
        dir.write("class/bo.sh", "read word; cat kept /tmp/kept /dev/shm/kept || echo code; tee kept /tmp/kept /dev/shm/kept <<< $word >&2");
        dir.write("class/cy.sh", format!("{ROT13}; [[ $word != abc ]]"));
        dir.write("class/dev.sh", "read word; echo $$; /bin/true");
        let ran = dir.run("grade echo --submissions class", 1);
        let results = ran.results(&["verdict", "transcript"]);
        assert_eq!(results[0], "accepted null");
        assert_eq!(
            results[2],
            "wrong_answer < abc\n> code\n---\n< code\n> code\n"
        );
        assert_eq!(results[4], "runtime_error < abc\n> nop\n");
        assert_eq!(ran.results(&["message"])[2], "heard code\nheard code");
        // Not even its process id tells of the first pass.
        if !ran.stderr.contains("no user namespaces") {
            assert!(
                results[6..].iter().all(|one| one.ends_with("\n> 2\n")),
                "{results:?}"
            );
        }
    }
}

#[test]
fn a_missing_answer_file_is_the_cases_fault() {
    let dir = with_two_passes("multi-pass", CODE_JUDGE);
    std::fs::remove_file(dir.path("echo/data/secret/xyz.ans")).unwrap();
    dir.run("check echo", 2)
        .says(&["xyz.in has no expected file"]);
}

#[test]
fn a_pass_too_many_or_after_a_rejection_is_a_judge_error() {
    for (code, words) in [
        (42, "allows no further pass"),
        (43, "for an output that it rejects"),
    ] {
        let dir = with_two_passes("multi-pass", &format!("cat > $3/nextpass.in; exit {code}"));
        dir.run("check echo", 2).says(&[words]);
    }
    let crowded = format!("touch $3/{{1..1000}}; {CODE_JUDGE}");
    with_two_passes("multi-pass", &crowded)
        .run("check echo", 2)
        .says(&["its limit on output"]);

    let three = "cat > $3/nextpass.in; echo >> $3/passes; [[ $(wc -l < $3/passes) = 3 ]] || exit 42
                 grep -qx 'nop\\|klm' $3/nextpass.in; code=$((42 + $?)); rm $3/nextpass.in; exit $code";
    let dir = with_two_passes("multi-pass\nlimits: {validation_passes: 3}", three);
    dir.run("check echo", 0).says(&["1 of 1"]);
}
