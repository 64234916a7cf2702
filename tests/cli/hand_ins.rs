//! A program is built and run as in its author's own folder.
