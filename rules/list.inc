// Every rule, by its namespace, in the order that they run.

// The file and its rows
RULE(syntax_error)
RULE(no_records)
RULE(record_count)
RULE(unknown_key)
RULE(missing_field)

// Single cells
RULE(invalid_value)
RULE(out_of_range)
RULE(unknown_reference)

// Dates
RULE(invalid_date)
RULE(future_date)
RULE(date_order)
RULE(ambiguous_date)

// Sources
RULE(missing_source)
RULE(invalid_source)

// Numbers of one record
RULE(failed_run)
RULE(unit_mismatch)
RULE(impossible_statistics)
RULE(derived_mismatch)

// Duplicates
RULE(mirror_mismatch)
RULE(summary_mismatch)
RULE(claim_mismatch)
RULE(duplicate_record)
RULE(duplicate_id)
RULE(possible_duplicate)
RULE(copied_measurement)

// Quotes and snapshots
RULE(unquoted_value)
RULE(quote_mismatch)
RULE(source_drift)
RULE(unverified_source)
RULE(unregistered_source)
RULE(relabelled_estimate)

// Names
RULE(name_variant)
RULE(label_mismatch)
RULE(misplaced_value)

// Records against each other, and against physics
RULE(outlier)
RULE(hidden_setting)
RULE(contradiction)
RULE(exceeds_bandwidth)
RULE(trend_break)
RULE(unexpected_value)

// A change
RULE(rewritten_record)
RULE(removed_record)

// Stored flags and verdicts
RULE(stale_flag)
RULE(stale_verdict)
