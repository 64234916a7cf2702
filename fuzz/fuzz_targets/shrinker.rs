#![no_main]

tilejudge_fuzz::target!(shrinker, shown as text);
