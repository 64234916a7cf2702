//! The mistakes that the naive Scrabble solver can make, under the rule that each breaks.

use super::grid::Axis;
use crate::games::switches::{End, Integer, catalogue};

/// The directions that a wrong bound applies to.
const AXES: [&[Axis]; 3] = [&[Axis::Across], &[Axis::Down], &Axis::BOTH];

catalogue! {
    Substance PREMIUM_NEW "premium-new"
    "A premium counts only under a tile that was just played, in every word that holds the tile." {
        UNDER_OLD "premium-under-old-tile"
            => "premiums are applied under old tiles",
            "Apply a premium only where the board was empty before the move.";
        LETTER_UNDER_OLD "letter-premium-under-old-tile"
            => "l and L are applied under old tiles",
            "Letter premiums need the same test for a new tile as word premiums.";
        WORD_UNDER_OLD "word-premium-under-old-tile"
            => "w and W are applied under old tiles",
            "Word premiums need the same test for a new tile as letter premiums.";
        PREMIUM_USED_ONCE "premium-used-once" enum ScoredFirst { Across, Down, AlongTheMove }
            => "a premium counts in only one of its tile's two words",
            "A new tile earns its premium both across and down.";
        PREMIUM_IGNORED "premium-ignored" in &str = ["l", "L", "w", "W", "lL", "wW", "lLwW"]
            => "a kind of premium is never applied",
            "Handle all four of l, L, w and W.";
        PREMIUMS_TRANSPOSED "premiums-transposed" enum Transposed { Always, InWordsDown }
            => "premiums are looked up with row and column swapped",
            "Index the premium board as you index the tiles; if you transpose one, transpose both.";
        ZERO_TILE_SKIPS_PREMIUM "worthless-tile-skips-premium"
            => "a tile worth 0 does not earn its word premium",
            "w and W multiply the word whatever the tile on them is worth.";
    }
    Substance PREMIUM_FACTOR "premium-factor"
    "l and L double and triple a tile; each w and W then doubles and triples the whole word." {
        LETTER_FACTORS_SWAPPED "letter-premiums-swapped"
            => "l triples and L doubles",
            "The lower-case letter doubles, and the capital triples.";
        WORD_FACTORS_SWAPPED "word-premiums-swapped"
            => "w triples and W doubles",
            "The lower-case letter doubles, and the capital triples.";
        TRIPLE_IS_DOUBLE "triple-is-double" in &str = ["L", "W", "LW"]
            => "a triple premium only doubles",
            "Keep the case of the premium board: L and W triple.";
        FACTORS_ADDED "word-premiums-added" enum Added {
            /// Two triples make 6.
            Factors,
            /// Two triples make 5.
            Extras,
        } => "several word premiums are added up",
            "Multiply them: two W make 9 times the word.";
        ONE_FACTOR_ONLY "one-word-premium-only" enum Counted { Last, First, Largest, OneOfEachKind }
            => "of several word premiums, not all count",
            "Multiply the factor by each premium, rather than setting it.";
        FACTOR_TOO_EARLY "word-premium-too-early"
            => "a word premium multiplies only the tiles up to it",
            "Sum the whole word first, then multiply.";
        FACTOR_CARRIES_OVER "word-premium-carries-over"
            => "a word premium also multiplies later words",
            "Start each word with a factor of 1.";
        FACTOR_ON_NEW_ONLY "word-premium-on-new-tiles-only"
            => "a word premium multiplies only the new tiles",
            "It multiplies the whole word, old tiles included.";
    }
    Substance TILE_VALUE "tile-value"
    "Every tile of a word scores the value that the tile set gives it, whatever its character." {
        OLD_TILES_WORTHLESS "old-tiles-score-nothing"
            => "old tiles add nothing to a word",
            "An old tile earns no premium, but still scores its value.";
        BLANK_IS_ZERO "blank-always-zero"
            => "_ is always worth 0",
            "Look _ up in the tile set like any other tile.";
        STANDARD_VALUES "standard-values"
            => "tiles have their English Scrabble values",
            "Read the values from the input.";
        LETTERS_ONLY "letters-only" enum Faces { Letters, CapitalsAndBlank, LettersDigitsAndBlank }
            => "tiles other than letters are treated as empty cells",
            "Every character but . is a tile.";
        LETTER_TABLE "letter-table"
            => "only A to Z have a value",
            "Keep values in a map, or in an array of 128.";
        CASE_FOLDED "tile-case-ignored"
            => "a and A are treated as one tile",
            "Tiles are case-sensitive.";
        VALUE_IS_ONE_DIGIT "value-is-one-digit" in End = [End::First, End::Last]
            => "only one digit of a tile's value is read",
            "A tile can be worth 10.";
        SCORE_OVERFLOWS "score-overflows"
            in Integer = [Integer::I8, Integer::U8, Integer::I16, Integer::U16]
            => "a score overflows a small integer",
            "Seven W cells can take a word past 300,000: use 32 bits.";
    }
    Substance WORD "word"
    "A new word is a whole run of two or more tiles, across or down, that holds a new tile." {
        CROSS_WORDS_MISSED "cross-words-missed" enum Missed { Always, IfThereIsAMainWord }
            => "only the word along the move is scored",
            "Each new tile can also form a word in the other direction.";
        ONE_AXIS_ONLY "one-direction-only" in Axis = Axis::BOTH
            => "words in one direction are never found",
            "Look both across and down.";
        LONE_TILE_ONE_WORD "single-tile-one-word" in End = [End::First, End::Last]
            => "a move of one tile forms at most one word",
            "A single tile can form a word across and another down.";
        FIRST_CROSS_ONLY "first-cross-word-only"
            => "only the first crossing word is scored",
            "Go on through all of the new tiles.";
        ONE_LETTER_WORDS "one-letter-words"
            => "a single tile counts as a word",
            "Skip runs of one tile.";
        TWO_LETTER_WORDS_MISSED "two-letter-words-missed"
            => "words of two tiles are skipped",
            "Two tiles are enough.";
        WORD_PER_TILE "word-counted-per-tile" enum Repeated { InListAndTotal, InTotal }
            => "a word is counted once for each new tile in it",
            "Remember which words you have already scored.";
        NOT_EXTENDED "word-not-extended" in End = [End::First, End::Last]
            => "old tiles at one end of a word are left out",
            "Walk to both ends of the run, until an empty cell or the edge.";
        KNOWN_WORD_SKIPPED "word-already-on-board"
            => "a new word is skipped when the same word stands elsewhere",
            "A word is new by its place, not by its spelling.";
        KNOWN_TEXT_SKIPPED "word-inside-old-word"
            => "a new word is skipped when it occurs inside an old one",
            "A word is new when one of its tiles is new.";
        OLD_WORDS_SCORED "old-words-scored"
            => "words without a new tile are scored",
            "Score only the runs that hold a new tile.";
        ZERO_WORDS_HIDDEN "worthless-word-hidden"
            => "words worth 0 are not listed",
            "List every new word, whatever it scores.";
        FIRST_MOVE_EMPTY "first-move-missed"
            => "a move on an empty board forms no word",
            "The first move touches no old tile, and still scores.";
    }
    Substance BOARD "board"
    "Words can lie anywhere on a board of 4 to 15 by 4 to 15 cells, and end at its edges." {
        EDGE_WORD_LOST "word-at-edge-lost" in &[Axis] = AXES
            => "a word that ends on the right or bottom edge is lost",
            "Finish the current word at the end of the line too, not only at an empty cell.";
        FIRST_LINE_SKIPPED "first-line-left-out" in &[Axis] = AXES
            => "words are not followed into the first row or column",
            "Index 0 is on the board: compare with >= 0.";
        LAST_LINE_SKIPPED "last-line-left-out" in &[Axis] = AXES
            => "words are not followed into the last row or column",
            "The last index is the size less one, and is on the board.";
        NEGATIVE_INDEX_WRAPS "negative-index-wraps"
            => "a word at the top or left edge takes tiles from the opposite one",
            "Index -1 is the last item in some languages: stop at 0.";
        ROWS_RUN_ON "rows-run-on"
            => "a word runs on from the end of one line into the next",
            "End the current word at the end of each row and column.";
        EDGE_UNCHECKED "edge-unchecked" in End = [End::Last, End::First]
            => "a word that reaches an edge makes the program crash",
            "Check that a cell is on the board before you read it.";
        SQUARE_ASSUMED "square-board-assumed" enum Sides { Swapped, WidthTwice, HeightTwice }
            => "width and height are mixed up",
            "The width comes first, and the two can differ.";
        BOARD_TOO_SMALL "board-cut-short" in usize = [8, 10, 12, 14]
            => "there is room for too small a board",
            "A board can be 15 by 15, and in C a row needs one byte more.";
        WORD_CUT "word-cut-short" in usize = [7, 8, 9, 10, 11, 12, 13, 14]
            => "long words are cut short",
            "A word can have 15 tiles, and in C it needs one byte more.";
        WORDS_LOST "words-lost" in usize = [4, 5, 6, 7]
            => "there is room for too few new words",
            "Seven tiles can form eight words.";
        TILES_LOST "tiles-lost" in usize = [26, 27, 28, 29]
            => "there is room for too few tiles in the set",
            "The tile set can have 30 tiles.";
    }
    Substance BONUS "bonus"
    "Exactly 7 new tiles earn `Bonus 50`, once, on a line of its own before the total, which includes it." {
        BONUS_MISSING "bonus-missing"
            => "the bonus is never given",
            "Count the new tiles.";
        BONUS_BY_LENGTH "bonus-by-word-length" enum Seven { AtLeast, Exactly }
            => "the bonus goes by the length of a word",
            "Count new tiles, not the letters of a word.";
        BONUS_TOO_EARLY "bonus-too-early"
            => "six new tiles earn the bonus",
            "It takes exactly seven.";
        BONUS_COUNTS_TWICE "bonus-counts-tiles-twice" in Seven = [Seven::Exactly, Seven::AtLeast]
            => "a new tile in two words counts twice towards the bonus",
            "Count the cells that changed between the two boards.";
        BONUS_NOT_IN_TOTAL "bonus-not-in-total"
            => "the bonus is printed but not added to the total",
            "Add 50 to the total.";
        BONUS_MULTIPLIED "bonus-multiplied"
            => "word premiums multiply the bonus",
            "Add the bonus after all multiplying.";
        BONUS_LINE_MISSING "bonus-line-missing"
            => "the bonus is added but not printed",
            "Print `Bonus 50` before the total.";
        BONUS_ALWAYS_PRINTED "bonus-zero-printed"
            => "`Bonus 0` is printed when there is no bonus",
            "Print the line only for seven tiles.";
        BONUS_SORTED_IN "bonus-line-misplaced"
            enum BonusLine { First, SortedAmongWords, AfterTotal }
            => "the bonus line is in the wrong place",
            "Print the words, then the bonus, then the total.";
    }
    Layout ORDER "order"
    "New words are listed in lexicographical order, each with its score, and then the total." {
        UNSORTED "words-unsorted" enum Found { AcrossFirst, MainFirst, MainLast }
            => "words are listed as they are found",
            "Collect all of the words, then sort them.";
        SORTED_BY_SCORE "words-sorted-by-score" enum ByScore { HighestFirst, LowestFirst }
            => "words are sorted by score",
            "Sort by the word itself.";
        SORTED_BY_LENGTH "words-sorted-by-length"
            => "shorter words are listed first",
            "Compare character by character: ABC comes before B.";
        SORTED_IN_REVERSE "words-sorted-in-reverse"
            => "words are listed in reverse order",
            "Sort in ascending order.";
        SORTED_BY_INITIAL "words-sorted-by-initial"
            => "words are sorted by their first character only",
            "Compare whole words.";
    }
    House HOUSE_ORDER "house-order"
    "This judge's own rule, as the statement leaves it open: words are ordered by code point." {
        SORTED_BY_LOCALE "words-sorted-by-locale"
            enum Collation { Locale, LowerCase, UpperCase }
            => "words are sorted by locale, or without regard to case",
            "Use an ordinal comparison, such as `<` rather than localeCompare, or StringComparer.Ordinal.";
    }
}
