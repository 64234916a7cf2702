use std::path::Path;
use tilejudge::internals::base::text::*;

#[test]
fn a_file_cut_inside_a_character_is_refused_at_that_place() {
    let error = decode(b"\xff\xfeA\0\n\0B\0C").unwrap_err();
    assert_eq!(
        (error.code(), error.line(), error.column()),
        ("damaged-encoding", 2, 2)
    );
}

#[test]
fn bytes_that_are_not_utf8_are_read_as_windows_1252() {
    let decoded = decode(b"Zo\xeb\r").unwrap();
    assert_eq!(decoded.text, "Zoë\n");
    let warning = decoded.warning(|| "a.in".to_owned()).unwrap();
    assert_eq!(warning, "a.in is not UTF-8, so it is read as Windows-1252");
}

#[test]
fn names_file_line_column_the_line_itself_and_the_fix() {
    let line = Lines::new("one\ntwo é x\n").unwrap().last().unwrap();
    let word = line.words().last().unwrap();
    let text = word.refuse("odd", "an x", "drop it").render("a.in");
    assert_eq!(
        text,
        "error[odd]: an x\n --> a.in:2:7\n  |\n2 | two é x\n  |       ^\n  |\n  = help: drop it"
    );
}

#[test]
fn a_long_line_is_cut_around_the_fault_and_keeps_its_column() {
    let source = format!("{}\x1b{}", "a".repeat(9000), "b".repeat(9000));
    let text = Lines::new(&source).err().unwrap().render("a.in");
    assert!(
        text.contains("a.in:1:9001") && text.contains("a\\x1bb") && text.len() < 500,
        "{text}"
    );
}

#[test]
fn a_name_is_split_at_capitals_and_at_what_is_not_a_letter() {
    let table = [
        ("AddThem", "add-them"),
        (" add_THEM!", "add-them"),
        ("ABitOfRiverII", "a-bit-of-river-ii"),
        ("Pirate’s Café 2", "pirates-cafe-2"),
        ("Cafe\u{301}", "cafe"),
        ("数独", "数独"),
        ("?!", ""),
    ];
    for (name, words) in table {
        assert_eq!(words_of(name).join("-"), words);
    }
}

#[test]
fn control_codes_and_invalid_bytes_become_text() {
    assert_eq!(
        visible(b"\x1b[2J\xff\t\r\n\xc2\x9b\xef\xbf\xbf\xc2\xa0"),
        "\\x1b[2J\\xff\\t\\r\n\\u{9b}\\u{ffff}\\u{a0}"
    );
    assert_eq!(printable_line("علی\u{200c}رضا"), "علی\u{200c}رضا");
    assert_eq!(printable_line("a\u{200c}da"), "a\\u{200c}da");
    assert_eq!(printable_line("Zoë\n\u{202e}"), "Zoë\\n\\u{202e}");
}

#[test]
fn a_long_stream_keeps_whole_lines_of_both_ends() {
    let stream = format!("first\n{}last", "between\n".repeat(1000));
    assert_eq!(
        both_ends(stream.as_bytes(), 10, 15),
        "first\n[…]\nbetween\nlast"
    );
    assert_eq!(both_ends(b"first\nlast", 5, 5), "first\nlast");
}

#[test]
fn only_a_real_tab_becomes_spaces() {
    let tidy = tool_output(
        b"\tat /build/1/main.c C:\\temp\xff\n",
        Some(Path::new("/build/1")),
    );
    assert_eq!(tidy, b"    at main.c C:\\temp\xff");
}

#[test]
fn an_excerpt_is_cut_between_characters() {
    assert_eq!(excerpt("éééééééééé".as_bytes(), 2), "éé…");
}
