#![no_main]

tilejudge_fuzz::target!(boggle_games, shown as small_game);
