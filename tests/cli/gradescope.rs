//! Gradescope's `results.json`, and the recipe that writes it.
