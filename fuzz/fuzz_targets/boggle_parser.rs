#![no_main]

tilejudge_fuzz::target!(boggle_parser, shown as text);
