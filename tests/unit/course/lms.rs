use std::collections::BTreeSet;
use tilejudge::internals::course::lms::{Download, Kind, downloads, without_counter};

fn owners(entries: &[&str]) -> Vec<String> {
    downloads(entries.iter().copied(), &BTreeSet::new())
        .values()
        .map(|download| format!("{} {} {}", download.name, download.id, download.file))
        .collect()
}

#[test]
fn reads_canvass_and_moodles_names() {
    assert_eq!(
        owners(&["de_la_cruz_LATE_17_905_my_1_2000_x-1.py"]),
        ["de_la_cruz 17 my_1_2000_x-1.py"]
    );
    assert_eq!(
        owners(&["Zoë O_Neil_42_assignsubmission_file_"]),
        ["Zoë O_Neil 42 "]
    );
    assert_eq!(
        owners(&["ann_17_905_hw", "ann_17_905_hw.zip"]),
        ["ann 17 hw", "ann 17 hw.zip"]
    );
}

#[test]
fn a_number_in_a_groups_name_or_a_files_is_not_an_id() {
    let table: [(&[&str], &str); 7] = [
        (&["team_1_17_905_a.py"], "team_1 17 a.py"),
        (
            &["red_101_17_905_a.py", "red_102_18_906_a.py"],
            "red_101 17 a.py",
        ),
        (
            &["red_101_17_905_a.py", "zoe_18_906_a.py"],
            "red_101 17 a.py",
        ),
        (&["ada_17_905_1_boggle.py"], "ada 17 1_boggle.py"),
        (&["ada_17_905_20251234_a.py"], "ada 17 20251234_a.py"),
        (
            &["ada_7_905_20251234_a.py", "bo_8_906_a.py"],
            "ada 7 20251234_a.py",
        ),
        (&["ada_LATE_7_905_2025_1_a.py"], "ada 7 2025_1_a.py"),
    ];
    for (entries, first) in table {
        assert_eq!(owners(entries)[0], first);
    }
}

#[test]
fn names_that_only_look_like_canvass_are_not_read() {
    let folders: [&[&str]; 12] = [
        &["ada_2_boggle.py", "ada_boggle"],
        &["ada_2024_01_solve.py"],
        &["ada_2024_11_solve.py"],
        &["Lab_1_1001_boggle.py"],
        &["submission_17", "12-34 - notes - old"],
        &["ada_3_41_solve.py", "bo_3_42_solve.py"],
        &["lab_1_1_ada.py", "lab_1_1_bo.py"],
        &["hw_2_7_ada.c", "hw_2_8_bo.c", "lab_3_19_cy.c"],
        &["team_1_2_ada.sh", "team_1_3_bo.sh"],
        &["blatt_12_17_ada.c", "blatt_12_18_bo.c"],
        &["tp_2_20251234_ada.c", "tp_2_20251235_bo.c"],
        &["cs_101_1234_ada.c", "cs_101_1235_bo.c"],
    ];
    for entries in folders {
        assert_eq!(owners(entries), [""; 0], "{entries:?}");
    }
}

#[test]
fn a_gradebooks_ids_decide() {
    let id_with = |entry, listed: &str| {
        let downloads = downloads([entry], &[listed.to_owned()].into());
        downloads.get(entry).map(|download| download.id)
    };
    assert_eq!(id_with("hw_2_7_main.c", "2"), Some("2"));
    assert_eq!(id_with("inf_101_1234_ada.c", "2"), None);
    assert_eq!(id_with("ada_7_905_2025_a.py", "7"), Some("7"));
    assert_eq!(id_with("red_101_905_17_a.py", "905"), Some("905"));
}

#[test]
fn what_canvas_adds_to_a_name_that_is_taken_comes_off() {
    let table = [
        ("my-util-7.py", Some("my-util.py")),
        ("a-1.b.js", Some("a.b.js")),
        ("v1.2-3.py", Some("v1.2.py")),
        ("Makefile-2", Some("Makefile")),
        (
            "é-3f2b8c1e-7a4d-4e9b-b1c6-0d5e8f7a2c94.d.ts",
            Some("é.d.ts"),
        ),
        ("part-8.txt", None),
        ("-1.py", None),
    ];
    for (file, name) in table {
        assert_eq!(without_counter(file).as_deref(), name);
    }
}

fn read(entry: &str) -> Download<'_> {
    downloads([entry], &BTreeSet::new()).remove(entry).unwrap()
}

#[test]
fn late_typed_and_anonymous_work_is_told() {
    let table = [
        ("ada_LATE_17_905_a.py", "17", true, false),
        ("ada_17_text.html", "17", false, true),
        ("ada_LATE_17_link.html", "17", true, true),
        ("LATE_anon_x7Kp2_905_a.py", "anon_x7Kp2", true, false),
        ("anon_12345_905_a.py", "anon_12345", false, false),
        ("LATE_anon_x7Kp2_text.html", "anon_x7Kp2", true, true),
        ("Ada_17_assignsubmission_onlinetext_", "17", false, true),
    ];
    for (entry, id, is_late, is_typed) in table {
        let got = read(entry);
        assert_eq!(
            (got.id, got.is_late, got.kind == Kind::Typed),
            (id, is_late, is_typed),
            "{entry}"
        );
    }
}

#[test]
fn a_feedback_files_name_has_the_ids_where_the_upload_looks_for_them() {
    let table = [
        ("team_1_LATE_17_905_a.py", "team1_17_905_feedback.html"),
        ("LATE_anon_x7Kp2_905_a.py", "anon_x7Kp2_905_feedback.html"),
        (
            "A O_Neil_42_assignsubmission_file",
            "A O Neil_42_assignsubmission_file_feedback.html",
        ),
        (
            "7-8 - Ada - Oct 1, 2025 922 AM - a.py",
            "7-8 - Ada - Oct 1, 2025 922 AM - feedback.html",
        ),
    ];
    for (entry, name) in table {
        assert_eq!(read(entry).feedback_file.unwrap(), name);
    }
}

#[test]
fn blackboards_users_and_brightspaces_names_may_have_the_separator_in_them() {
    assert_eq!(
        owners(&[
            "Lab_1_ada_l_attempt_2025-10-10-10-22-01_my_1.py",
            "Lab_1_bo_attempt_2025-10-10-10-22-01.txt",
            "7-8 - Ann - Marie Roy - Oct 10, 2025 1022 AM - a - b.py",
        ]),
        [
            "Ann - Marie Roy 7 a - b.py",
            "ada_l ada_l my_1.py",
            "bo bo receipt.txt"
        ]
    );
}

#[test]
fn brightspaces_attempts_are_in_the_order_of_time() {
    let dates = [
        "Sep 30, 2025 1159 PM",
        "Oct 1, 2025 1205 AM",
        "Oct 1, 2025 922 AM",
        "Oct 1, 2025 1210 PM",
        "Oct. 1, 2025 130 p.m.",
        "1 October, 2025 2030",
        "Jan 2, 2026 101 AM",
    ];
    let attempts = dates.map(|date| read(&format!("7-8 - Ada - {date}")).attempt);
    assert!(attempts.is_sorted_by(|earlier, later| earlier < later));
    for date in [
        "déc. 2, 2025 1022",
        "2. marraskuuta 2025 1022",
        "Oct 1, 2025 130 du.",
    ] {
        let entry = format!("7-8 - Ada - {date}");
        assert_eq!(read(&entry).attempt, 0, "{date}");
    }
}
