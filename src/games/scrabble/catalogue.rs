//! The mistakes that the naive Scrabble solver can make, under the rule that each breaks.

use crate::games::mistake::catalogue;

catalogue! {
    "A premium counts only under a tile that was just played, in every word that holds the tile." {
        UnderOld "premium-under-old-tile" => "premiums are applied under old tiles",
            "Apply a premium only where the board was empty before the move.";
        LetterUnderOld "letter-premium-under-old-tile" => "l and L are applied under old tiles",
            "Letter premiums need the same test for a new tile as word premiums.";
        WordUnderOld "word-premium-under-old-tile" => "w and W are applied under old tiles",
            "Word premiums need the same test for a new tile as letter premiums.";
        PremiumUsedOnce "premium-used-once" in [0, 1, 2] => "a premium counts in only one of its tile's two words",
            "A new tile earns its premium both across and down.";
        PremiumIgnored "premium-ignored" in [1, 2, 4, 8, 3, 12, 15] => "a kind of premium is never applied",
            "Handle all four of l, L, w and W.";
        PremiumsTransposed "premiums-transposed" in [0, 1] => "premiums are looked up with row and column swapped",
            "Index the premium board as you index the tiles; if you transpose one, transpose both.";
        ZeroTileSkipsPremium "worthless-tile-skips-premium" => "a tile worth 0 does not earn its word premium",
            "w and W multiply the word whatever the tile on them is worth.";
    }
    "l and L double and triple a tile; each w and W then doubles and triples the whole word." {
        LetterFactorsSwapped "letter-premiums-swapped" => "l triples and L doubles",
            "The lower-case letter doubles, and the capital triples.";
        WordFactorsSwapped "word-premiums-swapped" => "w triples and W doubles",
            "The lower-case letter doubles, and the capital triples.";
        TripleIsDouble "triple-is-double" in [1, 2, 3] => "a triple premium only doubles",
            "Keep the case of the premium board: L and W triple.";
        FactorsAdded "word-premiums-added" in [0, 1] => "several word premiums are added up",
            "Multiply them: two W make 9 times the word.";
        OneFactorOnly "one-word-premium-only" in [0, 1, 2, 3] => "of several word premiums, not all count",
            "Multiply the factor by each premium, rather than setting it.";
        FactorTooEarly "word-premium-too-early" => "a word premium multiplies only the tiles up to it",
            "Sum the whole word first, then multiply.";
        FactorCarriesOver "word-premium-carries-over" => "a word premium also multiplies later words",
            "Start each word with a factor of 1.";
        FactorOnNewOnly "word-premium-on-new-tiles-only" => "a word premium multiplies only the new tiles",
            "It multiplies the whole word, old tiles included.";
    }
    "Every tile of a word scores the value that the tile set gives it, whatever its character." {
        OldTilesWorthless "old-tiles-score-nothing" => "old tiles add nothing to a word",
            "An old tile earns no premium, but still scores its value.";
        BlankIsZero "blank-always-zero" => "_ is always worth 0",
            "Look _ up in the tile set like any other tile.";
        StandardValues "standard-values" => "tiles have their English Scrabble values",
            "Read the values from the input.";
        LettersOnly "letters-only" in [0, 1, 2] => "tiles other than letters are treated as empty cells",
            "Every character but . is a tile.";
        LetterTable "letter-table" => "only A to Z have a value",
            "Keep values in a map, or in an array of 128.";
        CaseFolded "tile-case-ignored" => "a and A are treated as one tile",
            "Tiles are case-sensitive.";
        ValueIsOneDigit "value-is-one-digit" in [0, 1] => "only one digit of a tile's value is read",
            "A tile can be worth 10.";
        ScoreOverflows "score-overflows" in [127, 255, 32767, 65535] => "a score overflows a small integer",
            "Seven W cells can take a word past 300,000: use 32 bits.";
    }
    "A new word is a whole run of two or more tiles, across or down, that holds a new tile." {
        CrossWordsMissed "cross-words-missed" in [0, 1] => "only the word along the move is scored",
            "Each new tile can also form a word in the other direction.";
        OneAxisOnly "one-direction-only" in [0, 1] => "words in one direction are never found",
            "Look both across and down.";
        LoneTileOneWord "single-tile-one-word" in [0, 1] => "a move of one tile forms at most one word",
            "A single tile can form a word across and another down.";
        FirstCrossOnly "first-cross-word-only" => "only the first crossing word is scored",
            "Go on through all of the new tiles.";
        OneLetterWords "one-letter-words" => "a single tile counts as a word",
            "Skip runs of one tile.";
        TwoLetterWordsMissed "two-letter-words-missed" => "words of two tiles are skipped",
            "Two tiles are enough.";
        WordPerTile "word-counted-per-tile" in [0, 1] => "a word is counted once for each new tile in it",
            "Remember which words you have already scored.";
        NotExtended "word-not-extended" in [0, 1] => "old tiles at one end of a word are left out",
            "Walk to both ends of the run, until an empty cell or the edge.";
        KnownWordSkipped "word-already-on-board" => "a new word is skipped when the same word stands elsewhere",
            "A word is new by its place, not by its spelling.";
        KnownTextSkipped "word-inside-old-word" => "a new word is skipped when it occurs inside an old one",
            "A word is new when one of its tiles is new.";
        OldWordsScored "old-words-scored" => "words without a new tile are scored",
            "Score only the runs that hold a new tile.";
        ZeroWordsHidden "worthless-word-hidden" => "words worth 0 are not listed",
            "List every new word, whatever it scores.";
        FirstMoveEmpty "first-move-missed" => "a move on an empty board forms no word",
            "The first move touches no old tile, and still scores.";
    }
    "Words can lie anywhere on a board of 4 to 15 by 4 to 15 cells, and end at its edges." {
        EdgeWordLost "word-at-edge-lost" in [1, 2, 3] => "a word that ends on the right or bottom edge is lost",
            "Finish the current word at the end of the line too, not only at an empty cell.";
        FirstLineSkipped "first-line-left-out" in [1, 2, 3] => "words are not followed into the first row or column",
            "Index 0 is on the board: compare with >= 0.";
        LastLineSkipped "last-line-left-out" in [1, 2, 3] => "words are not followed into the last row or column",
            "The last index is the size less one, and is on the board.";
        NegativeIndexWraps "negative-index-wraps" => "a word at the top or left edge takes tiles from the opposite one",
            "Index -1 is the last item in some languages: stop at 0.";
        RowsRunOn "rows-run-on" => "a word runs on from the end of one line into the next",
            "End the current word at the end of each row and column.";
        EdgeUnchecked "edge-unchecked" in [0, 1] => "a word that reaches an edge makes the program crash",
            "Check that a cell is on the board before you read it.";
        SquareAssumed "square-board-assumed" in [0, 1, 2] => "width and height are mixed up",
            "The width comes first, and the two can differ.";
        BoardTooSmall "board-cut-short" in [8, 10, 12, 14] => "there is room for too small a board",
            "A board can be 15 by 15, and in C a row needs one byte more.";
        WordCut "word-cut-short" in [7, 8, 9, 10, 11, 12, 13, 14] => "long words are cut short",
            "A word can have 15 tiles, and in C it needs one byte more.";
        WordsLost "words-lost" in [4, 5, 6, 7] => "there is room for too few new words",
            "Seven tiles can form eight words.";
        TilesLost "tiles-lost" in [26, 27, 28, 29] => "there is room for too few tiles in the set",
            "The tile set can have 30 tiles.";
    }
    "Exactly 7 new tiles earn `Bonus 50`, once, on a line of its own before the total, which includes it." {
        BonusMissing "bonus-missing" => "the bonus is never given",
            "Count the new tiles.";
        BonusByLength "bonus-by-word-length" in [0, 1] => "the bonus goes by the length of a word",
            "Count new tiles, not the letters of a word.";
        BonusTooEarly "bonus-too-early" => "six new tiles earn the bonus",
            "It takes exactly seven.";
        BonusCountsTwice "bonus-counts-tiles-twice" in [0, 1] => "a new tile in two words counts twice towards the bonus",
            "Count the cells that changed between the two boards.";
        BonusNotInTotal "bonus-not-in-total" => "the bonus is printed but not added to the total",
            "Add 50 to the total.";
        BonusMultiplied "bonus-multiplied" => "word premiums multiply the bonus",
            "Add the bonus after all multiplying.";
        BonusLineMissing "bonus-line-missing" => "the bonus is added but not printed",
            "Print `Bonus 50` before the total.";
        BonusAlwaysPrinted "bonus-zero-printed" => "`Bonus 0` is printed when there is no bonus",
            "Print the line only for seven tiles.";
        BonusSortedIn "bonus-line-misplaced" in [0, 1, 2] => "the bonus line is in the wrong place",
            "Print the words, then the bonus, then the total.";
    }
    "New words are listed in lexicographical order." {
        Unsorted "words-unsorted" in [0, 1, 2] => "words are listed as they are found",
            "Collect all of the words, then sort them.";
        SortedByScore "words-sorted-by-score" in [0, 1] => "words are sorted by score",
            "Sort by the word itself.";
        SortedByLength "words-sorted-by-length" => "shorter words are listed first",
            "Compare character by character: ABC comes before B.";
        SortedInReverse "words-sorted-in-reverse" => "words are listed in reverse order",
            "Sort in ascending order.";
        SortedByInitial "words-sorted-by-initial" => "words are sorted by their first character only",
            "Compare whole words.";
    }
    "This judge's own rule, as the statement leaves it open: words are ordered by code point." {
        SortedByLocale "words-sorted-by-locale" in [0, 1, 2] => "words are sorted by locale, or without regard to case",
            "Use an ordinal comparison, such as `<` rather than localeCompare, or StringComparer.Ordinal.";
    }
}
