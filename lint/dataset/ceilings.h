#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dataset/sheet.h"

// The most that a rate can be, by its schema's [bandwidth] and the facts about a record's names.
namespace benchlint {

struct Ceiling {
  const Fact* hardware = nullptr;
  const Fact* model = nullptr;
  const Fact* quant = nullptr;  // null where that is unknown, and the weights count as 1 bit
  double gb_per_s = 0;
  double billions = 0;
  double bits = 0;
  bool has_quant_cell = false;  // the record's own cell gives the bits, and not only a header or a name

  double gigabytes() const { return billions * bits / 8; }
  double rate() const { return gb_per_s / gigabytes(); }
  bool is_verified() const { return !hardware->source.empty() && !model->source.empty(); }
  // "1008 GB/s ÷ 4.91 GB".
  std::string formula() const;
};

// The ceilings of one sheet. The facts are looked up once for each distinct name.
class Ceilings {
 public:
  explicit Ceilings(const Sheet& sheet);

  // The column that they bound. Null when the sheet lacks the columns or the facts.
  const Column* rates() const { return rates_; }
  // Nothing for a record with an unknown name, or with a cell that counts several streams or devices.
  std::optional<Ceiling> of(Record record) const;
  // The same, but an unknown quantisation gives a ceiling too.
  std::optional<Ceiling> loosest_of(Record record) const;

 private:
  struct Figures {
    const Fact* fact = nullptr;
    double figure = 0;
    double cap = 0;  // the field's second figure, if the fact has one
  };
  struct Names {
    const Column* column = nullptr;
    std::vector<Figures> by_label;

    Figures of(Record record) const { return column == nullptr ? Figures{} : by_label[column->labels[record.row]]; }
    // Finds the facts of one field in the names of a column, which may be another field's. False when there are none.
    bool look_up(const Sheet& sheet, const std::string& field, const std::string& in_column);
  };

  const Column* rates_ = nullptr;
  const Column* parameters_ = nullptr;
  Names hardware_;
  Names model_;
  Names quant_;
  Names quant_in_model_;
  std::vector<FieldId> counts_;
};

// For a record that has a ceiling: whether its words, too, leave it under that. This is slower than Ceilings::of().
bool is_one_plain_stream(Record record);

}  // namespace benchlint
