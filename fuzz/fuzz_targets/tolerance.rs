#![no_main]

tilejudge_fuzz::target!(tolerance, shown as text);
