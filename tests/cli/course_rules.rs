//! A course's own rules, and the settings that hold for a whole lab.
