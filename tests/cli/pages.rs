//! What `report.html` and the feedback pages show of a failure.

use crate::support::{MOVE, SCORE, TestDir, needs, shipped};

fn assert_in_order(page: &str, parts: &[&str]) {
    let mut rest = page.split_once("<body").unwrap().1;
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("{part:?} in\n{page}"))
            .1;
    }
}

#[test]
fn a_feedback_page_leads_with_what_costs_most_and_has_no_script() {
    let dir = TestDir::new();
    dir.write(
        "cases/puzzle.toml",
        "groups.a.points = 10\ngroups.b.points = 90",
    );
    let long = format!("{}the-end\n", "line\n".repeat(2000));
    dir.case("cases/a/small", "1\n", "1\n");
    dir.case("cases/b/large", &long, &long);
    dir.write("ada.sh", "# <b>\nsed 's/^1$/2/; s/the-end/the-finish/'");
    dir.run("grade --submissions ada.sh", 1);
    let page = dir.read("reports/feedback/ada.html");
    assert!(
        !["<script", "report.json", "<b>"]
            .iter()
            .any(|text| page.contains(text))
    );
    let whole = |last: &str| format!("{}{last}\n<", "line\n".repeat(2000));
    let (output, case) = (whole("the-finish"), whole("the-end"));
    assert_in_order(
        &page,
        &[
            "0 of 90",
            "0 of 10",
            "b/large",
            &output,
            &case,
            &case,
            "a/small",
            "Source: ada.sh",
        ],
    );
}

#[test]
fn a_crash_shows_both_outputs_and_marks_no_word() {
    let dir = TestDir::new();
    dir.case("cases/1", MOVE, SCORE);
    dir.write("ada.sh", "echo so far; exit 3");
    dir.run("grade --submissions ada.sh", 1);
    let page = dir.read("reports/feedback/ada.html");
    assert_in_order(
        &page,
        &["so far", "<svg", "open><summary>Expected output", "OF 5"],
    );
    assert!(!page.contains("<polyline"));
}

#[test]
fn the_board_marks_an_extra_word_and_the_word_that_an_expected_file_has_wrong() {
    let dir = TestDir::new();
    let game = "3\nA 1\nB 1\nC 1\n3 2\n...\n...\nAB.\n...\nAB.\n.CC\n";
    dir.case("cases/scrabble/1", game, "BC 2\nCC 2\nTotal 4\n");
    dir.write("ada.sh", "printf 'AB 2\\nBC 2\\nCC 2\\nTotal 6\\n'");
    dir.run("grade --submissions ada.sh", 1);
    assert!(
        dir.read("reports/feedback/ada.html")
            .contains("runs through AB.")
    );

    dir.write("cases/scrabble/1.out", "BC 2\nCC 3\nTotal 5\n");
    dir.run("grade", 1);
    assert!(dir.read("reports/report.html").contains("runs through CC."));
}

#[test]
fn a_page_says_that_nothing_is_new() {
    let dir = TestDir::with_echo_cases(1);
    dir.run("grade --cmd true --puzzle none --out before", 1);
    dir.run("grade --cmd true --puzzle none --baseline before", 0);
    assert!(
        dir.read("reports/report.html")
            .contains("No new failure since the baseline")
    );
}

#[test]
#[ignore = "slow"]
fn in_a_browser_links_reload_back_and_filters_agree() {
    needs!("chromium", "node");
    let dir = TestDir::new();
    for puzzle in ["one", "two"] {
        dir.write(&format!("cases/{puzzle}/puzzle.toml"), "limits.time = 0.2");
        for case in ["1", "11"] {
            dir.case(&format!("cases/{puzzle}/{case}"), case, case);
        }
        dir.write(&format!("class/ana/{puzzle}.sh"), "cat");
        dir.write(&format!("class/Zoë/{puzzle}.sh"), "echo 0");
    }
    dir.write("class/diana/two.sh", "cat");
    dir.write(
        "class/diana/one.sh",
        "echo started # <b>bold</b>\n[[ $(cat) = 1 ]] || while ((SECONDS < 20)); do :; done",
    );
    dir.run("grade --submissions class --out before", 1);
    dir.write("class/ana/two.sh", "echo 1");
    dir.run("grade --submissions class --baseline before", 1);
    let script = shipped("tests/browser/address.mjs");
    dir.finish(dir.command_of("node", "").arg(script).arg(dir.path("")))
        .exits(0);
}
