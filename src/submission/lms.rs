//! The names that Canvas and Moodle give to what they download.

#[derive(Debug, PartialEq, Eq)]
pub struct Download<'a> {
    pub name: &'a str,
    pub id: &'a str,
    /// Canvas numbers uploads in order, so the highest is the latest.
    pub upload: Option<u64>,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `<name>[_LATE]_<userid>_<fileid>_<file>`
pub fn canvas(file_name: &str) -> Option<Download<'_>> {
    file_name.match_indices('_').find_map(|(end, _)| {
        let (name, mut rest) = (&file_name[..end], file_name[end + 1..].splitn(3, '_'));
        let (id, upload, _file) =
            (rest.next().filter(|id| is_number(id))?, rest.next().filter(|upload| is_number(upload))?, rest.next()?);
        let name = name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(name);
        (!name.is_empty()).then(|| Download { name, id, upload: upload.parse().ok() })
    })
}

/// `<Full Name>_<id>_assignsubmission_file`, then anything.
pub fn moodle(name: &str) -> Option<Download<'_>> {
    let (name, id) = name.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_number(id).then_some(Download { name, id, upload: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_both_systems_names_and_no_others() {
        assert_eq!(
            canvas("de_la_cruz_LATE_17_905_my_1_2_x-1.py"),
            Some(Download { name: "de_la_cruz", id: "17", upload: Some(905) })
        );
        assert_eq!(
            moodle("Zoë O_Neil_42_assignsubmission_file_"),
            Some(Download { name: "Zoë O_Neil", id: "42", upload: None })
        );
        assert_eq!((canvas("ada_2_boggle.py"), moodle("ada_boggle")), (None, None));
    }
}
