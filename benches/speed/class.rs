//! From a download to a gradebook, for a class and for one ten times as large; and resuming.

use crate::measure::{
    JOBS, SYSTEM_PATH, command, expect_exit, in_repository, peak_mebibytes, report, side_by_side,
    time, write_cases,
};
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use tilejudge::Puzzle;

const CASES: usize = 10;

fn zip_of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each student has a zip with leftovers, and a wrong program of their own. It is in Bash and fails
/// every case, so that tilejudge's own work is as large a share as it can be.
fn write_class(folder: &Path, size: usize) {
    let mut export = "Student,ID,Section,Homework (1)\nPoints Possible,,,20\n".to_owned();
    let mut uploads = Vec::new();
    for id in 1..=size {
        export += &format!("Student {id},{id},,\n");
        let program = format!("{}echo Total {id}\n", "# a line of comment\n".repeat(200));
        let leftovers = (0..100).map(|file| (format!("hw/target/{file}.o"), vec![0; 1000]));
        let project = zip_of(leftovers.chain([("hw/scrabble.sh".to_owned(), program.into())]));
        uploads.push((format!("student{id}_{id}_{}_hw.zip", 9000 + id), project));
    }
    fs::write(folder.join(format!("{size}.csv")), export).unwrap();
    fs::write(folder.join(format!("{size}.zip")), zip_of(uploads)).unwrap();
}

pub fn ten_times_as_large() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_cases(folder, &[Puzzle::Scrabble], CASES);
    let grade = |size: usize| {
        let words = format!(
            "grade scrabble --submissions {size}.zip --gradebook {size}.csv --out out-{size} --jobs {JOBS}"
        );
        let mut command = command(folder, env!("CARGO_BIN_EXE_tilejudge"), &words);
        command.env("TILEJUDGE_CACHE", folder.join("cache"));
        command
    };
    [50, 500]
        .into_iter()
        .for_each(|size| write_class(folder, size));
    let [small, large] = side_by_side(
        3,
        [&|| expect_exit(&mut grade(50), 1), &|| {
            expect_exit(&mut grade(500), 1)
        }],
    );
    report("500 submissions", large, "50", small);
    let [small, large] = [50, 500].map(|size| peak_mebibytes(&mut grade(size)));
    println!(
        "  peak memory: {large} MiB, {:.1}× that for 50 ({small} MiB)",
        large as f64 / small as f64
    );
}

/// The faulty test programs in Python and C, over and over, on the shipped cases.
pub fn resuming() {
    const PROGRAMS: usize = 200;
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let of_kind = |extension| {
        let pattern = in_repository(&format!("tests/programs/faulty/*/*.{extension}"));
        glob::glob(pattern.to_str().unwrap()).unwrap().flatten()
    };
    let faulty: Vec<_> = ["py", "c"].into_iter().flat_map(of_kind).collect();
    for (number, file) in faulty.iter().cycle().take(PROGRAMS).enumerate() {
        let own = folder.join(format!("class/n{number}"));
        let puzzle = file.parent().unwrap().file_name().unwrap();
        fs::create_dir_all(&own).unwrap();
        let copy = own.join(puzzle).with_extension(file.extension().unwrap());
        fs::copy(file, copy).unwrap();
    }
    let grade = |flags: &str| {
        let words = format!("grade --submissions class --jobs {JOBS} {flags}");
        let mut command = command(folder, env!("CARGO_BIN_EXE_tilejudge"), &words);
        command.env("TILEJUDGE_CACHE", folder.join("cache"));
        expect_exit(
            command.env("PATH", SYSTEM_PATH).arg(in_repository("cases")),
            1,
        );
    };
    let first = time(|| grade(""));
    let [again] = side_by_side(3, [&|| grade("--resume")]);
    report("200 faulty programs, resumed", again, "grading them", first);
}
