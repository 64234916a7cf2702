//! The mistakes that the naive Boggle solver can make, under the rule that each breaks.

use crate::games::mistake::catalogue;

/// Bits of the values of the two mistakes that skip an edge.
pub const TOP: usize = 1;
pub const LEFT: usize = 2;
pub const BOTTOM: usize = 4;
pub const RIGHT: usize = 8;
const EDGES: [u32; 6] = [1, 2, 4, 8, 1 | 2, 4 | 8];

/// A word length in hundreds, plus the points that it is wrongly given.
const POINTS: [u32; 12] = [402, 501, 503, 602, 604, 605, 704, 706, 711, 805, 808, 810];

catalogue! {
    "A die is used at most once in a word." {
        DieReused "die-reused" in [0, 1] => "a die is used twice in one word",
            "Mark a die as used before you go on from it, and skip marked dice.";
        OnlyPreviousDieBlocked "only-previous-die-blocked" => "only the die just left is barred, so a word can loop back",
            "Remember every die of the path, not only the last one.";
        FirstDieNotMarked "first-die-not-marked" => "a word's first die can be used again",
            "Mark the starting die before you search its neighbours.";
    }
    "A word counts if any path of touching dice spells it, diagonals included." {
        NoDiagonals "no-diagonals" => "diagonal dice do not count as neighbours",
            "A die has up to eight neighbours.";
        DirectionMissing "direction-missing" in [0, 1, 2, 3, 5, 6, 7, 8] => "one of the eight directions is never tried",
            "Check your list of offsets for one that is missing or written twice.";
        BoardWraps "board-wraps" => "paths wrap around the board's edges",
            "Skip a neighbour that is off the board, rather than taking it modulo 4.";
        NegativeIndexWraps "negative-index-wraps" in [0, 1] => "paths leave by the top or left edge and come back opposite",
            "Index -1 is the last item in some languages: check for row and column below 0.";
        RowsRunOn "rows-run-on" => "the end of a row touches the start of another",
            "With dice numbered 0 to 15, check the column too: 3 and 4 are not neighbours.";
        EdgeNotEntered "edge-not-entered" in EDGES => "paths never step onto one edge of the board",
            "Rows and columns run from 0 to 3 inclusive: check each comparison.";
        EdgeNotStarted "edge-not-started" in EDGES => "words never start on one edge of the board",
            "Try all 16 dice as the first letter.";
        EdgeUnchecked "edge-unchecked" => "the search steps off the board and crashes",
            "Check that a neighbour is on the board before you read it.";
        FirstStartOnly "first-start-only" => "only the first die with a word's first letter is tried",
            "When one starting die fails, go on to the next.";
        OneDiePerLetter "one-die-per-letter" in [0, 1] => "only one die is remembered for each letter",
            "Several dice can show one letter: keep all of their places.";
        NoBacktracking "no-backtracking" => "the search takes the first matching neighbour and never tries another",
            "Return from the loop only on success; after a failure, try the next neighbour.";
        NotUnmarked "dice-not-unmarked" in [0, 1] => "dice stay marked after a dead end",
            "Unmark a die when you back out of it.";
        MarksOutliveWord "marks-outlive-word" => "the dice of a found word stay marked for later words",
            "Clear the marks on success too, or start each word with fresh ones.";
        LetterUsedOnce "letter-used-once" => "a letter cannot occur twice in a word, even on two dice",
            "Remember which dice are used, not which letters.";
        LastLetterUnchecked "last-letter-unchecked" => "a word's last letter is not checked",
            "Succeed only after the last letter has matched.";
        NeedsFreeNeighbour "needs-free-neighbour" => "a word fails when its last die has no free neighbour",
            "Test for the end of the word before you look for another die.";
        PairsOnly "pairs-only" => "each pair of letters is checked alone, not as one path",
            "Each letter must go on from the very die that the last one used.";
        AdjacencyIgnored "adjacency-ignored" in [0, 1] => "a word counts if its letters are anywhere on the board",
            "Each letter must touch the one before it.";
        BoardIgnored "board-ignored" => "words are not checked against the board",
            "Notepads hold words that the board cannot spell.";
    }
    "When a player repeats a word, the first one counts, in its place." {
        RepeatsCount "repeats-count" => "a repeated word scores again",
            "Skip a word that this player has already written.";
        RepeatCancels "repeat-cancels-word" => "a repeated word is treated as shared and scores nothing",
            "Count the players who wrote a word, not the times that it was written.";
        LastRepeatKept "last-repeat-kept" => "the last copy of a repeated word is kept",
            "Keep the first copy, so that the order stays as written.";
        AdjacentRepeatsOnly "adjacent-repeats-only" => "a repeat is only noticed straight after the same word",
            "Compare with all of the player's earlier words.";
        RepeatBySubstring "repeat-by-substring" => "a word inside an earlier word is taken for a repeat",
            "Compare whole words: search a list or set, not a string.";
    }
    "A word that two or more players wrote scores for nobody." {
        SharedCounts "shared-words-count" => "shared words score",
            "Read every notepad first, then drop the words that are on more than one.";
        FirstWriterKeeps "first-writer-keeps" => "the first player to write a shared word still scores it",
            "Read every notepad before you score any.";
        LastWriterKeeps "last-writer-keeps" => "the last player to write a shared word still scores it",
            "Do not strike a word from one notepad before the others are compared with it.";
        SharedInPairs "shared-in-pairs" in [0, 1] => "a word that three players wrote scores",
            "Any number of writers above one cancels a word.";
        SharedByAllOnly "shared-by-all-only" => "a word is only cancelled when every player wrote it",
            "One other writer is enough.";
        NeighboursOnly "shared-with-neighbours-only" => "notepads are only compared with the ones next to them",
            "Compare each notepad with all of the others.";
        SharedBySubstring "shared-by-substring" => "a word inside another player's word is taken as shared",
            "Compare whole words: split the line before you search it.";
    }
    "Words of 3 or 4 letters score 1, of 5 score 2, of 6 score 3, of 7 score 5, and longer ones 11." {
        ThreeLettersIgnored "three-letter-words-ignored" => "three-letter words score nothing",
            "A word must be over 2 letters long, so 3 is enough.";
        WrongPoints "wrong-points" in POINTS => "one word length has the wrong points",
            "Check your table of points against the statement.";
        PointsTableEnds "long-words-lost" in [7, 8, 9, 10, 11, 12, 13, 14, 15] => "words over some length score nothing",
            "Every word of 8 to 16 letters is worth 11: check your table and your buffers.";
        ScoreCarriesOver "score-carries-over" => "each player's score includes the earlier players'",
            "Start each player at 0.";
        ScoreOverflows "score-overflows" in [127, 255] => "a score overflows a one-byte integer",
            "Scores can pass 1,000.";
    }
    "Every player and every word of the input takes part." {
        WordCut "word-cut-short" in [8, 9, 10, 11, 12, 13, 14, 15] => "long words are cut short",
            "A word can have 16 letters, and in C it needs one byte more.";
        NameCut "name-cut-short" in [7, 8, 9, 10, 11, 12, 14, 15, 16, 19] => "long names are cut short",
            "Leave room for names of 20 letters.";
        LineCut "notepad-cut-short" in [79, 99, 127, 199, 255, 256, 499, 511, 999, 1023, 1024, 1999] => "long notepad lines are cut short",
            "A notepad line can have 2,000 characters.";
        PlayersLost "players-lost" in [4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 19] => "there is room for too few players",
            "Size your arrays by the number of players in the input.";
        WordsLost "words-lost" in [10, 15, 16, 20, 25, 30, 32, 40, 50, 64, 100, 128, 200, 255, 256, 300, 400] => "there is room for too few words on a notepad",
            "A notepad can hold almost 500 words.";
        AllWordsLost "game-words-lost" in [100, 128, 200, 256, 500, 512, 1000, 1024] => "there is room for too few words in the game",
            "A game can hold thousands of words.";
        CountIsOneDigit "count-is-one-digit" => "only one digit of the number of players is read",
            "Read the whole line as a number.";
        FirstWordSkipped "first-word-skipped" => "each notepad's first word is skipped",
            "The words start straight after `writes:`.";
        LastWordSkipped "last-word-skipped" => "each notepad's last word is lost",
            "The last word has no space after it, and may still carry the line end.";
        NameIsAWord "name-read-as-word" => "a player's name is taken for one of their words",
            "Only what follows `writes:` is a word.";
    }
    "The winner is the player with the most points." {
        MostWordsWin "most-words-win" => "the player with the most scoring words wins",
            "Compare points, not the number of words.";
        ScoresComparedAsText "scores-compared-as-text" => "scores are compared as text, so 9 beats 10",
            "Compare scores as numbers.";
        BestNotUpdated "best-score-not-updated" in [0, 1] => "a player wins without beating the best score so far",
            "Update the best score whenever you update the winner, and compare with it.";
        LastCannotWin "last-player-cannot-win" => "the last player is left out of the search for the winner",
            "Check the end of your loop.";
    }
    "All players are listed with their scores, then only those who scored with their scoring words, all in input order." {
        ZeroScorerListed "zero-scorer-listed" => "players without points appear in the word list",
            "Print a name in the last section only if its score is above 0.";
        ZeroScorerHidden "zero-scorer-hidden" => "players without points are missing from the scores",
            "The score section lists everyone.";
        ZeroWordsListed "worthless-words-listed" => "words that score nothing are listed with 0",
            "List only the words that score.";
        PlayersByScore "players-sorted-by-score" => "players are listed by score",
            "Find the winner without sorting the list that you print.";
        PlayersByName "players-sorted-by-name" => "players are listed by name",
            "A sorted map loses the input order: keep a list.";
        WordsSorted "words-sorted" in [0, 1, 2] => "a player's words are sorted",
            "A set loses the input order: keep a list.";
        BlankLinesMissing "blank-lines-missing" in [1, 2, 3] => "a blank line between sections is missing",
            "Print a blank line before each of the two headings.";
        WordBeforePoints "word-before-points" => "each word is printed before its points",
            "Print the points, a space, then the word.";
        NameCaseChanged "name-case-changed" in [0, 1] => "the letter case of names is changed",
            "Print each name as it was given.";
    }
}
