use tilejudge::internals::course::gradebook::{Assignment, Gradebook, GradebookError};
use tilejudge::internals::record::{
    Author, GradebookSummary, Lms, ProgramFile, PuzzleId, Run, RunKind, Score, Settings, Submission,
};

const BOGGLE: PuzzleId = PuzzleId::fixed("boggle");
const SCRABBLE: PuzzleId = PuzzleId::fixed("scrabble");

/// Each contestant is a name, an id, and the points out of 100 on Boggle and perhaps on Scrabble.
fn run(lms: Option<Lms>, class: &[(&str, &str, &[Option<f64>])]) -> Run {
    let mut run = Run::new(RunKind::Programs, Settings::default());
    for &(name, id, all_points) in class {
        let mut submission = Submission {
            name: name.into(),
            lms_id: lms.map(|_| id.to_owned()),
            lms,
            ..Submission::default()
        };
        for (puzzle, &points) in [BOGGLE, SCRABBLE].into_iter().zip(all_points) {
            submission
                .programs
                .push(ProgramFile::new(puzzle.clone(), String::new(), None));
            run.scores.push(Score {
                submission: name.into(),
                puzzle,
                points,
                max: Some(100.0),
                passed: 0,
                total: 0,
                groups: Vec::new(),
            });
        }
        run.submissions.push(submission);
    }
    run
}

fn fill_bytes(
    file: &[u8],
    run: &Run,
    choices: &[&str],
) -> Result<(Vec<u8>, GradebookSummary), GradebookError> {
    let mut puzzles: Vec<_> = run.scores.iter().map(|score| &score.puzzle).collect();
    puzzles.sort();
    puzzles.dedup();
    let choices: Vec<_> = choices.iter().map(|&choice| choice.to_owned()).collect();
    let assignment = Assignment {
        attempted: Some(puzzles.clone()),
        puzzles,
        choices: &choices,
    };
    let filled = Gradebook::read(file)?.form(&assignment)?.fill(run)?;
    Ok((filled.file, filled.summary))
}

/// Asserts that filling `file`, with nothing where it has `<…>`, puts just that there, and leaves out
/// what it has in `{…}`.
#[track_caller]
fn assert_fills(file: &str, run: &Run, choices: &[&str]) -> GradebookSummary {
    let without = |gone: [char; 2], marks: [char; 2]| {
        String::from_iter(file.split(gone).step_by(2)).replace(marks, "")
    };
    let blank = without(['<', '>'], ['{', '}']);
    let (filled, summary) = fill_bytes(blank.as_bytes(), run, choices).unwrap();
    let text = String::from_utf8(filled).unwrap();
    assert_eq!(text, without(['{', '}'], ['<', '>']));
    summary
}

#[track_caller]
fn assert_refuses(file: &str, words: &str) {
    let error = fill_bytes(file.as_bytes(), &ada(Lms::Moodle), &[]).err();
    let error = error.map(|error| error.to_string()).unwrap_or_default();
    assert!(error.contains(words), "{file}: {error}");
}

fn ada(lms: Lms) -> Run {
    run(Some(lms), &[("Ada", "17", &[Some(62.5)])])
}

#[test]
fn a_file_for_canvas_has_only_the_grades_however_the_export_is_written() {
    let files = [
        "Student,ID,Section,{Quiz (1),}Boggle (2){,Final Score}\r\n{,,,,Manual Posting,\r\n}    Points Possible,,,{5,}20.00{,(read only)}\r\n\"L, Ada\",17,,{3,}<12.5>{,0}\r\n",
        "Student;ID;Section;HW (2)\nPoints Possible;;;1.000,00\n{\nBo;16;;7\n}L, Ada;17;;<625\n>",
        "{sep=;\n}Student;ID;Section;{Notes;}HW (2)\nPoints Possible;;;{;}10,00\nAda;17.0;;{ill;}<6,25>\n",
        "Student,ID,Section,HW (2)\nPoints Possible,,,\"10,00\"\nAda,17,,<\"6,25\">\n",
        "\u{feff}LastName\tFirstName\tID\tSection\tHW{\r}<\n>Points Possible\t\t\t\t8{\r}<\n>L\tAda\t17<\t\t5\n>{\r}",
        "\"Student\",\"ID\",\"Section\",\"HW (2)\"\n\"Ada\",\"17\",\"a\nb\",\"<62.5%>\"\n",
    ];
    for file in files {
        assert_fills(file, &ada(Lms::Canvas), &[]);
    }
}

#[test]
fn a_worksheet_is_read_in_any_language() {
    let files = [
        "Identifier,Grade,Last modified (grade),Feedback comments\nParticipant 17,<62.5>,-,\n",
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in17;Ada;Abgegeben;<12,5>;20,00\n",
        "Identifier,Email,Grade,Maximum Grade\nParticipant 17,a@x.org,<12.5>,20\n",
        "Azonosító,Név,Kód,Pont,Maximális pont\nRésztvevő 17,Ada,7,<2.5>,4.00\nRésztvevő 18,Bo,8,1.00,4.00\n",
        "Kimlik,Not,En yüksek,Gönderim,Son değişiklik\nKatılımcı 17,<5>,8,\"3 Ekim 2025, 10:22\",-\n",
        "识别码,状态,得分,最高分\n参与者17,已提交,<62.5>,100.00\n参与者18,已提交,,100.00\n",
    ];
    for file in files {
        assert_fills(file, &ada(Lms::Moodle), &[]);
    }
}

#[test]
fn a_worksheet_is_read_after_a_teacher_has_edited_it() {
    let titles = "Identifier,Full name,Grade,Maximum Grade\n";
    let files = [
        format!("Homework 1,,,\nExported 2026,,,\n{titles}Participant 17,Ada,<12.5>,20\n"),
        format!("{titles}text,text,points,points\nParticipant 17,Ada,<12.5>,20\n"),
        format!("{titles}Participant 16,Bo,,\nParticipant 17,Ada,<12.5>,20\n"),
        format!("{titles}Participant 17,Ada,<12.5>,2.000E+01\nAverage 17,,,\n"),
        "Maximum grade,Bonus,Grade,Full name,Identifier\n20,2,<12.5>,Ada,Participant 17\n".to_owned(),
        "Azonosító,Pont,Max\nRésztvevő 16,3,20\nRésztvevő 17,<12.5>,20\n".to_owned(),
        "Identifier,Note,Grade,Bonus,Why,Maximum grade,Weight\nParticipant 17,,<12.5>,2,late,20,3\n".to_owned(),
        "ID,Note,Bewertung,Bonus,Bestwertung,Zuletzt geändert (Bewertung)\nTeilnehmer/in17,,<12.5>,2,20,-\n".to_owned(),
    ];
    for file in files {
        assert_fills(&file, &ada(Lms::Moodle), &[]);
    }
}

#[test]
fn a_worksheets_column_is_not_guessed() {
    let file = "Azonosító,Pont,Plusz,Max\nRésztvevő 16,3,1,20\nRésztvevő 17,<12.5>,,20\n";
    assert_refuses(&file.replace("<12.5>", ""), "one of \"Pont\", \"Plusz\"");
    assert_fills(file, &ada(Lms::Moodle), &["pont"]);
    assert_refuses(
        "Identifier,Grade,A,B,Last modified (grade)\nParticipant 17,,2,20,-\n",
        "unclear what the maximum",
    );
}

#[test]
fn drafts_and_locked_grades_are_told_in_other_languages() {
    let files = [
        "ID,Status,Bewertung,Bestwertung,Bewertung kann geändert werden\n\
         Teilnehmer/in17,Entwurf (nicht abgegeben) - 2 Tage zu spät,<5>,8,Nein\n",
        "Identificador,Estado,Avaliação,Nota máxima,A nota pode ser alterada.,Última atualização (avaliação)\n\
         Participante17,Trabalho em curso (não submetido),<5>,8,Não,-\n",
        "标识符,状态,成绩,最高分,允许更改成绩\n参与人17,草稿（未提交）,<5>,8,否\n",
    ];
    for file in files {
        let summary = assert_fills(file, &ada(Lms::Moodle), &[]);
        assert_eq!(summary.locked, ["participant 17"], "{file}");
        assert_eq!(summary.drafts.len(), 1, "{file}");
    }
}

#[test]
fn the_encoding_is_kept() {
    let text =
        |grade: &str| format!("Student,ID,Section,HW (2)\nPoints Possible,,,8\nZoë,17,,{grade}\n");
    let encodings: [&dyn Fn(String) -> Vec<u8>; 3] = [
        &|text| encoding_rs::WINDOWS_1252.encode(&text).0.into(),
        &|text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        &|text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let (filled, _) = fill_bytes(&encode(text("")), &ada(Lms::Canvas), &[]).unwrap();
        assert_eq!(filled, encode(text("5")));
    }
}

#[test]
fn columns_are_chosen_by_their_titles_or_by_the_flag() {
    let both = run(
        Some(Lms::Canvas),
        &[("Ada", "17", &[Some(50.0), Some(100.0)])],
    );
    let file = |titles: &str, cells: &str| {
        format!("Student,ID,Section,{titles}\nPoints Possible,,,10,20\nAda,17,,{cells}\n")
    };
    assert_fills(
        &file("HW 1: Boggle (1),Scrabble score (2)", "<5>,<20>"),
        &both,
        &[],
    );
    assert_fills(
        "Student,ID,Section,{Quiz (1),}Boggle and Scrabble (2)\nPoints Possible,,,{10,}20\nAda,17,,{,}<15>\n",
        &both,
        &[],
    );
    let first = |grade| {
        format!(
            "Student,ID,Section,HW 1 (1){{,HW 10 (2)}}\nPoints Possible,,,10{{,20}}\nAda,17,,<{grade}>{{,}}\n"
        )
    };
    assert!(!assert_fills(&first(7.5), &both, &["hw 1"]).lacks_grades());
    let summary = assert_fills(&first(5.0), &both, &["boggle=hw 1"]);
    assert!(summary.without_column == [SCRABBLE] && summary.lacks_grades());
    assert_fills(
        &file("A (1),B (2)", "<10>,<10>"),
        &both,
        &["boggle=2", "scrabble=A"],
    );
    for titles in [
        "A (1),B (2)",
        "Boggle (1),B (2)",
        "Boggle quiz (1),Boggle and Scrabble (2)",
    ] {
        let error = fill_bytes(file(titles, ",").as_bytes(), &both, &[])
            .err()
            .unwrap();
        assert!(error.to_string().contains("--gradebook-column"), "{titles}");
    }
}

#[test]
fn a_part_of_a_title_never_ends_inside_a_number() {
    let class = ada(Lms::Canvas);
    for (title, typed) in [("HW 10 (2)", "HW 1"), ("HW (123)", "HW 1"), ("A (23)", "2")] {
        let file = format!("Student,ID,Section,{title}\nAda,17,,\n");
        let error = fill_bytes(file.as_bytes(), &class, &[typed]).err();
        let is_refused = matches!(error, Some(GradebookError::NoSuchColumn(..)));
        assert!(is_refused, "{title}");
    }
    let file = "Student,ID,Section,{HW 10 (2),}HW 1: 2D maps (3)\nAda,17,,{,}<62.5%>\n";
    assert_fills(file, &class, &["hw 1"]);
    assert_fills(file, &class, &["map"]);
}

#[test]
fn a_teams_folder_fills_its_members_rows_and_not_that_of_its_number() {
    let class = run(
        Some(Lms::Moodle),
        &[
            ("Team A", "3", &[Some(50.0)]),
            ("Team Z", "4", &[Some(50.0)]),
        ],
    );
    let summary = assert_fills(
        "Identifier,Full name,Group,Grade,Maximum Grade\n\
         Participant 1,Ada,Team A,<5>,10\nParticipant 2,Bo,Team A,<5>,10\n\
         Participant 3,Cy,Team B,,10\nParticipant 4,Dev,Team B,,10\n",
        &class,
        &[],
    );
    assert_eq!(summary.not_listed, ["Team Z: its id, 4, is that of Dev"]);
}

#[test]
fn a_team_that_is_not_on_the_worksheet_gets_no_row_by_its_number_or_a_near_name() {
    let half: &[_] = &[Some(50.0)];
    let class = run(
        Some(Lms::Moodle),
        &[("Team Ada", "1", half), ("A1", "9", half)],
    );
    for file in [
        "Identifier,Full name,Status,Group,Grade,Maximum Grade\n\
         Participant 1,Ada Roy,,A:1,,10\nParticipant 2,Bo,,A/1,,10\n",
        "Identifier,Status,Group,Grade,Maximum Grade\nParticipant 1,,A-1,,10\n",
    ] {
        assert_eq!(assert_fills(file, &class, &[]).not_listed.len(), 2);
    }
}

#[test]
fn work_from_elsewhere_is_matched_by_login_or_name_but_never_on_a_guess() {
    let half: &[_] = &[Some(50.0)];
    let names = ["alove", "Roy-Bo", "Cy Lee", "dev", "Dev Rao", "team"];
    let mut class = run(None, &names.map(|name| (name, "", half)));
    class.submissions[5].authors = vec![Author {
        name: "E.".to_owned(),
        id: Some("s6".to_owned()),
        email: None,
    }];
    let summary = assert_fills(
        "Student,ID,SIS User ID,SIS Login ID,Section,HW (2)\nPoints Possible,,,,,10\n\
         Ada,1,,alove@example.edu,,<5>\n\"Roy, Bo\",2,,,,<5>\n{\"Lee, Cy\",3,,,,\n\"Lee, Cy\",4,,,,\n\
         \"Rao, Dev\",5,,dev,,\n}Eli,6,S6,,,<5>\n",
        &class,
        &[],
    );
    assert_eq!(
        summary.not_listed,
        [
            "Cy Lee: 2 rows fit it",
            "dev, Dev Rao: they all fit the row of Rao, Dev"
        ]
    );
}

#[test]
fn what_cannot_be_scaled_or_read_is_refused() {
    let files = [
        ("PK\x03\x04", "not a CSV"),
        ("Student,ID,Section,HW (2)\nAda,17,\"A", "never closed"),
        ("name,mark\nAda,\n", "neither a Canvas"),
        ("Student,ID,Section\nAda,17,\n", "no assignment"),
        (
            "Student,ID,Section,HW (2)\nPoints Possible,,,0\nAda,17,,\n",
            "cannot scale",
        ),
        (
            "Student,ID,Section,HW (2)\nPoints Possible,,,\"1,000\"\nAda,17,,\n",
            "cannot scale",
        ),
        (
            "Identifier,Grade,Top grade\nParticipant 17,,20۔00\n",
            "cannot scale",
        ),
        ("Name,ID,Section,HW\nAda,17,,\n", "neither a Canvas"),
        (
            "Student,ID,Section,Notes\nPoints Possible,,,\nAda,17,,ill\n",
            "no assignment",
        ),
        (
            "Login,Name,Quiz 1,Quiz 2\nstudent17,Ada,3,10\nstudent18,Bo,7,10\n",
            "neither a Canvas",
        ),
        (
            "ID,Name,Quiz,Quiz max,Seen\nStudent 17,Ada,3,10,-\n",
            "neither a Canvas",
        ),
        ("ID,Name,Score,Max\nCS1001,Ada,,10\n", "neither a Canvas"),
        (
            "First name,ID number,Group,Group work (Real),Last downloaded\nAda,student17,,-,1767000000\n",
            "Download grading worksheet",
        ),
        (
            "Identifier,Grade,Scale\nParticipant 17,,\"fail\npass\"\n",
            "on a scale (fail, pass)",
        ),
        (
            "ID,Bewertung,Bonus,Skala,Zuletzt geändert (Bewertung)\nTeilnehmer/in17,,2,100   200,-\n",
            "on a scale (100, 200)",
        ),
        (
            "Identifiant,Note,Barème,La note peut être modifiée\nParticipant 17,bien,mal   bien,Oui\n",
            "on a scale (mal, bien)",
        ),
    ];
    for (file, words) in files {
        assert_refuses(file, words);
    }
}

#[test]
fn a_name_that_any_folder_of_cases_may_have_picks_no_column() {
    let fits = |name: &str, title: &str| {
        let file = format!("Student,ID,Section,Essay (1),{title} (2)\nAda,17,,,\n");
        let puzzle: PuzzleId = name.parse().unwrap();
        let assignment = Assignment {
            puzzles: vec![&puzzle],
            attempted: Some(vec![&puzzle]),
            choices: &[],
        };
        Gradebook::read(file.as_bytes())
            .unwrap()
            .form(&assignment)
            .is_ok()
    };
    for (name, title) in [
        ("test", "Midterm Test"),
        ("exam", "Exam"),
        ("cases", "Use cases"),
        ("test-data", "Test data"),
        ("a", "Write a poem"),
        ("1", "Quiz 1"),
    ] {
        assert!(!fits(name, title), "{name}");
    }
    assert!(fits("hw3", "HW 3") && fits("prime-test", "Lab 2: Prime test"));
}

#[test]
fn a_canvas_group_is_told_even_if_it_is_named_after_its_members() {
    let half: &[_] = &[Some(50.0)];
    let names = [
        ("adaoneandbotwo", "1", half),
        ("leecy (3)", "3", half),
        ("leecy (4)", "4", half),
    ];
    let summary = assert_fills(
        "Student,ID,Section,HW (2)\nPoints Possible,,,10\n\"One, Ada\",1,,<5>\n{\"Two, Bo\",2,,\n}\
         \"Lee, Cy\",3,,<5>\nCy Lee,4,,<5>\n",
        &run(Some(Lms::Canvas), &names),
        &[],
    );
    assert_eq!(summary.groups, ["adaoneandbotwo: in the row of One, Ada"]);
    assert_eq!(summary.maybe_in_a_group, ["Two, Bo"]);
}
