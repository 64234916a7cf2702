//! Packages as a `.zip` or a `.kpp`.

use crate::support::{TestDir, zip_of};
use std::io::Write;

const FILES: [(&str, &str); 7] = [
    ("problem.yaml", "limits: {time_limit: 1}"),
    ("data/sample/1.in", "1\n"),
    ("data/sample/1.ans", "1\n"),
    ("data/secret/2.in", "2\n"),
    ("data/secret/2.ans", "2\n"),
    ("input_validators/valid.sh", "read word && exit 42"),
    ("submissions/accepted/cat.sh", "cat"),
];

/// The package with `top` before each name, and with `more` files.
fn zipped(top: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let named = |&(name, text)| (format!("{top}{name}"), text);
    zip_of(&Vec::from_iter(FILES.iter().chain(more).map(named)))
}

#[test]
fn it_is_graded_as_its_folder_is_and_leaves_nothing_behind() {
    for (name, top) in [("echo.zip", ""), ("echo (1).KPP", "echo/")] {
        let dir = TestDir::new();
        dir.write(name, zipped(top, &[]));
        dir.write("puzzle.toml", "points = 8");
        dir.write("ada.sh", "tr 2 3");
        std::fs::create_dir(dir.path("tmp")).unwrap();
        dir.run(&format!("check '{name}' --strict"), 0)
            .says(&["echo: 1 of 1"]);
        let mut grade = dir.command(&format!("grade '{name}' --submissions ada.sh"));
        let ran = dir.finish(grade.env("TMPDIR", dir.path("tmp"))).exits(1);
        assert_eq!(
            ran.results(&["puzzle", "case"]),
            ["echo data/sample/1", "echo data/secret/2"]
        );
        assert_eq!(ran.rows("scores", &["points", "max"]), ["4.0 8.0"]);
        assert_eq!(ran.report["hidden_cases"][0], "data/secret/2");
        assert!(dir.list("tmp").is_empty());

        let ran = dir.run(
            &format!("stress '{name}' --submissions ada.sh --runs 4 --seed 1"),
            1,
        );
        let command = ran.rows("findings", &["reproduce"]).remove(0);
        dir.run(
            &format!("{} --out again", &command["tilejudge ".len()..]),
            1,
        );
        for words in ["check --strengthen", "bless", "generate"] {
            dir.run(&format!("{words} '{name}'"), 2)
                .says(&[name, "nothing can be added"]);
        }
    }
}

#[test]
fn a_folder_of_them_is_a_contest_whose_results_can_be_resumed() {
    let dir = TestDir::new();
    dir.write("contest/echo.zip", zipped("", &[]));
    dir.write("contest/mirror.kpp", zipped("mirror/", &[]));
    dir.write("contest/statements.zip", zip_of(&[("echo.pdf", "")]));
    dir.write("class/ada/echo.sh", "cat");
    dir.write("class/ada/mirror.sh", "cat");
    let ran = dir.run("grade contest --submissions class", 0);
    assert_eq!(
        ran.results(&["case"])[2],
        "contest/mirror.kpp/data/sample/1"
    );
    dir.run("grade contest --submissions class --resume", 0)
        .says(&["Reused 4"]);

    // Beside cases, a zip may well be a copy of those.
    FILES
        .iter()
        .for_each(|(name, text)| dir.write(&format!("contest/echo/{name}"), text));
    dir.run("check contest", 0).says(&["2 cases"]);
}

#[test]
fn a_fault_in_one_is_named_by_its_place_in_the_archive() {
    let link_to = |target: &str| {
        let mut zip = zip::ZipWriter::new_append(std::io::Cursor::new(zipped("", &[]))).unwrap();
        let options = zip::write::SimpleFileOptions::default();
        zip.add_symlink("data/secret/3.in", target, options)
            .unwrap();
        zip.start_file("data/secret/3.ans", options).unwrap();
        zip.write_all(b"1\n").unwrap();
        zip.finish().unwrap().into_inner()
    };
    let dir = TestDir::new();
    dir.write("outside.in", "1\n");
    dir.write("a.zip", link_to("../sample/1.in"));
    dir.run("check a.zip", 0).says(&["3 cases"]);
    dir.write("...zip", zipped("", &[]));
    dir.run("check ...zip", 0).says(&["puzzle: 1 of 1"]);
    for (bytes, words) in [
        (
            zipped("", &[("data/testdata.yaml", "range: 5")]),
            "a.zip/data/testdata.yaml:1:1",
        ),
        (
            zipped("", &[("../escaped", "")]),
            "a.zip: \"escaped\" leads out",
        ),
        (
            link_to(dir.path("outside.in").to_str().unwrap()),
            "\"data/secret/3.in\" leads out",
        ),
        (
            zipped("", &[])[..200].to_vec(),
            "a.zip: it cannot be unpacked",
        ),
        (
            zip_of(&[("1.in", "1"), ("1.out", "1")]),
            "unpack it, and name its folder",
        ),
        (zip_of(&[("problem.xml", "")]), "a Polygon package"),
    ] {
        dir.write("a.zip", bytes);
        dir.run("check a.zip", 2).says(&[words]);
    }
}
