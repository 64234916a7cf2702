//! The rooms, called directly. These tests lie outside `src`, so that the crate is compiled once.

mod base;
mod build;
mod commands;
mod course;
mod games;
mod layering;
mod puzzle;
mod record;
mod report;
mod sandbox;
mod search;
