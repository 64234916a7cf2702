#![no_main]

tilejudge_fuzz::target!(worst_search, shown as board_and_word);
