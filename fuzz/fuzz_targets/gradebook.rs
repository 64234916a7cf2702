#![no_main]

tilejudge_fuzz::target!(gradebook, shown as text);
