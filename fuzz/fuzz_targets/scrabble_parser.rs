#![no_main]

tilejudge_fuzz::target!(scrabble_parser, shown as text);
