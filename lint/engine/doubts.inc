// Every reason to take a finding less seriously: DOUBT(name, at_most, rules, when).
//
// `at_most` is the level that it leaves: warning, note or nothing. `rules` are the ids of those that raise it, or "*"
// for one that the judge raises. `when` is a clause for the manuals of those rules, and for --verbose.

// The reading
DOUBT(inferred_reading, warning, "*", "what a column means was inferred, and not stated or declared")
DOUBT(barely_a_benchmark, note, "*", "the table has measured numbers, and little to say that they are of a benchmark")
DOUBT(test_data, note, "*", "the file lies among test data, and was not named")

// Files, cells and sources
DOUBT(still_readable, note, "syntax-error", "the row or the cell could be read all the same")
DOUBT(may_have_moved, warning, "no-records", "the file is new or not blank, so its results may be elsewhere or in an unknown form")
DOUBT(not_required, note, "missing-field missing-source invalid-source", "nothing requires the value, and the author may never have meant to give it")
DOUBT(link_in_other_cell, warning, "missing-source invalid-source", "the link is in a page's text, or in a column that is not for sources")
DOUBT(only_misspelt, warning, "invalid-date", "the date can mean only one day")
DOUBT(may_be_meant, warning, "invalid-value", "a result in a data file is words that may be a reason, or is written as most of its column is; or a number with two readings is in a page")
DOUBT(stand_in, warning, "out-of-range", "the value is 0 or -1, which programs write for what they did not measure")
DOUBT(empty_run, note, "out-of-range", "another result or a length of the record is 0 too")
DOUBT(uncertain_match, warning, "quote-mismatch source-drift", "the source's number may be of another measurement, or the record's may be worked out from it")
DOUBT(only_reworded, note, "source-drift", "the source still gives the number, in other words")

// Arithmetic
DOUBT(float_noise, note, "unit-mismatch impossible-statistics", "numbers that a program printed miss by under 0.1%, or were rounded before a change of unit")
DOUBT(averaged_otherwise, warning, "unit-mismatch", "a number that a program printed misses by under 1%")
DOUBT(only_unlikely, warning, "impossible-statistics", "the statistics are possible, but rare in a real sample")
DOUBT(slight, note, "derived-mismatch summary-mismatch trend-break unexpected-value", "the number is off by too little to rule out an innocent cause")
DOUBT(few_witnesses, note, "derived-mismatch unexpected-value copied-measurement label-mismatch", "too few other numbers confirm what was expected")
DOUBT(other_formula, note, "derived-mismatch", "another baseline or another kind of average gives the figure")
DOUBT(other_inputs, note, "derived-mismatch", "the figure is an estimate, or may be made from numbers that the table does not show")

// Copies
DOUBT(digits_alone, warning, "duplicate-record", "only their digits tie the records of two files, and the config does not make those one dataset")
DOUBT(shown_again, note, "duplicate-record copied-measurement", "another table or column may show one run again on purpose, as a baseline")
DOUBT(variant, note, "copied-measurement summary-mismatch", "the row is of a variant, which may rightly share some numbers with its model")
DOUBT(same_network, nothing, "copied-measurement", "a variant shares only numbers that are not known measurements with its model, such as its size")

// Records against each other
DOUBT(common, note, "invalid-value derived-mismatch summary-mismatch label-mismatch outlier contradiction trend-break unexpected-value", "half of the rows or more fail with no plain slip, so the table is more likely misread than wrong; they are shown as one finding")
DOUBT(logged, note, "derived-mismatch misplaced-value outlier contradiction unexpected-value", "a program wrote the number down as it was measured")
DOUBT(marked_by_author, note, "derived-mismatch misplaced-value outlier contradiction trend-break unexpected-value", "the author has marked the value with a footnote, a remark or a note")
DOUBT(explained_by_author, nothing, "unexpected-value", "the cell or its row has a footnote or a remark that most rows lack")
DOUBT(unnamed_setting, note, "outlier contradiction unexpected-value", "the rows may differ in a setting that the table does not name")
DOUBT(edge_of_memory, note, "trend-break unexpected-value", "the run may have met a real limit, such as the end of memory or of a cache")
DOUBT(borne_out, note, "misplaced-value unexpected-value", "other numbers of its row or its table lean the same way")
DOUBT(unknown_measurement, note, "unexpected-value", "the column is a score or is not understood, so it need not keep ratios")
DOUBT(unstated_width, note, "exceeds-bandwidth", "no cell gives the weights' width: it is unknown, or it may be the cache's and 4 bits would allow the rate")

// Expectations
DOUBT(sometimes_meant, warning, "unknown-key no-records missing-field invalid-value out-of-range label-mismatch copied-measurement", "a record differs from its siblings in a way that honest ones sometimes do")
DOUBT(no_base, warning, "unknown-key syntax-error no-records missing-field invalid-value out-of-range future-date label-mismatch copied-measurement", "what the record breaks was learned from the other records, and not from the base of a change")
DOUBT(only_unusual, note, "unknown-key no-records missing-field invalid-value out-of-range label-mismatch copied-measurement", "with no base, a record differs from the others in a way that honest ones sometimes do")
