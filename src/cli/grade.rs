//! `tilejudge grade`

use super::console::Bar;
use super::options::{Origin, OutputArgs, ProgramArgs, any_subject, read_report};
use crate::games::Subject;
use crate::grade::{Exam, conclude, grade_programs, grade_reference};
use crate::record::{Shard, Status};
use std::path::PathBuf;

/// Grade the built-in solvers, a class or a command on folders of cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilejudge grade cases/
  tilejudge grade cases/ --submissions class/ --format html,csv
  tilejudge grade tests/ --puzzle none --cmd 'python3 solve.py'")]
pub struct Args {
    /// Folders of cases, or single case files
    #[arg(default_value = "cases")]
    cases: Vec<PathBuf>,
    /// The puzzle, or none for any other stdin/stdout puzzle [default: from each path, else from the content]
    #[arg(long, value_parser = any_subject(), ignore_case = true)]
    puzzle: Option<Subject>,
    /// An earlier report.json. Only failures that it does not have give exit code 1
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
    /// Do part K of N of the work; `tilejudge report` merges the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Keep the results in --out whose program, case and settings have not changed
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let has_program = args.programs.has_program();
    anyhow::ensure!(
        has_program || args.puzzle != Some(Subject::Other),
        "--puzzle none has no built-in solver; pass --submissions or --cmd"
    );
    let (settings, languages) = args.programs.settle(args.puzzle)?;
    let baseline = args.baseline.as_deref().map(read_report).transpose()?;
    let mut out = args.output.claim()?;
    out.note_cases(&args.cases);
    let cases = crate::cases::discover(&args.cases)?;
    crate::interrupt::listen()?;
    if !has_program {
        let run = grade_reference(&cases, settings, args.shard, &Bar::new())?;
        std::mem::forget(cases);
        return args.output.publish(&out, run, baseline, Origin::NewRun);
    }

    let exam = Exam::load(&cases, settings.clone(), &Bar::new())?;
    let roster = args.programs.roster(&languages, &exam.wanted())?;
    let private = [
        args.cases.clone(),
        crate::cases::places(&cases),
        vec![out.path().to_owned()],
    ]
    .concat();
    let (judge, containment) = args.programs.judge(&settings, languages, private)?;
    let journal = out.open_journal(args.resume, containment.enabled)?;
    let mut run = grade_programs(&exam, &roster, &judge, args.shard, &journal, &Bar::new());
    drop(judge);
    journal.close()?;
    run.sandbox = Some(containment);
    // A diagnosis needs all of a program's results, so shards leave it to the merge.
    if run.shard.is_none() {
        conclude(&mut run);
    }
    args.output.publish(&out, run, baseline, Origin::NewRun)
}
