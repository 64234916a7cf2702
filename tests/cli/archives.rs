//! Downloads as the systems pack them, and archives that must not be unpacked.

use crate::submissions::reasons;
use crate::support::{TestDir, gzipped, tar_of, zip_of};
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;

const GRADE: &str = "grade cases --puzzle none --submissions class.zip";
const RIGHT: &str = "cat";
const WRONG: &str = "cat; echo more";

fn with_download<B: AsRef<[u8]>>(files: &[(&str, B)]) -> TestDir {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class.zip", zip_of(files));
    dir
}

#[test]
fn archives_inside_the_download_are_opened_whatever_their_kind_and_wrapping() {
    let tarball = tar_of(&[("./hw/solve.sh", RIGHT), ("./hw/._solve.sh", "\0")]);
    let mut bzipped = Vec::new();
    bzip2::read::BzEncoder::new(&tarball[..], bzip2::Compression::fast())
        .read_to_end(&mut bzipped)
        .unwrap();
    let dir = with_download(&[
        (
            "week 3/ada.zip",
            zip_of(&[("hw/a.sh", RIGHT), ("__MACOSX/hw/b.sh", WRONG)]),
        ),
        ("week 3/bo.tar.gz", gzipped(&tarball[..])),
        ("week 3/cy/hw.zip", tarball.clone()),
        ("week 3/dev.tar.bz2", bzipped),
        (
            "week 3\\Zoë\\hw.zip",
            zip_of(&[("inner.zip", zip_of(&[("src\\a.sh", RIGHT)]))]),
        ),
        ("__MACOSX/week 3/._ada.zip", vec![0]),
    ]);
    let ran = dir.run(GRADE, 0);
    assert_eq!(
        ran.results(&["submission"]),
        ["Zoë", "ada", "bo", "cy", "dev"]
    );
    assert_eq!(
        ran.report["submissions"][1]["programs"][0]["file"],
        "week 3/ada.zip/hw/a.sh"
    );
}

#[test]
fn a_name_in_an_old_windows_code_page_is_read() {
    let dir = with_download(&[("Zo#.sh", RIGHT), ("ada.sh", RIGHT)]);
    let mut bytes = std::fs::read(dir.path("class.zip")).unwrap();
    while let Some(at) = bytes.windows(3).position(|three| three == b"Zo#") {
        bytes[at + 2] = 0x89;
    }
    dir.write("class.zip", bytes);
    assert_eq!(dir.run(GRADE, 0).results(&["submission"]), ["Zoë", "ada"]);
}

fn zip_with_link() -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    zip.add_symlink("answer", "../../cases/1.out", options)
        .unwrap();
    zip.start_file("a.sh", options).unwrap();
    zip.write_all(RIGHT.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_hostile_archive_costs_only_its_own_submission() {
    let nested = (0..4).fold(zip_of(&[("a.sh", RIGHT)]), |inner, _| {
        zip_of(&[("more.zip", inner)])
    });
    let mut crowd = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..50_001).for_each(|number| crowd.start_file(number.to_string(), stored).unwrap());
    let zeros = gzipped(std::io::repeat(0).take(1 << 20)).repeat(257);
    let dir = with_download(&[
        ("ada.sh", RIGHT.into()),
        ("absolute.zip", zip_of(&[("/escaped.sh", RIGHT)])),
        (
            "climber.zip",
            zip_of(&[("a.sh", RIGHT), ("../../.escaped", RIGHT)]),
        ),
        ("crowd.zip", crowd.finish().unwrap().into_inner()),
        ("cut.zip", zip_of(&[("a.sh", RIGHT)])[..40].to_vec()),
        ("direct/a.sh", RIGHT.into()),
        ("direct/..\\..\\escaped.sh", RIGHT.into()),
        ("empty.zip", zip_of::<&str, &str>(&[])),
        ("link.zip", zip_with_link()),
        ("nested.zip", nested),
        ("zeros.tgz", zeros),
    ]);
    let ran = dir.run(&format!("{GRADE} -v"), 2);
    insta::assert_snapshot!(reasons(&ran));
    let mut scores = ran.rows("scores", &["submission", "points"]);
    assert_eq!(scores.len(), 10);
    scores.retain(|row| !row.ends_with(" null"));
    assert_eq!(scores, ["ada 100.0"]);
    assert_eq!(dir.list(""), ["cases", "class.zip", "reports"]);
}

#[test]
fn a_download_that_cannot_be_read_is_an_error() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class.zip", "<html>Please log in</html>");
    dir.run(GRADE, 2)
        .says(&["cannot use class.zip", "neither a zip nor a tarball"]);
}

#[test]
fn blackboards_newest_attempt_counts_and_its_receipt_gives_the_name() {
    let ran = with_download(&[
        ("HW_1_a_love_attempt_2025-10-09-10-00-00_a.sh", WRONG),
        ("HW_1_a_love_attempt_2025-10-09-10-00-00_first.sh", WRONG),
        (
            "HW_1_a_love_attempt_2025-10-10-09-00-00.txt",
            "Name: Ada Lovelace (a_love)\n",
        ),
        ("HW_1_a_love_attempt_2025-10-10-09-00-00_a.sh", RIGHT),
        ("HW_1_bo_attempt_2025-10-10-09-00-00_a.sh", RIGHT),
        (
            "HW_1_cy_attempt_2025-10-10-09-00-00.txt",
            "Nom : Cy Roy (cy)\n",
        ),
    ])
    .run(&format!("{GRADE} -v"), 2);
    insta::assert_snapshot!(reasons(&ran));
    assert_eq!(
        ran.rows("submissions", &["name", "lms_id"]),
        ["Ada Lovelace a_love", "Cy Roy cy", "bo bo"]
    );
    assert_eq!(ran.rows("scores", &["points"]), ["100.0", "null", "100.0"]);
}

#[test]
fn brightspaces_folders_and_flat_names_give_names_and_ids() {
    let ran = with_download(&[
        ("17-900 - Ada Lovelace - Oct 10, 2025 1022 AM/a.sh", WRONG),
        ("17-900 - Ada Lovelace - Oct 10, 2025 130 PM/a.sh", RIGHT),
        ("18-900 - Bo Roy - Oct 9, 2025 930 PM - a.sh", RIGHT),
        ("index.html", ""),
    ])
    .run(GRADE, 0);
    assert_eq!(
        ran.rows("submissions", &["name", "lms_id"]),
        ["Ada Lovelace 17", "Bo Roy 18"]
    );
}

#[test]
fn gradescopes_export_takes_its_names_from_the_metadata() {
    let metadata = "---\nsubmission_5:\n  :submitters:\n  - :name: Ada Lovelace\n    :sid: 0017\n    \
                    :email: ada@example.edu\n  :created_at: 2025-10-10 10:22:01.000000000 Z\n\
                    submission_6:\n  :submitters:\n  - :name: Bo\n    :sid:\n  - :name: Cy\n    :sid: '19'\n";
    let ran = with_download(&[
        ("assignment_9_export/submission_5/a.sh", RIGHT),
        ("assignment_9_export/submission_6/a.sh", RIGHT),
        ("assignment_9_export/submission_metadata.yml", metadata),
    ])
    .run(GRADE, 0);
    assert_eq!(
        ran.rows("submissions", &["name", "lms_id"]),
        ["Ada Lovelace 0017", "Bo & Cy 19"]
    );
}

#[test]
fn canvass_late_anonymous_and_typed_work_is_marked() {
    let dir = with_download(&[
        ("LATE_anon_x7Kp2_905_a.sh", RIGHT),
        ("anon_Qq3ab_906_a.sh", RIGHT),
        ("roybo_LATE_18_link.html", ""),
    ]);
    let ran = dir
        .run(&format!("{GRADE} --format csv"), 2)
        .says(&["Late, with no points taken off (2)"]);
    assert_eq!(
        ran.rows("submissions", &["name", "late"]),
        ["anon_Qq3ab null", "anon_x7Kp2 true", "roybo true"]
    );
    assert_eq!(ran.rows("scores", &["points"]), ["100.0", "100.0", "null"]);
    assert!(
        dir.read("reports/grades.csv")
            .contains("anon_x7Kp2,1,1,100,,100,100,100,late\r\n")
    );
}

#[test]
fn a_finding_in_a_packed_program_can_be_reproduced() {
    let dir = with_download(&[("ada/echo.sh", WRONG), ("bo/echo.sh", WRONG)]);
    dir.write("cases/puzzle.toml", "name = 'echo'\nsolution = 'model.sh'");
    dir.write("cases/model.sh", RIGHT);
    let ran = dir.run("stress cases --submissions class.zip --seed 1", 1);
    let command = ran.rows("findings", &["reproduce"]).remove(1);
    let ran = dir.run(command.strip_prefix("tilejudge ").unwrap(), 1);
    assert_eq!(ran.results(&["submission", "verdict"]), ["bo wrong_answer"]);
}
