mod judge;
#[cfg(target_os = "linux")]
mod launchers;
mod trust;
