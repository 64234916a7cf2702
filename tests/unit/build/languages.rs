//! The user's changes to the table of languages.

use tilejudge::internals::program::Languages;

fn changed(table: &str) -> Result<Languages, String> {
    Languages::new(table.parse().unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_table_with_a_built_in_name_changes_only_its_keys() {
    let languages = changed("lua = { extensions = ['l'], run = ['x'], faster = ['-O'] }").unwrap();
    let lua = languages.get("lua");
    assert!(lua.run == ["x"] && lua.empty_program.is_some());
    assert_eq!(languages.for_file("a.l"), Some("lua"));
}

#[test]
fn a_shortcut_goes_with_the_command_that_it_was_made_for() {
    let languages = changed("java.run = ['x']").unwrap();
    let java = languages.get("java");
    assert!(java.warm.is_none() && java.precompiled.is_some());
}

#[test]
fn a_bad_table_is_refused_with_its_name() {
    for (table, reason) in [
        ("a = 1", "it must be a table"),
        ("a.like = 'b'", "`like` names no language"),
        (
            "a.like = 'b'\nb.like = 'a'",
            "`like` leads round in a circle",
        ),
        ("a.run = ['x']", "it needs `extensions` and `run`"),
        ("a = { like = 'c', compile = [[]] }", "a command is empty"),
    ] {
        assert_eq!(
            changed(table).err().unwrap(),
            format!("language `a`: {reason}")
        );
    }
}
