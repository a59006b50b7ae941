#pragma once

#include "schema/schema.h"
#include "schema/section.h"

// From TOML to a Schema. Each function adds to what the schema already has, which is how `extends` works.
namespace benchlint {

// A whole schema file.
void declare_schema(const Section& file, Schema& schema);
// Its table [general], which a user's schema does not inherit from `benchmark`.
void declare_general(const Section& file, Schema& schema);
FieldEvidence read_evidence(const Section& file);

// [units] and [fields].
void declare_units(const Section& units, Schema& schema);
void declare_fields(const Section& fields, Schema& schema);

// [terms], [statistics], [results] and [[meaning]].
void declare_meanings(const Section& file, Schema& schema);
// Throws Failure for a name that is no term of the schema.
Senses named_senses(const Section& section, std::string_view key, const std::vector<std::string>& names,
                    const Schema& schema);

// The tables that the config may hold too. With Unknown::skip, what names a field that the schema lacks is left
// out, since one config serves several schemas.
enum class Unknown : bool { fail, skip };
void declare_columns(const Section& columns, Schema& schema, Unknown unknown);
// Those of the config may name a column that is no field, as `records` prints it. That makes it a measurement.
void declare_own_identities(const Section& file, Schema& schema);
void declare_settings(const Section& settings, Schema& schema);
void declare_aliases(const Section& aliases, Schema& schema, Unknown unknown);
void declare_facts(const Section& file, Schema& schema, Unknown unknown);

// The facts that a file's [facts] table lists for one field.
std::vector<Fact> read_facts(const Section& file, const Field& field);

// The field that a key of a section gives the name of. Throws Failure with the nearest name.
const Field& named_field(const Section& section, std::string_view key, const std::string& name, const Schema& schema);
std::vector<std::string> field_names(const Schema& schema);

}  // namespace benchlint
