//! Input validators in the Checktestdata language, which `pyctd` turns into Python.

use super::NoProgram;
use crate::base::files::NamedFile;
use std::io;
use std::process::{Command, Stdio};

/// The language has no arguments, and the program would take one for a file to read.
const PRELUDE: &[u8] = b"import sys; del sys.argv[1:]\n";

/// A program that exits with 42 for an input that fits `grammar`. Here `pyctd` only translates;
/// what it writes is run contained.
pub fn to_python(grammar: &[u8]) -> Result<NamedFile, NoProgram> {
    let pyctd = which::which("pyctd").map_err(|_| NoProgram::NoPyctd)?;
    let convert = || {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("main.ctd"), grammar)?;
        let mut command = Command::new(pyctd);
        command.args(["main.ctd", "--convert", "main.py"]);
        let output = command.current_dir(&folder).stdin(Stdio::null()).output()?;
        if !output.status.success() {
            return Err(io::Error::other(
                String::from_utf8_lossy(&output.stderr).trim(),
            ));
        }
        std::fs::read(folder.path().join("main.py"))
    };
    let code = convert().map_err(NoProgram::BadGrammar)?;
    Ok(NamedFile::new("main.py", [PRELUDE, &code].concat()))
}
