#![no_main]

tilejudge_fuzz::target!(compare, shown as text);
