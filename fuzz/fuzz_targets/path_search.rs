#![no_main]

tilejudge_fuzz::target!(path_search, shown as board_and_word);
