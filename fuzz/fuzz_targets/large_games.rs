#![no_main]

tilejudge_fuzz::target!(large_games, shown as any_game);
