#![no_main]

tilejudge_fuzz::target!(manifest_parser, shown as text);
