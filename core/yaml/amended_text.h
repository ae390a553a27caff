// go-yaml was ported from an older libyaml, and their scanners have since parted on a few sequences of characters.
// This respells those, so that libyaml does with the text what go-yaml does with the original.
#pragma once

#include <string>
#include <string_view>

namespace chartplan::yaml {

class AmendedText {
 public:
  explicit AmendedText(std::string_view original);  // which must outlive this

  std::string_view view() const { return amended_.empty() ? original_ : amended_; }

  // Respells what libyaml has refused at that character, if go-yaml accepts it.
  bool amend(std::string_view problem, std::size_t character);

  // If so, each scalar has to be restored.
  bool has_stand_ins() const { return has_stand_ins_; }
  static std::string restore(std::string_view scalar);

 private:
  bool can_take_stand_ins() const;

  std::string_view original_;
  std::string amended_;
  bool has_stand_ins_ = false;
};

}  // namespace chartplan::yaml
