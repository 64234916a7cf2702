//! The mistakes that the naive Boggle solver can make, under the rule that each breaks.

use crate::games::switches::{End, Integer, catalogue};

/// How many rows a step goes down, and how many columns to the right.
pub type Step = (i32, i32);

/// A word's length, where 8 stands for all longer ones too, and its points.
type PointsEntry = (usize, i64);

#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Left,
    Bottom,
    Right,
}

/// The edges that a wrong bound leaves out.
const EDGES: [&[Edge]; 6] = [
    &[Edge::Top],
    &[Edge::Left],
    &[Edge::Bottom],
    &[Edge::Right],
    &[Edge::Top, Edge::Left],
    &[Edge::Bottom, Edge::Right],
];

catalogue! {
    Substance DIE_ONCE "die-once"
    "A die is used at most once in a word." {
        DIE_REUSED "die-reused" enum Reuse { LaterInThePath, AlsoAsItsOwnNeighbour }
            => "a die is used twice in one word",
            "Mark a die as used before you go on from it, and skip marked dice.";
        ONLY_PREVIOUS_DIE_BLOCKED "only-previous-die-blocked"
            => "only the die just left is barred, so a word can loop back",
            "Remember every die of the path, not only the last one.";
        FIRST_DIE_NOT_MARKED "first-die-not-marked"
            => "a word's first die can be used again",
            "Mark the starting die before you search its neighbours.";
    }
    Substance PATH "path"
    "A word counts if any path of touching dice spells it, diagonals included." {
        NO_DIAGONALS "no-diagonals"
            => "diagonal dice do not count as neighbours",
            "A die has up to eight neighbours.";
        DIRECTION_MISSING "direction-missing"
            in Step = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
            => "one of the eight directions is never tried",
            "Check your list of offsets for one that is missing or written twice.";
        BOARD_WRAPS "board-wraps"
            => "paths wrap around the board's edges",
            "Skip a neighbour that is off the board, rather than taking it modulo 4.";
        NEGATIVE_INDEX_WRAPS "negative-index-wraps" enum Marks {
            /// Row -1 and row 3 share a flag.
            GridOfFlags,
            /// Row -1 and row 3 are told apart.
            SetOfCoordinates,
        } => "paths leave by the top or left edge and come back opposite",
            "Index -1 is the last item in some languages: check for row and column below 0.";
        ROWS_RUN_ON "rows-run-on"
            => "the end of a row touches the start of another",
            "With dice numbered 0 to 15, check the column too: 3 and 4 are not neighbours.";
        EDGE_NOT_ENTERED "edge-not-entered" in &[Edge] = EDGES
            => "paths never step onto one edge of the board",
            "Rows and columns run from 0 to 3 inclusive: check each comparison.";
        EDGE_NOT_STARTED "edge-not-started" in &[Edge] = EDGES
            => "words never start on one edge of the board",
            "Try all 16 dice as the first letter.";
        EDGE_UNCHECKED "edge-unchecked"
            => "the search steps off the board and crashes",
            "Check that a neighbour is on the board before you read it.";
        FIRST_START_ONLY "first-start-only"
            => "only the first die with a word's first letter is tried",
            "When one starting die fails, go on to the next.";
        ONE_DIE_PER_LETTER "one-die-per-letter" in End = [End::First, End::Last]
            => "only one die is remembered for each letter",
            "Several dice can show one letter: keep all of their places.";
        NO_BACKTRACKING "no-backtracking"
            => "the search takes the first matching neighbour and never tries another",
            "Return from the loop only on success; after a failure, try the next neighbour.";
        NOT_UNMARKED "dice-not-unmarked" enum Cleared { ForEachStart, ForEachWord }
            => "dice stay marked after a dead end",
            "Unmark a die when you back out of it.";
        MARKS_OUTLIVE_WORD "marks-outlive-word"
            => "the dice of a found word stay marked for later words",
            "Clear the marks on success too, or start each word with fresh ones.";
        LETTER_USED_ONCE "letter-used-once"
            => "a letter cannot occur twice in a word, even on two dice",
            "Remember which dice are used, not which letters.";
        LAST_LETTER_UNCHECKED "last-letter-unchecked"
            => "a word's last letter is not checked",
            "Succeed only after the last letter has matched.";
        NEEDS_FREE_NEIGHBOUR "needs-free-neighbour"
            => "a word fails when its last die has no free neighbour",
            "Test for the end of the word before you look for another die.";
        PAIRS_ONLY "pairs-only"
            => "each pair of letters is checked alone, not as one path",
            "Each letter must go on from the very die that the last one used.";
        ADJACENCY_IGNORED "adjacency-ignored" enum LettersNeeded { EnoughOfEach, OneOfEach }
            => "a word counts if its letters are anywhere on the board",
            "Each letter must touch the one before it.";
        BOARD_IGNORED "board-ignored"
            => "words are not checked against the board",
            "Notepads hold words that the board cannot spell.";
    }
    Substance REPEAT "repeat"
    "When a player repeats a word, the first one counts, in its place." {
        REPEATS_COUNT "repeats-count"
            => "a repeated word scores again",
            "Skip a word that this player has already written.";
        REPEAT_CANCELS "repeat-cancels-word"
            => "a repeated word is treated as shared and scores nothing",
            "Count the players who wrote a word, not the times that it was written.";
        LAST_REPEAT_KEPT "last-repeat-kept"
            => "the last copy of a repeated word is kept",
            "Keep the first copy, so that the order stays as written.";
        ADJACENT_REPEATS_ONLY "adjacent-repeats-only"
            => "a repeat is only noticed straight after the same word",
            "Compare with all of the player's earlier words.";
        REPEAT_BY_SUBSTRING "repeat-by-substring"
            => "a word inside an earlier word is taken for a repeat",
            "Compare whole words: search a list or set, not a string.";
    }
    Substance SHARED "shared"
    "A word that two or more players wrote scores for nobody." {
        SHARED_COUNTS "shared-words-count"
            => "shared words score",
            "Read every notepad first, then drop the words that are on more than one.";
        FIRST_WRITER_KEEPS "first-writer-keeps"
            => "the first player to write a shared word still scores it",
            "Read every notepad before you score any.";
        LAST_WRITER_KEEPS "last-writer-keeps"
            => "the last player to write a shared word still scores it",
            "Do not strike a word from one notepad before the others are compared with it.";
        SHARED_IN_PAIRS "shared-in-pairs" enum Pairs {
            OnlyTwoWritersCancel,
            /// The last of an odd number of writers keeps the word.
            StruckTwoAtATime,
        } => "a word that three players wrote scores",
            "Any number of writers above one cancels a word.";
        SHARED_BY_ALL_ONLY "shared-by-all-only"
            => "a word is only cancelled when every player wrote it",
            "One other writer is enough.";
        NEIGHBOURS_ONLY "shared-with-neighbours-only"
            => "notepads are only compared with the ones next to them",
            "Compare each notepad with all of the others.";
        SHARED_BY_SUBSTRING "shared-by-substring"
            => "a word inside another player's word is taken as shared",
            "Compare whole words: split the line before you search it.";
    }
    Substance POINTS "points"
    "Words of 3 or 4 letters score 1, of 5 score 2, of 6 score 3, of 7 score 5, and longer ones 11." {
        THREE_LETTERS_IGNORED "three-letter-words-ignored"
            => "three-letter words score nothing",
            "A word must be over 2 letters long, so 3 is enough.";
        WRONG_POINTS "wrong-points" in PointsEntry = [
            (4, 2), (5, 1), (5, 3), (6, 2), (6, 4), (6, 5),
            (7, 4), (7, 6), (7, 11), (8, 5), (8, 8), (8, 10),
        ] => "one word length has the wrong points",
            "Check your table of points against the statement.";
        SCORE_CARRIES_OVER "score-carries-over"
            => "each player's score includes the earlier players'",
            "Start each player at 0.";
        SCORE_OVERFLOWS "score-overflows" in Integer = [Integer::I8, Integer::U8]
            => "a score overflows a one-byte integer",
            "Scores can pass 1,000.";
    }
    Substance WHOLE_INPUT "whole-input"
    "Every player and every word of the input takes part." {
        POINTS_TABLE_ENDS "long-words-lost" in usize = [7, 8, 9, 10, 11, 12, 13, 14, 15]
            => "words over some length score nothing",
            "Every word of 8 to 16 letters is worth 11: check your table and your buffers.";
        WORD_CUT "word-cut-short" in usize = [8, 9, 10, 11, 12, 13, 14, 15]
            => "long words are cut short",
            "A word can have 16 letters, and in C it needs one byte more.";
        NAME_CUT "name-cut-short" in usize = [7, 8, 9, 10, 11, 12, 14, 15, 16, 19]
            => "long names are cut short",
            "Leave room for names of 20 letters.";
        LINE_CUT "notepad-cut-short"
            in usize = [79, 99, 127, 199, 255, 256, 499, 511, 999, 1023, 1024, 1999]
            => "long notepad lines are cut short",
            "A notepad line can have 2,000 characters.";
        PLAYERS_LOST "players-lost" in usize = [4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 19]
            => "there is room for too few players",
            "Size your arrays by the number of players in the input.";
        WORDS_LOST "words-lost"
            in usize = [10, 15, 16, 20, 25, 30, 32, 40, 50, 64, 100, 128, 200, 255, 256, 300, 400]
            => "there is room for too few words on a notepad",
            "A notepad can hold almost 500 words.";
        ALL_WORDS_LOST "game-words-lost" in usize = [100, 128, 200, 256, 500, 512, 1000, 1024]
            => "there is room for too few words in the game",
            "A game can hold thousands of words.";
        COUNT_IS_ONE_DIGIT "count-is-one-digit"
            => "only one digit of the number of players is read",
            "Read the whole line as a number.";
        FIRST_WORD_SKIPPED "first-word-skipped"
            => "each notepad's first word is skipped",
            "The words start straight after `writes:`.";
        LAST_WORD_SKIPPED "last-word-skipped"
            => "each notepad's last word is lost",
            "The last word has no space after it, and may still carry the line end.";
        NAME_IS_A_WORD "name-read-as-word"
            => "a player's name is taken for one of their words",
            "Only what follows `writes:` is a word.";
    }
    Substance WINNER "winner"
    "The winner is the player with the most points." {
        MOST_WORDS_WIN "most-words-win"
            => "the player with the most scoring words wins",
            "Compare points, not the number of words.";
        SCORES_COMPARED_AS_TEXT "scores-compared-as-text"
            => "scores are compared as text, so 9 beats 10",
            "Compare scores as numbers.";
        BEST_NOT_UPDATED "best-score-not-updated" enum ComparedWith { Zero, PreviousPlayer }
            => "a player wins without beating the best score so far",
            "Update the best score whenever you update the winner, and compare with it.";
        LAST_CANNOT_WIN "last-player-cannot-win"
            => "the last player is left out of the search for the winner",
            "Check the end of your loop.";
    }
    Layout LISTING "listing"
    "All players are listed with their scores, then only those who scored with their scoring words, all in input order." {
        ZERO_SCORER_LISTED "zero-scorer-listed"
            => "players without points appear in the word list",
            "Print a name in the last section only if its score is above 0.";
        ZERO_SCORER_HIDDEN "zero-scorer-hidden"
            => "players without points are missing from the scores",
            "The score section lists everyone.";
        ZERO_WORDS_LISTED "worthless-words-listed"
            => "words that score nothing are listed with 0",
            "List only the words that score.";
        PLAYERS_BY_SCORE "players-sorted-by-score"
            => "players are listed by score",
            "Find the winner without sorting the list that you print.";
        PLAYERS_BY_NAME "players-sorted-by-name"
            => "players are listed by name",
            "A sorted map loses the input order: keep a list.";
        WORDS_SORTED "words-sorted"
            enum WordOrder { Alphabetical, FewestPointsFirst, MostPointsFirst }
            => "a player's words are sorted",
            "A set loses the input order: keep a list.";
        BLANK_LINES_MISSING "blank-lines-missing" enum Before { Scores, Words, BothHeadings }
            => "a blank line between sections is missing",
            "Print a blank line before each of the two headings.";
        WORD_BEFORE_POINTS "word-before-points"
            => "each word is printed before its points",
            "Print the points, a space, then the word.";
        NAME_CASE_CHANGED "name-case-changed" enum NameCase { Upper, Capitalised }
            => "the letter case of names is changed",
            "Print each name as it was given.";
    }
}
