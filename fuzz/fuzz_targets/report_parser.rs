#![no_main]

tilejudge_fuzz::target!(report_parser, shown as text);
