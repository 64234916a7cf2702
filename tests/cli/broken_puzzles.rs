//! A puzzle that is known to be broken gives an error, and no grade.

use crate::support::TestDir;

#[test]
fn a_case_file_that_is_not_plain_text_is_a_case_error_that_names_the_cause() {
    let table: [(&[u8], &str); 7] = [
        (b"3\0\n\0", "UTF-16 without"),
        (b"\xff\xfe\0\x003\0\0\0", "NUL bytes"),
        (b"\xef\xbb\xbf\xef\xbb\xbf3\n", "second byte order mark"),
        (b"3\n\xef\xbb\xbf3\n", "second byte order mark"),
        ("ï»¿3\n".as_bytes(), "second byte order mark"),
        (b"3\r\n\x1a", "Ctrl-Z"),
        (b"{\\rtf1\\ansi 3}", "RTF"),
    ];
    let dir = TestDir::new();
    dir.case("cases/marked", b"\xff\xfe3\0", b"\xef\xbb\xbf3");
    for (bytes, cause) in table {
        dir.case("cases/in", bytes, "3\n");
        dir.case("cases/out", "3\n", bytes);
        let ran = dir.run("grade cases --cmd cat", 2);
        assert_eq!(
            ran.results(&["verdict"]),
            ["case_error", "accepted", "case_error"]
        );
        ran.says(&[cause, "cases/in.in:", "cases/out.out:"]);
        dir.run("check cases", 2).says(&[cause, "2 broken"]);
    }
}
