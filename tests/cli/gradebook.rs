//! From a system's download to the files that go back into it.

use crate::support::{TestDir, gzipped, needs, tar_of, zip_of};
use std::io::Read;

/// How each hidden case's name and input start, and how its answer does.
const SECRETS: [&str; 2] = ["7310000", "1462000"];
const COPY: &str = "cat";
pub const DOUBLE: &str = "read x; echo $((2 * x))";
/// It passes the sample, and one of the three hidden cases.
pub const SHAKY_DOUBLE: &str = "read x; echo saw $x >&2; echo $((x % 2 ? 2 * x : x))";
const C_MAIN: &str = "#include \"io.h\"\nint main(void) { printf(\"%d\\n\", 2 * get()); }";
const C_HEADER: &str = "#include <stdio.h>\nint get(void);";
const C_HELPER: &str = "#include \"io.h\"\nint get(void) { int x; scanf(\"%d\", &x); return x; }";

/// `copy` is worth 20 points. `double` is worth 20 for its sample, and 60 for three hidden cases.
pub fn course() -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "cases/copy/puzzle.toml",
        "groups.all = { points = 20, cases = '*' }",
    );
    dir.case("cases/copy/1", "5\n", "5\n");
    dir.write(
        "cases/double/puzzle.toml",
        "groups.sample.points = 20\ngroups.exam = { points = 60, hidden = true }",
    );
    dir.case("cases/double/sample/1", "1\n", "2\n");
    for number in [73_100_001, 73_100_002, 73_100_004] {
        dir.case(
            &format!("cases/double/exam/{number}"),
            format!("{number}\n"),
            format!("{}\n", 2 * number),
        );
    }
    dir
}

#[track_caller]
fn assert_keeps_the_secret(name: &str, text: &str) {
    for secret in SECRETS {
        assert!(!text.contains(secret), "{name}:\n{text}");
    }
}

/// Searches every contestant-facing file, and returns the names in `feedback.zip`.
#[track_caller]
fn uploads(dir: &TestDir) -> Vec<String> {
    assert!(dir.read("reports/report.html").contains("73100002"));
    for page in dir.list("reports/feedback") {
        assert_keeps_the_secret(&page, &dir.read(&format!("reports/feedback/{page}")));
    }
    let file = std::fs::File::open(dir.path("reports/feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let (mut entry, mut page) = (zip.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut page).unwrap();
        names.push(entry.name().unwrap().into_owned());
        assert!(page.contains("Feedback for"));
        assert_keeps_the_secret(&names[index], &page);
    }
    names.sort();
    names
}

#[test]
fn a_canvas_download_fills_the_export() {
    needs!("python3");
    let dir = course();
    let project = zip_of(&[
        (
            "hw\\src\\Double.py",
            "from util import get\nprint(2 * get())",
        ),
        ("hw\\src\\util.py", "def get(): return int(input())"),
        ("hw\\tests\\test_double.py", "assert False"),
        ("hw\\copy.sh.txt", COPY),
        ("__MACOSX/hw/._copy.sh", "\0"),
    ]);
    let files: [(_, Vec<u8>); 12] = [
        ("lovelaceada_11_901_Homework 3-1.zip", project),
        ("roybo_LATE_12_902_dobule.sh", SHAKY_DOUBLE.into()),
        ("roybo_LATE_12_903_copy-1.sh", COPY.into()),
        ("leecy_13_904_double.c", C_MAIN.into()),
        ("leecy_13_905_io-1.h", C_HEADER.into()),
        ("leecy_13_906_io-2.c", C_HELPER.into()),
        (
            "raodev_14_907_hw.zip",
            zip_of(&[
                ("double_a.sh", DOUBLE),
                ("double_b.sh", SHAKY_DOUBLE),
                ("copy.sh", COPY),
            ]),
        ),
        ("kimeli_15_908_hw.zip", zip_of(&[("../copy.sh", COPY)])),
        ("orrfay_16_909_double.c", "int main( {".into()),
        ("nggus_17_text.html", "<p>I was ill</p>".into()),
        ("itoivy_19_910_copy.sh", COPY.into()),
        ("dropped_99_911_copy.sh", COPY.into()),
    ];
    dir.write("submissions.zip", zip_of(&files));
    dir.write(
        "export.csv",
        "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 3 (8),Current Score\r\n\
         ,,,,,,Manual Posting,\r\n    Points Possible,,,,,10.00,25.00,(read only)\r\n\
         \"Lovelace, Ada\",11,007,ada,\"A, B\",9.50,,95.00\r\n\"Roy, Bo\",12,008,bo,A,,3.00,\r\n\
         \"Lee, Cy\",13,009,cy,A,EX,,\r\n\"Rao, Dev\",14,010,dev,A,1.00,,\r\n\
         \"Kim, Eli\",15,011,eli,A,,7.00,\r\n\"Orr, Fay\",16,012,fay,A,,,\r\n\
         \"Ng, Gus\",17,013,gus,A,,,\r\n\"Ma, Hal\",18,014,hal,A,,,\r\n\"Ito, Ivy\",19,015,ivy,A,,EX,\r\n",
    );
    // A quarter of 20 + 80, of 20 + 20 + 20, of 0 + 80, and of 0.
    let filled = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (8)\r\n    \
                  Points Possible,,,,,25.00\r\n\"Lovelace, Ada\",11,007,ada,\"A, B\",25\r\n\
                  \"Roy, Bo\",12,008,bo,A,15\r\n\"Lee, Cy\",13,009,cy,A,20\r\n\"Orr, Fay\",16,012,fay,A,0\r\n";
    let line = "grade cases --submissions submissions.zip --gradebook export.csv";
    dir.run(line, 2)
        .says(&["pass --gradebook-column with one of \"Quiz (7)\", \"Homework 3 (8)\""]);
    assert!(!dir.path("reports/journal.jsonl").exists());

    let ran = dir
        .run(&format!("{line} --gradebook-column 'homework 3'"), 2)
        .says(&["Roy, Bo: 3.00 → 15"]);
    assert_eq!(dir.read("reports/gradebook.csv"), filled);
    let lists = ["no_work", "not_graded", "not_listed", "excused"]
        .map(|list| ran.report["gradebook"][list].to_string());
    assert_eq!(
        lists,
        [
            r#"["Ma, Hal"]"#,
            r#"["Rao, Dev","Kim, Eli","Ng, Gus"]"#,
            r#"["dropped: no row has the id 99"]"#,
            r#"["Ito, Ivy"]"#,
        ]
    );
    let names = uploads(&dir);
    assert!(
        names.len() == 8 && names.contains(&"roybo_12_902_feedback.html".to_owned()),
        "{names:?}"
    );

    dir.run(
        "grade cases --submissions submissions.zip --only 11 --format json",
        0,
    );
    assert_eq!(
        dir.list("reports"),
        [
            ".lock",
            ".written.json",
            "journal.jsonl",
            "previous",
            "report.json"
        ]
    );
    dir.run(
        "report reports/previous/0001-grade --gradebook export.csv --gradebook-column 8",
        2,
    );
    assert_eq!(dir.read("reports/gradebook.csv"), filled);
}

#[test]
fn a_moodle_download_fills_a_german_worksheet_that_excel_has_saved() {
    let dir = course();
    let tarball = tar_of(&[
        ("hw/double/main.c", C_MAIN),
        ("hw/lib/io.h", C_HEADER),
        ("hw/lib/io.c", C_HELPER),
        ("hw/copy/run.sh", COPY),
    ]);
    let files: [(_, Vec<u8>); 6] = [
        (
            "Zoë Müller_21_assignsubmission_file/Abgabe.tar.gz",
            gzipped(&tarball[..]),
        ),
        (
            "Bo Roy_22_assignsubmission_file_/Double.sh",
            SHAKY_DOUBLE.into(),
        ),
        (
            "Bo Roy_22_assignsubmission_onlinetext_/onlinetext.html",
            "Hallo".into(),
        ),
        ("Bo Roy_22_assignsubmission_file_/Copy.sh", "echo 6".into()),
        ("Bo Roy_23_assignsubmission_file_copy.sh", COPY.into()),
        (
            "Cy Lee_24_assignsubmission_file/double.hs",
            "main = pure ()".into(),
        ),
    ];
    dir.write("submissions.zip", zip_of(&files));
    let worksheet = |[zoe, bo, other_bo]: [&str; 3]| {
        let text = format!(
            "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung);Feedback als Kommentar\r\n\
             Teilnehmer/in21;Zoë Müller;Abgegeben;{zoe};12,00;-;\"Schön;\nweiter so\"\r\n\
             Teilnehmer/in22;Bo Roy;Abgegeben;{bo};12,00;-;\r\nTeilnehmer/in23;Bo Roy;Abgegeben;{other_bo};12,00;-;\r\n\
             Teilnehmer/in24;Cy Lee;Abgegeben;;12,00;-;\r\nTeilnehmer/in25;Dev Rao;Keine Abgabe;;12,00;-;\r\n"
        );
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
    };
    dir.write("export.csv", worksheet([""; 3]));
    dir.run(
        "grade cases --submissions submissions.zip --gradebook export.csv",
        2,
    )
    .says(&[
        "no work, and left as it was (1)\n  Dev Rao",
        "not graded, and left as it was (1)\n  Cy Lee",
    ]);
    // 12 hundredths of 20 + 80, of 0 + 20 + 20, and of 20 + 0.
    assert_eq!(
        std::fs::read(dir.path("reports/gradebook.csv")).unwrap(),
        worksheet(["12", "4,8", "2,4"])
    );
    assert_eq!(
        uploads(&dir)[3],
        "Zoë Müller_21_assignsubmission_file_feedback.html"
    );
}

#[test]
fn a_total_that_lacks_a_broken_puzzle_is_entered_by_neither_grade_nor_report() {
    let dir = course();
    dir.write("cases/double/puzzle.toml", "points = ");
    dir.write("class/ada/copy.sh", COPY);
    dir.write("class/ada/double.sh", DOUBLE);
    let heading = "Student,ID,SIS User ID,SIS Login ID,Section,HW (8)\nPoints Possible,,,,,25\n";
    dir.write("export.csv", format!("{heading}Ada,11,007,ada,A,\n"));
    for command in ["grade --submissions class", "report reports"] {
        let ran = dir.run(&format!("{command} --gradebook export.csv"), 2);
        assert_eq!(ran.report["gradebook"]["not_graded"][0], "Ada", "{command}");
    }
}
