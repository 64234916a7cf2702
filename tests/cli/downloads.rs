//! The downloads of Canvas, Moodle and the others, as their own code names them.
