//! Each figure beside its baseline from the same run. `cargo bench -- NAME...` runs some of the
//! parts.

mod batch;
mod class;
mod interactive;
mod lines;
mod measure;
mod packages;
mod programs;
mod shapes;
mod solvers;
mod strengthen;
mod warm;

fn main() {
    let parts: [(&str, fn()); 19] = [
        ("batch", batch::against_cat),
        ("scale", batch::ten_times_as_many),
        ("search", solvers::worst_words),
        ("linear", solvers::many_words),
        ("generate", solvers::generating),
        ("warm", warm::class_against_bare_spawn),
        ("starts", warm::against_cold),
        ("contain", programs::against_bare_spawn),
        ("class", class::ten_times_as_large),
        ("resume", class::resuming),
        ("flood", programs::memory_under_flood),
        ("stress", programs::stress_rate),
        ("shrink", shapes::shrinking),
        ("strengthen", strengthen::catching),
        ("mutants", strengthen::against_other_tools),
        ("dialogue", interactive::against_bare_pipes),
        ("races", interactive::races),
        ("package", packages::against_verifyproblem),
        ("lines", lines::finding),
    ];
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    for (name, run) in parts
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|part| part == name))
    {
        println!("\n{name}");
        run();
    }
}
