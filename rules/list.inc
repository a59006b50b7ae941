// Every rule, by its namespace, in the order that they run.

// The file and its rows

// Single cells

// Dates

// Sources

// Numbers of one record

// Duplicates

// Quotes and snapshots

// Names

// Records against each other, and against physics

// A change

// Stored flags and verdicts
