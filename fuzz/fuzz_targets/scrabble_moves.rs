#![no_main]

tilejudge_fuzz::target!(scrabble_moves, shown as any_move);
